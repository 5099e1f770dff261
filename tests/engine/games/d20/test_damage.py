import pytest

from shieldlog.engine import Refusal, Upload
from shieldlog.events import Warned


def lost(fight):
    return 59 - fight["Ogre"].pools["hp"].now


@pytest.mark.parametrize(("ruling", "points"), [("dice", 6 + 2 + 3), ("double", 18), ("max", 6 + 8 + 3), ("none", 9)])
def test_what_a_critical_adds(table, ruling, points):
    assert lost(table("attack Ann Ogre 20 6 critical=2", rulings=[f"critical={ruling}"])) == points


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ("immune=slashing", 0),
        ("resist=slashing", 3),
        ("weak=slashing", 14),
        ("resist=slashing weak=slashing", 6),
        ("resist=fire", 7),
    ],
)
def test_none_half_or_double_in_that_order(table, keys, points):
    assert lost(table(f"set Ogre {keys}", "attack Ann Ogre 10 4")) == points


def test_each_type_meets_its_own_defence(table):
    line = 'attack Ann Ogre 10 --damage "1d8 slashing plus 2d6 fire" damage=5 damage2=7'
    assert lost(table("set Ogre resist=fire", line)) == 5 + 3


def test_damage_is_never_below_nothing(table):
    assert lost(table("attack Ann Ogre 10 1 --damage 1d4-3")) == 0


def test_temporary_hit_points_go_first_and_are_replaced_and_never_healed(table):
    fight = table("set Ogre temp=9", "set Ogre temp=4", "damage Ogre 6", "heal Ogre 10")
    assert (fight["Ogre"].pools["temp"].now, lost(fight)) == (0, 0)
    assert lost(table("set Ogre temp=4", "damage Ogre 6")) == 2


@pytest.mark.parametrize(
    ("keys", "words", "taken"),
    [
        ("resist=all", "9 fire", 4),
        ("resist=all", "9", 4),
        ("resist=all", "9 --pool hp", 9),
        ("resist=physical", "9 slashing plus 2 fire", 4 + 2),
        ("immune=all", "9 cold", 0),
        ("vulnerable=fire", "9 Fire", 18),
        ("resistances=fire,cold", "9 fire plus 5 cold plus 1 acid", 4 + 2 + 1),
        ("resist=all weak=fire", "9 fire --half Ogre", 4),
        ("resist=fire", "2d6 + 1 fire damage=8", 4),
    ],
)
def test_defences_meet_damage_by_hand(table, keys, words, taken):
    assert table(f"set Ogre {keys}", f"damage Ogre {words}")["Ogre"].pools["hp"].now == 59 - taken


@pytest.mark.parametrize("word", ["shield", "temp", "luck"])
def test_a_flag_or_a_pool_is_no_type(table, word):
    with pytest.raises(Refusal, match="Write --"):
        table("set Ann luck=3/3", f"damage Ann 2 {word}")


def test_a_rosters_defences_count_and_one_that_depends_on_the_weapon_is_named(table):
    fight = table()
    roster = (
        "Name,HP,Damage Resistances,Damage Immunities,Damage Vulnerabilities\n"
        'Wight,99,"Cold, fire and acid; bludgeoning, piercing, and slashing from nonmagical attacks",Poison,Radiant'
    )
    action, _ = fight.add_roster(Upload("undead.csv", roster.encode()))
    fight.do("damage Wight 10 acid plus 7 poison plus 1 radiant plus 20 piercing")

    assert fight["Wight"].pools["hp"].now == 99 - 5 - 2 - 20
    assert ["nonmagical" in event.text for event in action.events if type(event) is Warned] == [True]
