import pytest


@pytest.mark.parametrize(
    ("strike", "words", "damage"),
    [
        ("2d6+3 piercing", "attack=10 damage=7", 10),
        ("2d6+3 piercing", "attack=10 damage=3,4", 10),
        ("2d6+3 piercing", "attack=10 damage=t10", 10),
        ("1d4-3 piercing plus 1 fire", "attack=17 damage=1", 4),
        ("(deadly 2d8) 1d6+3 piercing plus 1d6 fire", "attack=17 damage=4 damage2=2 deadly=9", 14 + 4 + 9),
        ("(deadly-d8) 1d6+3 piercing", "attack=16 damage=4", 7),
        ("(fatal d10) 2d6+1 piercing", "attack=17 damage=10,9 fatal=7", 40 + 7),
        ("(two-hand d12) 1d8+4 slashing", "--two-handed attack=10 damage=12", 16),
        ("1d6 bleed plus 1d4 piercing plus 2 cold", '--extra "1d6 precision" attack=10 damage=1 damage3=5', 8),
    ],
)
def test_the_damage_of_a_hit(table, strike, words, damage):
    assert table(f'set Ilsa strike="it +10 {strike}"', f"attack Ilsa Ogre {words}").lost("Ogre") == damage


def test_forceful_adds_for_each_die_after_earlier_strikes_with_it_hit_or_miss(table):
    played = table('set Ilsa strike="it +20 (forceful) 2d6 slashing"', "attack Ilsa Ogre 1")
    assert played.do("attack Ilsa Ogre 5 2").lost("Ogre") == 4
    assert played.do("attack Ilsa Ogre 10 2").lost("Ogre") == 4 + 6
    assert played.do("attack Ilsa Ogre 2 2").lost("Ogre") == 10 + 2  # out of turn


def test_immunity_to_critical_hits_stops_only_the_doubling(table):
    played = table('set Ilsa strike="it +10 (deadly d8) 1d6 piercing plus 1d4 bleed"', "set Ogre immune=critical-hits")
    assert played.do("attack Ilsa Ogre attack=20 damage=4 deadly=5").lost("Ogre") == 9
    assert played["Ogre"].terms["persistent-bleed"].modifiers == {"takes": "1d4"}


@pytest.mark.parametrize(("defence", "damage"), [("immune=precision", 5), ('resist="slashing 7"', 4)])
def test_precision_joins_the_first_part_or_is_lost(table, defence, damage):
    played = table(f"set Ogre {defence}", 'attack Ilsa Ogre --extra "1d6 precision" attack=10 damage=1 damage2=6')
    assert played.lost("Ogre") == damage


def test_a_song_adds_to_the_first_part_until_the_singers_next_turn(table):
    played = table("next", "condition all anthem --attack 1 --strike-damage 1 --until start --of Ilsa")
    assert (played.do("attack Ilsa Ogre 16 1").lost("Ogre"), played.do("round").has("Ogre")) == (12, {})


def test_forceful_adds_no_more_on_a_fourth_strike_than_on_the_third(table):
    played = table('set Ilsa strike="it +20 (forceful) 2d6 slashing"', *["attack Ilsa Ogre --actions 0 1"] * 3)
    assert played.do("attack Ilsa Ogre 10 2").lost("Ogre") == 2 + 2 * 2
