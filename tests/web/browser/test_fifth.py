"""The fifth edition, from the console and from a seat."""

import re

import pytest
from playwright.sync_api import expect

from clicks import (
    answer,
    attack,
    button,
    card,
    choose,
    pick,
    result,
    run,
    said,
    unfold,
)

CAST = (
    "add Wren class=wizard level=5 hp=27 ac=12 int=18 spell=shield,fireball,hold-person side=party init=20",
    "add Gob monster=goblin-warrior --count 2 init=10",
    "add Thug monster=tough init=5",
    "add Beast monster=troll init=1",
    "next",
)


@pytest.fixture
def road(start):
    return start("5e", *CAST)


@pytest.mark.parametrize(
    "device", [{}, {"width": 375, "height": 667, "has_touch": True, "is_mobile": True}], ids=["mouse", "touch"]
)
def test_a_fireball_on_three_is_five_taps_and_its_result_is_in_sight(console, road, device):
    page = console(road, **device)

    for place in (
        page.get_by_role("button", name="Fireball"),
        *[card(page, name) for name in ("Gob1", "Gob2", "Thug")],
        button(page, "Cast Fireball"),
    ):
        place.tap() if device else place.click()

    expect(result(page)).to_contain_text(
        re.compile(r"Fireball at Gob1, Gob2 and Thug: \d+ fire.*Thug's dex save: \d+ against DC 15", re.S)
    )
    expect(result(page)).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_role("button", name="Fireball")).to_contain_text("level 3, 1 left")


def test_each_tap_aims_one_dart_and_a_higher_slot_has_more(console, road):
    road.do("set Wren spell=magic-missile")
    page = console(road)

    pick(page, "Magic Missile", {"Slot level": "2"})
    for name in ("Beast", "Beast", "Thug", "Beast"):
        card(page, name).click()
    button(page, "Cast Magic Missile").click()

    expect(result(page)).to_contain_text("Magic Missile")
    assert said(road, 8) == ["cast Wren magic-missile --at Thug --at Beast --at Beast --at Beast --slot 2"]


def test_a_critical_asks_for_each_of_its_dice_and_a_digit_after_the_last_goes_nowhere(console, road):
    road.do("next Beast")
    page = console(road)

    attack(page, "Rend", "Thug", 20, 3)
    expect(page.locator(".question")).to_contain_text("extra slashing damage for the critical: 2d6")
    answer(page, 4)
    page.keyboard.type("17\n")

    expect(result(page)).to_contain_text("27 against AC 12, a critical hit, 11 slashing")
    expect(result(page)).to_be_focused()
    assert said(road, 8) == ["attack Beast Thug --weapon rend attack=20 damage=3 critical=4"]


def test_a_death_save_is_asked_for_as_the_turn_comes(console, road):
    for line in ("next", "next", "next", "next", "damage Wren 27", "fight --dice party"):
        road.do(line)
    page = console(road)

    choose(page, "End turn")
    button(page, "Start round 2").click()
    expect(page.locator(".question")).to_contain_text("Wren's death save: d20")
    answer(page, 20)

    expect(card(page, "Wren")).to_contain_text("1/27")


def test_a_seat_casts_from_its_sheet_and_is_offered_its_shield_spell(serve, visit, road):
    served = serve(road)
    gm, wren = visit(served.gm), visit(served.pages.seat_links()["Wren"], width=375)
    pick(wren, "Hold Person")
    card(wren, "Thug").click()
    button(wren, "Cast Hold Person").click()
    expect(result(wren)).to_contain_text("Wren casts Hold Person on Thug")

    run(gm, "attack Gob1 Wren 10")
    choose(wren.locator("#asked"), "Shield")
    expect(result(wren)).to_contain_text("a miss")
    assert (road["Wren"].pools["slot1"].now, road["Wren"].pools["slot2"].now) == (3, 2)


def test_a_seat_makes_an_opportunity_attack_which_the_gm_allows(serve, visit, road):
    road.do("next")
    served = serve(road)
    gm, wren = visit(served.gm), visit(served.pages.seat_links()["Wren"], width=375)

    unfold(wren, "Opportunity Attack")
    attack(wren, "Unarmed", "Thug")
    button(gm, "Answer").click()
    expect(gm.locator(".question")).to_contain_text("Wren: attack Thug, weapon unarmed, as a reaction")
    button(gm, "It stands").click()

    expect(result(wren)).to_contain_text("Wren attacks Thug")
    assert road.status().turn == "Gob1"


def test_a_legendary_action_is_taken_out_of_turn_and_the_sheet_goes_back(console, road):
    road.do("add Dragon monster=adult-red-dragon init=2")
    page = console(road)

    card(page, "Dragon").click()
    button(page, "Act out of turn").click()
    pick(page, "Pounce")
    card(page, "Beast").click()
    button(page.locator("#move"), "Pounce").click()

    expect(page.locator(".acting")).to_contain_text("Wren\u2019s turn")
    assert road["Dragon"].pools["legendary"].now == 2
