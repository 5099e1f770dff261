import pytest

from shieldlog.engine import Fight, Refusal, Stale
from shieldlog.events import Attack, Rolled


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


CAST = (
    'add Ann side=party strike="a +5 9d1000"',
    'add Bo strike="b +5 9d1000"',
    "add Orc hp=99999",
    "add Rat hp=99999",
)
ATTACK = "attack Ann Orc --outcome hit"


def faces(action):
    return [event.faces for event in action.events if type(event) is Rolled and not event.personal]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (ATTACK, "attack Bo Orc --outcome hit"),
        (ATTACK, "cast Ann bolt --at Orc --damage 9d1000"),
        ("roll 9d1000 --by Ann", "roll 9d1000 --by Bo"),
        ("roll 9d1000 --by Ann", "roll 9d1000"),
        ("roll 9d1000", "roll 9d1000 --secret"),
        ("roll 9d1000 climb --by Ann", "roll 9d1000 listen --by Ann"),
    ],
)
def test_an_undone_roll_foretells_no_other_and_each_comes_again_when_it_is_retyped(start, first, second):
    fight, rolled = start("d20", *CAST), []
    for line in (first, second, first, second):
        rolled.append(faces(fight.do(line))[-1])
        fight.undo()

    assert rolled[0] == rolled[2] != rolled[1] == rolled[3]


@pytest.mark.parametrize("again", [f"{ATTACK} --mod +2", "attack Ann Rat --outcome hit"])
def test_putting_a_flag_or_the_target_right_is_no_new_roll(start, again):
    fight = start("d20", *CAST)
    first = faces(fight.do(ATTACK))
    fight.undo()

    assert faces(fight.do(again)) == first


def test_nor_is_undoing_and_retyping_the_whole_fight(start):
    fight = start("d20", *CAST)
    first = faces(fight.do(ATTACK))
    fight.undo(5)

    assert [faces(fight.do(line)) for line in (*CAST, ATTACK)][-1] == first


def test_an_undone_insertion_foretells_nothing_either(start):
    fight = start("d20", *CAST, "note later")
    fight.insert(6, ATTACK)
    inserted = faces(fight.log()[-2])
    fight.undo()

    assert faces(fight.do("attack Bo Orc --outcome hit"))[-1] != inserted[-1]
