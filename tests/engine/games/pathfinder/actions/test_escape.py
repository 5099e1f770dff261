import pytest

HELD = "grapple Ogre Ilsa 20"


@pytest.mark.parametrize(
    ("keys", "bonus"), [("level=3", 9), ("acrobatics=11", 11), ('strike="fist +12 (unarmed) 1d4 b"', 12)]
)
def test_the_best_of_three_against_the_holders_athletics(table, keys, bonus):
    played = table(f"set Ilsa {keys}", HELD, "escape Ilsa 5", "escape Ilsa 10")
    assert (played.check, played.has("Ilsa")) == ((10 + bonus - 5, 21), {"restrained": 1})


def test_a_success_frees_and_a_critical_failure_ends_the_turns_tries(table):
    assert table(HELD, "escape Ilsa 12").has("Ilsa") == {}
    table(HELD, "escape Ilsa 2").refuses("escape Ilsa", "again this turn")


def test_with_no_holder_it_needs_a_dc(table):
    table().refuses("escape Ilsa", "not grabbed")
    played = table("condition Ilsa grabbed")
    played.refuses("escape Ilsa", "--dc")
    assert played.do("escape Ilsa --dc 15 6").has("Ilsa") == {}


@pytest.mark.parametrize(("bonus", "total"), [(9, 10 + 9 - 4), (7, 10 + 9 - 5)])
def test_the_penalty_is_agile_only_with_an_agile_strike(table, bonus, total):
    fight = table(f'set Ilsa strike="fist +{bonus} (agile, unarmed) 1d4 bludgeoning"', "escape Ilsa 10 --dc 20 --map 1")

    assert fight.check[0] == total
