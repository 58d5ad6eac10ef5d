"""What each term is called in the working, and the page that explains it."""

from calculators.formats.hit_dice import write_hit_dice
from calculators.game.conditions import rule_of
from calculators.game.creature import MONSTER, PRONE, Class, Creature
from calculators.game.modifiers import AC, MELEE, MISSILE, TO_BE_HIT, TO_HIT, Modifier, modifier_of
from calculators.game.terms import Term
from calculators.rules.book import Rulebook, Rules
from calculators.text import better_or_worse, capitalised, counted, figure, signed, spelt_out
from calculators.views.answer import Line
from calculators.views.sources import anchor, origin

_MODIFIERS, _PHASES = "to-hit#modifiers", "initiative#phases"
# Each term's label and link. In a label, `{0}` is the first value of the term's `about`: `{0:size}` gives its name as
# a size, `{0:#step}` counts it as in `2 steps`, and `{0:class}` writes it as in `fighter 7`.
_TERMS = {
    "bonus": ("{whose} bonus", ""),
    "score": ("{0:score}", ""),
    "average_score": ("{0:score}, not given", "rulings#average-ability"),
    "per_levels": ("Level of {0:class} ÷ {1}", "rulings#halves"),
    "helpless_score": ("{0:score}, when helpless", "rulings#helpless"),
    # Attack rolls
    "thac0_given": ("THAC0, as typed", ""),
    "thac0_table": ("THAC0 of {0:class}", "to-hit#thac0"),
    "thac0_best": ("THAC0 of {0:class}, the best class", "to-hit#thac0"),
    "target_ac": ("Foe's AC", "armour-class"),
    "ac": ("Your AC", "armour-class"),
    "against_ac": ("Against AC", ""),
    "two_handed_ac": ("Two-handed, so against AC", "disarm"),
    "parry_ac": ("AC {0:number} less the foe's bonus is AC", "parry"),
    "helpless": ("Foe helpless", _MODIFIERS),
    "skill": ("{0:skill}", "abilities#skill"),
    "facing": ("From the {0}", "facing"),
    "backstab": ("Backstab", "backstab"),
    "range": ("{0:range} range", "missiles"),
    "light": ("{0:light}", "visibility"),
    "weather": ("{0:weather}", "visibility"),
    "elfsight": ("Elfsight", "visibility"),
    "called_shot": ("Called shot", "called-shot"),
    "difficult_shot": ("Difficult called shot", "called-shot"),
    "covering": ("Covering the foe", "cover"),
    "charging": ("Charging", "charge"),
    "free_attack": ("Free attack", "attacks-of-opportunity"),
    "mounted": ("Mounted", "mounts"),
    "target_mounted": ("Foe mounted", "mounts"),
    # Armour class
    "dex_adjustment": ("Dexterity", ""),
    "shield": ("Shield, {0}", "shields"),
    "shield_magic": ("Shield's magic", ""),
    "shield_missile": ("Shield against missiles", "shields"),
    "shield_lost": ("No shield, {0:cause}", "armour-class"),
    "dexterity_lost": ("No Dexterity bonus, {0:cause}", "armour-class"),
    "parrying": ("Parrying", "defensive-parry"),
    "fighter": ("A fighter", "defensive-parry"),
    "ac_missile": ("AC against missiles, as given", ""),
    "ac_rear": ("AC from the rear, as given", ""),
    # A character sheet
    "ac_given": ("AC, as typed", ""),
    "armour_given": ("AC from armour, as typed", ""),
    "worn": ("Armour: {0:armour}", "abilities#armour"),
    "worn_magic": ("Armour's magic", ""),
    "bracers": ("Bracers of defence", "abilities#protection"),
    "bonus_given": ("Bonus, as typed", ""),
    "ability_bonus": ("{0:ability} {1}", "abilities"),
    "main_hand": ("Two weapons, main hand", "two-weapons"),
    "second_hand": ("Two weapons, second hand", "two-weapons"),
    "reaction": ("Dexterity's reaction figure", "two-weapons"),
    # Saves and checks
    "save_table": ("Save of {0:class}", "saving-throw#table"),
    "save_best": ("Save of {0:class}, the best class", "saving-throw#table"),
    "monster_save": ("{0:class}, saving as {1:class}", "saving-throw#monsters"),
    "ability": ("{0:ability} {1}", "saving-throw#abilities"),
    "hardy": ("{0:race} with Constitution {1}", "saving-throw#hardy"),
    "item": ("{0:item} against {1:hazard}", "item-save#table"),
    "effect": ("This effect", ""),
    "power": ("{0}", ""),
    "resistance": ("Magic resistance", "special-attacks#magic-resistance"),
    "morale": ("Morale", "morale"),
    "morale_modifier": ("{0:morale_modifier}", "morale#modifiers"),
    "morale_hit_dice": ("For {0:class}", "morale#modifiers"),
    "turning": ("{0:undead}, against level {1}", "turning-undead#table"),
    "fresh_wounds": ("Damage taken this round", "spell-list"),
    "not_surprised": ("To be alert", "surprise"),
    "item_bonus": ("Bonus", "published#item-saves"),
    # Manoeuvres
    "expert_disarm": ("Expert disarm", "disarm"),
    "helmet": ("Sap against a helmet", "sap"),
    "knockout": ("Chance for this damage", "sap"),
    "stun": ("Chance for this punch", "unarmed#punching"),
    "wrestling_in": ("{0:wrestling_in}", "unarmed#punching"),
    "hold_kept": ("The hold is kept", "unarmed#punching"),
    "with_shield": ("With a shield", "parry"),
    "still": ("Not moving", ""),
    "toward": ("Moving toward the rush", "shield-rush"),
    "away": ("Moving away", "shield-rush"),
    "unaware": ("Unaware", ""),
    "after_miss": ("After a miss", "shield-rush"),
    "attackers": ("{0:#more attacker}", "overbear"),
    "size_difference": ("Difference in size", "overbear"),
    "many_legs": ("The foe has many legs", "overbear"),
    "monster_strength": ("Strength, {1} for size + {2} for Hit Dice", "overbear#strength"),
    "monster_dexterity": ("Dexterity, as its movement rate", "rulings#average-ability"),
    "sizes_smaller": ("{0:#size} smaller", "overrun"),
    # Damage and knockdown
    "dice_given": ("Damage, as given", ""),
    "damage": ("{1:weapon}", "weapons"),
    "damage_large": ("{1:weapon}, against a Large foe or bigger", "weapons"),
    "cannot_harm": ("That weapon cannot harm this foe", "special-attacks#weapon-needed"),
    "punch": ("A punch, by its table", "unarmed#punching"),
    "gauntlet": ("A metal gauntlet", "unarmed#punching"),
    "wrestling": ("Wrestling", "unarmed#punching"),
    "cannot_fall": ("This foe cannot be knocked down", "knockdown#needed"),
    "shield_dice": ("Shield", ""),
    "damage_bonus": ("{whose} bonus", ""),
    "strength_damage": ("Strength", ""),
    "weapon_magic": ("Weapon's magic", ""),
    "race_bonus": ("Race", "abilities#races"),
    "modifier_now": ("Other modifiers", ""),
    "has_hit": ("The attack has hit", ""),
    "dealt": ("The damage done", "sap"),
    "half_factor": ("The foe takes half", "special-attacks#half-damage"),
    "critical_factor": ("Critical hit", "critical-hits"),
    "charge_factor": ("Charging", "charge"),
    "braced_factor": ("Set against a charge", "guard"),
    "backstab_factor": ("Backstab at level {0}", "backstab"),
    "die_given": ("Die, as chosen", ""),
    "die_of_weapon": ("{1:weapon}", "weapons"),
    "size_steps": ("{0:size} wielder", "knockdown#die"),
    "bonus_steps": ("{whose} bonus to hit", "knockdown#die"),
    "margin_steps": ("The attack roll's margin", "knockdown#die"),
    "knockdown_needed": ("Needed for a {0:size} foe", "knockdown#needed"),
    "knockdown_immune": ("A {0:size} foe cannot be knocked down", "knockdown#needed"),
    # The round
    "magical_item": ("{0:magical_item}", "spells#items"),
    "source": ("{0:source}", "special-attacks#breath"),
    "magic_speed": ("Weapon {0:plus}", "initiative#modifiers"),
    "size_phase": ("{0:size} size", _PHASES),
    "slow_move": ("Move {0}, a phase later", _PHASES),
    "quick_move": ("Move {0}, a phase sooner", _PHASES),
    "hasted_phase": ("Hasted, {0:#phase} sooner", _PHASES),
    "slowed_phase": ("Slowed, {0:#phase} later", _PHASES),
    "weapon_phase": ("{0:weapon}", "weapons"),
    "magic_phase": ("Weapon +{0}, {1:#phase} sooner", _PHASES),
    "spell_phase": ("Casting time {0}", "spells"),
    "drawing": ("{0:skill}", "drawing"),
    "fastdraw": ("{0:skill}, with Fastdraw", "drawing"),
    "warriors": ("A fighter or monster", "attacks-of-opportunity"),
    "others": ("Not a fighter", "attacks-of-opportunity"),
    "caught_surprised": ("Surprised this round", "attacks-of-opportunity"),
}
_TABLES = {"combat_modifiers": _MODIFIERS, "initiative_modifiers": "initiative#modifiers"}
"""Tables whose rows are named in the rule data, each with its page."""
_CAUSES = {
    "charge": "after a charge",
    "run": "after a run",
    "sprint": "after a sprint",
    "casting": "while casting",
    "stood-to-cast": "in the round of a spell",
    "backstab": "against a backstab",
    "rear": "from the rear",
    "shield_attack": "after attacking with it",
    "shieldless_side": "on the other side",
    "busy_hands": "with both hands busy",
    "foe_number": "busy with other foes",
}


def class_name(of: Class, rules: Rules) -> str:
    """Write a class and its level, such as `fighter 7` or `4+1 Hit Dice`."""
    if of.group == MONSTER:
        return f"{write_hit_dice(of)} Hit Dice"
    return f"{rules.name('group', of.group).lower()} {of.level}"


def class_names(creature: Creature, rules: Rules) -> str:
    """Write all of a creature's classes, such as `Fighter 4 / mage 4`."""
    return capitalised(" / ".join(class_name(each, rules) for each in creature.classes))


def limit_words(test: str, book: Rulebook) -> str:
    """Return the words that say when a modifier applies, such as `in melee` or `against evil`."""
    if test in book.names("facing"):
        return f"from the {test}"
    if test in book.names("light"):
        return f"({book.names('light')[test].lower()})"
    if test.endswith("_save"):
        return f"for {test.removesuffix('_save').capitalize()}"
    return {MELEE: "in melee", MISSILE: "with missiles"}.get(test, f"against {test}")


def phase_name(phase: int, rules: Rules) -> str:
    names = list(rules.book.names("phase").values())
    return names[phase] if phase < len(names) else "End of round"


def score_name(key: str, rules: Rules) -> str:
    return rules.book.names("ability").get(key, key.capitalize())


def cause(key: str, rules: Rules) -> str:
    """Return why a defence is lost, such as `after a charge` or, for most conditions, `when slowed`."""
    return _CAUSES.get(key) or f"when {rule_of(key, rules.book).name.lower()}"


def _modifier_name(modifier: Modifier, whose: str) -> str:
    name = modifier.name.lower()
    if (modifier.condition, modifier.to) == (PRONE, TO_HIT) and modifier.test:
        return "Attacking from the ground"
    if modifier.condition and modifier.to == AC:
        return f"AC {_CAUSES.get(modifier.condition) or f'when {name}'}"
    if modifier.condition and modifier.to == TO_BE_HIT:
        return f"You are {name}" if whose == "Foe's" else f"Foe {name}"
    return modifier.name


class _LabelValue:
    def __init__(self, value: object, rules: Rules) -> None:
        self.value, self.rules = value, rules

    def __format__(self, family: str) -> str:
        value = self.value
        if isinstance(value, Class):
            return class_name(value, self.rules)
        if isinstance(value, int) and family == "plus":
            return signed(value)
        if isinstance(value, int) and family:
            return counted(value, family[1:]) if family.startswith("#") else figure(value)
        if family == "cause":
            return cause(str(value), self.rules)
        if family == "score":
            return score_name(str(value), self.rules)
        return self.rules.name(family, str(value)) if family else str(value)


def line(term: Term, amount: str, rules: Rules, whose: str = "Your") -> Line:
    """Return a term as a line of working, with `amount` as the text of its amount."""
    table = term.source.partition(".")[2].partition(".")[0]
    if table in _TABLES and not ((modifier := modifier_of(term)) and rule_of(modifier.condition, rules.book).like):
        return Line(rules.name(table, term.source.rpartition(".")[2]), amount, _TABLES[table])
    if (modifier := modifier_of(term)) and modifier.name:
        link = "conditions" if modifier.condition else "abilities#protection" if modifier.source else ""
        return Line(_modifier_name(modifier, whose), amount, link, origin(rules.book, term.source))
    # A new manoeuvre's term goes by its key, and links to the page of its table.
    template, link = _TERMS.get(term.key) or (spelt_out(term.key), anchor(table))
    if "{" in template:
        template = capitalised(template.format(*[_LabelValue(each, rules) for each in term.about], whose=whose))
    return Line(template, amount, link, origin(rules.book, term.source))


def added_up(terms: tuple[Term, ...] | list[Term], rules: Rules, whose: str = "Your") -> list[Line]:
    """Return the lines of a sum: the term that it starts from, then each term that changes it."""
    first, *rest = terms
    changes = [line(term, signed(term.amount), rules, whose) for term in rest if term.amount]
    return [line(first, figure(first.amount), rules, whose), *changes]


def ac_lines(terms: tuple[Term, ...], rules: Rules) -> list[Line]:
    return [line(term, better_or_worse(term.amount), rules) for term in terms]
