"""What is on the first screen, what stays put, and what axe-core makes of each page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from clicks import (
    button,
    card,
    choose,
    newest,
    pick,
    result,
    scrolls_sideways,
)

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


def test_axe_finds_no_fault_in_the_home_page_or_the_players_view(serve, visit, eventful, tmp_path):
    eventful.save_as(tmp_path / "ford.fight")
    served = serve(eventful)
    home = visit(served.home)
    home.locator(".rulings summary").click()

    assert faults(home) + faults(visit(served.players, width=375)) == []


def test_with_forty_combatants_the_news_the_turn_and_the_next_thing_to_do_are_on_the_first_screen(serve, visit, duel):
    for line in ("add Orc --count 38", "next Bran", "damage Bran 1"):
        duel.do(line)
    served = serve(duel)
    gm, players, seat = visit(served.gm), visit(served.players), visit(served.pages.seat_links()["Bran"])

    for size in (PHONE, TABLET, TABLET[::-1], LAPTOP, SHARED):
        for page in (gm, players, seat):
            resize(page, size)
            assert not scrolls_sideways(page)
        for part in (newest(players), players.locator("#clock .turn")):
            expect(part).to_be_in_viewport(ratio=0.9)
        for page in (gm, seat):
            for part in (result(page), *[page.get_by_role("button", name=name) for name in ("End turn", "Broadsword")]):
                expect(part).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("size", [(1280, 720), SHARED])
def test_a_shared_screen_holds_forty_combatants(serve, visit, duel, size):
    duel.do("add Guard --count 19 shield=kite weapon=mace side=party")
    duel.do("add Orc --count 19 shield=kite weapon=mace")
    duel.do("condition all prone")
    page = visit(serve(duel).players, *size)

    expect(page.locator(".card")).to_have_count(40)
    expect(page.locator(".card").last).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_no_bar_covers_what_has_the_focus(console, start, size):
    fight = start("5e", "add Wren class=wizard level=5 spell=fireball init=30", "add Guard --count 40", "next")
    page = console(fight, width=size[0], height=size[1])
    pick(page, "Fireball")
    is_clear = """() => {
      const { x, y, width, height } = document.activeElement.getBoundingClientRect();
      return document.activeElement.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""

    for key in ["Tab"] * 52 + ["Shift+Tab"] * 52:
        page.keyboard.press(key)
        assert page.evaluate(is_clear), page.evaluate("document.activeElement.outerHTML")


def test_a_long_question_on_a_phone_shows_which_die_it_asks_for(console, start):
    lines = "add Wren class=wizard level=5 spell=fireball side=party init=30", "add Guard --count 2", "next"
    page = console(start("5e", *lines, dice="party"), width=PHONE[0], height=PHONE[1])
    pick(page, "Fireball")
    button(page, "Every Guard").click()
    page.evaluate("scrollBy(0, 400)")

    button(page, "Cast Fireball").click()

    expect(page.locator("#die-title")).to_contain_text("8d6")
    assert page.locator("#die-title").bounding_box()["y"] >= page.locator(".masthead").bounding_box()["height"]


def test_with_two_encounters_the_slider_is_wide_on_a_tablet_and_the_timeline_follows_it(console, eventful):
    page = console(eventful, width=TABLET[0], height=TABLET[1])
    slider = page.get_by_label("Look back")
    assert slider.bounding_box()["width"] > 150

    slider.press("ArrowLeft")
    expect(newest(page)).to_contain_text("#10")
    slider.press("ArrowLeft")
    expect(newest(page)).to_contain_text("#9")
    button(page, "Now").click()
    expect(newest(page)).to_contain_text("#11")


def test_a_whole_turn_is_played_by_the_keyboard(console, duel):
    duel.do("next Glug")
    page = console(duel)

    def tab_to(words):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent").strip().startswith(words):
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab does not reach {words}.")

    tab_to("Battle axe")
    expect(page.locator("#move-title")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Battle axe")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator("#move-title")).to_be_focused()
    tab_to("Bran")

    expect(result(page)).to_be_focused()
    expect(result(page)).to_contain_text("Glug swings")


def test_axe_finds_no_fault_in_the_console_or_its_dialogs(console, eventful):
    page = console(eventful)
    newest(page).locator("summary").click()
    expect(button(page, "Amend")).to_be_visible()
    found = faults(page)

    for label in ("Bran", "+ Character", "Title and rules", "Share", "Recap", "Audit", "Amend"):
        button(page, label).click()
        expect(page.get_by_role("dialog").get_by_role("heading").first).to_be_visible()
        found += faults(page)
        button(page, "Close").click()

    assert found == []


def test_axe_finds_no_fault_in_a_spell_a_question_or_a_preview_of_a_monster(console, start):
    page = console(start("5e", "add Wren class=wizard level=5 spell=fireball init=30", "add Ogre", "next"))
    found = faults(page)

    pick(page, "Fireball", {"Ask me for the dice this time": True})
    card(page, "Ogre").click()
    found += faults(page)
    button(page, "Cast Fireball").click()
    expect(page.locator(".question")).to_be_visible()
    found += faults(page)
    button(page, "Cancel").click()
    button(page, "+ Monsters").click()
    page.get_by_label("Search the bestiary").fill("troll")
    choose(page.get_by_role("dialog"), "Troll")
    expect(page.locator(".stat-block")).to_be_visible()

    assert found + faults(page) == []
