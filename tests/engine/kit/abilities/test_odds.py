"""Odds with abilities, against sums worked out here over every face."""

from itertools import product
from statistics import mean

import pytest
from pytest import approx


def totals(count, sides):
    return [sum(faces) for faces in product(range(1, sides + 1), repeat=count)]


@pytest.mark.parametrize(
    "keys",
    ['on = "damage"\nadd = "{}"', 'when = "attacked"\nif = "outcome == \'hit\'"\ndo = "damage {{target}} {}"'],
    ids=["added", "following"],
)
def test_an_attack_with_two_optional_abilities_is_exact(ours, keys):
    book = "".join(f"[abilities.{name}]\noptional = true\n{keys.format(dice)}\n" for name, dice in DICE.items())
    cast = 'add Ann ability=sneak,smite "strike=sword +5 1d8"', "add Orc hp=20 ac=15"
    fight = ours("d20", book, *cast, rulings=["critical=none"])
    blows = [sum(each) for each in product(totals(1, 8), totals(2, 6), totals(2, 8))]

    odds = fight.odds("attack Ann Orc --with sneak --with smite")
    assert odds.exact
    assert odds.expected_damage == approx(0.55 * mean(min(20, blow) for blow in blows))
    assert odds.dies == approx(0.55 * mean(blow >= 20 for blow in blows))
    assert fight.odds("attack Ann Orc").reactions["sneak"].expected_damage == approx(0.55 * 11.5)


DICE = {"sneak": "2d6", "smite": "2d8"}


def share(face, bonus, damage):
    """Of a basic save against DC 17."""
    margin = face + bonus - 17
    degree = (margin >= 10) + (margin >= 0) + (margin > -10) + (face == 20) - (face == 1)
    return [2 * damage, damage, damage // 2, 0][max(0, min(3, degree))]


@pytest.mark.parametrize("more", ["", '[rules.idle]\nwhen = "died"\ndo = "note {who} is mourned"'])
def test_a_save_on_four_targets_is_exact(ours, more):
    blast = f'[abilities.blast]\nsave = "ref 17"\nfailure = "damage {{target}} 4d6"\nsuccess = "half"\n{more}'
    foes = {8 + 5 * number: 3 * number for number in range(4)}
    fight = ours("pf2e", blast, "add Ann side=party", *[f"add Foe{hp} hp={hp} ref={ref}" for hp, ref in foes.items()])

    def spared(damage):
        chance = 1
        for hp, ref in foes.items():
            chance *= mean(share(face, ref, damage) < hp for face in range(1, 21))
        return chance

    lost = {
        damage: sum(mean(min(hp, share(face, ref, damage)) for face in range(1, 21)) for hp, ref in foes.items())
        for damage in range(4, 25)
    }
    lives = {damage: spared(damage) for damage in lost}
    odds = fight.odds("cast Ann blast --at foes")
    assert odds.exact
    assert odds.expected_damage == approx(mean(lost[damage] for damage in totals(4, 6)))
    assert odds.dies == approx(1 - mean(lives[damage] for damage in totals(4, 6)))


def test_what_happens_once_for_several_targets_is_counted_once(ours):
    book = '[abilities.drain]\ndo = ["damage {target} 1d4", "damage {owner} 3"]'
    odds = ours("d20", book, "add Ann side=party", "add Orc --count 3").odds("cast Ann drain --at orcs")

    assert (odds.expected_damage, odds.attacker_damage) == (7.5, 3)


def test_an_expression_puts_one_question_to_a_roll(house):
    fight = house(keen={"when": "attacked", "if": "roll.strike >= 91", "do": "damage {actor} 10 --pool ft"})
    odds = fight.odds("attack Glug Bran")

    assert odds.exact
    assert odds.attacker_damage == approx(1)
    fight.do("attack Glug Bran 91")
    assert fight["Glug"].pools["fatigue"].now == 10


def test_a_chance_counts(house):
    fight = house(ours={"when": "shield_struck", "chance": 25, "success": "damage {actor} 4 --pool ft"})

    assert fight.odds("attack Glug Bran").attacker_damage == approx(0.2 * 0.25 * 4)
