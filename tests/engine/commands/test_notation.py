from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from shieldlog.engine import DieNeeded, Refusal
from shieldlog.engine.commands.notation import amount, sums_joined
from shieldlog.engine.kit.dice import Dice, Throw
from shieldlog.engine.odds.branches import every_branch
from shieldlog.events import Rolled
from shieldlog.events.entries import Die

SUMS = ["2d4+1d6", "4d4kh3", "3d6kl2-1d4", "1d6-2d4kh1", "2d1+1d2", "0-1d4"]


def thrown(text, **more):
    dice = amount(text)
    return Throw("damage", dice.sides, len(dice.each_die), keep=dice.total, amount=dice, **more)


def faces(action):
    return [(event.sides, event.faces) for event in action.events if isinstance(event, Rolled)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2D6 + 1", "2d6+1"),
        ("6 + 2d10 + d8 \u2212 1", "2d10+1d8+5"),
        ("2d20kh", "2d20kh1"),
        ("4d6k3", "4d6kh3"),
        ("2d6kl2", "2d6"),
        ("d%", "1d100"),
        ("10-d4", "0-1d4+10"),
        ("3+4", "7"),
    ],
)
def test_dice_are_read_as_people_write_them(typed, meant):
    assert str(amount(typed)) == meant
    assert amount(meant) == amount(typed)


@pytest.mark.parametrize("typed", ["", "2d6 1", "2d6+", "2d6++1", "2d6kh3", "60d6+60d4", "1-5", "-d6", "d+2", "d0"])
def test_what_is_not_dice_is_refused(typed):
    with pytest.raises(Refusal):
        amount(typed)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Ann 2d6 + 1d4 - 1 x", "Ann 2d6+1d4-1 x"),
        ("2d6+ 1 d8 +2", "2d6+1 d8+2"),
        ("hp=2d8 + 6", "hp=2d8+6"),
        ("d20 - climb", "d20 - climb"),
        ("-- d20 +2", "-- d20 +2"),
    ],
)
def test_a_sum_with_spaces_is_one_word(typed, words):
    assert sums_joined(typed.split()) == words.split()


@pytest.mark.parametrize(
    ("words", "lost"),
    [
        ("2d6 + 1 damage=3,4", 8),
        ("2d10+1d8+6 damage=0,2,3", 21),
        ("4d6kh3 damage=4,1,3,2", 9),
        ("2d20kl damage=17,4", 4),
        ("1d8-1d4 damage=7,2", 5),
        ("1d4-1d8 damage=2,7", 0),
        ("d% damage=00", 100),
        ("2d10+1d8+6 damage=t31", 31),
    ],
)
def test_faces_are_given_in_the_order_of_the_terms(start, words, lost):
    fight = start("newera", "add Ann hp=200", f"damage Ann {words}")
    assert fight["Ann"].pools["hp"].now == 200 - lost


@pytest.mark.parametrize("words", ["1d10+1d4 damage=3,9", "d20 damage=0", "2d6 damage=1,2,3", "d20 damage=1,2", "D+2"])
def test_a_face_that_no_die_of_the_sum_has_is_refused(start, words):
    with pytest.raises(Refusal):
        start("newera", "add Ann hp=200").do(f"damage Ann {words}")


def test_a_die_has_one_face(duel):
    with pytest.raises(Refusal, match="strike roll is d100"):
        duel.do("attack Glug Bran strike=5,2")


def test_the_table_is_asked_for_the_dice_that_are_left(start):
    fight = start("newera", "add Ann hp=200 init=1", dice="table")
    with pytest.raises(DieNeeded, match=r"d10\+2d8") as needed:
        fight.do("damage Ann 2d10+2d8 damage=9")
    action = fight.do("damage Ann 2d10+2d8", {"damage": needed.value.answer("1 2 3")})
    assert faces(action) == [(10, (9, 1)), (8, (2, 3))]


@pytest.mark.parametrize("text", SUMS)
def test_every_total_can_be_called(text):
    dice = amount(text)
    for total in range(dice.least, dice.most + 1):
        made = dice.faces_for(total)
        assert dice.total(made) == total
        assert all(1 <= face <= sides for face, sides in zip(made, dice.each_die, strict=True))


@pytest.mark.parametrize("text", SUMS)
def test_the_odds_of_a_sum_are_those_of_all_its_faces(text):
    dice = amount(text)
    counts = Counter(map(dice.total, product(*[range(1, sides + 1) for sides in dice.each_die])))
    chances = {branch.roll(thrown(text))[0].total: branch.branch.chance for branch in every_branch((), {})}
    assert chances == pytest.approx({total: count / counts.total() for total, count in counts.items()}, abs=1e-12)


@pytest.mark.parametrize("source", ["given", "kept"])
def test_where_a_game_sums_dice_one_number_is_their_sum(source):
    def total(*dice):
        return Dice("", 0, "table", **{source: dice}).roll(thrown("2d6", bonus=3, summed=True))[0].total

    three = Die("damage", 3)
    assert total(Die("damage", 7)) == total(three, replace(three, face=4, index=1)) == 7
    assert total(Die("damage", total=10)) == 7
