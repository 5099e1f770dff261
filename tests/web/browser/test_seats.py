"""A console, two phones and the shared screen, all open at once."""

import re

import pytest
from playwright.sync_api import expect

from clicks import (
    Delay,
    answer,
    button,
    card,
    fill,
    lose_reply,
    more,
    newest,
    result,
    run,
    said,
    scrolls_sideways,
)
from shieldlog.engine.commands.quoting import quote

from .test_layout import faults

PHONE = 375
GAMES = {
    "dq-try146": (
        "en=40 ft=40 weapon=mace:2",
        "md=18 weapon=broadsword:3 shield=small-round:3",
        (38, "strike=38 damage=roll"),
        None,
    ),
    "newera": (
        "hp=40 weapon=club",
        "hp=30 weapon=shortsword shield=iron-kite",
        (15, "attack=15 damage=roll"),
        ("attack=12", "Block", "--block attack=12 defense=roll"),
    ),
    "osr": (
        'hp=40 strike="club +5 2d6"',
        'hp=30 strike="sword +4 1d8" shield=yes',
        (15, "attack=15 damage=roll"),
        ("15 11", "Splinter You would take 0", "--splinter attack=15 damage=11"),
    ),
    "pf2e": (
        'hp=40 strike="club +5 1d10+7 bludgeoning"',
        'hp=30 ac=15 strike="sword +4 1d8 slashing" shield=steel feat=shield-block',
        (15, "attack=15 damage=roll"),
        ("15 4", "Block You would take 6, and your shield 6", "--block attack=15 damage=4"),
    ),
}
"""The ogre's keys, the party's, a hit as typed and as recorded, and a blow with its reaction and its record."""


@pytest.fixture
def evening(start, serve, visit):
    """The fight, its server, the console, and Ann's phone, on her turn."""

    def evening(book="dq-try146"):
        foe, party = GAMES[book][:2]
        lines = f"add Ann {party} side=party init=30", f"add Ogre {foe} init=20", f"add Bo {party} side=party init=10"
        fight = start(book, *lines, "next", dice="party")
        served = serve(fight)
        return fight, served, visit(served.gm), visit(served.pages.seat_links()["Ann"], width=PHONE)

    return evening


def tap(page, name):
    """By the keyboard, since a second tap on one spot within a moment is taken for a double tap."""
    button(page, name).press("Space")


def strike(page):
    """With the first weapon, at the first foe."""
    page.locator("#sheet .move").first.press("Space")
    page.locator("#move [data-target]").first.press("Space")


def call(page):
    return page.locator("#pane")


@pytest.mark.parametrize("book", GAMES)
def test_players_take_their_turn_and_react_from_their_phones(evening, visit, book):
    fight, served, gm, ann = evening(book)
    bo, screen = visit(served.pages.seat_links()["Bo"], width=PHONE), visit(served.players)
    (face, dice), reaction = GAMES[book][2:]
    expect(gm.locator("#seated")).to_have_text("2")

    strike(ann)
    expect(call(bo)).to_contain_text("The table is waiting for Ann.")
    expect(gm.locator("#seat-notice")).to_contain_text("Waiting for Ann")
    answer(ann, face)
    expect(call(ann)).to_contain_text("damage: ")
    ann.get_by_role("button", name="for me").press("Space")

    expect(result(ann)).to_contain_text(re.compile(r"a hit, \d+ \w+\."))
    for page in (ann, bo, screen, gm):
        expect(page.locator("#story")).to_contain_text("hit")
    expect(card(screen, "Ogre")).not_to_contain_text("unhurt")
    expect(gm.locator("#seat-notice")).to_be_empty()
    weapon = next(item.name for item in fight["Ann"].items if item.kind == "weapon")
    assert said(fight, 6) == [f"attack Ann Ogre --weapon {quote(weapon)} {dice}"]
    if not reaction:
        return

    if book == "pf2e":
        run(gm, "condition Bo raised")
    run(gm, f"attack Ogre Bo {reaction[0]}")
    expect(gm.locator(".question")).to_contain_text("Anything before we go on?")
    if book == "newera":
        tap(ann, "No, go on")
        expect(call(ann)).to_contain_text("The table is waiting for Bo.")
    expect(bo).to_have_title("Your answer! Bo · seat")
    assert book != "pf2e" or faults(bo) == []
    button(bo, reaction[1]).click()
    if "roll" in reaction[2]:
        bo.get_by_role("button", name="for me").press("Space")
    expect(newest(screen)).to_contain_text("Ogre")
    expect(gm.locator(".question")).to_have_count(0)
    assert said(fight, 7)[-1].startswith(f"attack Ogre Bo {reaction[2]}")


def test_a_seats_question_takes_nothing_from_the_gm_who_may_leave_it_answer_it_or_cancel_it(evening):
    fight, _, gm, ann = evening()
    box, bar = gm.get_by_role("combobox", name="Command"), gm.locator("#seat-notice")
    gm.keyboard.press("/")
    box.fill("note half a li")
    assert (faults(ann), scrolls_sideways(ann)) == ([], False)

    strike(ann)
    expect(bar).to_contain_text("strike: d100")
    expect(box).to_be_focused()
    tap(bar, "Cancel")
    expect(call(ann)).to_contain_text("That was called off, and nothing was recorded.")

    strike(ann)
    expect(call(ann)).to_contain_text("Your strike")
    assert faults(ann) == []
    button(bar, "Answer").click()
    expect(gm.locator(".question")).to_be_visible()
    gm.keyboard.press("Escape")
    tap(bar, "Answer")
    gm.locator("[name=face]").fill("97")
    gm.keyboard.press("Enter")

    expect(call(ann)).to_contain_text("It is Ogre")
    expect(box).to_have_value("note half a li")
    assert fight.audit()[-1].said == "attack Ann Ogre --weapon broadsword strike=97 (miss)"


def test_the_gm_sees_who_is_connected_and_takes_a_seat_back(evening, visit):
    _, _, gm, ann = evening()
    gm.get_by_role("button", name="Seats").click()
    row = gm.locator("[data-seat]").first
    expect(row.locator("summary")).to_have_text("Ann connected", use_inner_text=True)
    row.locator("summary").click()
    assert faults(gm) == []

    slow = []
    gm.route("**/seats", lambda route: slow.append((route, route.fetch())), times=1)
    button(row, "Take back").click()
    expect(gm.locator("#seated")).to_be_empty()  # The stream tells of it first, and then comes a panel that is older.
    while not slow:
        gm.evaluate("0")
    slow[0][0].fulfill(response=slow[0][1])
    expect(row).to_contain_text("The old link has stopped")

    expect(ann.locator("#line")).to_have_text("This link no longer works")
    expect(ann.get_by_role("button", name="Broadsword")).to_have_count(0)
    expect(ann.get_by_text("ask for the new one")).to_be_visible()
    expect(row.locator("summary")).to_have_text("Ann not connected", use_inner_text=True)
    expect(call(visit(row.get_by_label("link").input_value()))).to_contain_text("Your turn")


def test_a_phone_that_slept_finds_its_question_and_a_lost_reply_doubles_nothing(evening):
    fight, _, gm, ann = evening()

    def hide(hidden):
        ann.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    hide(True)
    expect(gm.locator("#seated")).to_be_empty()
    run(gm, "attack Ann Ogre")
    expect(gm.locator(".question")).to_be_visible()
    hide(False)
    ann.locator("[name=face]").fill("97")
    hide(True)
    lose_reply(ann, times=1)
    button(ann, "Enter").click()
    expect(call(ann)).to_contain_text("The server did not answer")
    tap(ann, "Roll for me")
    expect(call(ann)).to_contain_text("It may have just been answered")
    hide(False)

    expect(call(ann)).to_contain_text("It is Ogre\u2019s turn.")
    assert said(fight, 6) == ["attack Ann Ogre strike=97"]


def test_after_a_restart_nobody_is_left_waiting(server, visit):
    server.new(dice="party").fight.do("next Bran")
    gm, bran = visit(server.start().gm), visit(server.seats["Bran"], width=PHONE)
    strike(bran)
    expect(gm.locator("#seat-notice")).to_contain_text("Waiting for Bran")

    server.stop()
    server.start()

    expect(call(bran)).to_contain_text("nothing was recorded")
    expect(gm.locator("#seat-notice")).to_be_empty()
    expect(gm.locator("#notice")).to_contain_text("so it was not recorded. Bran: attack Glug")
    tap(bran, "End turn")
    expect(gm.locator("#clock")).to_contain_text("Glug")


def test_the_choice_of_own_dice_is_the_seats_on_every_phone_and_outlasts_a_restart(server, visit):
    server.new().start()
    first, second = (visit(server.seats["Bran"], width=PHONE) for _ in range(2))

    first.get_by_label("I roll my own dice").check()
    expect(second.get_by_label("I roll my own dice")).to_be_checked()
    server.stop()
    server.start()

    expect(visit(server.seats["Bran"], width=PHONE).get_by_label("I roll my own dice")).to_be_checked()


def test_a_seats_refusal_and_its_half_typed_spell_outlast_any_write(evening):
    fight, _, _, ann = evening()
    more(ann, "Another spell")
    fill(ann.locator("#move"), {"Spell": "bo"})
    button(ann, "Cast").click()
    expect(ann.locator("#refusal")).to_contain_text("do not say what bo does")

    fight.do("add Wolf")
    fight.do("damage Ann 1")

    expect(card(ann, "Wolf")).to_be_visible()
    expect(ann.locator("#refusal")).to_contain_text("do not say what bo does")
    expect(ann.get_by_label("Spell", exact=True)).to_have_value("bo")


def test_a_request_that_hangs_locks_no_seat_and_doubles_nothing(evening):
    fight, _, _, ann = evening("osr")
    hung = Delay(ann)
    more(ann, "Drop")
    fill(ann.locator("#move"), {"Item": "sword"})
    button(ann.locator("#move"), "Drop").click()

    button(ann.locator("#move"), "Drop").click()
    expect(result(ann)).to_contain_text("drops to the ground")
    with ann.expect_response("**/do") as late:
        hung.end()

    assert (late.value.status, said(fight, 6)) == (422, ["drop Ann sword"])
    expect(ann.locator("#refusal")).to_be_empty()
