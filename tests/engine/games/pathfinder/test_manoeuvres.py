"""A skill against someone's DC."""

import pytest

from shieldlog.events import Pushed


@pytest.mark.parametrize(
    ("dice", "prone", "damage"), [("16 5", ["Ogre"], 3), ("6", ["Ogre"], 0), ("5", [], 0), ("1", ["Ilsa"], 0)]
)
def test_athletics_against_reflex(table, dice, prone, damage):
    played = table('set Ogre resist="physical 2"', f"trip Ilsa Ogre {dice}")
    assert ([name for name in played.order if "prone" in played.has(name)], played.lost("Ogre")) == (prone, damage)


def test_immunity_keeps_the_target_up(table):
    assert table("set Ogre immune=prone", "trip Ilsa Ogre 10").has("Ogre") == {}


@pytest.mark.parametrize("verb", ["trip", "shove", "grapple", "disarm"])
@pytest.mark.parametrize(
    ("flag", "penalty"), [("", -4), ("--weapon knife", -4), ("--weapon sword", -5), ("--map 2", -8)]
)
def test_a_manoeuvre_takes_the_agile_penalty_unless_its_weapon_is_not_agile(table, verb, flag, penalty):
    fight = table('set Ilsa strike="knife +9 (agile) 1d4 piercing"', "attack Ilsa Ogre 2", f"{verb} Ilsa Ogre 7 {flag}")

    assert fight.check[0] == 7 + 9 + penalty


@pytest.mark.parametrize(
    ("face", "feet", "prone"), [(20, [10], False), (11, [5], False), (10, [], False), (1, [], True)]
)
def test_athletics_against_fortitude(table, face, feet, prone):
    played = table(f"shove Ilsa Ogre {face}")
    assert ([event.feet for event in played.events(Pushed)], "prone" in played.has("Ilsa")) == (feet, prone)


@pytest.mark.parametrize(
    ("face", "ogre", "ilsa"),
    [(20, {"restrained": 1}, {}), (11, {"grabbed": 1}, {}), (10, {}, {}), (1, {}, {"prone": 1})],
)
def test_athletics_against_fortitude_and_a_new_grapple_replaces_the_hold(table, face, ogre, ilsa):
    played = table("grapple Ilsa Ogre 20", f"grapple Ilsa Ogre --map 0 {face}")
    assert (played.has("Ogre"), played.has("Ilsa")) == (ogre, ilsa)


def test_a_critical_success_knocks_the_item_down(table):
    assert table("disarm Ilsa Ogre 16")["Ogre"].holding == []
    played = table("raise Ilsa", "disarm Ogre Ilsa --item shield 16")
    assert (played["Ilsa"].holding, played.has("Ilsa")) == (["sword"], {})


def test_a_success_loosens_the_grip_until_it_is_made_ready(table):
    played = table("disarm Ilsa Ogre 6", "disarm Ilsa Ogre 2")
    assert played.check[0] == 2 + 9 - 4 + 2
    assert played.do("attack Ogre Ilsa 2").check[0] == 12
    assert played.do("ready Ogre hook", "attack Ogre Ilsa --map 0 2").check[0] == 14


def test_a_critical_failure_leaves_the_actor_off_guard_until_their_next_turn(table):
    played = table("disarm Ilsa Ogre 1", "next")
    assert (played.has("Ilsa"), played.do("round").has("Ilsa")) == ({"off-guard": 1}, {})


def test_nothing_can_be_taken_from_the_unarmed(table):
    table("add Imp init=1").refuses("disarm Ilsa Imp", "holds no weapon")


def test_a_shield_that_they_can_bash_with_is_what_they_hold(table):
    played = table('add Orc init=1 shield=steel strike="shield bash +5 1d4 bludgeoning"', "disarm Ilsa Orc 11")
    assert played["Orc"].holding == []


@pytest.mark.parametrize(("face", "before", "after"), [(19, 0, 2), (9, 0, 1), (8, 0, 0), (9, 3, 3)])
def test_intimidation_against_will_and_the_higher_level_stays(table, face, before, after):
    played = table(*[f"condition Ogre frightened {before}"] * bool(before), f"demoralize Ilsa Ogre {face}")
    assert played.has("Ogre").get("frightened", 0) == after


def test_once_in_an_encounter_and_never_on_the_fearless(table):
    table("demoralize Ilsa Ogre 2", "round").refuses("demoralize Ilsa Ogre", "already tried")
    for immunity in ("mental", "emotion", "fear-effects"):
        table(f"set Ogre immune={immunity}").refuses("demoralize Ilsa Ogre", f"immune to {immunity}")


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
