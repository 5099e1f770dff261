"""The fifth edition, from the console and from a seat."""

import pytest
from playwright.sync_api import expect

from clicks import act, fill, newest, run

from .test_seats import tap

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


def test_a_monster_and_a_spell_from_the_console(console, road):
    page = console(road)
    act(page, "Cast", {"Spell": "fireball", "Gob1": True, "Gob2": True}, "Wren casts fireball at Gob1 and Gob2")
    act(page, "Add", {"Name": "Troll"}, "HP 94")

    assert road["Wren"].pools["slot3"].now == 1


def test_a_seat_casts_from_its_sheet_and_is_offered_its_shield_spell(serve, visit, road):
    served = serve(road)
    gm, wren = visit(served.gm), visit(served.pages.seat_links()["Wren"], width=375)
    wren.get_by_role("radio", name="Cast").check()
    fill(wren, {"Spell": "hold-person"})
    wren.get_by_role("checkbox", name="Thug").check()
    tap(wren, "Cast")
    expect(newest(wren)).to_contain_text("Wren casts hold person at Thug")

    run(gm, "attack Gob1 Wren 10")
    wren.wait_for_timeout(1000)
    wren.get_by_role("button", name="Shield").press("Space")
    expect(newest(wren)).to_contain_text("miss")
    assert (road["Wren"].pools["slot1"].now, road["Wren"].pools["slot2"].now) == (3, 2)
