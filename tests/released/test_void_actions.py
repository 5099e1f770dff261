"""What release 1.0.0 voided stays void: taking from the fallen, and an action that had lost one of its targets."""

from pathlib import Path

import pytest

from shieldlog.engine import Fight


@pytest.fixture
def old():
    """The orc's drop was retracted, which voided Ann's taking of his spear (#6) though he is dead."""
    with Fight.from_jsonl(Path(__file__).with_name("format-1-spoils.jsonl"), None) as fight:
        yield fight


def test_what_it_judged_stands_through_another_revision(old):
    assert old.verify().drift == []
    assert old.amend("Ann", "ps=12").void == [6]
    assert old["Ann"].holding == ["dagger"]


def test_the_voided_action_can_be_given_again_or_comes_back_with_the_drop(old):
    assert old.amend(6, replacement="ready Ann spear", dry_run=True).void == []
    assert old.insert(5, "drop Orc spear").void == []


def test_one_that_is_voided_today_comes_back_when_the_owner_falls(start):
    fight = start("dq-book", "add Orc weapon=spear", "add Ann", "drop Orc spear", "ready Ann spear")
    assert fight.retract(4).void == [5]
    assert fight.insert(5, "condition Orc dead").void == []


@pytest.mark.parametrize(("word", "taken"), [("shield", "kite"), ("weapon", "mace")])
def test_a_word_that_found_something_on_the_ground_is_not_confused_by_what_the_fallen_hold(start, word, taken):
    fight = start("dq-book", "add Orc weapon=spear shield=buckler", "add Bo weapon=mace shield=kite", "add Ann")
    for line in ("condition Orc dead", f"drop Bo {word}", f"ready Ann {word}"):
        fight.do(line)
    assert fight["Ann"].holding == [taken]


def test_a_word_that_found_ones_own_item_still_does(start):
    fight = start("dq-book", "add Orc weapon=mace", "define weapon mace-of-doom base=50", "condition Orc dead")
    fight.do("add Ann weapon=dagger weapon=mace-of-doom")
    fight.do("ready Ann mace")
    assert fight["Orc"].holding == ["mace"]


def test_an_action_that_it_voided_for_one_lost_target_stays_void_until_the_target_is_back():
    """`damage Orc Gob1 5` (#5), and then the orc's `add` was retracted (#6)."""
    with Fight.from_jsonl(Path(__file__).with_name("format-1-several-targets.jsonl"), None) as fight:
        assert fight.verify().drift == []
        assert fight.amend("Ann", "ps=12").void == [5]
        fight.undo(2)
        assert fight["Gob1"].pools["fatigue"].now == 15
