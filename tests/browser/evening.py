"""Who is fighting, as a player would work it out on paper. It shares nothing with the site's own state."""

from copy import deepcopy
from urllib.parse import urlencode

SAVED = {
    "Brann": {"group": "fighter", "level": "7", "ac": "3", "str": "12", "weapon1": "long-sword"},
    "Wren": {"group": "rogue", "level": "5", "ac": "6", "dex": "17", "weapon1": "long-bow", "bonus1": "0"},
    "Ogre": {"group": "monster", "hd": "4+1", "ac": "5", "size": "large"},
}
SIDES = ("you", "foe")
ATTEMPT = ("facing", "range", "called_shot", "higher_ground", "charging", "attackers")
SCENE = ("light", "weather")
FOES_CONDITIONS = ("prone", "helpless", "off_balance")


def as_saved(name):
    return urlencode({"name": name, **SAVED[name]})


def bonus_on(page, side):
    """Which of a creature's two bonuses a page means by `bonus`."""
    return "to_save" if page == "saving-throw" or (side == "foe" and page != "block") else "to_hit"


class Evening:
    def __init__(self):
        self.rules, self.you, self.foe, self.scene, self.attempt, self.dice = "classic", {}, {}, {}, {}, {}
        self.before = self.last = None

    def _begin(self, undoable=False):
        self.before = self.last = None
        self.last = deepcopy(vars(self))
        self.before = self.last if undoable else None

    def _replace(self, **sides):
        vars(self).update(sides, attempt={}, dice={})

    def undo(self):
        vars(self).update(deepcopy(self.before))

    def switch(self, rules):
        self._begin(undoable=bool(self.dice))
        self.rules, self.dice = rules, {}

    def choose(self, side, name):
        self._begin(undoable=True)
        self._replace(**{side: {"name": name} if name in SAVED else {}})

    def someone_new(self):
        self._begin(undoable=True)
        side, brought = next(
            (side, getattr(self, side)["brought"]) for side in SIDES if "brought" in getattr(self, side)
        )
        kept = {trait: text for trait, text in getattr(self, side).items() if trait not in (*brought, "brought")}
        vars(self).update({side: kept}, dice={})

    def moves_on(self):
        for side in SIDES:
            getattr(self, side).pop("brought", None)

    def swap(self):
        self._begin()
        self._replace(you=self.foe, foe=self.you)
        self.moves_on()

    def reset(self, page):
        self._begin(undoable=True)
        self._replace(you={}, foe=self.foe if page == "saving-throw" else {})
        if page not in ("saving-throw", "block"):
            self.scene = {}

    def place(self, page, key):
        if key == "roll":
            return self.dice, page
        if key in SCENE + ATTEMPT:
            return (self.scene if key in SCENE else self.attempt), key
        side = "foe" if key.startswith("target_") or key in FOES_CONDITIONS else "you"
        trait = key.removeprefix("target_")
        trait = {"bonus": bonus_on(page, side), "from_prone": "prone"}.get(trait, trait)
        return getattr(self, side), "natural_ac" if (page, key) == ("overbear", "target_ac") else trait

    def set(self, page, key, text):
        facts, trait = self.place(page, key)
        is_own_class = trait == "group" and "name" in facts and SAVED[facts["name"]]["group"] == text
        self._begin(undoable=trait == "group" and bool(self.dice or "thac0" in facts))
        if trait == "group":
            self.moves_on()
            self.dice = {}
            facts.pop("thac0", None)
            facts.pop("group", None)
            facts |= {} if is_own_class else {"brought": set(facts)}
        facts.get("brought", set()).discard(trait)
        facts[trait] = text

    def settle(self, page, is_rolled):
        """A die goes when there is no longer such a throw."""
        if not is_rolled and self.dice.pop(page, None):
            self.before = self.before or self.last

    def remove(self, page, key):
        self._begin()
        facts, trait = self.place(page, key)
        facts.pop(trait)

    def cards(self):
        """Format 1, in which they are stored, derived no AC from Dexterity."""
        named = {side: getattr(self, side).get("name") for side in SIDES}
        return {side: {"dex_adjustment": "0", **SAVED[name]} for side, name in named.items() if name}

    def has_a_foe(self, page):
        """It takes a card or an AC. A block asks for no AC, so any figure will do there."""
        figures = ("group", "level", "hd", "thac0", "to_hit", "to_save", "dex") * (page == "block")
        return any(self.foe.get(trait) for trait in ("name", "ac", "natural_ac", *figures))

    def inputs(self, page):
        """All that has been typed, whether or not this page has a field for it."""
        inputs = {"rules": self.rules, **self.scene, **self.attempt, "roll": self.dice.get(page, "")}
        for prefix, side in (("", "you"), ("target_", "foe")):
            facts = getattr(self, side)
            inputs |= {prefix + trait: text for trait, text in facts.items() if trait not in FOES_CONDITIONS}
            inputs[f"{prefix}bonus"] = facts.get(bonus_on(page, side), "")
        inputs |= {key: self.foe.get(key, "") for key in FOES_CONDITIONS}
        inputs |= {"from_prone": self.you.get("prone", ""), "target_save_bonus": self.foe.get("to_save", "")}
        inputs |= {"target_natural_ac": self.foe.get("natural_ac", ""), "is_helpless": self.you.get("helpless", "")}
        if page == "options":
            inputs["target_bonus"] = self.foe.get("to_hit", "")
        if page == "overbear":
            inputs["target_ac"] = inputs["target_natural_ac"]
        if not self.has_a_foe(page):
            inputs["target_ac"] = "unknown"
        if page in ("sap", "knockdown"):
            inputs["has_hit"] = "1"
        if (self.rules, inputs.get("called_shot")) == ("classic", "difficult"):
            del inputs["called_shot"]
        return inputs
