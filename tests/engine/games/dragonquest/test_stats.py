"""Turn order, and actions a pulse."""

import pytest


def order(fight):
    return [card.name for card in fight.status().combatants]


@pytest.mark.parametrize(
    ("bob", "first"),
    [
        ("", "Ann"),
        ("ag=16", "Bob"),
        ("ag=16 armour=leather", "Ann"),
        ("pc=16", "Bob"),
        ("weapon=mace:1", "Bob"),
        ("weapon=mace weapon=sap:3 shield=buckler:4", "Ann"),
        ("init=31", "Bob"),
        ("ag=25 init=30", "Ann"),
    ],
)
def test_the_order_is_modified_ag_and_pc_and_the_rank_in_hand_with_ties_to_the_first_to_join(arena, bob, first):
    assert arena("", bob, "next").status().turn == first


def test_the_order_is_fixed_when_the_pulse_begins_and_later_arrivals_go_last(arena):
    fight = arena("", "", "next", "set Bob ag=20", "add Cat ag=25")
    assert order(fight) == ["Ann", "Bob", "Cat"]

    fight.do("round")
    assert order(fight) == ["Cat", "Bob", "Ann"]


@pytest.mark.parametrize(
    ("ann", "turns"), [("ag=25", ["Bob"]), ("ag=26 ag-loss=1", ["Bob"]), ("ag=26", ["Ann", "Bob"])]
)
def test_a_modified_ag_of_26_gives_a_second_action(arena, ann, turns):
    fight = arena(ann, "", "next")

    for turn in turns:
        fight.do("attack Ann Bob 98")
        assert fight.status().turn == turn


def test_dropping_an_item_is_free(arena):
    assert arena("weapon=mace", "", "next", "drop Ann mace").status().turn == "Ann"


@pytest.mark.parametrize(("condition", "turn"), [("stunned", "Ann"), ("unconscious", "Bob"), ("dead", "Bob")])
def test_the_stunned_have_a_turn_and_the_unconscious_do_not(arena, condition, turn):
    assert arena("init=40", "", f"condition Ann {condition}", "next").status().turn == turn
