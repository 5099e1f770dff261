import pytest

from shieldlog.engine import Refusal
from shieldlog.engine.kit.strikes import Part, Parts, read_damage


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
