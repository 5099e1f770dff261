import pytest

from shieldlog.engine import Fight, Refusal, Stale
from shieldlog.events import Attack


def notes(fight):
    return [action.command.text for action in fight.timeline.actions]


def test_undo_brings_back_the_shield_and_the_block_and_redo_takes_them_again(duel):
    duel.do(Attack("Glug", "Bran"), dice={"strike": 52})
    duel.undo()
    assert (duel["Bran"].shield.now, duel["Bran"].figures["blocks"]) == (5, 2)
    duel.redo()
    assert (duel["Bran"].shield.now, duel["Bran"].figures["blocks"]) == (3, 1)


def test_a_new_action_ends_the_chance_to_redo(start):
    fight = start("dq-book", "note A")
    fight.undo()
    fight.do("note B")
    with pytest.raises(Refusal, match="nothing to redo"):
        fight.redo()
    fight.do("note C")
    fight.undo()
    assert notes(fight) == ["B"]


def test_several_steps_are_one_entry(start):
    fight = start("dq-book", "note A", "note B", "note C")
    assert fight.undo(2).entries == (4, 3)
    assert (notes(fight), fight.head) == (["A"], 5)
    fight.redo()
    assert notes(fight) == ["A", "B"]


def test_undo_has_no_depth_limit_but_stops_at_entry_1(start):
    fight = start("dq-book", "add Bran ft=200", *["damage Bran 1"] * 150)
    with pytest.raises(Refusal, match="1 to 151"):
        fight.undo(152)
    fight.undo(140)
    assert fight["Bran"].pools["fatigue"].now == 190
    fight.undo(11)
    with pytest.raises(Refusal, match="nothing to undo"):
        fight.undo()


def test_a_batch_that_fails_leaves_no_trace(duel):
    seal = duel.seal
    with pytest.raises(Refusal), duel.batch():
        duel.do("attack Glug Bran 52")
        duel.do("attack Nobody Bran")
    assert (duel.head, duel.seal, duel["Bran"].shield.now) == (3, seal, 5)
    assert duel.do("attack Glug Bran 80").number == 4
    assert duel["Bran"].shield.now == 5


def test_two_doors_to_one_file_never_judge_from_stale_state(duel, tmp_path):
    duel.save_as(tmp_path / "duel.fight")
    with Fight.open(tmp_path / "duel.fight") as mine, Fight.open(tmp_path / "duel.fight") as theirs:
        head = mine.head
        theirs.do("attack Glug Bran 70")
        theirs.do("attack Glug Bran 70")
        with pytest.raises(Stale), mine.batch(head=head):
            pass
        assert mine.do("attack Glug Bran 70 1").outcome == "hit"
        theirs.undo()
        assert mine["Bran"].pools["fatigue"].now == 20
