import pytest

from shieldlog.engine import Refusal
from shieldlog.events import Warned


def order(fight):
    return [card.name for card in fight.status().combatants]


@pytest.fixture(params=["dq-book", "newera"])
def trio(start, request):
    return start(request.param, "add Ann init=30", "add Bo init=20", "add Cy init=10 side=party")


def test_a_move_lasts_through_rounds_and_newcomers(trio):
    for line in ("order Cy before Ann", "next", "add Dag init=25", "round"):
        trio.do(line)
    assert (order(trio), trio.status().turn) == (["Cy", "Ann", "Dag", "Bo"], "Cy")


def test_a_move_within_a_round_changes_who_is_next(trio):
    for line in ("next", "order Bo after Cy", "next"):
        trio.do(line)
    assert trio.status().turn == "Cy"


def test_a_new_initiative_takes_the_place_of_a_move(trio):
    for line in ("order Cy before Ann", "set Cy init=25"):
        trio.do(line)
    assert order(trio) == ["Ann", "Cy", "Bo"]


def test_nobody_comes_before_themselves(trio):
    with pytest.raises(Refusal, match="someone else"):
        trio.do("order Ann before Ann")


def test_the_key_actions_says_when_a_turn_ends(start):
    fight = start("dq-book", "add Troll actions=3 init=20", "add Ann init=10 side=party", "next")
    for turn in ("Troll", "Troll", "Ann"):
        assert not any(isinstance(event, Warned) for event in fight.do("attack Troll Ann 95").events)
        assert fight.status().turn == turn


def test_the_key_actions_gives_none_to_the_unconscious(start):
    fight = start("dq-book", "add Troll actions=3 init=20", "add Ann init=10", "condition Troll unconscious", "next")
    assert fight.status().turn == "Ann"
