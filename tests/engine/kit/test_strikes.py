"""Damage and strikes as people write them."""

import pytest

from shieldlog.engine import Refusal
from shieldlog.engine.kit.strikes import Part, Parts, Strike, read_damage, read_strike


def test_parts_are_joined_by_plus_and_other_words_ride_along():
    assert read_damage("2d6+3 piercing plus Knockdown plus 1d4 persistent fire plus Push 10 feet") == Parts(
        (Part("2d6+3", "piercing"), Part("1d4", "fire", persistent=True)), ("Knockdown", "Push 10 feet")
    )


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("7", "7"),
        ("d8", "1d8"),
        ("2D6 + 3  Fire", "2d6+3 fire"),
        ("1d4\u20131\u00a0slashing damage.", "1d4-1 slashing"),
        ("3 damage", "3"),
        ("1d6 persistent", "1d6 persistent"),
        ("1d8 piercing, plus 1d6 fire and 2 cold", "1d8 piercing plus 1d6 fire plus 2 cold"),
        ("1d8 piercing plus 1d6 fire and Grab", "1d8 piercing plus 1d6 fire plus Grab"),
        ("1d8 piercing plus Grab and Knockdown", "1d8 piercing plus Grab and Knockdown"),
        ("1d6 + 2 piercing + 1d6 fire", "1d6+2 piercing plus 1d6 fire"),
        ("plus 1d6 fire", "1d6 fire"),
    ],
)
def test_damage_as_people_type_it(typed, tidy):
    assert str(read_damage(typed)) == tidy
    assert read_damage(tidy) == read_damage(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "lacks a part"),
        ("1d6 fire plus", "lacks a part"),
        ("fire", "neither a number nor dice"),
        ("1d6 piercing Knockdown", "one type"),
        ("1d6 piercing fire", "one type"),
        ("1.5 fire", "one type"),
        ("-3 fire", "negative"),
        ("1000d6 fire", "number of dice"),
        (" plus ".join(["1 fire"] * 10), "at most 9 parts"),
    ],
)
def test_what_is_not_damage_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_damage(typed)


def test_a_strike_is_a_name_a_bonus_traits_and_damage():
    assert read_strike("war flail +11 (Sweep, deadly d8) 1d8+4 slashing plus Grab") == Strike(
        "war flail", 11, ("sweep", "deadly d8"), Parts((Part("1d8+4", "slashing"),), ("Grab",))
    )


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("greatclub +6 2d8 + 4", "greatclub +6 2d8+4"),
        ("fist \u22121 d4 bludgeoning", "fist -1 1d4 bludgeoning"),
        ("+1 striking axe +12 2d8 +4 slashing", "+1 striking axe +12 2d8+4 slashing"),
        ("axe +1 +12 1d8 slashing", "axe +1 +12 1d8 slashing"),
        ("claw 2 +5 1d4", "claw 2 +5 1d4"),
        ("melee +5 1d6 +2 fire", "melee +5 1d6+2 fire"),
        ("tongue +9 plus Grab", "tongue +9 Grab"),
        (
            "Melee [one-action] beak +9 [+5/+1] (agile), Damage 1d8+3 piercing plus Knockdown",
            "beak +9 (melee, agile) 1d8+3 piercing plus Knockdown",
        ),
        ("Melee \u25c6 beak +4 [\u20131/\u20136], Damage 1d4\u20131 piercing", "beak +4 (melee) 1d4-1 piercing"),
        ("Melee Single Action beak +4,\nDamage 1d4 piercing", "beak +4 (melee) 1d4 piercing"),
        ("Ranged rope +7 (range 30 feet), Effect tangle", "rope +7 (ranged, range 30 feet) tangle"),
    ],
)
def test_strikes_as_people_type_or_paste_them(typed, tidy):
    assert str(read_strike(typed)) == tidy
    assert read_strike(tidy) == read_strike(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("longsword", "a bonus with its sign"),
        ("longsword 11 1d8+4 slashing", "a bonus with its sign"),
        ("longsword 1d8 +4 slashing", "a bonus with its sign"),
        ("+11 1d8 slashing", "lacks a name"),
        ("longsword +11", "no damage follows"),
        ("longsword +11 (agile 1d8 slashing", "no damage follows"),
        ("longsword +11 1d8 slashing (agile)", "one type"),
    ],
)
def test_what_is_not_a_strike_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_strike(typed)
