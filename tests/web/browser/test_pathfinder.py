"""Pathfinder, whose forms have the most words, from the console and from a seat."""

import json

import pytest
from playwright.sync_api import expect

from clicks import act, button, card, compose, fill, newest, said

from .test_layout import PHONE, TABLET, resize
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


def test_a_second_strike_a_check_and_a_spell_need_nothing_unfolded(console, mill):
    page = console(mill)
    for size in (PHONE, TABLET):
        resize(page, size)
        expect(button(page, "Attack")).to_be_in_viewport(ratio=0.9)

    dice = {"Ann's attack": 10, "Ann's damage": 2, "Damage 2": 5}
    act(page, "Attack", {"Weapon": "claw"} | dice, "Ogre loses 7 HP")
    check = {"Statistic": "athletics", "Against": "Ogre's fortitude", "Ann's check": 13}
    act(page, "Check", check, "Ann rolls Athletics against Ogre: 13, success")
    spell = {"Spell": "frost", "Rat1": True, "Rat2": True, "Damage": "2d6 cold", "Save": "reflex", "DC": 15}
    act(page, "Cast", spell | {"Ann's damage": 8, "Rat1's save": 9, "Rat2's save": 10}, "Ann casts frost")

    expect(newest(page)).to_contain_text("Rat1 and Rat2 lose 8 HP (12/20).")


def test_a_seat_makes_a_check_and_a_dc_of_its_own_waits_for_the_gms_word_alone(serve, visit, mill):
    served = serve(mill)
    gm, ann = visit(served.gm), visit(served.pages.seat_links()["Ann"], width=375)

    def check(fields):
        for chip in ("Check", "athletics"):
            ann.get_by_role("radio", name=chip).check()
        fill(ann, fields)
        tap(ann, "Check")

    def roll(face):
        ann.locator("[name=face]").fill(face)
        ann.keyboard.press("Enter")
        expect(newest(ann)).to_contain_text(f"{face}, success")

    check({"Against": "Ogre's fortitude"})
    roll("13")
    check({"DC": 20, "What for": "climb"})
    tap(gm, "Answer")
    tap(gm, "It stands")
    expect(gm.locator("#seat-notice")).to_contain_text("Waiting for Ann")
    expect(gm.get_by_role("dialog")).to_be_hidden()
    roll("15")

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
    compose(gm, "Attack", {"Ogre's attack": 15, "Ogre's damage": 4})
    button(gm, "Attack").click()
    expect(call(ann)).to_contain_text("Ogre hits you for 11.")

    tap(ann, "No reaction")

    expect(ann.locator("#card")).to_contain_text("19/30")
    expect(ann.locator("#card .figures")).to_contain_text("reactions1")
    expect(gm.get_by_role("dialog")).to_be_hidden()


def test_a_foundry_file_is_previewed_and_joins(console, mill):
    system = {"attributes": {"hp": {"max": 12}, "ac": {"value": 14}}, "details": {"level": {"value": 1}}}
    system |= {"perception": {"mod": 6}, "saves": {save: {"value": 4} for save in ("fortitude", "reflex", "will")}}
    file = json.dumps({"name": "Heron", "type": "npc", "system": system, "items": []}).encode()
    page = console(mill)

    page.locator("[type=file]").set_input_files({"name": "heron.json", "mimeType": "text/json", "buffer": file})
    expect(page.get_by_role("list", name="Who was read")).to_contain_text("hp12")
    button(page, "Add to the fight").click()

    expect(card(page, "Heron")).to_contain_text("12/12")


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


def test_a_knockdown_is_offered_after_the_hit(console, mill):
    mill.do('set Ogre strike="jaws +30 1 piercing plus Knockdown" athletics=50')
    mill.do("next Ogre")
    page = console(mill)

    compose(page, "Attack", {"Weapon": "jaws"})
    button(page, "Attack").click()
    page.get_by_role("button", name="Knockdown").click()

    expect(page.locator("#reply")).to_contain_text("Ogre uses knockdown")
