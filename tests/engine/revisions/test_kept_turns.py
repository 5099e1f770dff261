"""A rewind leaves each turn with whoever had it."""

import pytest

from replies import said
from shieldlog.events import Warned

THREE = ("add Ilsa init=20 side=party", "add Vex init=15 shield=steel side=party", "add Ogre hp=50 ac=20 init=10")
ARMED = 'set Ilsa Vex Ogre strike="club +5 1d6 bludgeoning"'


def turns(fight, *numbers):
    return [fight.status(at=number).turn for number in numbers]


def warnings(fight):
    return [event.text for action in fight.log() for event in action.events if type(event) is Warned]


def test_without_the_opening_action_the_later_turns_are_the_same_peoples(start):
    fight = start("pf2e", *THREE, "act Ilsa strides", "next", "raise Vex", "next")
    fight.retract(5)
    assert (turns(fight, 6, 8), warnings(fight)) == (["Vex", "Ogre"], [])


@pytest.mark.parametrize("later", [["next"], ["raise Vex"]])
def test_one_whose_only_action_is_retracted_has_still_had_the_turn(start, later):
    fight = start("pf2e", *THREE, "act Ilsa strides", *later)
    fight.retract(5)
    fight.do("next")
    assert fight.status().turn == "Ogre"


@pytest.mark.parametrize("book", ["d20", "pf2e", "newera", "dq-book"])
@pytest.mark.parametrize("init", [30, 17, 1])
def test_a_newcomer_takes_no_old_turn(start, book, init):
    fight = start(book, "add Ann init=20", "add Bo init=15", *["next"] * 5)
    fight.insert(4, f"add Goblin init={init}")
    assert turns(fight, 4, 5, 6, 7, 8) == ["Ann", "Bo", "Ann", "Bo", "Ann"]
    assert fight.verify().drift == []


def test_a_newcomer_who_was_passed_over_is_still_to_act(start):
    fight = start("d20", "add Ann init=20", "add Bo init=15", "next", "next")
    fight.insert(4, "add Goblin init=17")
    fight.do("next")
    assert (fight.status().round, fight.status().turn) == (1, "Goblin")


def test_a_turn_that_ended_by_itself_still_goes_to_the_same_one(start):
    fight = start("pf2e", *THREE, *["act Ilsa strides"] * 3)
    fight.insert(5, "add Goblin init=17")
    assert fight.status().turn == "Vex"


def test_the_turns_of_foes_who_are_now_dead_cost_nobody_else_theirs(start):
    cast = "add Ann init=20", "add Orc --count 2 hp=9 init=15", "add Bo init=10", "add Cy init=5"
    fight = start("d20", *cast, "next", "damage orcs 1", "next", "next", "next")
    fight.amend(7, "orcs 9")
    assert fight.status().turn == "Bo"
    fight.amend(7, "orcs 1")
    assert fight.status().turn == "Bo"


def test_a_mended_initiative_moves_no_turn_that_was_played(start):
    fight = start("pf2e", *THREE, ARMED, "attack Ilsa Ogre 2", "next", "next", "attack Ogre Ilsa 2")
    fight.amend("Ogre", "init=25")
    assert (turns(fight, 6, 7, 8), warnings(fight)) == (["Ilsa", "Vex", "Ogre"], [])


def test_a_forgotten_round_gives_everyone_a_new_turn(start):
    fight = start("pf2e", *THREE, "act Ilsa strides", "next", "act Ilsa strides")
    fight.insert(7, "round")
    assert (fight.status().turn, warnings(fight)) == ("Ilsa", [])


def test_the_last_next_can_still_be_amended(start):
    fight = start("pf2e", *THREE, "next", "note rain")
    fight.amend(5, "Ogre")
    assert fight.status().turn == "Ogre"


@pytest.mark.parametrize(
    ("played", "revision"),
    [
        (["act Ilsa strides --actions 3 vex.recovery=20", "next"], "retract 7"),
        (["act Ilsa strides --actions 3 vex.recovery=20", "next"], "amend 7 --actions 1"),
        (["next vex.recovery=20"], "insert 7 act Ilsa strides --actions 3"),
    ],
)
def test_a_recovery_check_stays_with_its_turn(start, played, revision):
    fight = start("pf2e", *THREE, "condition Vex dying 1", "next Ilsa", dice="table")
    for line in played:
        fight.do(line)

    reply = said(fight, revision)

    assert ("dying" in fight["Vex"].conditions, "New dice" in reply) == (False, False)
    assert fight.verify().drift == []


def test_a_mended_sheet_counts_in_a_turn_that_an_action_ended(start):
    fight = start("pf2e", *THREE, ARMED, 'damage Ilsa "1d6 persistent fire"', "attack Ilsa Ogre 2")
    fight.do("attack Vex Ogre 2 persistent-fire=5 flat-fire=2")
    fight.do("attack Vex Ogre 2")
    fight.amend("Ilsa", 'resist="fire 3"', now=True)

    assert fight["Ilsa"].pools["hp"].now == 10 - 2
