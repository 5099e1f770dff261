"""Block and Parry, and a blow on a shield."""

import pytest


def test_a_critical_block_meets_the_blow_and_takes_no_harm(newera):
    action = newera.do("attack Ogre Mira --block attack=15 defense=20")

    assert action.outcome == "critical-success"
    assert newera.events("shield_struck")
    assert (newera["Mira"].shield.now, newera.hp("Mira")) == (3, 24)


def test_a_block_takes_the_blow_on_the_shield(newera):
    action = newera.do("attack Ogre Mira --block attack=12 defense=10 damage=6")

    assert action.outcome == "success"
    assert [event.damage for event in newera.events("shield_struck")] == [10]
    assert (newera["Mira"].shield.now, newera.hp("Mira")) == (3, 24)


def test_a_failed_block_is_a_hit_even_below_passive_agility(newera):
    action = newera.do("attack Ogre Mira --block attack=6 defense=2 damage=1")

    assert action.outcome == "failure"
    assert newera.hp("Mira") == 24 - 5


def test_a_critically_failed_block_is_a_critical_hit(newera):
    action = newera.do("attack Ogre Mira --block attack=16 defense=2 damage=2")

    assert action.outcome == "critical-failure"
    assert newera.hp("Mira") == 24 - 2 * 6


def test_a_block_that_breaks_the_shield_staggers_the_blocker(newera):
    newera.do("set Mira shield-condition=1")

    action = newera.do("attack Ogre Mira --block attack=10 defense=15 damage=7 durability=9")

    facts = ["block_attempted", "shield_struck", "durability_lost", "shield_broken", "staggered"]
    assert [tag for event in action.events if (tag := event.__struct_config__.tag) in facts] == facts
    assert newera["Mira"].shield.now == 0
    assert newera["Mira"].conditions == {"staggered": 1}


@pytest.mark.parametrize("flag", ["--parry", "--block-with shortsword"])
@pytest.mark.parametrize(("die", "outcome"), [(3, "success"), (2, "failure")])
def test_a_parry_adds_the_one_handed_modifier_and_the_specialty(newera, flag, die, outcome):
    newera.do("set Mira one-handed=2 parry=3")  # 5 + (2 + 1) + 3, against 14

    assert newera.do(f"attack Ogre Mira {flag} attack=12 defense={die} damage=1 durability=1").outcome == outcome


@pytest.mark.parametrize(("die", "outcome"), [(6, "success"), (5, "failure")])
def test_a_parry_with_a_two_handed_weapon_adds_the_two_handed_modifier(newera, die, outcome):
    newera.do("set Pip str=14 two-handed=4 one-handed=9 weapon=greatsword")  # 2 + (4 + 2), against 14

    assert newera.do(f"attack Ogre Pip --parry attack=12 defense={die} damage=1 durability=1").outcome == outcome


@pytest.mark.parametrize(("die", "condition"), [(10, 3), (11, 2)])
def test_a_parry_stops_it_all_and_always_tests_the_weapon(newera, die, condition):
    newera.do(f"attack Ogre Mira --parry attack=12 defense=15 durability={die}")

    assert (newera.wear("Mira", "shortsword"), newera.hp("Mira")) == (condition, 24)


def test_a_parry_that_breaks_the_weapon_staggers_the_blocker(newera):
    newera.do("set Mira weapon-condition=1", "attack Ogre Mira --parry attack=12 defense=15 durability=11")

    assert newera.wear("Mira", "shortsword") == 0
    assert newera["Mira"].conditions == {"staggered": 1}


@pytest.mark.parametrize(("die", "outcome", "condition"), [(19, "success", 2), (18, "failure", 3)])
def test_an_odd_object_blocks_at_minus_five(newera, die, outcome, condition):
    newera.do("define weapon chair", "set Pip weapon=wooden-chair parry=3")

    action = newera.do(f"attack Ogre Pip --block-with chair attack=12 defense={die} damage=1 durability=3")

    assert (action.outcome, newera.wear("Pip", "chair")) == (outcome, condition)


@pytest.mark.parametrize(("die", "outcome"), [(14, "success"), (13, "failure")])
def test_a_ranged_weapon_blocks_with_no_penalty_and_is_no_parry(newera, die, outcome):
    newera.do("define weapon bow two-hands=d8 ranged=yes", "set Pip weapon=bow parry=3 two-handed=3")

    assert "no melee weapon" in newera.refusal("attack Ogre Pip --parry")
    action = newera.do(f"attack Ogre Pip --block-with bow attack=12 defense={die} damage=1 durability=3")
    assert action.outcome == outcome


@pytest.mark.parametrize(
    ("setting", "flags", "cause"),
    [
        ("shield=none", "--block", "no shield"),
        ("shield-condition=0", "--block", "kite shield is broken"),
        ("weapon=none", "--parry", "no melee weapon"),
        ("weapon-condition=0", "--parry", "shortsword is broken"),
        ("weapon=shortsword weapon=dagger", "--block-with dagger", "no such item in hand"),
        ("weapon=greatsword", "--parry", "needs two hands"),
        ("weapon=greatsword", "--block-with greatsword", "needs two hands"),
    ],
)
def test_a_block_needs_something_whole_in_hand(newera, setting, flags, cause):
    newera.do(f"set Mira {setting}")

    assert cause in newera.refusal(f"attack Ogre Mira {flags}")


def test_the_gm_can_force_a_block_with_a_broken_shield(newera):
    newera.do("set Mira shield-condition=0", "attack Ogre Mira --block --force attack=12 defense=15 damage=1")

    assert newera.events("rule_waived")
    assert newera.hp("Mira") == 24


@pytest.mark.parametrize(("flag", "outcome"), [("--both-hands", "success"), ("", "failure")])
def test_a_weapon_that_takes_either_grip_can_parry_with_two_handed(newera, flag, outcome):
    newera.do("set Pip two-handed=5 weapon=longsword")

    assert newera.do(f"attack Ogre Pip --parry {flag} attack=12 defense=9 durability=1 damage=1").outcome == outcome


@pytest.mark.parametrize(
    ("keys", "flag", "cause"),
    [
        ("weapon=dagger", "--parry", "has no two-handed parry"),
        ("weapon=longsword shield=kite", "--parry", "has no hand free"),
        ("shield=kite", "--block", "--both-hands goes with --parry"),
    ],
)
def test_both_hands_needs_such_a_weapon_and_a_free_hand(newera, keys, flag, cause):
    newera.do(f"set Pip {keys}")

    assert cause in newera.refusal(f"attack Ogre Pip {flag} --both-hands attack=12 defense=9")


def test_a_shield_is_taken_from_the_fallen_as_it_is(newera):
    newera.do("damage Mira 1 --shield", "condition Mira dead", "ready Tor shield")

    assert (newera["Tor"].holding, newera.wear("Tor", "kite")) == (["iron targe", "iron kite"], 2)


BLOCKED = "attack Ogre Mira --block attack=2 defense=15"


@pytest.mark.parametrize(
    ("damage", "die", "condition", "through"),
    [(10, 20, 5, 0), (11, 8, 5, 0), (11, 9, 4, 0), (20, 9, 4, 0), (21, 1, 2, 10), (24, 20, 2, 12)],
)
def test_a_blow_is_harmless_to_the_rating_tests_the_shield_to_twice_that_and_then_pierces(
    newera, damage, die, condition, through
):
    newera.do("define weapon axe one-hand=d20", "set Mira shield-condition=5")

    newera.do(f"{BLOCKED} damage={damage - 4} durability={die}")

    assert (newera["Mira"].shield.now, newera.hp("Mira")) == (condition, 24 - through)


def test_armour_stops_some_of_what_pierces_and_the_shield_breaks_at_nothing(newera):
    newera.do("set Mira shield=wooden-kite shield-condition=2 armour=2", f"{BLOCKED} damage=7")

    assert (newera["Mira"].shield.now, newera.hp("Mira")) == (0, 24 - (5 - 2))
    assert newera["Mira"].conditions == {"staggered": 1}
    assert newera["Mira"].figures["condition"] == "broken"


def test_a_mended_shield_blocks_again(newera):
    newera.do("set Mira shield-condition=0", "heal Mira 9 --shield")

    assert newera["Mira"].shield.now == 5
    assert newera.do(f"{BLOCKED} damage=1").outcome == "success"


@pytest.mark.parametrize(
    ("shield", "rating", "durability"),
    [
        ("kite", 10, 8),
        ("targe", 12, 10),
        ("cavalry", 15, 10),
        ("body", 22, 13),
        ("wooden-targe", 6, 2),
        ("ceramic-targe", 4, 4),
        ("rusty-iron-targe", 10, 6),
        ("tarnished-bronze-targe", 9, 8),
        ("rusty-steel-targe", 12, 10),
        ("acrylic-targe", 9, 10),
        ("bronze-targe", 10, 12),
        ("ballistic-targe", 9, 13),
        ("steel-targe", 13, 14),
        ("stainless-steel-targe", 15, 16),
        ("nocturnum-targe", 24, 20),
    ],
)
def test_rating_and_durability_are_the_type_s_plus_the_material_s(newera, shield, rating, durability):
    newera.do(f"set Mira shield={shield}", "bash Mira Ogre 1 durability=1")

    assert newera["Mira"].figures["rating"] == rating
    assert newera.events("checked")[-1].target == durability
