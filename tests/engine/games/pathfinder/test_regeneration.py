import pytest

TROLL = 'set Ogre regeneration="20 (deactivated by fire or cold iron)"'


def test_it_is_dying_at_0_and_gets_up_again(table):
    played = table(TROLL, "damage Ogre 100 slashing")
    assert played.has("Ogre") == {"unconscious": 1, "prone": 1, "dying": 1}
    assert (played.do("next Ogre").hp("Ogre"), played.has("Ogre")) == (20, {"prone": 1, "wounded": 1})


def test_dying_stops_at_3_until_the_right_damage_comes(table):
    played = table(TROLL, "damage Ogre 100 slashing", *["damage Ogre 5 slashing"] * 4)
    assert played.has("Ogre")["dying"] == 3
    assert "dead" in played.do("damage Ogre 1 fire").has("Ogre")


@pytest.mark.parametrize(
    "blow", ["damage Ogre 100 fire", "damage Ogre 99 slashing plus 1 fire", "attack Ilsa Ogre --weapon nail 10"]
)
def test_the_blow_that_stops_it_kills_at_0(table, blow):
    played = table(TROLL, 'set Ilsa strike="nail +10 (cold iron) 100 piercing"', blow)
    assert "dead" in played.has("Ogre")


def test_it_is_stopped_until_the_end_of_the_next_turn(table):
    played = table(TROLL, "next", "damage Ogre 50 fire", "next")
    assert (played.turn, played.hp("Ogre")) == ("Ogre", 50)
    assert played.do("round", "next Ogre").hp("Ogre") == 70


def test_damage_that_is_resisted_away_stops_nothing(table):
    played = table(TROLL, 'set Ogre resist="fire 5"', "damage Ogre 30 slashing plus 5 fire", "next Ogre")
    assert played.hp("Ogre") == 90


def test_persistent_damage_keeps_it_stopped(table):
    played = table(TROLL, "damage Ogre 50 slashing plus 2 persistent fire", "next Ogre")
    assert played.do("round ogre.flat-fire=2", "next Ogre").hp("Ogre") == 50 + 20 - 2


def test_odds_know_what_stops_it(table):
    played = table(TROLL, "set Ogre hp=1")
    assert [played.fight.odds(f"damage Ogre 1d4 {kind}").dies for kind in ("fire", "acid")] == [1, 0]


def test_it_must_be_a_number_and_what_stops_it(table):
    table().refuses("set Ogre regeneration=fire", "20 except fire")
