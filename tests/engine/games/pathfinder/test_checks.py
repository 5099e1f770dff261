"""Degrees, and modifiers by type."""

import pytest


def test_each_type_counts_its_best_bonus_and_worst_penalty_and_untyped_ones_all_count(table):
    mods = [
        "+1 status bless",
        "+2 status heroism",
        "-1 status bane",
        "-3 status curse",
        "+1 item",
        "+1 luck",
        "+1 fate",
    ]
    played = table("check Ilsa +0 --dc 10 check=10 " + " ".join(f'--mod "{mod}"' for mod in mods))
    assert played.check == (10 + 2 - 3 + 1 + 1 + 1, 10)
    assert played.terms("check")["heroism (status)"] == 2
    assert played.remarks == ["does not stack in the check: bless (status) +1, bane (status) -1"]


def test_a_raised_shield_and_cover_are_both_circumstance(table):
    assert table("raise Ilsa", "attack Ogre Ilsa --cover lesser 2").check == (14, 20)
    assert table("raise Ilsa", "attack Ogre Ilsa --cover greater --off-guard 2").check == (14, 20)


def test_house_rules_add_to_attack_defence_and_damage(table, tmp_path):
    sums = {"attack": 1, "defence": 2, "damage": 3}
    rules = [f'[rules.more-{name}]\nsays = "More."\non = "{name}"\nadd = {size}\n' for name, size in sums.items()]
    (tmp_path / "house.toml").write_text('extends = "pf2e"\n' + "".join(rules), encoding="utf-8")
    played = table("attack Ilsa Ogre 18 1", book=str(tmp_path / "house.toml"))
    assert (played.check, played.lost("Ogre"), played.figure("Ogre", "AC")) == ((29, 19), 2 * (1 + 4 + 3), 19)


def test_a_house_rule_reads_a_shields_own_hardness(table, tmp_path):
    rule = 'extends = "pf2e"\n[rules.heavy]\nsays = "Heavy."\non = "defence"\nadd = "target.shield.hardness"\n'
    (tmp_path / "house.toml").write_text(rule, encoding="utf-8")
    assert table("set Ilsa hardness=7", book=str(tmp_path / "house.toml")).figure("Ilsa", "AC") == 18 + 7


@pytest.mark.parametrize(
    ("face", "dc", "outcome"),
    [
        (10, 10, "critical-success"),
        (10, 11, "success"),
        (10, 20, "success"),
        (10, 21, "failure"),
        (10, 29, "failure"),
        (10, 30, "critical-failure"),
        (20, 30, "critical-success"),
        (20, 31, "success"),
        (20, 40, "failure"),
        (1, 1, "success"),
        (1, 11, "failure"),
        (1, 12, "critical-failure"),
    ],
)
def test_four_degrees_which_a_natural_20_or_1_moves(table, face, dc, outcome):
    assert table(f"check Ilsa +10 --dc {dc} {face}").outcome == outcome


def test_the_working_says_when_the_die_moved_the_degree(table):
    assert table("check Ilsa +10 --dc 31 20").remarks == ["the natural 20 moves it one degree up"]
    assert table("check Ilsa +10 --dc 15 20").remarks == []


def test_with_a_hero_point_the_second_face_counts_even_if_it_is_worse(table):
    assert table("check Ilsa +0 --dc 10 --reroll check=19,4").check == (4, 10)


def test_the_headline_shows_the_total_that_a_reroll_gave(table):
    assert "27 with a reroll" in str(table().answer("attack Ilsa Ogre --reroll 3,17 2").lines[0])


def test_two_faces_are_a_hero_point_on_initiative_recovery_and_persistent_damage(table):
    played = table("add Vex perception=5 side=party vex.init=3,14")
    assert played["Vex"].stats["init"] == 19
    played = table("damage Ilsa 40", "next ilsa.recovery=3")
    assert played.has("Ilsa")["dying"] == 2
    played.answer("amend ilsa.recovery=3,11")
    assert "dying" not in played.has("Ilsa")
    assert table("damage Ilsa 2 bleed", "next", "next ilsa.flat-bleed=15,14").has("Ilsa") == {"persistent-bleed": 1}
