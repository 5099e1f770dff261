"""What is on the first screen, what stays put, and what axe-core makes of each page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from clicks import button, card, compose, newest, scrolls_sideways

PHONE, TABLET, LAPTOP, SHARED = (375, 667), (768, 1024), (1280, 800), (1920, 1080)
AXE = """async (options) => {
  const { violations } = await axe.run(document, { resultTypes: ["violations"], ...options });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def faults(page):
    """In the light and in the dark, where only the colours differ."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate(AXE, {})
    page.emulate_media(color_scheme="dark")
    found += page.evaluate(AXE, {"runOnly": ["color-contrast"]})
    page.emulate_media(color_scheme="light")
    return found


@pytest.fixture
def eventful(duel):
    for line in (
        "attack Glug Bran 52",
        "encounter the cave",
        "add Orc --count 2 shield=kite",
        "add Lurker hidden=yes",
        "condition Bran blessed --rounds 3 --attack 10",
        "condition Orc2 dead",
        "damage Orc1 15 --shield",
        "next Bran",
    ):
        duel.do(line)
    return duel


def test_with_forty_combatants_the_news_the_turn_and_the_next_thing_to_do_are_on_the_first_screen(serve, visit, duel):
    for line in ("add Orc --count 38", "next Glug", "damage Bran 1"):
        duel.do(line)
    served = serve(duel)
    gm, players = visit(served.gm), visit(served.players)

    for size in (PHONE, TABLET, TABLET[::-1], LAPTOP, SHARED):
        for page in (gm, players):
            resize(page, size)
            expect(newest(page)).to_be_in_viewport(ratio=0.9)
            expect(page.locator("#clock .turn")).to_be_in_viewport(ratio=0.9)
            assert not scrolls_sideways(page)
        for label in ("Next turn", "Attack"):
            expect(button(gm, label)).to_be_in_viewport(ratio=0.9)


def test_a_shared_screen_holds_twenty_combatants(serve, visit, duel):
    duel.do("add Guard --count 9 shield=kite weapon=mace side=party")
    duel.do("add Orc --count 9 shield=kite weapon=mace")
    served = serve(duel)

    for page in (visit(served.gm), visit(served.players)):
        resize(page, SHARED)
        expect(page.locator(".card")).to_have_count(20)
        expect(page.locator(".card").last).to_be_in_viewport(ratio=0.99)


def test_the_reader_keeps_their_place_through_an_undo_and_a_correction(console, duel):
    duel.do("attack Glug Bran 52")
    for number in range(45):
        duel.do(f"note omen {number}")
    page = console(duel)
    button(page, "Show earlier").click()
    read = page.locator("#story > li", has_text="omen 12")
    read.scroll_into_view_if_needed()
    top = read.bounding_box()["y"]

    button(page, "Undo").click()
    expect(newest(page)).to_contain_text("omen 43")
    duel.amend(4, "strike=82")
    expect(card(page, "Bran").locator(".guard")).to_contain_text("5/5")

    assert read.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_the_focus_stays_after_a_submit_and_the_dialogs_cross_covers_no_button(console, duel):
    page = console(duel)
    resize(page, LAPTOP)
    compose(page, "Attack", {"Who acts": "Glug", "Glug's strike": 52})
    page.keyboard.press("Enter")
    expect(newest(page)).to_contain_text("52, blocked")
    expect(page.locator("#composer :focus")).to_have_count(1)

    newest(page).locator("summary").click()
    button(page, "Amend").click()
    page.get_by_role("dialog").get_by_label("Glug's strike", exact=True).fill("82")
    button(page, "Preview").click()
    expect(button(page, "Rewind")).to_be_in_viewport()
    cross, preview = (button(page, label).bounding_box() for label in ("Close", "Preview"))
    assert cross["y"] + cross["height"] <= preview["y"]


def test_on_a_touch_screen_a_die_brings_the_number_pad_and_one_tap_brings_letters(serve, browser, duel):
    with browser.new_context(has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto(serve(duel).gm)
        die = page.locator("#fields .commit input").first
        die.tap()
        expect(die).to_have_attribute("inputmode", "numeric")

        page.get_by_role("button", name="letters").tap()

        expect(die).to_have_attribute("inputmode", "text")
        expect(die).to_be_focused()


def test_axe_finds_no_fault_in_the_home_page_or_the_players_view(serve, visit, eventful, tmp_path):
    eventful.save_as(tmp_path / "ford.fight")
    served = serve(eventful)
    home = visit(served.home)
    home.locator(".rulings summary").click()

    assert faults(home) + faults(visit(served.players, width=375)) == []


def test_axe_finds_no_fault_in_the_console_or_its_dialogs(console, eventful):
    page = console(eventful)
    newest(page).locator("summary").click()
    expect(button(page, "Amend")).to_be_visible()
    found = faults(page)

    for label in ("Bran", "Damage, healing or a condition: Bran", "Rules: dq-try146", "Share", "Recap", "Audit"):
        button(page, label).click()
        expect(page.get_by_role("dialog").get_by_role("heading").first).to_be_visible()
        found += faults(page)
        button(page, "Close").click()

    assert found == []
