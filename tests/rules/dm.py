"""A DM at the fight's screen, without the browser."""

import json
import re
from html import unescape
from random import Random
from urllib.parse import parse_qsl

from calculators.formats.fights import record
from calculators.rules.files import standard_book
from calculators.views.tracker.service import play

CARDS = {
    "Brann": "level=7&hp=52&str=18/76&dex=15&worn=chain-mail&shield=small&weapon1=long-sword&weapon2=dagger",
    "Wren": "group=rogue&level=5&hp=21&dex=17&str=11&worn=leather&weapon1=short-bow&weapon2=short-sword",
    "Ilse": "group=mage&level=6&hp=15&dex=16&worn=none&weapon1=dagger",
    "Cora": "level=13&hp=70&dex=16&worn=studded-leather&weapon1=long-sword&weapon2=dagger&two_weapons=1",
    "Orcs": "group=monster&hd=1&ac=6&hp=8&count=3&routine=1d8&armed=1",
    "Ogre": "group=monster&hd=4%2B1&ac=5&hp=19&size=large&weapon1=great-club",
    "Troll": "group=monster&hd=6%2B6&ac=4&hp=36&size=large&routine=5-8/5-8/5-12&routine_names=claw/claw/bite",
}


def card(name, query=""):
    return {"name": name, **dict(parse_qsl(query or CARDS[name]))}


class Dm:
    def __init__(self, *names, rules="classic", book=None, seed=0):
        self.book, self.rules, self.random = book or standard_book(), rules, Random(seed)
        self.stored, self.view, self.steps, self.log, self.saved = {}, "", [], [], {}
        self._read = None, None
        self.tap("")
        if names:
            self.brings(*map(card, names))

    def roll(self, dice):
        return sum(self.random.randint(1, dice.sides) for _ in range(dice.count))

    def tap(self, tap, entrants=(), before=None, **form):
        """A name in braces stands for that creature's id."""
        tap = re.sub(r"\{(.+?)\}", lambda name: str(self[name[1]].id), tap)
        shown = play(self.book, self.stored, self.rules, tap, self.view, form, entrants, self.saved, self.roll, before)
        self.screen = json.loads(json.dumps(shown))
        self.view, self.refusal = self.screen["view"], self.screen["refusal"]
        self.log += self.screen["log"]
        if self.screen["changes"]:
            if before is not None:
                self.undo()
            self.takes(self.screen["changes"])
        return self

    def corrects(self, key, total):
        """A die of the group's attack that was the last step."""
        before = self.stored | {name: values[0] for name, values in self.steps[-1].items()}
        return self.tap(
            f"correct {key} {total}", before={name: each for name, each in before.items() if each is not None}
        )

    def takes(self, step):
        self.steps.append(step)
        self._take(step, 1)

    def taps(self, *taps):
        for tap in taps:
            assert not self.tap(tap).refusal, (tap, self.refusal)
        return self

    def opens(self, view):
        self.view = view
        return self.tap("")

    def brings(self, *cards, count=""):
        self.tap("join", [{"card": each, "source": each["name"], "count": count} for each in cards])
        return self if self.refusal else self.opens("")

    def rolls(self, **dice):
        """Initiative, with these entered."""
        return self.taps(*(f"die {{{name.replace('_', ' ')}}} {face}" for name, face in dice.items()), "initiative")

    def passes_to(self, name):
        while self.acting != name:
            self.taps("next_turn")
        return self

    def ends_round(self):
        while self.fight.order:
            self.taps("overrule next_turn")
        return self

    def undo(self):
        self._take(self.steps.pop(), 0)

    def _take(self, changes, side):
        merged = self.stored | {key: values[side] for key, values in changes.items()}
        self.stored = {key: value for key, value in merged.items() if value is not None}

    @property
    def fight(self):
        if self._read[0] != self.stored:
            self._read = dict(self.stored), record.read(self.stored, self.book)
        return self._read[1]

    @property
    def notes(self):
        return record.read_notes(self.stored, self.book)

    def __getitem__(self, name):
        return next(each for each in self.fight.fighters.values() if each.name == name)

    @property
    def acting(self):
        return self.fight.fighters[self.fight.turn.who].name

    @property
    def order(self):
        fight = self.fight
        return [(fight.fighters[turn.who].name, *turn.when, len(turn.attacks)) for turn in fight.order]

    @property
    def html(self):
        return "".join(self.screen[part] for part in ("head", "above", "below", "roster"))

    @property
    def text(self):
        return unescape(re.sub("<[^>]+>", " ", self.html))

    @property
    def needs(self):
        return self.screen["pad"]["faces"][0]
