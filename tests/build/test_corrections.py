"""A DM who does just what the messages say gets the file that was meant."""

import re

import pytest

from publishing.errors import BuildError
from publishing.files import SOURCE

CAP = "[classic.sap]\ncap = 40"
KATANA = '[weapons.katana]\nname = "Katana"\nsize = "medium"\nphase = "fast"\nknockdown = "d6"\ndamage = "1d10"'
NOTE = '[notes]\nsap = "No helmets."'
SAVE = "[classic.saves.rogue.5-8]\ndeath = 3"
FILE = f'title = "Ours"\ndefault_rules = "classic"\n[rulings]\nsave_naturals = true\n{CAP}\n{KATANA}\n{SAVE}\n{NOTE}'
SLIPS = {
    "[classic.sap]": "[classic sap]|[sap]|[Classic.Sap]|[classic-sap]|[classic_sap]|[classic/sap]|[clasic.sap]"
    "|classic.sap|[classic.sap|[[classic.sap]]|(classic.sap)|[classic.saps]|[classic: sap]",
    "cap = 40": "cap: 40|cap 40|cap = 40%|cap = '40'|cap = 40,|Cap = 40|kap = 40|cap == 40|cap = 040|cap = 40.0"
    "|cap\u00a0= 40|cap = “40”|KAP: 40 %|cap = 40\ncap = 40|cap = 40\nOur own rule|classic.sap.cap = 40",
    "[weapons.katana]": "[weapons katana]|[katana]|[classic.weapons.katana]|[weapon.katana]|[Weapons.Katana]"
    "|# [weapons.katana]",
    'size = "medium"': 'size = "M"|size = M|size = medium|size: Medium|size = "meduim"|sise = "M"',
    'damage = "1d10"': 'damage = 1d10|damage = "1d10|Damage: 1D10',
    'knockdown = "d6"': 'knockdown = 6|knockdown = "1d6"|knock down = d6',
    'title = "Ours"': 'title = “Ours”|title = Ours|titel = "Ours"|title = \'Ours|title: Ours',
    "save_naturals = true": "save_naturals = yes|save_naturals = True|save naturals = on|save-naturals = 1",
    "[rulings]": "[ruling]|[Rulings]|rulings:|# [rulings]",
    "[classic.saves.rogue.5-8]": "[classic.saves.thief.5-8]|[classic.saves.rogue.5–8]|[classic.saves.rogue.6]"
    "|[saves.rogue.5-8]|[classic saves thief 6]",
    "[notes]": "[note]|# [notes]",
    'sap = "No helmets."': 'sap = No helmets.|sapp = "No helmets."|sap = """No helmets.',
}
CASES = [(FILE.replace(right, slip), FILE) for right, slips in SLIPS.items() for slip in slips.split("|")]
CASES += [
    ("cap = 40", CAP),
    ("classic.sap.attack = -6\n[notes]\ncap = 40", f"{CAP}\nattack = -6"),
    ("classic.sap.kap = 40", CAP),
    ('default_rules = "tactics"\n[sap]\ncap = 30', 'default_rules = "tactics"\ntactics.sap.cap = 30'),
    (f'{CAP}\ntitle = "Ours"', f'title = "Ours"\n{CAP}'),
    (f"{CAP}\n[classic sap]\nattack = −6", f"{CAP}\nattack = -6"),
    (f"[sap]\nattack = -6\n{CAP}", f"{CAP}\nattack = -6"),
    ("[weapons.longsword]\ndamage = 1d10", 'weapons.long-sword.damage = "1d10"'),
    ("[classic.saves.fighter.17+]\ndeath = 2", 'classic.saves.fighter."17+".death = 2'),
    ('[notes]\nsap = "One,\n\nand two."', 'notes.sap = "One,\\n\\nand two."'),
    (FILE.replace(" =", ":").replace('"', "").replace("classic.", "Classic "), FILE),
    (re.sub(r"(?m)^# (?=\w+ = [\"0-9tf])", "", (SOURCE / "house-rules.toml").read_text("utf-8")), None),
]
CORRECTION = re.compile(
    r"lines? (\d+)(?: to (\d+))?, .*? "
    r"(?:Write: (.*)|Delete it\.|Move it (?:to the top|under the heading (\S+)).*? as: (.*))$"
)


def follow(text, message):
    lines, moved = text.split("\n"), []
    for mistake in message.split("\n")[1:]:
        found = CORRECTION.search(mistake)
        assert found, f"no line to write: {mistake}"
        first, last = int(found[1]), int(found[2] or found[1])
        lines[first - 1 : last] = [found[3] or ""] + [""] * (last - first)
        moved += [(found[4], found[5])] if found[5] else []
    for heading, line in moved:
        lines += [heading] if heading and heading not in lines else []
        lines.insert(lines.index(heading) + 1 if heading else 0, line)
    return "\n".join(lines)


@pytest.mark.parametrize(("broken", "meant"), CASES, ids=range(len(CASES)))
def test_the_corrections_build_at_the_first_try(house, broken, meant):
    with pytest.raises(BuildError) as error:
        house(broken)
    mended = house(follow(broken, str(error.value)))
    if meant:
        right = house(meant)
        assert (mended.title, mended.notes, mended.book.data) == (right.title, right.notes, right.book.data)


@pytest.mark.parametrize(
    "text", ["[classic.sap]\ncap = 140", "[classic.sap]\ncap: lots", "[zzz]\nq = 1", "[]", "sap = 4"]
)
def test_no_line_is_offered_where_there_is_no_telling(house, text):
    with pytest.raises(BuildError) as error:
        house(text)
    assert not CORRECTION.search(str(error.value))


@pytest.mark.parametrize("change", ["classic.sap.helpless_cap = 50", "classic.sap.cap = 90", "tactics.sap.cap = 90"])
def test_a_sleepers_cap_below_a_waking_foes_is_a_warning(house, change):
    (warning,) = house(change).warnings
    assert "warning: classic.sap.helpless_cap is" in warning
    assert not house("classic.sap.cap = 80").warnings
