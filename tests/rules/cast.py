"""More cards for a fight, and what its tests ask of the screen."""

import re

from calculators.game.fight.offers import offers as all_offers
from calculators.rules.book import Rules
from tests.rules.dm import CARDS, Dm, card

MORE = {
    "Orc": "group=monster&hd=1&ac=6&hp=8&routine=1d8&armed=1",
    "Gnoll": "group=monster&hd=2&ac=5&hp=16&weapon1=long-sword",
    "Pell": "level=3&hp=20&str=16&worn=leather",
    "Hask": "level=5&hp=35&str=16&worn=chain-mail&weapon1=two-handed-sword",
    "Aldis": "level=7&hp=50&worn=chain-mail&weapon1=long-sword&weapon_magic1=3&skill1=specialised",
    "Tove": "level=3&hp=20&worn=leather&weapon1=heavy-crossbow",
    "Dara": "level=5&hp=35&worn=chain-mail&weapon1=halberd",
    "Rider": "level=3&hp=20&dex=9&worn=leather&weapon1=long-sword",
    "Nim": "group=rogue&level=3&hp=12&dex=18&weapon1=dagger",
}
FOES = ("Hask", "Rider")


def meet(*names, rules="classic", **changes):
    """A keyword adds to the card of that name."""
    dm = Dm(rules=rules).brings(*(card(name, f"{(CARDS | MORE)[name]}&{changes.get(name, '')}") for name in names))
    return dm.taps(*(f"change_sides {{{name}}}" for name in names if name in FOES))


def tactics(*names, **changes):
    return meet(*names, rules="tactics", **changes)


def throws(dm, *faces):
    return dm.taps(*(f"throw {face}" for face in faces))


def gives(dm, name, condition):
    return dm.tap(f"afflict {{{name}}}", condition=condition)


def blasts(dm, *names, **form):
    return dm.tap("many", **form, **{f"target_{dm[name].id}": "1" for name in names})


def offers(dm, tap):
    return 'data-do="{}"'.format(re.sub(r"\{(.+?)\}", lambda name: str(dm[name[1]].id), tap)) in dm.html


def left(dm, name):
    return dm.fight.attacks_left(dm[name].id)


def names(dm):
    return [name for name, *_ in dm.order]


def ac(dm, name):
    return int(re.search(rf"{name}: [^,]*, AC (\d+)", dm.opens(f"creature {dm[name].id}").text)[1])


def health(dm, name):
    return dm[name].hit_points, dm[name].states


def rules_of(dm):
    return Rules(dm.book, dm.rules)


def offered(dm, kind):
    """The engine's offers of one kind, in its order."""
    return [each for each in all_offers(dm.fight, rules_of(dm)) if isinstance(each, kind)]
