"""Who is beaten when a fight ends, what experience they are worth, and among whom it is divided."""

from calculators.game.fight.creatures import figures_of
from calculators.game.fight.resting import is_of_the_party
from calculators.game.fight.standing import why_out
from calculators.game.fight.state import DEAD, PETRIFIED, Fight, Fighter
from calculators.game.kinds import hit_dice
from calculators.game.powers import SPELLS
from calculators.rules.book import Rules

_TABLE = "published.experience"


def beaten_foes(fight: Fight, rules: Rules) -> list[Fighter]:
    return [each for each in fight.fighters.values() if not is_of_the_party(each) and why_out(each, rules)]


def experience_earners(fought: list[Fighter]) -> list[Fighter]:
    """Return the living members of the party who divide the experience. A monster takes none from the characters."""
    living = [each for each in fought if is_of_the_party(each) and not each.has(DEAD)]
    return [each for each in living if not each.sheet.body.is_monster] or living


def estimated_worth(fighter: Fighter, rules: Rules) -> int:
    """Return the experience that the fighter is worth by the table, from what its card holds."""
    dice, plus = hit_dice(fighter.sheet.body)
    dice = 0 if dice == 1 and plus < -1 else dice
    dice += sum([rules.number(f"{_TABLE}.modifiers.{key}") for key in _special_abilities(fighter, rules)])
    dice += plus > 0 and dice < rules.number(f"{_TABLE}.plus_counts_below")
    further = max(dice - rules.number(f"{_TABLE}.further_from"), 0) * rules.number(f"{_TABLE}.each_further_die")
    return rules.number(rules.row(f"{_TABLE}.awards", dice)) + further


def _special_abilities(fighter: Fighter, rules: Rules) -> list[str]:
    def reaches(figure: int, key: str) -> bool:
        return figure >= rules.number(f"{_TABLE}.{key}_from")

    sheet, unharmed = fighter.sheet, fighter._replace(conditions=())
    blows = [dice.totals[-1] + dice.bonus for slot in sheet.routine if (dice := sheet.weapons[slot].damage)]
    spell = max([each.level for each in sheet.powers if each.source in SPELLS], default=0)
    own = [each for each in sheet.powers if each.source not in SPELLS]
    marks = {mark for each in own for mark in (each.source, each.kind, each.condition)}
    has = {
        "low_ac": figures_of(unharmed, rules).defence.ac <= rules.number(f"{_TABLE}.low_ac_from"),
        "many_attacks": reaches(len(sheet.routine), "many_attacks"),
        "one_attack": reaches(max(blows, default=0), "one_attack"),
        "all_attacks": blows[1:] and reaches(sum(blows), "all_attacks"),
        "missiles": any(figures_of(unharmed, rules, slot).weapon.missile for slot in sheet.weapons),
        "weapon_needed": sheet.body.hit_only_by,
        "immunity": sheet.immune or sheet.undead,
        "magic_resistance": sheet.magic_resistance,
        "regeneration": sheet.body.regeneration,
        "high_spells" if reaches(spell, "high_spell") else "low_spells": spell,
        "breath": "breath" in marks,
        "poison": "poison" in marks,
        "paralysis": marks & {"paralysis", "ghoul"},
        "petrification": marks & {PETRIFIED, "petrification"},
        "fear": "fear" in marks,
        "magical_attack": any(each.source == "innate" and (each.damage or each.damage_step) for each in own),
        "magical_items": marks & {"wand", "potion"},
        "drain": any(each.levels for each in own),
    }
    return [key for key, is_so in has.items() if is_so]
