"""One side of a fight, as the inputs describe it."""

from calculators.combat.hit_dice import HitDice, read_hit_dice
from calculators.combat.rolls import Term
from calculators.core.form import InputError, Inputs
from calculators.rules.book import Rules

YOU = ""
FOE = "target_"
FURTHER_CLASSES = ("2", "3")


class Combatant:
    """The one who acts (`YOU`) or the other side (`FOE`). It reads only the keys that it is asked about."""

    def __init__(self, inputs: Inputs, rules: Rules, side: str = YOU) -> None:
        self.inputs = inputs
        self.rules = rules
        self.side = side
        self.whose = "Foe's" if side else "Your"

    def __getitem__(self, key: str) -> str:
        return self.inputs[self.side + key]

    def optional(self, key: str) -> int | None:
        return self.inputs.optional(self.side + key)

    def on(self, key: str) -> bool:
        return self.inputs.on(self.side + key)

    @property
    def is_monster(self) -> bool:
        return self["group"] == "monster"

    @property
    def hit_dice(self) -> HitDice:
        dice = read_hit_dice(self["hd"])
        if dice.bonus < 0 and dice != HitDice(1, -1):
            self.rules.cite("rulings.hit_dice_minus")
        return dice

    @property
    def classes(self) -> list[tuple[str, int]]:
        """Each class with its level. A monster has one, with its dice for a level."""
        if self.is_monster:
            return [("monster", self.hit_dice.dice)]
        if self["level"] == "0" and self["group"] != "fighter":
            label = "Foe's level" if self.side else "Level"
            raise InputError({f"{self.side}level": f"{label} takes 1 or more: level 0 is for fighters only."})
        places = ["", *(place for place in FURTHER_CLASSES if self.on(f"group{place}"))]
        if len(places) > 1:
            self.rules.cite("published.classes")
        return [(self[f"group{place}"], int(self[f"level{place}"])) for place in places]

    @property
    def size(self) -> int:
        return self.rules.rank("size", self["size"])

    def named(self, group: str, level: int) -> str:
        """`fighter 7`, or `4+1 Hit Dice`."""
        return (
            f"{self.hit_dice} Hit Dice" if group == "monster" else f"{self.rules.name('group', group).lower()} {level}"
        )

    def level_divided(self, group: str, level: int, by: int, topic: str) -> Term:
        """One for every `by` levels of a class, rounded down."""
        if level % by:
            self.rules.cite("rulings.halves")
        return Term(f"Level of {self.named(group, level)} ÷ {by}", level // by, topic)

    def bonus(self) -> Term:
        return Term(f"{self.whose} bonus", self.optional("bonus") or 0)

    def armour_class(self) -> Term:
        return Term(f"{self.whose} AC", int(self["ac"]), "armour-class")

    def ability(self, key: str) -> Term:
        name = self.rules.name("ability", key)
        if (score := self.optional(key)) is not None:
            return Term(name, score)
        average = self.rules.number("rulings.average_ability")
        return Term(f"{name}, not given", average, "rulings#average-ability", "ruling")

    def thac0(self) -> Term:
        """The THAC0 typed in, or else the best that the classes give."""
        if (typed := self.optional("thac0")) is not None:
            return Term("THAC0, as typed", typed)
        classes = self.classes
        thac0, group, level = min((self._thac0(group, level), group, level) for group, level in classes)
        among = ", the best class" if len(classes) > 1 else ""
        return Term(f"THAC0 of {self.named(group, level)}{among}", thac0, "to-hit#thac0")

    def _thac0(self, group: str, level: int) -> int:
        rules = self.rules
        if group == "monster":
            dice = self.hit_dice
            if dice.under_one_die:
                return rules.number(f"classic.thac0.under_one_die.{'one_minus_one' if dice.dice else 'half'}")
            if dice.bonus > 0:
                level += rules.number(rules.row("classic.hit_dice_bonus", dice.bonus))
        if level == 0:
            return rules.number("rulings.level_zero_thac0")
        table = f"classic.thac0.{group}"
        if not rules.has(table, str(level)):
            rules.cite("rulings.past_the_tables")
            level = max(map(int, rules.book.find(table)))
        return rules.number(f"{table}.{level}")


def both_sides(inputs: Inputs, rules: Rules) -> tuple[Combatant, Combatant]:
    return Combatant(inputs, rules), Combatant(inputs, rules, FOE)
