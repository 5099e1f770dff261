"""`cast`, `damage`, `heal`, `condition`, `check` and `act`."""

import pytest

from shieldlog.events import Fact

BLAST = 'cast Ilsa blast --at Ogre --save ref --damage "3d6 fire plus 1 cold"'


@pytest.mark.parametrize(("face", "damage"), [(20, 0), (14, 3 + 1), (13, 8), (4, 16)])
def test_a_basic_save_halves_each_type_apart_to_at_least_one(table, face, damage):
    played = table(f"{BLAST} damage=7 ogre.save={face}")
    assert (played.lost("Ogre"), played.figure("Ilsa", "actions")) == (damage, 1)


def test_the_damage_is_magical_a_spell_and_perhaps_an_area(table):
    defences = 'set Ogre weak="area 5" weak="spell 2" resist="all 3 double non-magical"'
    assert table(defences, f"{BLAST} --area damage=7 save=10").lost("Ogre") == 8 + 5 + 2 - 3


def test_healing_is_rolled_once(table):
    played = table("damage all 20", "cast Ilsa mend --at all --heal 2d8+4 heal=9")
    assert (played.lost("Ilsa"), played.lost("Ogre")) == (7, 7)


@pytest.mark.parametrize(("conditions", "dc"), [(["grabbed"], 5), (["stupefied 2", "grabbed"], 7)])
def test_a_spell_is_lost_to_a_flat_check(table, conditions, dc):
    lines = [f"condition Ilsa {each}" for each in conditions]
    lost = table(*lines, f"cast Ilsa bolt --at Ogre --damage 5 flat={dc - 1}")
    assert (lost.lost("Ogre"), lost.figure("Ilsa", "actions")) == (0, 1)
    assert table(*lines, f"cast Ilsa bolt --at Ogre --damage 5 flat={dc}").lost("Ogre") == 5


def test_a_save_alone_gives_its_degree_against_the_dc_as_it_stands(table):
    assert table("condition Ilsa frightened 2", "cast Ilsa fear --at Ogre --save will save=9").check == (13, 17)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cast Ogre howl --at Ilsa --save will", "has no dc"),
        ("cast fireball --at Ogre --damage 6d6 fire", '--damage "6d6 fire"'),
        ("cast Ilsa fear --save will", "needs a target"),
        ("cast Ilsa howl --at Ogre --dc 12", "for a save"),
        ("cast Ilsa fear --at all --save will --reroll", "whose save"),
        ("cast Ilsa bolt --at Ogre --damage '5 fire' --pool hp", "no type"),
    ],
)
def test_words_that_do_not_go_together(table, line, cause):
    table().refuses(line, cause)


def test_a_bare_number_has_no_type(table):
    assert table('set Ogre resist="physical 5"', "damage Ogre 7").lost("Ogre") == 7
    assert table('set Ogre resist="all 5"', "damage Ogre 7").lost("Ogre") == 2


def test_several_save_against_one_roll_and_a_critical_failure_is_critical(table):
    played = table("damage Ilsa Ogre 6d6 + 1 fire --save fortitude --dc 21 damage=20 ilsa.save=2 ogre.save=11")
    assert (played.has("Ilsa")["dying"], played.lost("Ogre"), played.turn) == (2, 10, None)


def test_half_comes_before_the_defences(table):
    assert table('set Ogre weak="fire 5"', "damage Ogre 9 fire --half Ogre").lost("Ogre") == 4 + 5


def test_a_save_needs_a_dc_and_a_shield_takes_exact_points(table):
    played = table()
    played.refuses("damage Ogre 5 --save ref", "needs a DC")
    assert played.do("damage Ogre 8 --save ref --by Ilsa save=14").lost("Ogre") == 4
    played.refuses("damage Ilsa 5 fire --shield", "exact points")
    assert played.do("damage Ilsa 7 --shield")["Ilsa"].shield.now == 13


def test_a_blow_of_0_does_nothing(table):
    played = table("damage Ilsa 40", "damage Ilsa 0", "damage Ilsa 0 fire --half Ilsa", "damage Ogre 0 bleed")
    assert (played.has("Ilsa")["dying"], played.has("Ogre")) == (1, {})
    played = table('set Ogre weak="fire 5"', 'cast Ilsa spark --at Ogre --damage "0 fire"', "damage Ogre 0 plus 2 cold")
    assert played.lost("Ogre") == 2


def test_a_misspelt_type_draws_a_warning(table):
    assert "Did you mean fire?" in table("damage Ogre 3 fier").remarks[0]
    assert "Did you mean fire?" in table('attack Ilsa Ogre --extra "1d6 fier" 2').remarks[0]
    assert table("damage Ogre 3 Fire plus 1 s plus 2").remarks == []


def test_a_save_takes_typed_modifiers(table):
    cover = '--mod "+2 circumstance cover" --mod "+1 circumstance"'
    played = table(f"damage Ogre 10 fire --save ref --dc 20 {cover} save=13")
    assert (played.check, played.lost("Ogre")) == ((13 + 5 + 2, 20), 5)
    played.answer("amend save=12")
    assert played.lost("Ogre") == 10
    played.refuses("damage Ogre 5 --mod +2", "for a save")


def test_of_several_saves_the_one_with_two_faces_is_rerolled(table):
    played = table("damage Ilsa Ogre 10 --save ref --dc 20 --reroll ilsa.save=2,13 ogre.save=14")
    assert (played.lost("Ilsa"), played.lost("Ogre")) == (5, 10)
    played = table("damage Ilsa Ogre 10 --save ref --dc 20 ilsa.save=2 ogre.save=14")
    played.answer("amend --reroll ilsa.save=2,13")
    assert (played.lost("Ilsa"), played.lost("Ogre")) == (5, 10)


def test_a_broken_shield_can_be_repaired_and_a_destroyed_one_cannot(table):
    assert not table("damage Ilsa 19 --shield", "heal Ilsa 10 --shield")["Ilsa"].shield.broken
    table("damage Ilsa 20 --shield").refuses("heal Ilsa 10 --shield", "destroyed")


def test_a_shield_is_repaired_where_it_fell(table):
    played = table("damage Ilsa 14 --shield", "drop Ilsa shield", "heal Ilsa 10 --shield", "ready Ilsa shield")
    assert played["Ilsa"].shield.now == 16
    table("damage Ilsa 20 --shield", "drop Ilsa shield").refuses("heal Ilsa 10 --shield", "destroyed")


def test_a_level_is_set_exactly_and_flat_footed_is_off_guard(table):
    played = table("condition Ogre frightened 3", "condition Ogre frightened 1", "condition Ogre flat-footed")
    assert played.has("Ogre") == {"frightened": 1, "off-guard": 1}
    assert played.do("condition Ogre flat-footed --end").has("Ogre") == {"frightened": 1}


@pytest.mark.parametrize(("name", "flag"), [("paralyzed", ""), ("prone", ""), ("grabbed", "--of Ilsa")])
def test_an_immunity_is_a_refusal_that_force_waives(table, name, flag):
    played = table(f"set Ogre immune={name}")
    played.refuses(f"condition Ogre {name} {flag}", f"immune to {name}")
    assert played.do(f"condition Ogre {name} {flag} --force").has("Ogre") == {name: 1}


def test_restrained_replaces_grabbed(table):
    played = table("condition Ogre grabbed", "condition Ogre restrained", "condition Ogre grabbed")
    assert played.has("Ogre") == {"restrained": 1}


def test_drained_says_what_it_costs_and_takes_nothing(table):
    played = table("condition Ilsa drained 2")
    assert (played.events(Fact)[0].detail, played.lost("Ilsa")) == ("6", 0)
    assert played.do("condition Ilsa drained 3").events(Fact)[0].detail == "3"


def test_a_statistic_or_a_modifier_against_a_dc_or_someones(table):
    played = table("condition Ilsa frightened 1", "check Ilsa Reflex --dc 15 8")
    assert (played.check, played.outcome) == ((14, 15), "failure")
    assert played.do("check Ilsa -1 a clever feint --against ogre.perc 15").check == (13, 13)
    assert played.figure("Ilsa", "actions") == 1


def test_one_that_costs_nothing_leaves_the_turn_and_needs_no_able_body(table):
    assert table("next", "condition Ogre paralyzed", "check Ogre fort --dc 15 --actions 0 check=5").turn == "Ilsa"


def test_it_needs_one_dc_and_a_statistic(table):
    played = table()
    played.refuses("check Ilsa will", "needs one DC")
    played.refuses("check Ilsa will --dc 3 --against Ogre.will", "needs one DC")
    played.refuses("check Ilsa will --against Ogre", "WHO.STAT")
    played.refuses("check Ilsa will --against Ogre.dc", "has no dc")
    played.refuses("check Ilsa juggling --dc 3", "a modifier such as")


def test_it_follows_one_who_is_renamed(table):
    played = table("check Ilsa +7 --against Ogre.will 7")
    played.fight.amend("Ogre", "name=Grum will=5")
    assert played.check == (14, 15)
    assert "--against Grum.will" in played.fight.export("script")


def test_it_spends_actions_or_the_reaction_and_is_told(table):
    played = table("act Ilsa climbs the wall --actions 2", "act Ogre grabs an edge --reaction")
    assert (played.turn, played.figure("Ilsa", "actions"), played.figure("Ogre", "reactions")) == ("Ilsa", 1, 0)
    assert "Ogre grabs an edge." in played.fight.export("text", players=True)
    played.refuses("act Ilsa ducks --reaction --actions 1", "costs no actions")
