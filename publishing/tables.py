"""The rule tables. Each is defined once, for its page and for the DM screen."""

import re
from collections.abc import Callable, Mapping, Sequence

from jinja2 import Template
from markupsafe import Markup

from calculators.rules.bands import band_of
from calculators.rules.book import Rulebook
from calculators.rules.files import standard_book
from calculators.views.sources import written
from publishing.figures import STYLES, Figure

Cell = Figure | str

_HYPHEN_POINTS = re.compile(r"(?<=cross)(?=bow)|(?<=Knock)(?=down)|(?<=Will)(?=power)")
"""The places where a heading may take a hyphen, so that its table fits a phone."""


class Tables:
    def __init__(self, book: Rulebook, template: Template) -> None:
        self._book, self._template = book, template

    def _cell(self, path: str, style: str = "") -> Figure:
        return Figure(self._book, path, STYLES[style] if style else written)

    def _table(self, caption: str, headings: Sequence[str], rows: Sequence[Sequence[Cell]], kind: str = "") -> Markup:
        headings = [_HYPHEN_POINTS.sub("\N{SOFT HYPHEN}", heading) for heading in headings]
        return Markup(self._template.render(caption=caption, headings=headings, rows=rows, kind=kind))

    def _matrix(
        self, caption: str, corner: str, path: str, rows: Mapping[str, str], columns: Mapping[str, str], style: str = ""
    ) -> Markup:
        """Return a table whose cells lie at `path.row.column`. `rows` and `columns` map keys to their labels."""
        body: list[list[Cell]] = [
            [label, *(self._cell(f"{path}.{row}.{column}", style) for column in columns)] for row, label in rows.items()
        ]
        return self._table(caption, [corner, *columns.values()], body)

    def _list(self, caption: str, headings: Sequence[str], paths: Mapping[str, str], style: str = "") -> Markup:
        return self._table(caption, headings, [(label, self._cell(path, style)) for label, path in paths.items()])

    def _named(self, path: str, family: str) -> dict[str, str]:
        """Return the name of each key of the table at a path."""
        return {key: self._book.names(family)[key] for key in self._book.find(path)}

    def _paths(self, path: str, family: str) -> dict[str, str]:
        return {label: f"{path}.{key}" for key, label in self._named(path, family).items()}

    def _bands(self, path: str) -> dict[str, str]:
        return {band: band.replace("-", "–") for band in self._book.find(path)}

    def _banded(self, caption: str, headings: Sequence[str], path: str, style: str = "") -> Markup:
        return self._list(
            caption, headings, {label: f"{path}.{band}" for band, label in self._bands(path).items()}, style
        )

    def thac0(self) -> Markup:
        groups = self._book.names("group")
        last = {group: max(map(int, self._book.find(f"classic.thac0.{group}"))) for group in groups}
        rows: list[list[Cell]] = [
            [label, *[""] * (len(groups) - 1), self._cell(f"classic.thac0.under_one_die.{key}")]
            for key, label in (("half", "½"), ("one_minus_one", "1-1"))
        ]
        for level in range(1, max(last.values()) + 1):
            cells = (self._cell(f"classic.thac0.{group}.{level}") if level <= last[group] else "" for group in groups)
            rows.append([str(level), *cells])
        return self._table("THAC0 by level or Hit Dice", ["Level", *groups.values()], rows)

    def hit_dice_bonus(self) -> Markup:
        return self._banded("A bonus to Hit Dice", ("Bonus", "Extra dice to attack"), "classic.hit_dice_bonus")

    def _condition(self, key: str) -> Figure:
        return self._cell(f"conditions.{key}.name")

    def to_be_hit(self, condition: str) -> Figure:
        """Return what a condition does to attacks on its owner."""
        path = f"conditions.{condition}"
        row = self._book.find(path)
        if "senses" in row.get("loses", ()) or "to_be_hit" not in row:
            return Figure(self._book, f"{path}.loses", lambda lost: "Automatic" if "senses" in lost else "As usual")
        return self._cell(row["to_be_hit"] if isinstance(row["to_be_hit"], str) else f"{path}.to_be_hit", "signed")

    def combat_modifiers(self, rule_set: str = "classic") -> Markup:
        """Return Classic's table. For Tactics, it leaves out the rows for which that set has its own figure."""
        foes: list[Sequence[Cell]] = [
            (Markup("Foe {}").format(self._condition(key).styled(str.lower)), self.to_be_hit(key))
            for key in ("invisible", "off_balance", "helpless", "stunned", "prone", "surprised")
        ]
        paths = {f"Missile, {reach} range": f"classic.range.{reach}" for reach in ("long", "medium")}
        if rule_set == "classic":
            paths |= {"From the rear": "classic.facing.rear", "Called shot": "classic.called_shot.attack"}
        higher = (self._condition("higher_ground"), self._cell("classic.combat_modifiers.higher_ground", "signed"))
        rest = [(label, self._cell(path, "signed")) for label, path in paths.items()]
        return self._table("Modifiers to hit", ("Situation", "To hit"), [higher, *foes, *rest])

    def tactics_modifiers(self) -> Markup:
        paths = {
            "From the flank": "tactics.facing.flank",
            "From the rear": "tactics.facing.rear",
            "Called shot": "tactics.called_shot.attack",
            "Difficult called shot": "tactics.called_shot.difficult",
            "Charging": "tactics.charge.attack",
            "Covering the foe": "tactics.cover.attack",
            "Mounted": "tactics.mounts.rider",
            "Foe mounted": "tactics.mounts.against_rider",
            "Free attack on an unarmed or grabbing foe": "tactics.free_attack.attack",
        }
        return self._list("Tactics' own modifiers to hit", ("Situation", "To hit"), paths, "signed")

    def visibility(self, family: str) -> Markup:
        columns = {"melee": "Melee", "missile": "Missile", "elfsight": "Elfsight"}
        path = f"classic.{family}"
        return self._matrix(family.capitalize(), "Condition", path, self._named(path, family), columns, "signed")

    def initiative_modifiers(self) -> Markup:
        path = "classic.initiative_modifiers"
        rows: list[Sequence[Cell]] = [
            *((self._condition(key), self._cell(f"{path}.{key}", "signed")) for key in self._book.find(path)),
            ("Making a called shot", self._cell("classic.called_shot.initiative", "signed")),
            ("Magical weapon, for each plus", self._cell("classic.initiative.per_magical_plus", "signed")),
        ]
        return self._table("Modifiers to initiative", ("Situation", "Segments"), rows)

    def base_phases(self) -> Markup:
        return self._list(
            "Base phase (published)", ("Size", "Phase"), self._paths("published.phases.base", "size"), "word"
        )

    def magic_phases(self) -> Markup:
        return self._banded("A magical weapon (published)", ("Its plus", "Phases sooner"), "published.phases.magic")

    def attack_rates(self) -> Markup:
        path, columns = "classic.attack_rates", self._book.names("rate")
        return self._matrix("Attacks/rounds by fighter level", "Level", path, self._bands(path), columns, "rate")

    def drawing(self) -> Markup:
        columns = {"normal": "Normal", "fastdraw": "Fastdraw"}
        caption = "Segments to draw or sheathe"
        return self._matrix(caption, "Skill", "classic.drawing", self._book.names("skill"), columns, "dashed")

    def shields(self, specialised: bool) -> Markup:
        path = "classic.specialised_shields" if specialised else "classic.shields"
        rows: list[list[Cell]] = [
            [
                label,
                *(self._cell(f"{path}.{key}.{kind}", "better_or_worse") for kind in self._book.names("attack")),
                self._cell(f"{path}.{key}.foes"),
            ]
            for key, label in self._named(path, "shield").items()
        ]
        caption = "Shields, when specialised" if specialised else "Shields"
        return self._table(caption, ("Shield", "Melee AC", "Missile AC", "Foes a round"), rows)

    def saves(self, group: str) -> Markup:
        path, caption = f"classic.saves.{group}", f"{self._book.names('group')[group]} saves"
        return self._matrix(caption, "Level", path, self._bands(path), self._book.names("save"))

    def item_saves(self) -> Markup:
        names = self._book.names
        return self._matrix("Item saves", "Item", "classic.item_saves", names("item"), names("hazard"), "dashed")

    def strength(self) -> Markup:
        def rows(table: str, label: Callable[[str], str]) -> list[list[Cell]]:
            path = f"published.strength.{table}"
            return [
                [label(words), *(self._cell(f"{path}.{band}.{column}", "signed") for column in ("hit", "damage"))]
                for band, words in self._bands(path).items()
            ]

        scores = rows("score", str)
        exceptional = rows("exceptional", lambda band: "18/" + re.sub(r"^1–", "01–", band).replace("100+", "00"))
        after = (
            list(self._book.find("published.strength.score")).index(
                band_of(18, self._book.find("published.strength.score"))
            )
            + 1
        )
        return self._table(
            "Strength (published)", ("Score", "To hit", "Damage"), [*scores[:after], *exceptional, *scores[after:]]
        )

    def dexterity(self) -> Markup:
        path, columns = "published.dexterity.score", {"reaction": "Reaction", "missile": "Missiles", "defensive": "AC"}
        return self._matrix("Dexterity (published)", "Score", path, self._bands(path), columns, "signed")

    def armour(self) -> Markup:
        return self._list("Armour (published)", ("Armour", "AC"), self._paths("published.armour.ac", "armour"))

    def rings(self) -> Markup:
        path = "published.protection.ring"
        rows = {key: f"+{key}" for key in self._book.find(path)}
        return self._matrix(
            "Rings of protection (published)", "Ring", path, rows, {"ac": "AC better by", "saves": "Saves better by"}
        )

    def hardy(self) -> Markup:
        return self._banded("The bonus (published)", ("Constitution", "To save"), "published.hardy.bonus", "signed")

    def non_proficiency(self) -> Markup:
        paths = self._paths("published.weapon_skill.non_proficient", "group")
        return self._list("Without proficiency (published)", ("Class", "To hit"), paths, "signed")

    def turning(self, first: int, last: int) -> Markup:
        """Return the columns of the turning table from `first` up to `last`, since all twelve would not fit a phone."""
        path = "published.turning.table"
        levels = dict(list(self._bands(f"{path}.skeleton").items())[first:last])
        caption = f"Turning, levels {next(iter(levels))} to {list(levels)[-1]} (published)"
        return self._matrix(caption, "Undead", path, self._book.names("undead"), levels, "capitals")

    def undead_by_hit_dice(self) -> Markup:
        return self._banded("Other undead (published)", ("Hit Dice", "Row"), "published.turning.by_hit_dice", "word")

    def morale_ratings(self) -> Markup:
        paths = {
            key.capitalize(): f"published.morale.ratings.{key}" for key in self._book.find("published.morale.ratings")
        }
        return self._list("Ratings (published)", ("Word", "From"), paths)

    def usual_morale(self) -> Markup:
        return self._list(
            "Usual morale (published)", ("Who", "Morale"), self._paths("published.morale.usual", "morale_usual")
        )

    def morale_modifiers(self) -> Markup:
        paths = self._paths("published.morale.modifiers", "morale_modifier")
        dice = "published.morale.hit_dice"
        paths |= {f"{label} Hit Dice": f"{dice}.{band}" for band, label in self._bands(dice).items()}
        return self._list("Modifiers to morale (published)", ("Situation", "Modifier"), paths, "signed")

    def experience_awards(self) -> Markup:
        return self._banded("Experience (published)", ("Hit Dice", "Award"), "published.experience.awards")

    def experience_modifiers(self) -> Markup:
        paths = self._paths("published.experience.modifiers", "experience_modifier")
        return self._list("Added to Hit Dice (published)", ("It has", "Dice"), paths, "signed")

    def hit_dice_as_plus(self) -> Markup:
        path = "published.weapon_needed.monsters"
        rows = {plus: f"+{plus} weapon" for plus in self._book.find(path)}
        return self._matrix(
            "A monster's attacks (published)", "Count as", path, rows, {"dice": "Hit Dice", "plus": "Plus"}
        )

    def backstab(self) -> Markup:
        return self._banded(
            "Backstab (published)", ("Rogue level", "Damage"), "published.backstab.multiplier", "multiple"
        )

    def ranges(self) -> Markup:
        path = "published.ranges.yards"
        return self._matrix(
            "Ranges in yards (published)",
            "Weapon",
            path,
            self._named(path, "missile"),
            self._named(f"{path}.short-bow", "range"),
            "dashed",
        )

    def punches(self) -> Markup:
        path = "published.unarmed.results"
        rows = {band: band.replace("0", "0 or less") if band == "0" else band for band in self._book.find(path)}
        columns = {"punch": "Punch's damage", "stun": "% to stun", "grip": "Wrestler's grip"}
        return self._matrix("Punches and holds (published)", "Modified roll", path, rows, columns, "word")

    def spell_phases(self) -> Markup:
        return self._banded("A spell's phase (published)", ("Casting time", "Phase"), "published.spells.phase", "word")

    def knockdown(self) -> Markup:
        paths = self._paths("published.knockdown.needed", "size")
        return self._list("Knockdown roll needed (published)", ("Foe's size", "Roll"), paths)

    def overrun(self) -> Markup:
        return self._banded("The save against an overrun", ("Sizes smaller", "To save"), "tactics.overrun", "signed")

    def movement(self) -> Markup:
        rows: list[list[Cell]] = [
            [
                label,
                self._cell(f"tactics.movement.{key}.distance", "multiple"),
                self._cell(f"tactics.movement.{key}.ac", "better_or_worse"),
            ]
            for key, label in self._book.names("movement").items()
        ]
        return self._table("Kinds of move", ("Move", "Distance", "AC"), rows)

    def weapons(self, keys: Sequence[str] = (), caption: str = "Weapons", rule_set: str = "") -> Markup:
        """Return a table of weapons. With no rule set, its last two columns show only while Tactics is chosen."""
        columns = {"damage": "Damage", "damage_large": "To Large", "size": "Size"}
        if rule_set != "classic":
            columns |= {"phase": "Phase", "knockdown": "Knockdown"}

        def cell(key: str, column: str) -> Cell:
            style = STYLES["word"] if column in ("size", "phase") else written
            figure = Figure(self._book, f"weapons.{key}.{column}", style)
            # A weapon that the DM added is marked once, at its name.
            return figure if key in standard_book().find("weapons") else style(figure.value)

        rows: list[list[Cell]] = [
            [self._cell(f"weapons.{key}.name"), *(cell(key, column) for column in columns)]
            for key in keys or self._book.find("weapons")
        ]
        return self._table(
            caption, ("Weapon", *columns.values()), rows, "weapons" if rule_set else "weapons either-set"
        )
