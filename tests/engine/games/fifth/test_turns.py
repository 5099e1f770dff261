import pytest

from shieldlog.engine import Refusal
from shieldlog.events import Warned

MISS = "attack Bo Brute 1"


@pytest.mark.parametrize(
    ("keys", "lines", "warns"),
    [
        ("hp=9", [MISS, MISS], "an action"),
        ("class=fighter level=5", [MISS, "shove Bo Brute"], ""),
        ("class=fighter level=5", [MISS, MISS, MISS], "an action"),
        ("class=fighter level=5", [MISS, MISS, "act Bo action-surge", MISS, MISS, "act Bo second-wind"], ""),
        ("class=fighter level=5", [MISS, "act Bo dodge"], "an action"),
        ("hp=9", [MISS, f"{MISS} --bonus", f"{MISS} --reaction"], ""),
        ("class=fighter", ["act Bo second-wind", "act Bo disengages --bonus"], "bonus action"),
        ("class=cleric", ["cast Bo healing-word --at Ann", "cast Bo sacred-flame --at Brute"], ""),
        ("class=cleric", ["cast Bo healing-word --at Ann", "cast Bo bless --at Ann"], "slot"),
        ("class=wizard spell=shield", ["cast Bo magic-missile --at Brute", "attack Brute Bo --with shield 19"], ""),
    ],
)
def test_to_go_past_what_a_turn_holds_is_a_warning(fifth, keys, lines, warns):
    fight = fifth(f"add Bo side=party {keys}", *lines)
    warnings = [event.text for action in fight.log() for event in action.events if type(event) is Warned]
    assert [warns in text for text in warnings] == ([True] if warns else [])


def test_the_first_action_starts_the_turns_and_a_spent_action_ends_none(fifth):
    fight = fifth("attack Brute Ann 1")
    assert fight.status().turn == "Brute"
    fight.do("next")
    assert fight.status().turn == "Ann"


def test_the_turn_of_the_incapacitated_passes_by_itself(fifth):
    fight = fifth("condition Ann stunned", "next")
    assert fight.status().turn == "Brute"
    fight.do("condition Brute incapacitated")
    assert fight.status().turn is None


def test_one_whose_turn_s_start_frees_them_can_act_at_once(fifth):
    assert fifth("condition Ann stunned --until start").do("attack Ann Brute 15").outcome == "hit"


def test_a_minute_ends_as_its_maker_s_tenth_turn_after_starts(fifth):
    fight = fifth("cast Brute bless --at Ann", "round", *["round"] * 9)
    assert (fight.status().round, "bless" in fight["Ann"].conditions) == (11, True)
    fight.do("next")
    assert (fight["Ann"].conditions, fight["Brute"].conditions) == ({}, {})


def test_an_hour_outlasts_the_encounter_and_a_rest_ends_it(fifth):
    fight = fifth("condition Ann warded --hours 1", "condition Ann hasty --minutes 10", "encounter")
    assert fight["Ann"].conditions == {"warded": 1}
    fight.do("rest --short")
    assert fight["Ann"].conditions == {}


def left(fight, *names):
    return [fight["Bo"].pools[name].now for name in names]


def test_a_short_rest_gives_back_what_the_class_says(fifth):
    fight = fifth("add Bo class=fighter level=5 hp=5/40 con=14 side=party slot1=0/2")
    for line in ("set Bo second-wind=0 action-surge=0", "rest --short", "act Bo hit-die heal=7"):
        fight.do(line)
    assert left(fight, "hp", "second-wind", "action-surge", "hit-dice", "slot1") == [14, 1, 1, 4, 0]


def test_a_warlock_casts_at_one_level_and_regains_slots_on_a_short_rest(fifth):
    fight = fifth("add Bo class=warlock level=5 side=party", "cast Bo burning-hands --at Brute save=1 damage=30")
    assert (left(fight, "slot3"), fight["Brute"].pools["hp"].now) == ([1], 30)
    fight.do("rest --short")
    assert left(fight, "slot3") == [2]


def test_a_hit_die_heals_at_least_1(fifth):
    assert left(fifth("add Bo class=wizard hp=1/9 con=3", "act Bo hit-die heal=1"), "hp") == [2]


def test_a_long_rest_gives_back_everything_and_eases_exhaustion(fifth):
    fight = fifth("add Bo class=barbarian level=3 hp=5/40 temp=4 side=party", "act Bo rage")
    for line in ("act Bo hit-die", "condition Bo exhaustion 2", "rest"):
        fight.do(line)
    assert (left(fight, "hp", "temp", "rage", "hit-dice"), fight["Bo"].conditions) == ([40, 0, 3, 3], {"exhaustion": 1})


def test_a_drained_maximum_returns_with_a_long_rest(fifth):
    fight = fifth("add Wight", "act Wight life-drain --at Ann save=1 damage=4", "rest --short")
    assert (fight["Ann"].pools["hp"].now, fight["Ann"].pools["hp"].max) == (24, 24)
    fight.do("rest")
    assert (fight["Ann"].pools["hp"].now, fight["Ann"].pools["hp"].max) == (30, 30)


def test_an_empty_slot_is_refused_naming_the_next_and_force_waives_it(fifth):
    fight = fifth("add Bo class=wizard level=5 slot1=0/4 slot2=0/3")
    with pytest.raises(Refusal, match="is 3"):
        fight.do("cast Bo magic-missile --at Brute")
    fight.do("cast Bo magic-missile --at Brute --force damage=1,1,1")
    assert fight["Brute"].pools["hp"].now == 54


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_spell_that_a_multiattack_names_takes_no_second_action(fifth, place):
    lines = ["attack Dragon Ann 1"] * 2
    lines.insert(place, "cast Dragon scorching-ray --at Ann attack=1 attack:2=1 attack:3=1")
    fight = fifth("add Dragon monster=adult-red-dragon", *lines)
    assert not any(type(event) is Warned for action in fight.log() for event in action.events)
    assert any(type(event) is Warned for event in fight.do("act Dragon fire-breath --at Brute").events)


def test_a_strike_that_recharges_is_spent_by_attack(fifth):
    fight = fifth("add Ape", "attack Ape Ann --weapon rock 1")
    with pytest.raises(Refusal, match="no rock left"):
        fight.do("attack Ape Ann --weapon rock 1")
