"""The summary that is shown when a fight has ended."""

from calculators.formats.cards.monsters import listed_experience
from calculators.formats.fights.notes import Notes, Participant, Summary, Tally
from calculators.game.fight import spoils
from calculators.game.fight.resting import is_of_the_party
from calculators.game.fight.standing import why_out
from calculators.game.fight.state import DEAD, FOES, PARTY, Fight, Fighter
from calculators.rules.book import Rules
from calculators.text import counted, listed
from calculators.views.render import escape
from calculators.views.tracker.markup import button, row, text
from calculators.views.tracker.words import special_notes


def summarise(fight: Fight, notes: Notes, rules: Rules) -> Summary:
    # The summary may be read aloud, so it leaves out anyone who stayed hidden and took no part.
    everyone = [
        each
        for each in fight.fighters.values()
        if each.id in notes.tallies
        or ((each.away or why_out(each, rules)) and not is_of_the_party(each))
        or not (each.away or each.id in notes.hidden)
    ]
    # One who was dead before the fight began is no news.
    everyone = [each for each in everyone if each.id in notes.tallies or not (is_of_the_party(each) and each.has(DEAD))]
    everyone.sort(key=lambda each: not is_of_the_party(each))
    results: dict[str, list[str]] = {}
    for each in everyone:
        results.setdefault(_result(each, rules), []).append(each.name)
    lines = [f"{result}: {listed(names, 'and')}." for result, names in sorted(results.items()) if result]
    participants = [
        Participant(each.name, PARTY if is_of_the_party(each) else FOES, notes.tallies.get(each.id, Tally()))
        for each in everyone
    ]
    spells = [f"{each.name}, {listed(each.tally.spells, 'and').lower()}" for each in participants if each.tally.spells]
    lines += [f"Spells spent: {'; '.join(spells)}."] if spells else []
    beaten, earners = spoils.beaten_foes(fight, rules), spoils.experience_earners(everyone)
    awards = [(each.sheet.name or each.name, *_award(each, rules)) for each in beaten]
    xp = sum([award for _, award, _ in awards])
    names = listed([each.name for each in earners], "and") if earners else ""
    experience = [
        f"{xp:,} experience"
        + (f": {xp // len(earners):,}{' each' * bool(earners[1:])} for {names}." if xp and names else ".")
    ]
    if guessed := {name: award for name, award, source in awards if source == "estimate"}:
        experience.append(
            f"An estimate, from Hit Dice: {'; '.join(f'{name} at {award:,}' for name, award in guessed.items())}."
        )
    if unknown := list(dict.fromkeys(name for name, _, source in awards if not source)):
        experience.append(
            f"None is counted for {listed(unknown, 'and')}: the card gives no XP, "
            "and an estimate cannot weigh the specials in its notes."
        )
    rounds = fight.round - (not fight.order)
    return Summary(
        f"Over in {counted(rounds, 'round')}" if rounds else "The fight is over",
        (*experience, *lines),
        tuple(participants),
        xp,
    )


def _award(fighter: Fighter, rules: Rules) -> tuple[int, str]:
    """Return a beaten foe's experience and where that comes from, or 0 and a blank if it cannot be known.

    An estimate cannot weigh a special that is only in its notes.
    """
    if fighter.sheet.xp is not None:
        return fighter.sheet.xp, "card"
    if (award := listed_experience(fighter.card, rules.book)) is not None:
        return award, "list"
    if special_notes(fighter):
        return 0, ""
    return spoils.estimated_worth(fighter, rules), "estimate"


def summary_html(summary: Summary) -> str:
    if not summary.title:
        return ""
    figures = [f"• {each.name}: dealt {each.tally.dealt}, took {each.tally.taken}" for each in summary.shares]
    rows = "".join(
        f'<tr class="{escape(side)}"><th scope="row">{escape(name)}</th><td>{dealt}</td><td>{taken}</td></tr>'
        for name, side, (dealt, taken, _) in summary.shares
    )
    copy = button("Copy as text", copies="\n".join([f"{summary.title}.", *summary.lines, *figures]))
    return (
        f'<section class="summary" data-summary data-xp="{summary.xp}" aria-label="Summary">'
        + "".join([text(line, "" if place else "spoils") for place, line in enumerate(summary.lines)])
        + f'<table class="tallies"><tr><th>Who</th><th>Dealt</th><th>Took</th></tr>{rows}</table>'
        + row([copy, button("Done", "dismiss")])
        + "</section>"
    )


def _result(fighter: Fighter, rules: Rules) -> str:
    if out := why_out(fighter, rules):
        return "Dead" if fighter.has(DEAD) else out.capitalize()
    return "Left the fight" if fighter.away else "" if is_of_the_party(fighter) else "Unbeaten"
