"""`cast` and `roll`, which every game has."""

import pytest

from shieldlog.engine import DieNeeded, Refusal
from shieldlog.events import Cast, RollDice, RollMade


@pytest.fixture
def fight(start):
    return start("newera", "add Yse hp=20 side=party", "add Wolf hp=20 armour=2 --count 2")


def hp(fight):
    return [fight[name].pools["hp"].now for name in ("Yse", "Wolf1", "Wolf2")]


def told(fight, **options):
    return fight.export("text", **options)


def test_a_spell_is_rolled_once_and_meets_each_targets_armour(fight):
    fight.do("cast Yse bolt --at wolves --at Yse --damage 2d6 damage=3,4")
    assert hp(fight) == [13, 15, 15]
    assert "Yse casts bolt at Wolf1, Wolf2 and Yse for " in told(fight)


def test_a_spell_in_a_pool_passes_armour_by_and_may_heal(fight):
    fight.do(Cast("Yse", "drain", target="Wolf1", damage="7", pool="hp"))
    fight.do("cast Yse mend --at Wolf1 --heal d4 heal=3")
    assert hp(fight) == [20, 16, 20]


def test_taking_off_the_targets_takes_off_all(fight):
    fight.do("cast Yse light --at wolves")
    fight.amend(None, without=["at"])
    assert fight.timeline.actions[-1].command.targets == ()


def test_players_are_not_told_that_a_spell_reached_a_hidden_foe(fight):
    fight.do("set Wolf1 hidden=yes")
    fight.do("cast Yse bolt --at wolves --damage 5")
    assert "Yse casts bolt at Wolf2 for " in told(fight, players=True)


@pytest.mark.parametrize("words", ["--heal 3", "--at Yse --heal 3 --damage 3", "--at Yse --pool hp", "--chance 40"])
def test_a_flag_that_a_spell_cannot_use_is_refused(fight, words):
    with pytest.raises(Refusal):
        fight.do(f"cast Yse bolt {words}")


@pytest.mark.parametrize(
    ("words", "total", "outcome"),
    [
        ("d% --under 40 roll=40", 40, "success"),
        ("d% --under 40 roll=41", 41, "failure"),
        ("d20 + 3 --over 15 roll=12", 15, "success"),
        ("2d20kl --over 15 roll=19,14", 14, "failure"),
        ("d20 --over 15 --mod '+2 rope' roll=t15", 15, "success"),
        ("d4-3 roll=1", -2, None),
    ],
)
def test_the_number_itself_succeeds(fight, words, total, outcome):
    action = fight.do(f"roll {words}")
    assert ([event.total for event in action.events if isinstance(event, RollMade)], action.outcome) == (
        [total],
        outcome,
    )


def test_a_roll_is_told_and_corrected(fight):
    fight.do(RollDice("d100", "climb the wall", by="Yse", under=40), {"roll": 55})
    fight.amend(None, "roll=35")
    assert "Yse rolls 35 on 1d100 (climb the wall) and succeeds." in told(fight, players=True)


def test_players_see_no_secret_roll_no_hidden_roller_and_no_foes_bonus(fight):
    for line in ("d20 listen --secret", "d20+7 sniff --by Wolf2 roll=5", "d20 stalk --by Wolf1"):
        fight.do(f"roll {line}")
    fight.do("set Wolf1 hidden=yes")
    seen = told(fight, players=True)
    assert "Wolf2 rolls 12 (sniff)." in seen
    assert not any(word in seen for word in ("listen", "stalk", "+7"))


def test_a_roll_has_odds(fight):
    assert fight.odds("roll 2d6 --over 10").outcomes == pytest.approx({"success": 1 / 6, "failure": 5 / 6})


def test_the_party_rolls_its_own(start):
    with pytest.raises(DieNeeded, match="Yse's roll"):
        start("dq-book", "add Yse side=party", dice="party").do("roll D+2 --by Yse")


@pytest.mark.parametrize("words", ["7", "d6 --under 3 --over 3", "d6 --outcome success"])
def test_a_roll_that_makes_no_sense_is_refused(fight, words):
    with pytest.raises(Refusal):
        fight.do(f"roll {words}")
