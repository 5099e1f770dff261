"""Conditions' levels, time and terms, which are the same in every game."""

import pytest

from shieldlog.engine import Refusal
from shieldlog.projections.status import conditions_in_words


@pytest.fixture(params=["dq-book", "newera"])
def trio(start, request):
    pool = "hp" if request.param == "newera" else "ft"
    return start(request.param, *[f"add {name} {pool}=20 init={init} side=party" for name, init in ORDER])


ORDER = [("Ann", 30), ("Bo", 20), ("Cy", 10)]


def play(fight, *lines):
    return [fight.do(line) for line in lines][-1]


def points(fight, name):
    return fight[name].pools[next(iter(fight.rules.system.wording.pools))].now


def test_a_last_number_is_the_level_and_other_words_are_the_name(trio):
    play(trio, "condition Ann on fire 3", "condition Bo on fire")
    assert (trio["Ann"].conditions, trio["Bo"].conditions) == ({"on fire": 3}, {"on fire": 1})
    trio.do("condition Ann on fire 2")
    assert trio["Ann"].conditions == {"on fire": 2}


def test_until_the_end_means_the_next_turn_to_begin_and_not_this_one(trio):
    play(trio, "next", "condition Ann dazed --until end", "next", "round")
    assert (trio.status().turn, trio["Ann"].conditions) == ("Ann", {"dazed": 1})
    trio.do("next")
    assert trio["Ann"].conditions == {}


def test_until_the_start_of_anothers_turn(trio):
    play(trio, "next", "condition Ann warded --until start --of Cy", "next")
    assert trio["Ann"].conditions == {"warded": 1}
    trio.do("next")
    assert trio["Ann"].conditions == {}


def test_a_round_gives_the_turn_that_a_condition_waits_for_though_no_turns_are_kept(trio):
    play(trio, "condition Ann dazed --until end", "round")
    assert trio["Ann"].conditions == {}


def test_what_waits_for_the_dead_ends_with_the_round(trio):
    play(trio, "next", "condition Ann warded --until start --of Cy", "condition Cy dead", "next")
    assert trio["Ann"].conditions == {"warded": 1}
    trio.do("round")
    assert trio["Ann"].conditions == {}


def test_bleeding_passes_armour_by_in_each_round_that_it_lasts(trio):
    play(trio, "set Ann armour=4", "condition Ann bleeding --damage d4 --rounds 2", "round ann.bleeding=3")
    assert points(trio, "Ann") == 17
    play(trio, "round bleeding=2", "round")
    assert (points(trio, "Ann"), trio["Ann"].conditions) == (15, {})


def test_regeneration_stops_at_the_maximum(trio):
    play(trio, "damage Ann 4", "condition Ann regrowing --heal 3", "round")
    assert points(trio, "Ann") == 19
    trio.do("round")
    assert points(trio, "Ann") == 20


def test_status_gives_the_time_left_and_the_terms(start):
    fight = start("dq-book", "add Ann", "condition Ann blessed --rounds 3 --attack 10", "round")
    card = fight["Ann"]
    assert conditions_in_words(card.conditions, card.terms, fight.rules.system.wording) == [
        "blessed (2 pulses left, attack +10)"
    ]


def test_replacing_one_says_what_it_replaced(trio):
    action = play(trio, "condition Ann blessed --attack 2", "condition Ann blessed --defence 1")
    assert action.events[-1].text == "It replaces blessed (attack +2)."


@pytest.mark.parametrize("name", ["cursed", "stunned"])
def test_the_players_never_hear_of_a_secret_one(trio, name):
    trio.do(f"condition Ann {name} --secret")
    assert name in trio["Ann"].conditions
    assert trio.players_status().combatants[0].conditions == {}
    with pytest.raises(Refusal, match="--secret"):
        trio.do(f"condition Ann {name} --rounds 2")
    trio.do(f"condition Ann {name} --end")
    assert name not in trio.export("text", players=True)


@pytest.mark.parametrize(
    ("flags", "cause"), [("--of Bo", "--until"), ("--damage 1 --heal 1", "together"), ("2 --end", "no level")]
)
def test_terms_that_cannot_be_used_are_refused(trio, flags, cause):
    with pytest.raises(Refusal, match=cause):
        trio.do(f"condition Ann odd {flags}")
