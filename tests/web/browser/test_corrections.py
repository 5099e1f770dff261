"""Correcting the past on the console."""

import re

import pytest
from playwright.sync_api import expect

from clicks import (
    answer,
    button,
    card,
    fill,
    newest,
    stop_time,
)
from fights import CELLAR


def amend(page, number, fields):
    page.locator(f"[data-number='{number}'] summary").click()
    button(page, "Amend").click()
    fill(page.get_by_role("dialog"), fields)
    button(page, "Preview").click()
    return page.get_by_role("dialog")


@pytest.mark.parametrize(("way", "left"), [("Rewind", "10/20"), ("Apply now", "6/20")])
def test_the_two_ways_are_buttons_under_the_preview(console, start, way, left):
    fight = start("d20", *CELLAR)
    page = console(fight)

    dialog = amend(page, 4, {"Orc's attack": 12, "Orc's damage": 6})

    expect(button(page, "Rewind")).to_have_accessible_description(
        re.compile(r"same dice.*Ann .* cannot act in #6.*Ann .*10/20.*Orc .*30/30")
    )
    expect(button(page, "Apply now")).to_have_accessible_description(re.compile(r"only the difference.*Ann .*6/20"))
    dialog.get_by_label("Reason, for the record").press("Enter")
    button(page, way).click()
    expect(card(page, "Ann")).to_contain_text(left)
    assert fight.head == 8


def test_the_timeline_marks_an_action_that_was_corrected(console, start):
    fight = start("d20", *CELLAR)
    page = console(fight)

    fight.amend(4, "attack=12 damage=6", now=True)

    expect(newest(page)).to_contain_text("was a hit, not a miss")
    expect(page.locator("[data-number='4']")).to_contain_text("Corrected in #8")


def test_a_button_aims_an_attack_that_has_lost_its_target(console, start):
    fight = start("d20", CELLAR[0], "add Orc hp=10 ac=13", "add Rat hp=9 ac=10", *["attack Ann Orc 15 2"] * 2)
    page = console(fight)

    amend(page, 5, {"Ann's damage": 8})
    button(page, "Rewind").click()
    button(page, "Aim #6 at Rat").click()
    button(page, "Rewind").click()

    expect(card(page, "Rat")).to_contain_text("4/9")


def test_a_miss_that_becomes_a_hit_offers_shield_block_after_its_die(console, start):
    ilsa = "add Ilsa hp=24 ac=18 init=20 side=party shield=steel feat=shield-block"
    ogre = 'add Ogre hp=45 init=10 strike="axe +12 1d12+4 slashing"'
    page = console(start("pf2e", ilsa, ogre, "raise Ilsa", "attack Ogre Ilsa 7", dice="table"))

    dialog = amend(page, 5, {"Ogre's attack": 8})
    expect(dialog).to_contain_text("Ogre's slashing damage: d12 + 4")
    answer(page, 7)
    button(page, "Ilsa: Block Ilsa takes 6, the shield takes 6").click()
    button(page, "Apply now").click()

    expect(card(page, "Ilsa")).to_contain_text("18/24")
    expect(card(page, "Ilsa").locator(".guard")).to_contain_text("14/20")


def test_a_quick_preview_keeps_its_buttons_in_sight_once_the_double_tap_guard_has_gone(console, start):
    page = console(start("5e", "add Ogre", "add Troll", "attack Ogre Troll 15 6 --weapon greatclub"))
    stop_time(page)

    amend(page, 4, {"Ogre's damage": 9})
    expect(button(page, "Rewind")).to_be_visible()
    page.clock.run_for(1000)

    expect(button(page, "Rewind")).to_be_in_viewport(ratio=0.9)
