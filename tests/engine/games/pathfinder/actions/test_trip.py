import pytest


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
