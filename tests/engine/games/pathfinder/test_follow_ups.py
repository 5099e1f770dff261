import pytest

from shieldlog.engine.table.replies.reply import RunOptions
from shieldlog.engine.table.sitting import Sitting
from shieldlog.events import Pushed


def jaws(rider):
    return f'set Ogre strike="jaws +12 1d6 piercing plus {rider}"'


def test_knockdown_neither_takes_nor_adds_to_the_penalty(table):
    played = table(jaws("Knockdown"), "attack Ogre Ilsa 10 1", "act Ogre knockdown --at Ilsa check=6")
    assert (played.outcome, played.check, played.has("Ilsa")) == ("success", (17, 17), {"prone": 1})
    assert played.do("attack Ogre Ilsa 2").check[0] == 2 + 12 - 5


@pytest.mark.parametrize(
    "before",
    [
        ["attack Ogre Ilsa 2"],
        ["attack Ogre Ilsa 10 1", "act Ogre strides"],
        ["attack Ogre Ilsa --weapon hook 10 1"],
        [],
    ],
)
def test_it_needs_a_hit_with_that_strike_as_the_last_action(table, before):
    table(jaws("Knockdown"), *before).refuses("act Ogre knockdown --at Ilsa check=10", "last action")


@pytest.mark.parametrize("name", ["grab", "improved-grab"])
def test_an_improved_one_is_free_and_comes_once(table, name):
    played = table(jaws("Improved Grab"), "attack Ogre Ilsa 10 1", f"act Ogre {name} --at Ilsa check=2")
    assert (played.outcome, played.figure("Ogre", "actions")) == ("failure", 2)
    played.refuses(f"act Ogre {name} --at Ilsa check=20", "last action")


def test_a_grab_keeps_up_a_hold_with_no_roll(table):
    played = table(jaws("Grab"), "attack Ogre Ilsa 10 1", "act Ogre grab --at Ilsa check=8", "round", "next Ogre")
    assert played.do("act Ogre grab --at Ilsa", "round", "next Ogre").has("Ilsa") == {"grabbed": 1}
    assert played.do("round").has("Ilsa") == {}


@pytest.mark.parametrize(("rider", "feet"), [("Push", 5), ("Push 15 feet", 15), ("Grab or Push", 5)])
def test_a_push_may_have_its_own_distance(table, rider, feet):
    played = table(jaws(rider), "attack Ogre Ilsa 10 1", "act Ogre push --at Ilsa check=8")
    assert played.events(Pushed)[0].feet == feet


def test_then_joins_it_to_the_strike_and_a_correction_follows(table):
    played = table(jaws("Knockdown"), "attack Ogre Ilsa --then knockdown --reroll attack=2,10 damage=1 check=6")
    assert (played.outcome, played.has("Ilsa"), played.figure("Ogre", "actions")) == ("hit", {"prone": 1}, 1)
    played.answer("amend attack=2,3")
    assert (played.has("Ilsa"), played.figure("Ogre", "actions")) == ({}, 2)
    played.refuses("attack Ogre Ilsa --then grab 10", "has no Grab")


def test_it_is_offered_after_a_hit(table):
    sitting = Sitting(table(jaws("Knockdown")).fight)
    asked = sitting.enter(["attack", "Ogre", "Ilsa", "10", "1"], RunOptions(offers=True))
    assert [choice.words for choice in asked.waiting.question.choices] == [("knockdown",)]
