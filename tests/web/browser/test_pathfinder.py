"""Pathfinder, whose forms have the most words, from the console and from a seat."""

import pytest
from playwright.sync_api import expect

from clicks import (
    answer,
    attack,
    button,
    card,
    choose,
    fill,
    more,
    result,
    said,
)

from .test_seats import call, tap

CAST = (
    'add Ann hp=30 ac=15 athletics=5 shield=steel feat=shield-block side=party init=20 strike="sword +9 1d8 slashing"'
    ' strike="claw +9 (unarmed) 1d4 bludgeoning plus 1d6 fire"',
    'add Ogre hp=40 ac=15 fort=8 init=10 strike="club +5 1d10+7 bludgeoning"',
    "add Rat --count 2 hp=20 init=5",
    "next",
)


@pytest.fixture
def mill(start):
    return start("pf2e", *CAST, dice="party")


def test_a_void_action_shows_no_id_and_can_be_given_to_another(console, mill):
    mill.do("attack Ogre Ann 3")
    mill.retract(3)
    page = console(mill)
    dialog = page.get_by_role("dialog")
    page.locator(".void summary").click()
    button(page, "Amend").click()
    expect(dialog.get_by_label("Who acts").locator(":checked")).to_have_text("(not in the fight)")

    fill(dialog, {"Target": "Rat2"})
    tap(dialog, "Preview")
    expect(dialog.get_by_role("alert")).to_have_text("It still names someone who is not in the fight. Pick another.")
    fill(dialog, {"Who acts": "Rat1"})
    tap(dialog, "Preview")

    expect(dialog.locator(".new").last).to_contain_text("Rat1 attacks Rat2")


def test_a_strike_a_check_and_a_spell_by_hand_need_nothing_unfolded(console, mill):
    page = console(mill)

    attack(page, "Claw", "Ogre", 10, 2, 5)
    expect(result(page)).to_contain_text("19 against AC 15, a hit, 2 bludgeoning and 5 fire")
    expect(page.get_by_role("button", name="Sword")).to_contain_text("+4, 1d8")
    more(page, "Check")
    fill(page.locator("#move"), {"Statistic": "athletics", "Against": "Ogre's fortitude"})
    button(page.locator("#move"), "Check").click()
    answer(page, 13)
    expect(result(page)).to_contain_text("18 against DC 18, a success")
    more(page, "Another spell")
    fill(
        page.locator("#move"),
        {"Spell": "frost", "Damage": "2d6 cold", "Save": "reflex", "DC": 15, "Ask me for the dice this time": True},
    )
    button(page, "Every Rat").click()
    button(page, "Cast").click()
    answer(page, 8, 9, 10)

    expect(result(page)).to_contain_text("Rat1 and Rat2 lose 8 HP (12/20).")


def test_a_block_is_asked_for_after_the_damage_with_what_it_would_cost(console, mill):
    page = console(mill)

    choose(page, "Raise shield")
    expect(page.locator(".acting")).to_contain_text("2 actions left")
    choose(page, "End turn")
    attack(page, "Club", "Ann", 15, 4)
    expect(page.locator(".question")).to_contain_text("20 against AC 17, a hit, 11 bludgeoning")
    button(page, "Ann: Block Ann takes 6, the shield takes 6").click()

    expect(card(page, "Ann")).to_contain_text("24/30")
    expect(card(page, "Ann").locator(".guard")).to_contain_text("14/20")


def test_a_seat_makes_a_check_and_a_dc_of_its_own_waits_for_the_gms_word_alone(serve, visit, mill):
    served = serve(mill)
    gm, ann = visit(served.gm), visit(served.pages.seat_links()["Ann"], width=375)

    def check(fields):
        more(ann, "Check")
        fill(ann.locator("#move"), {"Statistic": "athletics"} | fields)
        button(ann.locator("#move"), "Check").click()

    check({"Against": "Ogre's fortitude"})
    answer(ann, 13)
    check({"DC": 20, "What for": "climb"})
    expect(gm.locator("#seat-notice")).to_contain_text("your word")
    tap(gm, "Answer")
    tap(gm, "It stands")
    expect(gm.locator("#seat-notice")).to_contain_text("Waiting for Ann")
    expect(gm.locator(".question")).to_have_count(0)
    answer(ann, 15)

    expect(result(ann)).to_contain_text("20, a success")
    assert said(mill, 6) == [
        "check Ann athletics --against Ogre.fortitude check=13",
        "check Ann athletics climb --dc 20 check=15",
    ]
    expect(gm.locator("#notice")).to_be_empty()


def test_a_seat_lets_a_blow_land_and_keeps_its_reaction(serve, visit, mill):
    mill.do("raise Ann")
    mill.do("next Ogre")
    served = serve(mill)
    gm, ann = visit(served.gm), visit(served.pages.seat_links()["Ann"], width=375)
    attack(gm, "Club", "Ann", 15, 4)
    expect(call(ann)).to_contain_text("Ogre hits you for 11.")

    tap(ann, "No, go on")

    expect(ann.locator("#card")).to_contain_text("19/30")
    expect(ann.locator("#card .figures")).to_contain_text("reactions1")
    expect(gm.locator(".question")).to_have_count(0)


def test_a_seat_delays_and_returns(serve, visit, mill):
    ann = visit(serve(mill).pages.seat_links()["Ann"], width=375)

    choose(ann, "Delay")
    expect(call(ann)).to_contain_text("It is Ogre")
    mill.do("next")
    expect(call(ann)).to_contain_text("It is Rat1")
    button(ann, "Take my turn now").click()

    expect(call(ann)).to_contain_text("Your turn")


def test_a_knockdown_is_offered_after_the_hit(console, mill):
    mill.do('set Ogre strike="jaws +30 1 piercing plus Knockdown" athletics=50')
    mill.do("next Ogre")
    page = console(mill)

    attack(page, "Jaws", "Ann")
    choose(page.locator(".question"), "Ogre: Knockdown")

    expect(result(page)).to_contain_text("Ogre uses Knockdown")
