"""Who is fighting, as a player would work it out on paper. It shares nothing with the site's own state."""

from copy import deepcopy

SAVED = {
    "Brann": {"group": "fighter", "level": "7", "ac": "3", "str": "17", "weapon": "long-sword", "to_hit": "2"},
    "Wren": {"group": "rogue", "level": "5", "ac": "6", "dex": "17", "weapon": "long-bow", "to_hit": "1"},
    "Ogre": {"group": "monster", "hd": "4+1", "ac": "5", "size": "large"},
}
ATTEMPT = ("facing", "range", "called_shot", "higher_ground", "charging", "attackers")
SCENE = ("light", "weather")
FOES_CONDITIONS = ("prone", "helpless", "off_balance")
NAMING = {"group", "level", "hd"}


def as_saved(name):
    keys = {"weapon": "weapon1", "to_hit": "bonus1"}
    return "&".join(
        f"{keys.get(key, key)}={text.replace('+', '%2B')}" for key, text in {"name": name, **SAVED[name]}.items()
    )


def bonus_on(page, side):
    """Which of a creature's two bonuses a page means by `bonus`."""
    return "to_save" if page == "saving-throw" or (side == "foe" and page != "block") else "to_hit"


class Evening:
    def __init__(self):
        self.rules, self.you, self.foe, self.scene, self.attempt, self.dice = "classic", {}, {}, {}, {}, {}
        self.before = None

    def _begin(self, undoable=False):
        self.before = None
        self.before = deepcopy(vars(self)) if undoable else None

    def _replace(self, **sides):
        vars(self).update(sides, attempt={}, dice={})

    def undo(self):
        vars(self).update(self.before)

    def switch(self, rules):
        self._begin()
        self.rules = rules

    def choose(self, side, name):
        self._begin(undoable=True)
        self._replace(**{side: {"name": name, **SAVED[name]} if name in SAVED else {}})

    def swap(self):
        self._begin()
        self._replace(you=self.foe, foe=self.you)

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

    def set(self, page, key, text, bonus_in_view=False):
        facts, trait = self.place(page, key)
        side = "you" if facts is self.you else "foe"
        if trait == "group" and NAMING & facts.keys():
            self._begin(undoable=True)
            staying = ["level", *[bonus_on(page, side)] * bonus_in_view]
            both_characters = "monster" not in (facts.get("group"), text)
            self._replace(**{side: {each: facts[each] for each in staying if both_characters and each in facts}})
            facts = getattr(self, side)
        else:
            self._begin(undoable=trait == "group" and "thac0" in facts)
            if trait == "group":
                facts.pop("thac0", None)
        facts[trait] = text

    def remove(self, page, key):
        self._begin()
        facts, trait = self.place(page, key)
        facts.pop(trait)

    def inputs(self, page):
        """More than the page asks for, since `calculate` ignores the rest."""
        inputs = {"rules": self.rules, **self.scene, **self.attempt, "roll": self.dice.get(page, "")}
        for prefix, side in (("", "you"), ("target_", "foe")):
            facts = getattr(self, side)
            inputs |= {prefix + trait: text for trait, text in facts.items() if trait not in FOES_CONDITIONS}
            inputs[f"{prefix}bonus"] = facts.get(bonus_on(page, side), "")
        inputs |= {key: self.foe.get(key, "") for key in FOES_CONDITIONS}
        inputs |= {"from_prone": self.you.get("prone", ""), "target_save_bonus": self.foe.get("to_save", "")}
        inputs["target_natural_ac"] = self.foe.get("natural_ac", "")
        inputs["two_handed"] = "1" if self.foe.get("weapon") == "long-bow" else ""
        if page == "options":
            inputs["target_bonus"] = self.foe.get("to_hit", "")
        if page == "overbear":
            inputs["target_ac"] = inputs["target_natural_ac"]
        if (self.rules, inputs.get("called_shot")) == ("classic", "difficult"):
            del inputs["called_shot"]
        return inputs
