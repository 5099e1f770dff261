"""Which weapon is used, from how far and in how many hands; the strike chance, and all that modifies it."""

import pytest

from shieldlog.engine import Refusal

from .working import bands, reckoned


@pytest.mark.parametrize(
    ("keys", "flags", "cause"),
    [
        ("weapon=broadsword", "--range 2", "cannot be used at range"),
        ("weapon=broadsword", "--close", "cannot be used in close combat"),
        ("weapon=dagger", "--range 9", "range of 8 hexes"),
        ("weapon=short-bow", "--range 61", "range of 60 hexes"),
        ("weapon=dagger", "--close --range 1", "no range"),
        ("weapon=throwing-dart", "", "a throw needs a distance"),
        ("weapon=spear", "--range 2 --two-handed", "A throw takes one hand"),
        ("weapon=broadsword", "--two-handed", "takes one hand"),
        ("weapon=spear shield=buckler", "--two-handed", "cannot use two hands"),
        ("weapon=great-axe shield=buckler shield-health=0", "", "cannot use two hands"),
        ("weapon=sling shield=buckler", "", "cannot use two hands"),
        ("weapon=mace weapon=dagger", "--weapon dagger", "does not have the dagger in hand"),
        ("shield=kite", "--weapon kite", "not a weapon"),
    ],
)
def test_an_impossible_attack_is_refused_and_nothing_is_written(arena, keys, flags, cause):
    fight = arena(keys)

    with pytest.raises(Refusal, match=cause):
        fight.do(f"attack Ann Bob {flags}")
    assert fight.head == 3


@pytest.mark.parametrize(("hexes", "modifier"), [(1, 0), (5, 0), (6, -3), (10, -3), (11, -6), (60, -33)])
def test_a_shot_loses_3_for_each_5_hexes_or_part_after_the_first_5(arena, hexes, modifier):
    fight = arena("weapon=short-bow")

    assert reckoned(fight.do(f"attack Ann Bob --range {hexes} 98"), "chance without a shield") == 45 + modifier - 15
    assert fight["Ann"].holding == ["short bow"]


@pytest.mark.parametrize("strike", [10, 98])
def test_a_throw_loses_3_a_hex_and_the_weapon_leaves_the_hand(arena, strike):
    fight = arena("weapon=spear shield=buckler")

    assert reckoned(fight.do(f"attack Ann Bob --range 6 {strike} 1"), "chance without a shield") == 50 - 18 - 15
    assert fight["Ann"].holding == ["buckler"]


def test_a_bow_is_ranged_with_no_distance_given(arena):
    fight = arena("weapon=short-bow", "", "condition Bob prone")

    assert reckoned(fight.do("attack Ann Bob 98"), "chance without a shield") == 45 - 10 - 15


def test_someone_armed_may_strike_unarmed(arena):
    assert reckoned(arena("weapon=mace:5").do("attack Ann Bob --weapon unarmed --close 98"), "strike chance") == 30


def test_a_weapon_forced_to_a_use_that_it_lacks_is_judged_for_that_use(arena):
    fight = arena("weapon=broadsword")

    assert reckoned(fight.do("attack Ann Bob --range 2 --force 98"), "chance without a shield") == 55 - 6 - 15
    assert fight["Ann"].holding == []


def test_the_table_marks_its_pole_weapons_and_its_missile_weapons(arena):
    fight = arena()
    weapons = fight.rules.tables(fight.state).weapons
    names = list(weapons)

    def run(first, last):
        return names[names.index(first) : names.index(last) + 1]

    assert [name for name, weapon in weapons.items() if weapon.pole] == run("javelin", "giant glaive")
    assert [name for name, weapon in weapons.items() if weapon.shoots] == run("sling", "spear thrower")


@pytest.mark.parametrize(
    ("keys", "chance"),
    [
        ("weapon=broadsword", 55),
        ("weapon=broadsword:0", 55 + 15),
        ("weapon=broadsword:3 md=18", 55 + 18 + 12),
        ("weapon=broadsword md=13", 55 - 10),
        ("weapon=broadsword:1 shield=kite", 55 - 20 + 11 + 4),
        ("weapon=broadsword:1 shield=kite shield-health=0", 55 - 20 + 11 + 4),
        ("weapon=broadsword:1 shield=main-gauche", 55 + 15 + 4),
        ("", 30),
        ("ps=19 ag=18 armour=chainmail ag-loss=1", 2 * 15 + 4),
        ("ps=9 md=2 shield=tower", 30),
    ],
)
def test_the_strike_chance(arena, keys, chance):
    assert reckoned(arena(keys).do("attack Ann Bob 98"), "strike chance") == chance


@pytest.mark.parametrize(
    ("setup", "flags", "melee", "ranged", "close"),
    [
        ("set Bob ag=10", "", -10, -10, -10),
        ("set Bob ag=10 armour=scale ag-loss=2", "", -5, -5, -5),
        ("set Bob ag=0", "--arc shield-front", 0, 0, 0),
        ("set Bob ag=0", "--arc weapon-front", 0, 0, 0),
        ("set Bob ag=0", "--arc rear", 30, 20, 0),
        ("set Bob ag=0", "--arc shield-rear", 30, 20, 0),
        ("set Bob ag=0", "--arc weapon-rear", 30, 20, 0),
        ("set Bob ag=0", "--charge", -15, 0, 0),
        ("set Bob ag=0", "--mod '+10 high ground' --mod=-3", 7, 7, 7),
        ("condition Bob stunned", "", 15, 10, 20),
        ("condition Bob prone", "", 20, -10, 0),
        ("condition Bob kneeling", "", 20, -10, 0),
        ("set Bob ft=0", "", 10, 0, 20),
        ("set Ann ft=0", "", -10, 0, -20),
        ("evade Bob", "", -10, -20, 0),
        ("set Ann ps=19", "", 0, 0, 4),
        ("set Bob ps=21", "", 0, 0, -6),
        ("condition Ann blessed --attack 5", "", 5, 5, 5),
        ("condition Bob warded --defence 8", "", -8, -8, -8),
    ],
)
def test_the_table_of_modifiers(arena, setup, flags, melee, ranged, close):
    def modifier(distance):
        fight = arena("weapon=dagger", "ag=0", setup)
        return reckoned(fight.do(f"attack Ann Bob --chance 50 98 {distance} {flags}"), "chance without a shield") - 50

    assert [modifier(""), modifier("--range 0"), modifier("--close")] == [melee, ranged, close]


@pytest.mark.parametrize(("weapon", "modifier"), [("javelin", 20), ("giant-glaive", 20), ("mace", -15)])
def test_a_charge_helps_only_a_pole_weapon(arena, weapon, modifier):
    charge = arena(f"weapon={weapon}").do("attack Ann Bob --chance 50 --charge 98")

    assert reckoned(charge, "chance without a shield") == 50 + modifier - 15


@pytest.mark.parametrize(
    ("book", "choices", "agility"),
    [("dq-book", [], 0), ("dq-try146", [], 0), ("dq-revised3", [], 15), ("dq-revised3", ["stunned-ag=lost"], 0)],
)
@pytest.mark.parametrize(("condition", "modifier"), [("stunned", 15), ("unconscious", 20)])
def test_the_helpless_have_no_shield_and_keep_their_agility_only_by_a_ruling(
    arena, book, choices, agility, condition, modifier
):
    fight = arena("", "shield=large-round:4", f"condition Bob {condition}", book=book, rulings=choices)

    assert bands(fight.do("attack Ann Bob --chance 50 98")) == {"hit": 50 + modifier - agility}


def test_a_hit_chance_below_1_cannot_hit_though_the_shield_may_be_struck(duel):
    attack = duel.do("attack Glug Bran --chance 40 1")

    assert reckoned(attack, "hit chance") == -10
    assert (attack.outcome, bands(attack)) == ("blocked", {"shield": 10, "skill": 25})
