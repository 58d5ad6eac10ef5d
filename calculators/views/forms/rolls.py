"""What a form asks for each kind of roll. A manoeuvre's form is that of all the rolls in its procedure."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from calculators.formats.fields import FILLED, ON, Choice, Clause, Field, Flag, Number, choice
from calculators.formats.inputs import TACTICS, Group, if_given, shown_if, unticked
from calculators.formats.traits import (
    FOES_PLAIN_KEYS,
    FURTHER_CLASSES,
    condition_trait,
    fields_for,
    has_shield,
    key_for,
    trait_fields,
)
from calculators.game.conditions import (
    DEXTERITY,
    DODGE,
    OTHER_DEXTERITY,
    SENSES,
    SHIELD,
    ConditionRule,
    condition_rules,
)
from calculators.game.creature import (
    BARE_HANDS,
    CASTING,
    HELPLESS,
    MOUNTED,
    PARRYING,
    PRONE,
    SHIELD_USED,
    Creature,
    Weapon,
)
from calculators.game.effects import Damage
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.modifiers import AC, DAMAGE, MELEE, MISSILE, SAVES, TO_BE_HIT, TO_HIT
from calculators.game.procedure import one_of_each
from calculators.game.rates import only_shoots
from calculators.game.rolls import FOE, YOU
from calculators.game.situation import Situation
from calculators.rules.book import Rulebook, Rules
from calculators.views.forms.circumstances import control
from calculators.views.forms.layout import (
    SCENE,
    SITUATION,
    SPECIAL_ATTACKS,
    THE_ATTEMPT,
    WEAPON_AND_DAMAGE,
    about,
    by_case,
    dice,
    group,
    merge_groups,
    more_about,
    of_the_attempt,
)

CLASS = ("group", "level", "hd")
FURTHER = ("group2", "level2", "group3", "level3")
SHIELD_TRAITS = ("shield", "shield_magic", "shield_specialised")
WIELDING = ("weapon_magic", "skill")
ARMED: Clause = {"weapon": (FILLED,), "damage": (FILLED,)}
HAS_HIT = Flag("has_hit", "Already hit")
_ANYONE, _GIANT = Creature(), Creature(size="huge", weapon=Weapon("club"))


def conditions(book: Rulebook, side: str, *effects: str, tested: bool = True) -> list[Group]:
    """Return a flag for each condition that changes one of these figures, or brings one of these losses.

    A modifier that applies only under a test, such as in melee, counts only if `tested` is true.
    """

    def is_relevant(rule: ConditionRule) -> bool:
        changed = [each.to for each in rule.modifiers if tested or not each.test]
        return not {*changed, *rule.loses, "speed" if rule.speed else ""}.isdisjoint(effects)

    offered = {
        key: rule
        for key, rule in condition_rules(book).items()
        if rule.by_hand and rule.like not in (HELPLESS, "invisible")
    }
    flags = {key: trait_fields(book, side)[condition_trait(key)] for key in offered}
    relevant = {key: flags[key] for key, rule in offered.items() if is_relevant(rule)}
    for key, rule in offered.items():
        # Haste, for one, is only asked for as what cancels slow.
        if key not in relevant and (cancelled := [flags[each].key for each in rule.cancels if each in relevant]):
            (relevant[key],) = shown_if(dict.fromkeys(cancelled, (ON,)), flags[key])
    plain = FOES_PLAIN_KEYS if side == FOE else (PRONE,)
    return [group(SITUATION, flag) if key in plain else more_about(book, side, flag) for key, flag in relevant.items()]


def this_round(book: Rulebook, side: str) -> tuple[Field, ...]:
    """Return the fields for what a creature has done that changes its AC. A parry takes the whole round."""
    parrying, shield_used, casting, pace = fields_for(book, side, PARRYING, SHIELD_USED, CASTING, "pace")
    otherwise = (*shown_if(has_shield(book, side), shield_used), casting, pace)
    return (parrying, *shown_if(unticked(parrying.key), *otherwise))


def rolling_to_hit(book: Rulebook, side: str, armed: bool = True, tested: bool = False) -> list[Group]:
    """Return the fields about the one who makes an attack roll."""
    return [
        about(book, side, *CLASS, "attack_bonus"),
        more_about(book, side, *(WIELDING if armed else ()), "thac0"),
        *conditions(book, side, TO_HIT, tested=tested),
        more_about(book, side, *FURTHER),
    ]


def attacking(book: Rulebook, armed: bool = True) -> list[Group]:
    """Return the fields for an attack on the foe's body."""
    place = Number(
        "foe_number", "Its attacker this round", "1", "1 for the first", brief="Attacker {}", low=1, high=100
    )
    flank = shown_if({"facing": ("flank",)}, control(book, "shieldless_side"))
    scene = [
        replace(choice(book, key, key.capitalize(), brief="{}"), trait=f"scene.{key}") for key in ("light", "weather")
    ]
    other_acs = map(if_given, fields_for(book, FOE, "ac_missile", "ac_rear"))
    return [
        about(book, FOE, "ac"),
        group(SITUATION, control(book, "facing"), control(book, "higher_ground")),
        *conditions(book, FOE, TO_BE_HIT, AC, DEXTERITY, SHIELD, SENSES),
        *rolling_to_hit(book, YOU, armed, tested=True),
        group(SITUATION, control(book, "charging")),
        group(SITUATION, *shown_if(TACTICS, *fields_for(book, YOU, MOUNTED), *fields_for(book, FOE, MOUNTED))),
        group(SCENE, *scene, *fields_for(book, YOU, "elfsight")),
        more_about(book, FOE, *SHIELD_TRAITS, "dex_adjustment", *other_acs),
        more_about(
            book, FOE, *shown_if(has_shield(book, FOE), of_the_attempt(place), *flank), *this_round(book, FOE), "parry"
        ),
    ]


def saving(book: Rulebook, side: str, *saves: str) -> list[Group]:
    """Return the fields about the one who makes these saves."""
    abilities = [ability for save in saves if (ability := book.find(f"classic.save_abilities.{save}")) != "none"]
    bonus = replace(trait_fields(book, side)["save_bonus"], key=key_for(side, "bonus"))
    to_one_save = map(if_given, fields_for(book, side, *(f"bonus_{save}" for save in saves)))
    return [
        about(book, side, *CLASS),
        more_about(book, side, *abilities, bonus, *to_one_save, "mindless", *FURTHER),
        *conditions(book, side, SAVES, *([OTHER_DEXTERITY, DODGE, SENSES] if "dex" in abilities else [])),
    ]


def defending(book: Rulebook) -> list[Group]:
    """Return the fields that decide your own AC against melee from the front."""
    flags = conditions(book, YOU, AC, DEXTERITY, SENSES)
    any_of_them = {field.key: (ON,) for each in flags for field in each.fields}
    return [
        about(book, YOU, "ac"),
        *flags,
        more_about(book, YOU, *shown_if(any_of_them, *fields_for(book, YOU, "dex_adjustment"))),
    ]


def striking(book: Rulebook, weapon: str = "long-sword", aimed: bool = True) -> list[Group]:
    """Return the fields for a blow or a shot, besides those of its attack roll. `weapon` is the default weapon."""
    melee: Clause = {"attack": (MELEE,)}
    rogue: Clause = {f"group{place}": ("rogue",) for place in ("", *FURTHER_CLASSES)}
    blow = [
        *fields_for(book, YOU, "damage_large", "damage_bonus"),
        *shown_if(TACTICS, *fields_for(book, YOU, "die", "size")),
    ]
    blow[0] = if_given(blow[0])
    kinds = (
        *fields_for(book, YOU, "attack"),
        *shown_if({"attack": (MISSILE,)}, control(book, "range")),
        *([called_shot(book)] if aimed else []),
        *shown_if(melee, *shown_if(rogue, control(book, "backstab"))),
        control(book, "covering"),
        *shown_if(melee, control(book, "free_attack"), control(book, "braced")),
        *shown_if({"weapon": (BARE_HANDS,)}, control(book, "gauntlet")),
    )
    weapon_fields = (usual_weapon(book, weapon), *fields_for(book, YOU, *WIELDING, "silver", "damage"))
    return [
        group(WEAPON_AND_DAMAGE, *weapon_fields, *shown_if(ARMED, *blow)),
        group(SPECIAL_ATTACKS, *kinds),
        *conditions(book, YOU, DAMAGE),
    ]


def usual_weapon(book: Rulebook, key: str = "long-sword") -> Field:
    return replace(trait_fields(book, YOU)["weapon"], default=key)


def half_move(book: Rulebook) -> Field:
    """Return the flag for a half move, which matters only to one who shoots or throws."""
    shooting: Clause = {"weapon": tuple(key for key in book.names("weapon") if only_shoots(book, key)), "thrown": (ON,)}
    (flag,) = shown_if(shooting, of_the_attempt(Flag("half_move", "After a half move")))
    return flag


def called_shot(book: Rulebook) -> Field:
    kinds = control(book, "called_shot")
    assert isinstance(kinds, Choice)
    return replace(kinds, offered_if={"difficult": TACTICS})


def fields_for_rolls(manoeuvre: Manoeuvre, rules: Rules, method: str = "") -> list[Group]:
    """Return the fields for all the rolls of a manoeuvre, as this rule set has it."""
    book, groups = rules.book, list[Group]()
    throws = one_of_each(manoeuvre.attempt(_GIANT, _ANYONE, Situation(method=method), rules.aside()))
    for who, roll in [(each.who, each.roll) for each in throws if each.roll]:
        particulars = [str(each) for each in roll.about]
        if roll.key == "attack":
            groups += attacking(book, armed=not manoeuvre.bare)
        elif roll.key in ("opposed", "parry"):
            groups += rolling_to_hit(book, who, armed=who == FOE or not manoeuvre.bare)
            groups += conditions(book, FOE, SENSES) if manoeuvre.bare else []
        elif roll.key in ("save", "paralysation"):
            groups += saving(book, who, *particulars)
        elif particulars and particulars[0] in book.names("ability"):
            groups.append(about(book, who, *particulars))
    if any(isinstance(each.effect, Damage) for each in throws):
        groups += [
            *conditions(book, YOU, DAMAGE),
            more_about(book, FOE, if_given(trait_fields(book, FOE)["hit_only_by"])),
        ]
    options = [each.key for each in manoeuvre.options if each.only_in in ("", rules.set)]
    controls = [control(book, key) for key in options if key not in ("method", "called_shot")]
    groups = without([f"{FOE}.{condition_trait(key)}" for key in manoeuvre.assumes], groups)
    return [group(THE_ATTEMPT, *controls), *groups, dice(throws[0].who)]


def in_each_set(book: Rulebook, groups: Callable[[Rules], Iterable[Group]]) -> list[Group]:
    return by_case(*(([{"rules": (name,)}], groups(Rules(book, name))) for name in book.names("rules")))


def form_of(manoeuvre: Manoeuvre, book: Rulebook) -> list[Group]:
    """Return the groups for a manoeuvre's rolls, in whichever rule sets have it."""
    if manoeuvre.only_in:
        return fields_for_rolls(manoeuvre, Rules(book, manoeuvre.only_in))
    return in_each_set(book, lambda rules: fields_for_rolls(manoeuvre, rules))


def from_the_hit(groups: Iterable[Group], *kept: str) -> tuple[Group, ...]:
    """Return a form that opens with the attack already landed, and then asks only for the `kept` traits and dice."""
    flag = replace(HAS_HIT, default=ON, in_links="0", in_title=True)

    def as_asked(field: Field) -> Field:
        return field if field.trait in (*kept, "dice.then") else shown_if(unticked(flag.key), field)[0]

    return merge_groups(group(THE_ATTEMPT, flag), *(group(each.title, *map(as_asked, each.fields)) for each in groups))


def without(traits: Collection[str], groups: Iterable[Group]) -> list[Group]:
    return [group(each.title, *(field for field in each.fields if field.trait not in traits)) for each in groups]
