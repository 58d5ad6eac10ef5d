"""What a DM is told about a house-rules file that will not do."""

import pytest

from publishing.errors import BuildError
from publishing.house_rules.loading import find_house_rules

ROW = "{ death = 2, magic = 2, reflex = 2, resist = 2, illusion = 2, willpower = 2 }"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("titel = 'x'", "titel: there is no such key. See line 1, \"titel = 'x'\". Write: title = 'x'"),
        (
            "classic.sap.kap = 4",
            "classic.sap.kap: there is no such key. See line 1, 'classic.sap.kap = 4'. Write: classic.sap.cap = 4",
        ),
        ("[Classic.sap]\ncap = 4", "Write: [classic.sap]"),
        ("[rulings]\nparalyzation = 'death'", "Write: paralysation = 'death'"),
        ("[rulings]\ntitle = 'x'", "Move it to the top of the file"),
        (
            "rulings.paralysation = 'deth'",
            'Write: rulings.paralysation = "death"',
        ),
        ("rulings.save_naturals = 1", "expected true or false, not 1."),
        ("classic.sap.cap = '40'", "Write: classic.sap.cap = 40"),
        ("classic.sap.cap = 140", "classic.sap.cap: expected a whole number from 0 to 100, not 140."),
        ("classic.sap.cap = true", "expected a whole number"),
        ("classic.sap.cap = 1979-05-27", "expected a whole number"),
        ("classic.sap.cap.x = 1", "expected a whole number"),
        ("classic.sap = 4", "classic.sap: expected a table"),
        ("tactics.knockdown.bonus_per_step = 0", "expected a whole number from 1"),
        ("classic.attack_rates.1-6.bow = '1/0'", "expected a number or fraction"),
        ("classic.sap.smallest = 'huge'", "expected no more than classic.sap.largest"),
        ("published.sap.title = 'x'", "there is no such key"),
        (f"classic.saves.fighter.1 = {ROW}", "there is a gap. Expected a row for 2, between 1 and 3-4."),
        (f"classic.saves.fighter.17-20 = {ROW}", 'there is a gap. Expected a last row "21+".'),
        (f"classic.saves.mage.2-5 = {ROW}", "expected the first row to start at 1"),
        (f"classic.saves.mage.1-6 = {ROW}\nclassic.saves.mage.6-10.death = 3", "the rows 1-6 and 6-10 overlap."),
        ("classic.saves.mage.1-10.death = 3", "this is new, so it also needs magic"),
        ("classic.saves.mage.low = 3", "expected a row such as 7, 7-8"),
        ("classic.thac0.mage.22 = 3", "Expected a row for 21"),
        ("classic.thac0.mage.' 7' = 3", "expected one level"),
        ("classic.thac0.mage.07 = 3", "expected one level"),
        ("weapons.longsword.damage = '1d10'", "The nearest is long-sword."),
        ("weapons.katana.name = 'Katana'", "it also needs size, phase, knockdown and damage"),
        ("weapons.'a&b'.name = 'x'", "expected a short key"),
        ("weapons.club.damage = '99d6'", "at most 20 dice"),
        ("notes.sapp = 'x'", "Write: notes.sap = 'x'"),
        ("notes.sap = ['x']", "expected text in quotes"),
        ("format = 2\nfuture = 1", "The file is for a newer AC Zero"),
        ("format = '1'", "format: expected"),
        ("title = “Thursday”", "curly quotes"),
        ("classic.sap.attack = −6", "typeset minus"),
        ("classic.sap.cap\u00a0= 4", "no-break"),
        ("classic.sap.cap = 40%", "no % sign"),
        ("default_rules = tactics", "need straight quotes"),
        ("[classic.sap]\n[classic.sap]", "in the file twice"),
        ("notes.sap = '''x", "left open"),
        ('[notes]\nsap = "Don’t', "line 2, 'sap = \"Don’t': its closing quote is missing."),
        ("\ntitle = 'Ours", 'line 2, "title = \'Ours": its closing quote is missing'),
        ('title = "Ours”', "curly quotes"),
        ("[classic.sap]\ncap = 40,", "line 2, 'cap = 40,': a line is one key and one value, with no comma"),
        ("rulings.save_naturals = true,", "with no comma"),
        ("[conditions.stunned]\nloses = [dexterity]", "each word in a list needs straight quotes"),
        ("[conditions.stunned]\nloses = [dexterity]", 'Write: loses = ["dexterity"]'),
        ("[conditions.stunned]\nloses = ['dexterity' 'shield']", "with commas between its parts"),
        ("[classic.sap]\ncap = 3O", "a letter in place of a 0 or a 1. Write: cap = 30"),
        ("[classic.sap]\ncap = 30 percent", "no letters or words after it"),
        ("weapons.club.damage = 1d6", "need straight quotes"),
        ("cap = 40", "the other set has its own sap."),
        ("[notes]\ncap = 40", "Move it under the heading [classic.sap]"),
        ("sap = 'No helmets.'", "Move it under the heading [notes]"),
        ("[rulings]\nsap = 'No helmets.'", "Move it under the heading [notes]"),
        ("damage_large = '1d12'", "It belongs under a heading such as [weapons.club]."),
        ("[sap]\ncap = 40", "Write: [classic.sap]"),
        ("rulings.save_naturals = yes", "write true or false"),
        ("notes.sap = 'Don't sap'", "a quote inside it"),
        ('notes.sap = "and\\or"', "backslash"),
        ("normal fire = 4", "a heading such as [classic.item_saves.bone]"),
        ("classic.sap", "square brackets"),
        ("An extra weapon.", "Write: # An extra weapon."),
        ("classic.sap.cap = 05", "no zero in front"),
        ("classic.sap.cap =", "its value is missing"),
        ("[classic.saves.fighter.7–8]", "Write: [classic.saves.fighter.7-8]"),
        ("[classic.saves.fighter.17+]", 'Write: [classic.saves.fighter."17+"]'),
        ("[weapons.war fan]", "Write: [weapons.war-fan]"),
        ("[classic.saves.thief.5-8]\ndeath = 3", "Write: [classic.saves.rogue.5-8]"),
        ("[classic.saves.fighter.7]\ndeath = 3", "Write: [classic.saves.fighter.7-8]"),
        pytest.param("x = " + "[" * 5000, "too deeply nested", id="deep"),
        pytest.param("#" * 200_001, "larger than the limit of 200 KB", id="large"),
        ("{\\rtf1 title}", "not plain text"),
        ("title = 'Zoë'".encode("cp1252"), "with UTF-8 as the encoding"),
        ("title = 'x'".encode("utf-16-be"), "not plain text"),
    ],
)
def test_a_mistake_is_named(house, text, message):
    with pytest.raises(BuildError) as error:
        house(text)
    assert "house-rules.toml: " in str(error.value)
    assert message in str(error.value)


def test_all_mistakes_come_at_once(house):
    with pytest.raises(BuildError) as error:
        house("title = “x”\ndefault_rules = '5e'\n[classic.sap]\ncap = 40%\nkap = 1\nattack = 'x'")
    assert "has 5 mistakes" in str(error.value)
    assert len(str(error.value).splitlines()) == 6


def test_a_file_that_notepad_renamed_is_not_passed_over(tmp_path):
    (tmp_path / "house-rules.toml.txt").touch()
    with pytest.raises(BuildError, match="Rename it"):
        find_house_rules(tmp_path)


@pytest.mark.parametrize(
    "text", ['[notes]\nsap = "No helmets,\n\nand no hats."', "[classic.saves.fighter.7]\ndeath = 3"]
)
def test_one_slip_is_one_mistake(house, text):
    with pytest.raises(BuildError, match="has 1 mistake,"):
        house(text)
