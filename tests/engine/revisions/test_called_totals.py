"""A total that a player called stands when the sheet is mended, and moves with a modifier."""

import pytest

from shieldlog.events import Checked

ANN = 'add Ann init=9 side=party strike="sword +3 1d8+3"'


def total_of(fight, number):
    action = fight.log()[fight.timeline.position(number)]
    return next(event.total for event in action.events if type(event) is Checked)


@pytest.mark.parametrize(
    ("book", "ann", "mended"),
    [
        ("d20", ANN, 'strike="sword +5 1d8+3"'),
        ("pf2e", 'add Ann strike="sword +3 1d8+3 slashing"', 'strike="sword +5 1d8+3 slashing"'),
        ("newera", "add Ann one-handed=1 weapon=club", "one-handed=3"),
    ],
)
def test_an_attack_total_stands_with_the_sheet_and_moves_with_a_modifier(start, book, ann, mended):
    fight = start(book, ann, "add Orc hp=50", "attack Ann Orc t14")
    fight.amend("Ann", mended)
    assert total_of(fight, 4) == 14
    fight.amend(4, '--mod "+1 bless"')
    assert total_of(fight, 4) == 15
    fight.amend(4, without=["mod"])
    assert total_of(fight, 4) == 14


def test_a_face_that_was_typed_moves_with_the_sheet(start):
    fight = start("d20", ANN, "add Orc", "attack Ann Orc 11")
    fight.amend("Ann", 'strike="sword +5 1d8+3"')
    assert total_of(fight, 4) == 16


@pytest.mark.parametrize("dice", ["1d8+5", "2d6+1", "1d12"])
def test_a_damage_total_stands_with_other_dice(start, dice):
    fight = start("d20", ANN, "add Orc hp=30 ac=5 init=1", "attack Ann Orc 15 t9", dice="table")
    fight.amend("Ann", f'strike="sword +3 {dice}"')
    assert fight["Orc"].pools["hp"].now == 21


def test_a_dragonquest_damage_total_stands_with_another_weapon(start):
    fight = start("dq-book", "add Glug ps=20 weapon=mace", "add Bran ft=20 en=40", "attack Glug Bran --chance 90 50 t8")
    fight.amend("Glug", "weapon=dagger")
    assert fight["Bran"].pools["fatigue"].now == 12


def test_a_total_moves_with_a_condition_that_was_forgotten(start):
    fight = start("d20", ANN, "add Orc", "attack Ann Orc t14")
    fight.insert(4, "condition Ann blessed --attack 2")
    assert total_of(fight, 4) == 16


def test_a_total_that_the_mended_sheet_cannot_make_keeps_its_face(start):
    fight = start("d20", ANN, "add Orc", "attack Ann Orc t5")
    fight.amend("Ann", 'strike="sword +9 1d8+3"')
    assert total_of(fight, 4) == 11


def test_forgotten_advantage_still_gets_its_second_die(start):
    fight = start("d20", ANN, "add Orc", "attack Ann Orc t5")
    fight.amend(4, "--adv attack=2,17")
    assert total_of(fight, 4) == 20
    fight = start("d20", ANN, "add Orc", "attack Ann Orc t5")
    assert len(fight.amend(4, "--adv").changes[0].new_dice) >= 1
