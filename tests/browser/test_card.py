"""The card can be trusted without reading the form, and a tap counts once."""

import pytest
from playwright.sync_api import expect

from calculators.formats.fields import Choice, Flag, Number
from calculators.rules.files import standard_book
from calculators.views.catalogue import find, names
from tests.rules.test_catalogue import extremes, making_it_apply

CHANGE_EACH = """async (cases) => {
    const card = document.querySelector("[data-answer]"), form = document.querySelector(".calculator form");
    const settled = async () => {
        while (card.dataset.state === "loading")
            await new Promise((resolve) => new MutationObserver((_, watcher) => resolve(watcher.disconnect()))
                .observe(card, { attributes: true }));
    };
    const set = (key, text) => {
        const controls = [...form.querySelectorAll(`.field:not([hidden]) [name="${key}"]`)];
        const control = controls.find(({ type, value }) => type !== "radio" || value === text);
        if (!control) return false;
        if (control.type === "checkbox" || control.type === "radio") control.checked = Boolean(text);
        else control.value = text;
        return control.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const look = async () => {
        await settled();
        [...card.querySelectorAll(".count")].find((count) => count.textContent.includes("more"))?.click();
        const texts = (parts) => [...card.querySelectorAll(parts)].map((part) => part.textContent).join("|");
        const results = [...card.querySelectorAll("[data-value]")].map(({ dataset }) => dataset.exact).join();
        const said = texts(".sides span, .in-force > :not(.undo, .count), .editor [data-value=hp]");
        return { results, said, words: texts(".summary > p") };
    };
    const moved = [];
    for (const [key, text, needed] of cases) {
        form.reset();
        for (const [other, value] of Object.entries(needed)) set(other, value);
        const before = await look();
        if (!set(key, text)) continue;
        const after = await look();
        if (card.dataset.state === "live" && before.results !== after.results) moved.push([key, text, before, after]);
    }
    return moved;
}"""


def another_value(field):
    if isinstance(field, Number):
        return str(field.high if field.high < 20 else min(field.high, int(field.default or field.start or 0) + 7))
    if field.trait.endswith(".group"):
        return "mage"
    usual = {"hd": "9", "damage": "2d6", "rate": "3"}.get(field.key.removeprefix("target_").rstrip("1234"))
    return usual or [text for text in extremes(field) if text != field.default][-1]


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_whatever_moves_a_result_is_on_the_card(player, rules):
    player.open(f"rules/time/?rules={rules}")
    for name in (name for name in names() if find(name).only_in in ("", rules)):
        fields = find(name).form(standard_book()).fields
        asked = {field.key: field for field in fields[1:] if field.owner != "dice"}
        player.goes_to("rules/glossary/")
        player.goes_to("characters/" if name == "character" else f"rules/{name}/")
        player.waits_for()
        cases = [(key, another_value(field), making_it_apply(field, fields)) for key, field in asked.items()]
        moved = player.page.evaluate(CHANGE_EACH, cases)
        assert moved, name
        for key, text, before, after in moved:
            field = asked[key]
            shown = field.options.get(text, text) if isinstance(field, Choice) else text
            words = (field.brief or field.label if isinstance(field, Flag) else shown).lower()
            assert words in (after["said"] + after["words"]).lower(), (name, key, after)
            assert after["said"] != before["said"] or words not in before["words"].lower(), (name, key, after)


def test_many_chips_fold_and_leave_the_die_on_the_first_screen(player):
    flags = ("higher_ground", "invisible", "off_balance", "prone", "surprised", "from_prone", "elfsight")
    player.open(f"rules/to-hit/?bonus=2&light=no-moon&weather=dense-fog&{'=1&'.join(flags)}=1")
    for page in ("To hit", "Saves"):
        player.page.evaluate("scrollTo(0, 0)")
        pad, bar = (player.page.locator(part).bounding_box() for part in (".pad", ".tab-bar"))
        assert pad["y"] + pad["height"] <= bar["y"], page
        if page == "To hit":
            player.presses("7 more")
            player.presses("Remove Dense fog or blizzard −3")
            expect(player.answer.get_by_role("button", name="Remove")).to_have_count(9)
            player.tabs_to("Saves")
            player.sets(bonus=1, str=17, dex=17, con=17, wis=17)
            player.card_says("2 more")


def test_fighter_7_against_ac_5_is_five_taps_from_home_with_no_keyboard(player):
    player.open("", None).page.locator(".launcher").get_by_role("link", name="To hit").tap()
    for label, value in (("Level", "7"), ("Foe's AC", "5")):
        player.field(label).tap()
        expect(player.field(label)).not_to_be_focused()
        player.page.get_by_role("group", name=f"Pick {label}").get_by_role("button", name=value, exact=True).tap()
    player.sees(need=9)
    player.field("Level").tap()
    player.presses("Type")
    player.page.keyboard.type("25")
    player.sees(thac0=1)


def test_a_plus_is_entered_once_and_a_link_holds_the_whole_bonus(player):
    player.open("rules/knockdown/?rules=tactics&level=7&weapon=morning-star&target_ac=5").sets(weapon_magic=4)
    player.sees(need=5, die=12)
    player.sets(bonus="−1", skill="specialised")
    player.sees(need=5)
    player.card_says("−1 to hit", "Weapon +4", "Specialised +1")
    assert (player.query["bonus"], player.query["damage_bonus"]) == ("4", "2")
    player.open("rules/disarm/?bonus=3&weapon_magic=2").sees(need=11)
    expect(player.field("Bonus to hit")).to_have_value("1")
    player.open("rules/attacks/?level=7&specialist=1&hasted=1").sees(rate=4, drawing=2)
    player.sets(skill="proficient")
    player.sees(rate=3, drawing=3)
    player.goes_to("rules/initiative/?rules=tactics")
    player.sees(phases="Average, Slow, Very slow")


def test_a_double_tap_counts_once_but_a_stepper_takes_both(new_player):
    player = new_player(hasty=True).open("rules/disarm/?level=9&target_ac=7")
    player.page.get_by_role("button", name="Increase Level").dblclick()
    player.sees(need=7)
    player.page.locator(".pad").get_by_role("button", name="15", exact=True).dblclick(delay=40)
    player.sees(after_roll="4/5")
    assert "then" not in player.query

    player.open("fight/?add=3 Orcs: AC 6; HD 1; Dmg 1-8", None)
    for name in ("Add", "Done", "Roll initiative", "Next"):
        expect(control := player.page.get_by_role("button", name=name, exact=True)).to_be_enabled()
        control.dblclick(delay=40)
        expect(player.page.locator("[data-fight]")).to_have_attribute("aria-busy", "false")
        # The next tap is meant.
        player.page.wait_for_timeout(350)
    expect(player.page.locator("[data-creature]")).to_have_count(3)
    expect(player.page.locator("[data-acting]")).to_have_attribute("data-name", "Orc 2")
