"""Who goes first is luck, until someone has acted."""

from math import sqrt

import pytest

FIGHTS = 400
GLASS = {
    "dq-book": "ps=25 md=25 en=4 ft=0/1 weapon=battle-axe:7",
    "newera": "str=30 hp=1 lp=0 one-handed=9 weapon=axe",
    "osr": 'hp=4 strike="axe +9 9"',
    "pf2e": 'hp=4 strike="axe +19 9 slashing"',
    "5e": 'hp=4 strike="axe +9 9"',
}
"""Whoever strikes first nearly always wins."""
EVEN = pytest.approx(0.5, abs=3.5 * sqrt(0.25 / FIGHTS))


def first_sides_wins(fight):
    return next(iter(fight.simulate(FIGHTS, jobs=1).variants[0].wins.values()))


@pytest.mark.parametrize("book", GLASS)
@pytest.mark.parametrize("then", [[], ["next"]])
def test_a_mirror_match_is_even(start, book, then):
    fight = start(book, f"add Ann {GLASS[book]} side=red", f"add Bo {GLASS[book]} side=blue", *then)
    assert first_sides_wins(fight) == EVEN


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_two_ogres_are_even_whatever_they_rolled(start, seed):
    fight = start("5e", "add Ann monster=ogre side=party", "add Bo monster=ogre", seed=seed)
    assert fight.simulate(9).variants == start("5e", *[each.said for each in fight.log()], seed=9).simulate(9).variants


def test_no_one_is_picked_on_for_joining_first(start):
    fight = start(
        "d20", 'add Orc hp=1 init=9 strike="axe +99 9"', 'add Ann --count 2 hp=1 init=1 side=party strike="a +99 1"'
    )
    first, second = fight.simulate(FIGHTS, jobs=1).variants[0].combatants[1:]
    assert first.falls / (first.falls + second.falls) == EVEN


@pytest.mark.parametrize(
    ("lines", "rerolled"),
    [
        (["set Ann init=30"], ["Bo"]),
        (["order Ann before Bo"], ["Bo"]),
        (["attack Bo Ann attack=1"], []),
        (["attack Bo Ann attack=1", "set Ann init=30", "encounter", "add Cy hp=4"], ["Ann", "Cy"]),
    ],
)
def test_what_the_gm_has_fixed_stays_and_so_does_a_fight_under_way(start, lines, rerolled):
    fight = start("5e", f"add Ann {GLASS['5e']} side=party", f"add Bo {GLASS['5e']}", *lines)
    found = fight.simulate(40)
    assert found.rerolled == rerolled
    assert found.variants[0].wins["party"] > 0.8 or "encounter" in lines


def test_a_bonus_to_initiative_counts(start):
    """Of the 400 pairs of d20s, Ann's +10 loses 45, and ties 10."""
    keys = 'hp=1 strike="axe +99 9"'
    fight = start("d20", f"add Ann {keys} initiative=10 side=party", f"add Bo {keys}")
    goes_first, then_wins = 1 - 50 / 400, 0.95 / (1 - 0.05**2)
    wins = goes_first * then_wins + (1 - goes_first) * (1 - then_wins)
    assert first_sides_wins(fight) == pytest.approx(wins, abs=3.5 * sqrt(wins * (1 - wins) / FIGHTS))
