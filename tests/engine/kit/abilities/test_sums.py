import pytest

from shieldlog.events.event_types import Banded, Reckoned, Warned

WORN = {"on": "shield-face", "if": "target.shield.now * 2 <= target.shield.max", "add": -5}


def tops(fight, line="attack Glug Bran 98"):
    return [top for event in fight.do(line).events if type(event) is Banded for _, _, top in event.bands][:-1]


@pytest.mark.parametrize(
    ("total", "expected"), [("attack", [47, 67, 82]), ("defence", [33, 53, 68]), ("shield-face", [33, 60, 75])]
)
def test_a_term_moves_the_bands(house, total, expected):
    assert tops(house(ours={"on": total, "add": 7})) == expected


def test_a_term_of_damage_comes_before_armour_and_is_named_in_the_working(house):
    fight = house(brutal={"on": "damage", "add": "(actor.ps - 15) / 2"})
    action = fight.do("attack Glug Bran 30 1")

    assert fight["Bran"].pools["fatigue"].now == 20 - (1 + 4 + 2 - 4)
    assert Reckoned("damage", 7, (("die", 1), ("weapon", 4), ("brutal", 2))) in action.events


@pytest.mark.parametrize(
    ("line", "add", "left"), [("52", 1, 2), ("52", -9, 5), ("50 5 --at-shield", 1, 2), ("70", 1, 5)]
)
def test_a_term_of_wear_counts_whenever_a_blow_wears_the_shield(house, line, add, left):
    fight = house(brittle={"on": "shield-wear", "add": add})
    fight.do(f"attack Glug Bran {line}")

    assert fight["Bran"].shield.now == left


def test_a_rule_is_a_ruling_that_status_odds_explain_and_replay_all_see(house):
    fight = house(worn=WORN)
    fight.do("damage Bran 3 --shield")

    assert fight["Bran"].figures["defence"] == 15 + 15 + 15
    assert fight.odds("attack Glug Bran").outcomes["hit"] == 0.45
    action = fight.do("attack Glug Bran 43 1")
    assert action.outcome == "hit"
    assert [other.ruling for other in fight.explain().otherwise] == ["worn=off"]
    assert fight.replay(rulings=["worn=off"]).changed == [action.number]
    fight.undo()
    assert fight.do("attack Glug Bran 43 --rule worn=off").outcome == "blocked"


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("actor.shield.now == 0", False),
        ("not actor.shield", True),
        ("not actor.shield or actor.shield.now == 0", True),
        ("actor.weapon == 'Battle-Axe' and actor.weapon.class in ('b', 'c')", True),
        ("actor.weapon.weight >= 5 > target.weapon.weight", True),
        ("target.shield.per_rank == 5 and target.shield.rank == 3", True),
        ("'prone' in target.conditions", False),
        ("target.ft.now == target.fatigue.max == 20 and target.armour == 4", True),
        ("round % 2 == 1 and target.side == \u2018party\u2019 and not target.mounted", True),
        ("max(1, abs(-3), min(9, 2)) == (3 if true else 4)", True),
        ("actor == target", False),
    ],
)
def test_what_an_expression_reads(house, test, holds):
    assert tops(house(ours={"on": "attack", "if": test, "add": 1}))[0] == 40 + holds


def test_a_rule_that_divides_by_zero_is_left_out_with_a_warning(house):
    action = house(ours={"on": "attack", "add": "10 // (round - 1)"}).do("attack Glug Bran 41")

    assert action.outcome == "blocked"
    assert ["ours divides by zero" in event.text for event in action.events if type(event) is Warned] == [True]


@pytest.mark.parametrize(
    ("total", "line", "outcome", "hp"),
    [
        ("attack", "attack Ogre Mira attack=8 damage=3", "hit", 17),
        ("defence", "attack Ogre Mira attack=11", "miss", 20),
        ("defence", "attack Ogre Mira --block attack=12 defense=10 damage=1", "success", 20),
        ("defence", "bash Ogre Mira 11", "failure", 20),
        ("damage", "attack Ogre Mira attack=10 damage=3", "hit", 15),
        ("damage", "bash Ogre Mira 10 1", "success", 17),
    ],
)
def test_newera_has_the_three_sums(start, book, total, line, outcome, hp):
    rules = book("newera", ours={"on": total, "if": "target.shield.rating == 10", "add": 2})
    fight = start(rules, "add Ogre weapon=club shield=targe", "add Mira hp=20 shield=rusty-iron-kite")

    assert (fight.do(line).outcome, fight["Mira"].pools["hp"].now) == (outcome, hp)


def test_a_penalty_is_rounded_down_and_not_towards_0(house):
    assert tops(house(ours={"on": "attack", "add": "-5 / 2"})) == [37, 57, 72]


@pytest.mark.parametrize(("weapon", "health"), [("battle-axe", 1), ("mace", 3)])
def test_a_rule_reads_a_column_of_the_houses_own_and_a_word_of_a_name(duel_under, weapon, health):
    book = """
[shields.small-round]
material = "wood"
[weapons.mace]
weight = 5
[rules.split]
on = "shield-wear"
if = "target.shield.material == 'wood' and 'axe' in actor.weapon.name"
add = 2
"""
    fight = duel_under(book, f"set Glug weapon={weapon}:3")
    fight.do("attack Glug Bran --outcome blocked")

    assert fight["Bran"].shield.now == health


@pytest.mark.parametrize(("name", "found"), [("greataxe", True), ("axe of doom", True), ("waxed rope", False)])
def test_a_word_must_begin_or_end_one_of_the_names(ours, name, found):
    book = '[rules.hew]\non = "attack"\nif = "\'axe\' in actor.weapon.name"\nadd = 5'
    fight = ours("d20", book, f'add Ann "strike={name} +0 1d6"', "add Orc ac=10")

    assert (fight.do("attack Ann Orc 5").outcome == "hit") == found


def test_a_row_without_the_column_has_nothing_in_it_and_a_variant_has_its_models(duel_under):
    book = '[armour.leather]\nsoft = 3\n[rules.give]\non = "damage-taken"\nadd = "1 + target.armour.soft"'
    fight = duel_under(book, "define armour hide like=leather protection=0", "set Bran armour=hide", "damage all 1")

    assert (fight["Glug"].pools["fatigue"].now, fight["Bran"].pools["fatigue"].now) == (18, 15)


def test_blocks_are_a_sum(house):
    fight = house(weary={"on": "blocks", "add": -1})

    assert fight["Bran"].figures["blocks"] == 1
    assert [fight.do("attack Glug Bran 52 1").outcome for _ in range(2)] == ["blocked", "hit"]
