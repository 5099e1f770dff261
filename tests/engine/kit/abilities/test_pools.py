"""Pools of one's own, which are not health."""

import pytest

from fights import GAMES
from replies import said
from shieldlog.engine import Refusal


@pytest.fixture(params=[game.books[0] for game in GAMES.values()])
def fight(request, start):
    return start(request.param, "add Wren mana=3/3 side=party", "add Drake breath=1/1 side=foes")


def test_it_is_spent_set_refilled_and_carried_on(fight):
    for line, left in (("damage Wren 2 --pool mana", 1), ("set Wren mana+=1", 2), ("set Wren mana=0", 0), ("rest", 3)):
        fight.do(line)
        assert fight["Wren"].pools["mana"].now == left

    fight.do("set Wren mana=1")
    with fight.sequel(None) as sequel:
        assert (sequel["Wren"].pools["mana"].now, sequel["Wren"].pools["mana"].max) == (1, 3)


def test_to_spend_it_is_no_damage_and_a_foes_is_secret(fight):
    for line in ("damage Wren 1 --pool mana", "damage Drake 1 --pool breath", "heal Drake 1 --pool breath"):
        fight.do(line)
    told, players = fight.export("text"), fight.export("text", players=True)

    assert "Wren spends 1 mana" in told
    assert [words for words in ("damage taken", "is healed", "takes damage") if words in told + players] == []
    assert "breath" not in players


def test_it_is_on_the_sheet_and_not_in_the_table(fight):
    assert "mana" not in said(fight, "status")
    assert "mana 3/3" in said(fight, "status Wren")


@pytest.mark.parametrize(
    ("line", "told"),
    [("add Bo fatigeu=5/9", "no key"), ("add Bo hp=5/9", "is a key of"), ("set Glug mana=2", "Glug has no mana")],
)
def test_a_slip_makes_no_pool(duel, line, told):
    duel.do("set Bran mana=3/3")
    with pytest.raises(Refusal, match=told):
        duel.do(line)


@pytest.mark.parametrize(("test", "conditions"), [("true", {}), ("event.pool == 'mana'", {"weary": 1})])
def test_it_sets_off_a_rule_on_wounds_only_if_that_asks_for_it(house, test, conditions):
    fight = house(ours={"when": "wounded", "if": test, "do": "condition {who} weary"})
    fight.do("set Bran mana=3/3")
    fight.do("damage Bran 1 --pool mana")

    assert fight["Bran"].conditions == conditions


def test_a_d20_fight_with_no_abilities_keeps_spell_as_any_other_key(start):
    assert start("d20", "add Wren spell=3", "set Wren spell+=1")["Wren"].stats["spell"] == 4
