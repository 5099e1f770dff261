"""A game's own abilities are stored by the fight that first uses them."""

import pytest

from replies import said
from shieldlog.engine.games.registry import library_of
from shieldlog.events import AbilityStored


@pytest.fixture
def fight(start):
    return start("pf2e", "add Ann athletics=5 init=9", "add Orc hp=30 init=1")


def stored(action):
    return [event.name for event in action.events if type(event) is AbilityStored]


def test_only_what_is_used_is_stored_and_only_once(fight):
    assert [stored(fight.do(line)) for line in ("attack Ann Orc", "shove Ann Orc", "shove Ann Orc")] == [
        [],
        ["shove"],
        [],
    ]


def test_a_later_edition_changes_no_fight(fight, monkeypatch):
    first = fight.do("trip Ann Orc 2")
    fight.do("trip Ann Orc 9")
    monkeypatch.setitem(library_of("pathfinder", "abilities")._texts, "trip", '\ndo = "damage {target} 9"')

    assert fight.verify().drift == []
    fight.retract(first.number)
    assert (fight["Orc"].pools["hp"].now, fight["Orc"].conditions) == (30, {"prone": 1})
    assert "athletics ref" in said(fight, "rules trip")


def test_rules_shows_one_ability_of_any_book(fight):
    assert 'success = "condition {target} prone"' in said(fight, "rules pf2e trip")
