"""The feats and the skill actions that are data."""

import pytest

CHAMPION = 'add Tor hp=50 level=4 side=party init=1 strike="axe +10 1d8 slashing" ability={}'


@pytest.mark.parametrize("reaction", ["retributive-strike", "liberating-step", "glimpse-of-redemption"])
def test_a_champion_gives_an_ally_resistance_and_spends_the_reaction(table, reaction):
    played = table(CHAMPION.format(reaction), f"attack Ogre Ilsa --with {reaction} 10 5")
    assert (played.lost("Ilsa"), played.figure("Tor", "reactions")) == (12 - 6, 0)
    played.refuses(f"attack Ogre Ilsa --with tor.{reaction} 15 5", "no reaction")


def test_the_strike_back_costs_nothing_more_and_comes_once(table):
    played = table(CHAMPION.format("retributive-strike"))
    played.refuses("attack Tor Ogre --reaction 10 4", "reactive-strike")
    played.do("attack Ogre Ilsa --with retributive-strike 10 5", "attack Tor Ogre --reaction 10 4")
    assert (played.lost("Ogre"), played.turn) == (4, "Ogre")
    played.refuses("attack Tor Ogre --reaction 10 4", "reactive-strike")


def test_a_champion_guards_neither_themselves_nor_against_a_miss_nor_two_at_once(table):
    played = table(CHAMPION.format("retributive-strike"), "add Vex hp=30 side=party init=2")
    played.do("attack Ogre Tor --with retributive-strike 2 5", "attack Ogre Ilsa --with retributive-strike 2")
    assert (played.lost("Tor"), played.figure("Tor", "reactions")) == (12, 1)
    played.do("damage Ilsa Vex 10 fire --by Ogre --with retributive-strike")
    assert (played.lost("Ilsa"), played.lost("Vex")) == (4, 10)


@pytest.mark.parametrize(
    ("traits", "flags", "sneaks"),
    [
        ("agile", "--off-guard", True),
        ("finesse", "--off-guard", True),
        ("ranged", "--off-guard", True),
        ("thrown", "--off-guard", True),
        ("agile, thrown 10", "--off-guard --thrown", True),
        ("thrown 20", "--off-guard --thrown", False),
        ("sweep", "--off-guard", False),
        ("spell", "--off-guard", False),
        ("agile", "", False),
    ],
)
def test_sneak_attack_needs_an_off_guard_foe_and_the_right_weapon(table, traits, flags, sneaks):
    rogue = f'set Ilsa ability=sneak-attack strike="blade +10 ({traits}) 4 piercing"'
    assert table(rogue, f"attack Ilsa Ogre {flags} 8 sneak-attack=5").lost("Ogre") == (9 if sneaks else 4)


@pytest.mark.parametrize(("level", "dice"), [(4, 1), (5, 2), (11, 3), (17, 4)])
def test_sneak_attack_grows_with_the_level(table, level, dice):
    rogue = f'set Ilsa level={level} ability=sneak-attack strike="blade +10 (agile) 4 piercing"'
    played = table(rogue, "condition Ogre prone", f"attack Ilsa Ogre 15 sneak-attack={','.join('6' * dice)}")
    assert played.lost("Ogre") == 2 * (4 + 6 * dice)


def test_ferocity_leaves_1_hit_point_until_wounded_3(table):
    played = table("set Ogre ability=ferocity temp=3")
    for wounded in (1, 2, 3):
        played.do("damage Ogre 150 --with ferocity", "round", "next Ogre")
        assert (played.hp("Ogre"), played.has("Ogre")) == (1, {"wounded": wounded})
    assert "dead" in played.do("damage Ogre 1 --with ferocity").has("Ogre")


def test_a_reroll_spends_a_hero_point_and_no_rest_gives_it_back(table):
    played = table("set Ilsa hero=1", "attack Ilsa Ogre --reroll attack=1,3", "rest")
    assert (played["Ilsa"].pools["hero"].now, played["Ilsa"].pools["hero"].max) == (0, 3)
    played.refuses("attack Ilsa Ogre --reroll attack=1,3", "no hero left")
    with played.fight.sequel(None, rested=True) as sequel:
        assert sequel["Ilsa"].pools["hero"].now == 0


@pytest.mark.parametrize(
    "lines",
    [
        ["damage Ilsa 40 --with heroic-recovery"],
        ["damage Ilsa 40", "damage Ilsa 1 --with heroic-recovery"],
        ["damage Ilsa 40", "next --with heroic-recovery ilsa.recovery=5"],
    ],
)
def test_heroic_recovery_spends_every_point_and_leaves_no_wound(table, lines):
    played = table("set Ilsa hero=2", *lines)
    assert (played.has("Ilsa"), played.hp("Ilsa")) == ({"unconscious": 1, "prone": 1}, 0)
    assert played["Ilsa"].pools["hero"].now == 0


@pytest.mark.parametrize(
    ("words", "change", "is_wounded"),
    [
        ("check=5 heal=2", 0, True),
        ("check=6 heal=16", 16, False),
        ("check=16 heal=32", 32, False),
        ("--dc 20 check=11 heal=2", 12, False),
        ("--dc 30 check=20 heal=2", 32, False),
        ("--dc 30 check=2 damage=8", -8, True),
    ],
)
def test_treat_wounds(table, words, change, is_wounded):
    played = table("set Ilsa medicine=9", "damage Ogre 60", "condition Ogre wounded 1")
    played.do(f"act Ilsa treat-wounds --at Ogre {words}")
    assert (played.hp("Ogre"), "wounded" in played.has("Ogre"), played.turn) == (40 + change, is_wounded, None)


def test_battle_medicine_is_one_action_and_once_between_rests(table):
    played = table("set Ilsa medicine=9", "damage Ilsa 20", "condition Ilsa wounded 1")
    played.do("act Ilsa battle-medicine check=6 heal=9")
    assert (played.hp("Ilsa"), played.has("Ilsa"), played.figure("Ilsa", "actions")) == (
        29,
        {"wounded": 1, "bandaged": 1},
        2,
    )
    played.do("act Ilsa battle-medicine --at Ogre check=5", "encounter ilsa.init=9")
    played.refuses("act Ilsa battle-medicine check=5", "already tried")
    assert played.do("rest", "act Ilsa battle-medicine check=5").outcome == "failure"


@pytest.mark.parametrize(
    ("rank", "dice", "health"),
    [
        ("", "check=10", 12),
        ("crafting-rank=2", "check=10", 17),
        ("crafting-rank=0", "check=20", 12),
        ("", "check=9", 2),
    ],
)
def test_repair_mends_a_shield_even_where_it_fell(table, rank, dice, health):
    played = table(f"set Ogre crafting=5 {rank}", "damage Ilsa 18 --shield", "drop Ilsa steel")
    played.do(f"act Ogre repair --at Ilsa {dice}")
    assert [item.now for item in played["Ilsa"].items if item.kind == "shield"] == [health]
    assert any("assumed" in remark for remark in played.remarks) == (not rank)


def test_a_botched_repair_dents_the_shield_and_a_destroyed_one_is_past_it(table):
    played = table("act Ilsa repair check=2 damage=12")
    assert played["Ilsa"].shield.now == 20 - (12 - 5)
    played.do("damage Ilsa 20 --shield").refuses("act Ilsa repair check=20", "destroyed")


def test_a_battle_medicine_that_never_happened_may_be_tried_again(table):
    played = table("act Ilsa battle-medicine check=10", "note a pause")
    played.answer(f"retract {played.fight.log()[-2].number} --now")
    assert played.do("act Ilsa battle-medicine check=10").outcome == "failure"


def test_a_glimpse_of_redemption_says_what_is_left_to_the_gm(table):
    played = table(CHAMPION.format("glimpse-of-redemption"), "attack Ogre Ilsa --with glimpse 10 5")
    assert "enfeebled 2" in " ".join(played.remarks)


def test_a_strike_back_at_nobody_is_passed_over(table):
    played = table("""set Ilsa own='glare {"do": "strike-back {owner} Nobody"}'""", "act Ilsa glare")
    assert "Nobody is not in the fight" in " ".join(played.remarks)
