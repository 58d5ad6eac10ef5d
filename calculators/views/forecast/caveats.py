"""What a forecast assumes about one fight, and what it leaves out of it."""

from collections.abc import Iterator

from calculators.formats.plurals import singular
from calculators.game.damage import can_harm
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.events import Tell
from calculators.game.fight.standing import is_out
from calculators.game.fight.state import DEAD, FOES, Fight, Fighter
from calculators.game.forecast.assumptions import assumptions_that_matter
from calculators.game.forecast.policy import is_harmful
from calculators.game.hands import BARE
from calculators.game.kinds import NO
from calculators.rules.book import Rules
from calculators.text import listed
from calculators.views.tracker import words
from calculators.views.words.outcomes import weapon_needed

_LONGEST_NOTES = 800
_DEFENCES = {
    "regeneration": "regeneration",
    "hit_only_by": "the weapon needed",
    "immune": "the immunities on its card",
    "half_from": "the half damage on its card",
    "magic_resistance": "magic resistance",
}


def caveats_of(fight: Fight, rules: Rules) -> list[str]:
    """Return a sentence for each thing that the DM should know beside this fight's figure."""
    kinds = list({each.group_id: each for each in fight.present if not each.has(DEAD)}.values())
    assumed = [_assumption(fight.fighters[each.who], each) for each in assumptions_that_matter(fight, rules)]
    left_out = [f"{_whose(each)} {listed(unused, 'and')}" for each in kinds if (unused := _unused(each))]
    harmless = [words.group_name([each]) for each in kinds if each.sheet.body.is_monster and not each.sheet.weapons]
    party = [each for each in kinds if each.side != FOES]
    sentences = {
        "Assumed": "; ".join(dict.fromkeys(assumed)),
        "Out of the fight from the start": ", ".join([each.name for each in party if is_out(each, rules)]),
        "Left out": "; ".join(left_out),
        "With no damage on its card, and so harmless here": listed(harmless, "and") if harmless else "",
    }
    return [*(f"{title}: {said}." for title, said in sentences.items() if said), *_unharmed(kinds, rules)]


def _whose(fighter: Fighter) -> str:
    name = words.group_name([fighter])
    return f"{name}'s" if singular(name) == name or not name.endswith("s") else f"{name}'"


def _assumption(fighter: Fighter, told: Tell) -> str:
    what = words.what_is_asked(told.topic).partition(" (")[0]
    return f"{singular(words.group_name([fighter]))} is {'not ' * (told.answer == NO)}{what}"


def _unused(fighter: Fighter) -> list[str]:
    """Return the name of each of the fighter's powers that the policy never uses, and a mention of its notes."""
    powers = [
        each for each in fighter.sheet.powers if not (each.has_figures if each.when == "hit" else is_harmful(each))
    ]
    used = [each.name.lower() for each in fighter.sheet.powers if each not in powers]
    used += [name for key, name in _DEFENCES.items() if key in fighter.card]
    notes = words.special_notes(fighter) if fighter.side == FOES else ""
    # A pasted block's notes repeat the specials that became its powers and defences.
    counted_in = f", except {listed(used, 'and')}" if used and "Special" in notes else ""
    notes = notes if len(notes) <= _LONGEST_NOTES else f"{notes[:_LONGEST_NOTES]}…"
    return [
        *(each.name.lower() for each in powers),
        *([f"notes ({notes}){counted_in}"] if notes else []),
    ]


def _unharmed(kinds: list[Fighter], rules: Rules) -> Iterator[str]:
    for foe in [each for each in kinds if each.sheet.body.hit_only_by]:
        unable = [
            words.group_name([each])
            for each in kinds
            if each.side != foe.side
            and not any(
                can_harm(figures_of(each, rules, slot), foe.sheet.body, rules) for slot in (BARE, *each.sheet.weapons)
            )
        ]
        if unable:
            needed = weapon_needed(foe.sheet.body.hit_only_by)
            yield f"It takes {needed} to harm {words.group_name([foe])}, and there is none for {listed(unable)}."
