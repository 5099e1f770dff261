"""The pages say only what is so."""

import re
import signal
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from clicks import answer as answer_die
from clicks import (
    attack,
    button,
    card,
    choose,
    fill,
    newest,
    pick,
    result,
    run,
    unfold,
)
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.sitting import answer

DISPUTE = (
    "add Glug ps=20 md=18 weapon=battle-axe:3",
    "add Orc --count 2 weapon=dagger",
    "add Bran md=16 ag=16 en=18 shield=small-round:3 armour=leather side=party",
    "attack Glug Bran 52",
    "round",
    "attack Orc1 Bran 95",
    "attack Orc2 Bran 88",
    "attack Glug Bran 55 5",
)


def what_if(page, number):
    page.locator(f"[data-number='{number}'] summary").click()
    button(page, "What if").click()
    return page.get_by_role("dialog")


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Only POSIX can freeze a process.")
def test_a_frozen_server_is_not_called_live_and_a_tap_shows_that_it_waits(server, visit):
    gm, players = visit(server.new().start().gm), visit(server.players)

    server.process.send_signal(signal.SIGSTOP)
    try:
        for page in (gm, players):
            expect(page.locator("#line")).to_have_text("Reconnecting")
        button(gm, "Start pulse 1").click()
        expect(gm.locator("#unanswered")).to_have_text("Not answered yet: Start pulse 1")
        expect(gm.get_by_label("Look back")).to_be_disabled()
    finally:
        server.process.send_signal(signal.SIGCONT)

    for page in (gm, players):
        expect(page.locator("#clock")).to_contain_text("turn")
        expect(page.locator("#line")).to_have_text("Live")


def test_a_refused_next_or_undo_is_still_explained_after_the_next_frame(console, start):
    fight = start("dq-try146", "note dawn")
    page = console(fight)
    run(page, "next")
    expect(page.locator("#command .alert")).not_to_be_empty()
    refusal = page.locator("#command .alert").inner_text()

    fight.do("note rain")

    expect(newest(page)).to_contain_text("rain")
    expect(page.locator("#command .alert")).to_have_text(refusal)


def test_what_if_begins_with_the_ruling_and_the_round_that_the_working_named(console, start):
    page = console(start("dq-try146", *DISPUTE))
    dialog = what_if(page, 9)
    expect(newest(page)).to_contain_text("Under block-spent=contact")

    button(page, "Preview").click()

    expect(dialog.locator(".new")).to_contain_text(["55, needing 40 or less, blocked"])


def test_what_if_lists_what_replay_prints_and_takes_dice_for_a_ruling(console, start):
    demo = files("shieldlog.engine.games.newera").joinpath("demo.txt").read_text(encoding="utf-8")
    fight = start("newera", seed=131)
    for line in demo.splitlines()[2:]:
        if not line.startswith("#"):
            answer(fight, split(line))
    printed = "\n".join(
        "".join(text for text, _ in line) for line in answer(fight, split("replay 6 --rule charge=feat")).lines
    )
    page = console(fight)
    dialog = what_if(page, 6)

    fill(dialog, {"Play it under": "charge=feat", "From": "#6 on"})
    button(page, "Preview").click()
    expect(dialog.locator(".changes .number")).to_have_text(re.findall(r"^(#\d+) was", printed, re.MULTILINE))

    fill(dialog, {"Play it under": "bash-damage=any dice", "Its value": "3d4"})
    button(page, "Preview").click()
    button(page, "Adopt").click()
    expect(dialog).to_be_hidden()
    assert fight.status().rulings["bash-damage"] == "3d4"


def test_a_sheet_and_a_working_are_of_the_moment_that_they_show(console, duel):
    duel.do("attack Glug Bran 52")
    page = console(duel)
    dialog = page.get_by_role("dialog")

    page.get_by_label("Look back").press("ArrowLeft")
    expect(card(page, "Bran")).to_contain_text("5/5")
    button(page, "Bran").click()
    expect(dialog).to_contain_text("after #3")
    expect(dialog).to_contain_text("5/5")
    page.keyboard.press("Escape")
    button(page, "Now").click()
    expect(newest(page)).to_contain_text("#4")

    newest(page).locator("summary").click()
    expect(page.locator(".working").first).to_contain_text("strike=52")
    duel.amend(4, "strike=82")
    expect(page.locator(".working").first).to_contain_text("attack Glug Bran strike=82")


def test_a_page_whose_link_is_renewed_says_so_and_writes_nothing(serve, visit, duel):
    served = serve(duel)
    page = visit(served.gm)

    served.keyring.renew(served.path)
    run(page, "round")

    expect(page.locator("#command .alert")).to_contain_text("This link opens nothing")
    expect(page.locator("#line")).to_have_text("This link no longer works")
    assert duel.head == 3


def test_offline_the_slider_stays_with_the_cards_and_a_move_says_that_it_did_not_come(console, duel):
    duel.do("next Glug")
    page = console(duel)
    slider = page.get_by_label("Look back")
    page.route(re.compile("/(move|past)$"), lambda route: route.abort())

    choose(page, "Battle axe")
    expect(page.locator("#refusal")).to_contain_text("did not answer")
    slider.press("ArrowLeft")
    expect(page.locator("#then")).to_contain_text("cannot look back")
    expect(slider).to_have_value("3")
    page.unroute_all()

    attack(page, "Battle axe", "Bran")
    expect(result(page)).to_contain_text("Glug swings")


def test_the_odds_caution_as_the_shell_does_and_damage_is_asked_for_with_the_hit(console, start):
    page = console(start("newera", "add Tor shield=targe init=9", "add Ogre init=5", "next", dice="table"))

    pick(page, "Shield bash")
    unfold(page, "Odds")
    expect(page.locator("#odds .warning")).to_contain_text("placeholder")
    card(page, "Ogre").click()
    answer_die(page, 19)

    expect(page.locator(".question")).to_contain_text("success")
