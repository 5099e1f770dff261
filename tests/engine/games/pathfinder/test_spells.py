import pytest

from pathfinder_table import Table
from shieldlog.engine.games.registry import library_of
from shieldlog.engine.kit.abilities.commands import check_commands
from shieldlog.events import Pushed, Rolled

FAILS, HITS = "save=8", "attack=8"
"""Ilsa's DC is 19 and her spell attack +9. Every save of the ogre's fails on an 8, and none critically."""


def dice_of(played):
    rolls = [each for each in played.events(Rolled) if each.name.startswith(("damage", "heal"))]
    return "+".join(f"{len(each.faces)}d{each.sides}" for each in rolls)


@pytest.mark.parametrize(
    ("spell", "roll", "lowest", "rank", "heightened"),
    [
        ("acid-grip", FAILS, "2d8", 5, "4d8"),
        ("blazing-bolt", HITS, "4d6", 3, "6d6"),
        ("blazing-bolt --actions 1", HITS, "2d6", 3, "3d6"),
        ("breathe-fire", FAILS, "2d6", 3, "6d6"),
        ("caustic-blast", FAILS, "1d8", 3, "2d8"),
        ("daze", FAILS, "1d6", 4, "2d6"),
        ("divine-lance", HITS, "2d4", 3, "4d4"),
        ("electric-arc", FAILS, "2d4", 3, "4d4"),
        ("fireball", FAILS, "6d6", 5, "10d6"),
        ("force-barrage", "", "2d4", 3, "4d4"),
        ("force-barrage --actions 3", "", "3d4", 5, "9d4"),
        ("frostbite", FAILS, "2d4", 3, "4d4"),
        ("gouging-claw", HITS, "2d6", 3, "4d6"),
        ("grim-tendrils", FAILS, "2d4", 3, "6d4"),
        ("harm", FAILS, "1d8", 3, "3d8"),
        ("heal", "", "1d8", 3, "3d8"),
        ("howling-blizzard", FAILS, "10d6", 6, "12d6"),
        ("hydraulic-push", HITS, "3d6", 2, "5d6"),
        ("ignition", HITS, "2d4", 3, "4d4"),
        ("ignition --as melee", HITS, "2d6", 3, "4d6"),
        ("lightning-bolt", FAILS, "4d12", 5, "6d12"),
        ("phantom-pain", FAILS, "2d4", 2, "4d4"),
        ("soothe", "", "1d10", 3, "3d10"),
        ("telekinetic-projectile", HITS, "2d6", 3, "4d6"),
        ("tempest-surge", FAILS, "1d12", 3, "3d12"),
        ("thunderstrike", FAILS, "1d12+1d4", 2, "2d12+2d4"),
        ("vitality-lash", FAILS, "2d6", 3, "4d6"),
        ("void-warp", FAILS, "2d4", 3, "4d4"),
    ],
)
def test_a_spells_dice_at_its_own_rank_and_heightened(start, spell, roll, lowest, rank, heightened):
    played = Table(start("pf2e", "add Ilsa level=1 dc=19", "add Ogre hp=900 ac=17 fort=5 ref=5 will=5"))
    assert dice_of(played.do(f"cast Ilsa {spell} --at Ogre {roll}")) == lowest
    assert dice_of(played.do("round", f"cast Ilsa {spell} --at Ogre --rank {rank} {roll}")) == heightened


def test_every_ability_of_the_rulebooks_can_be_read(table):
    rules, read = table().fight.rules, []
    for section in ("abilities", "conditions"):
        for name in library_of("pathfinder", section):
            check_commands(rules, rules.compiled(section, name, rules.from_library(section, name)))
            read.append(name)
    assert "fireball" in read


@pytest.mark.parametrize(
    ("words", "lost", "conditions"),
    [
        ("acid-grip save=14 damage=9", 4, {}),
        ("acid-grip save=2 damage=9", 18, {"persistent-acid": 1}),
        ("caustic-blast save=2 damage=4", 8, {"persistent-acid": 1}),
        ("daze save=2 damage=4", 8, {"stunned": 1}),
        ("enfeeble save=9", 0, {"enfeebled": 1}),
        ("enfeeble save=1", 0, {"enfeebled": 3}),
        ("fear save=15", 0, {"frightened": 1}),
        ("fear save=2", 0, {"frightened": 3, "fleeing": 1}),
        ("fear save=20", 0, {}),
        ("gouging-claw attack=18 damage=5", 10, {"persistent-bleed": 1}),
        ("grim-tendrils save=9 damage=7", 3, {}),
        ("grim-tendrils save=8 damage=7", 7, {"persistent-bleed": 1}),
        ("ignition attack=18 damage=5", 10, {"persistent-fire": 1}),
        ("ignition attack=7", 0, {}),
        ("phantom-pain save=15 damage=7", 7, {}),
        ("phantom-pain save=2 damage=7", 7, {"persistent-mental": 1, "sickened": 2}),
        ("slow save=1", 0, {"slowed": 2}),
        ("tempest-surge save=8 damage=7", 7, {"clumsy": 2}),
        ("vitality-lash save=1 damage=7", 0, {}),
        ("void-warp save=1 damage=7", 14, {"enfeebled": 1}),
        ("force-barrage damage=5", 7, {}),
        ("haste", 0, {"quickened": 1}),
    ],
)
def test_what_each_degree_does(table, words, lost, conditions):
    played = table(f"cast Ilsa {words} --at Ogre")
    assert (played.lost("Ogre"), played.has("Ogre")) == (lost, conditions)


def test_hydraulic_push_has_its_own_critical_hit(table):
    played = table("cast Ilsa hydraulic-push --at Ogre attack=18 damage=36")
    assert (played.lost("Ogre"), played.events(Pushed)[0].feet) == (36, 10)


def test_frostbite_leaves_a_weakness(table):
    played = table("cast Ilsa frostbite --at Ogre save=1 damage=3", "damage Ogre 5 bludgeoning")
    assert played.lost("Ogre") == 6 + 5 + 2


def test_a_spell_spends_its_slot_or_its_focus_point_only_where_those_are_kept(table):
    played = table("cast Ilsa lay-on-hands --at Ilsa", "set Ilsa slot2=1/1 slot4=1/1 focus=1/1", "round")
    played.do("cast Ilsa fear --at Ogre save=20", "cast Ilsa lay-on-hands --at Ilsa", "round", "cast Ilsa shield")
    assert [played["Ilsa"].pools[name].now for name in ("slot2", "slot4", "focus")] == [0, 1, 0]
    played.refuses("cast Ilsa fear --at Ogre save=20", "no level 2 slots left")
    played.refuses("cast Ilsa shield --as cold", "no use for --as")
    played.refuses("cast Ilsa lay-on-hands --at Ilsa", "no focus left")


def test_casting_gives_a_spell_its_rank_and_its_dc(table):
    played = table('set Ilsa casting="fireball rank 5 dc -3"', "cast Ilsa fireball --at Ogre save=10 damage=60")
    assert (played.check, played.lost("Ogre")) == ((15, 16), 60)
    played.refuses('set Ilsa casting="fireball rank 11"', "fear rank 3")


@pytest.mark.parametrize(("actions", "healed"), [("", 9 + 16), ("--actions 1", 9), ("--actions 3", 9)])
def test_heal_has_three_forms(table, actions, healed):
    assert table("damage Ogre 50", f"cast Ilsa heal --at Ogre --rank 2 {actions} heal=9").lost("Ogre") == 50 - healed


def test_one_roll_of_heal_mends_the_living_and_harms_the_undead(table):
    played = table("set Ogre type=undead", "damage Ilsa 20")
    played.refuses("cast Ilsa heal --at all heal=7", "targets == 1")
    played.do("cast Ilsa heal --at all --actions 3 heal=7 ogre.save=9")
    assert (played.lost("Ilsa"), played.lost("Ogre")) == (13, 3)
    assert played.do("round", "cast Ilsa harm --at Ogre heal=1").lost("Ogre") == 0


def test_lay_on_hands_heals_and_guards_another(table):
    played = table("damage Ogre 20", "cast Ilsa lay-on-hands --at Ogre")
    assert (played.lost("Ogre"), played.figure("Ogre", "AC")) == (20 - 12, 19)


def test_stabilize_ends_dying(table):
    played = table("set Ogre dies=dying", "damage Ogre 100", "cast Ilsa stabilize --at Ogre")
    assert played.has("Ogre") == {"unconscious": 1, "prone": 1, "wounded": 1}


def test_a_spell_attack_is_an_attack_like_any_other(table):
    played = table("set Ilsa spell-attack=12", "attack Ilsa Ogre 2", "condition Ogre concealed")
    played.do("cast Ilsa divine-lance --at Ogre --off-guard --cover lesser flat=5 attack=2")
    assert played.check == (2 + 12 - 5, 17 - 2 + 1)
    played = table("set Ogre immune=critical-hits", "cast Ilsa divine-lance --at Ogre attack=19 damage=5")
    assert (played.outcome, played.lost("Ogre")) == ("critical-hit", 5)


def test_rays_share_one_penalty(table):
    played = table("add Imp hp=9 ac=17 init=1", "cast Ilsa blazing-bolt --at Ogre --at Imp attack=7 attack:2=7")
    assert (played.check[0], played.do("attack Ilsa Ogre 2").check[0]) == (16, 2 + 10 - 10)


def test_one_who_is_immune_to_a_trait_gains_no_condition(table):
    assert table("set Ogre immune=mental", "cast Ilsa fear --at Ogre save=2").has("Ogre") == {}
    assert table("set Ogre immune=mental", "damage Ogre 9", "cast Ilsa soothe --at Ogre heal=1").lost("Ogre") == 9


@pytest.mark.parametrize(
    ("spell", "attack", "damage", "save"),
    [
        ("bless", 1, 0, 0),
        ("courageous-anthem", 1, 1, 1),
        ("heroism --at Ilsa", 1, 0, 1),
        ("heroism --at Ilsa --rank 9", 3, 0, 3),
        ("soothe --at Ilsa heal=1", 0, 0, 2),
    ],
)
def test_a_blessing(table, spell, attack, damage, save):
    played = table("set Ogre dc=15", f"cast Ilsa {spell}", "attack Ilsa Ogre 8 1")
    assert (played.check[0], played.lost("Ogre")) == (18 + attack, 5 + damage)
    assert played.do("cast Ogre fear --at Ilsa save=15").check[0] == 21 + save


def test_bane_guidance_and_forbidding_ward(table):
    played = table("cast Ilsa bane --at Ogre save=8", "cast Ilsa guidance --at Ogre", "attack Ogre Ilsa 2")
    assert played.check[0] == 13
    assert played.do("attack Ogre Ilsa --with guidance --map 0 2").check[0] == 14
    assert "guidance" not in played.has("Ogre")
    assert table("cast Ilsa forbidding-ward --at all", "attack Ogre Ilsa 2").check == (14, 19)


def test_sure_strike_rolls_twice_for_one_attack_of_this_turn(table):
    played = table("condition Ilsa prone", "condition Ogre concealed", "cast Ilsa sure-strike")
    assert played.do("attack Ilsa Ogre attack=6,2").check[0] == 16
    assert "sure-strike" not in played.has("Ilsa")
    played.refuses("cast Ilsa sure-strike", "10 minutes")
    assert "sure-strike" not in table("cast Ilsa sure-strike", "next").has("Ilsa")


@pytest.mark.parametrize(("level", "hardness"), [(1, 5), (4, 5), (5, 10), (9, 15), (20, 25)])
def test_the_shield_spell_blocks_once_with_no_feat(table, level, hardness):
    played = table(f"set Ogre level={level}", 'set Ilsa strike="maul +10 30 bludgeoning"', "cast Ogre shield")
    assert played.figure("Ogre", "AC") == 18
    assert played.do("attack Ilsa Ogre --block 8").lost("Ogre") == 30 - hardness
    assert (played.figure("Ogre", "AC"), played.figure("Ogre", "reactions")) == (17, 0)
    played.refuses("cast Ogre shield", "10 minutes")


def test_the_shield_spell_blocks_magic_and_a_real_shield_only_an_attack(table):
    played = table("set Ogre dc=20", "cast Ogre shield", "cast Ilsa fireball --at Ogre --block save=8 damage=20")
    assert played.lost("Ogre") == 15
    played.do("raise Ilsa").refuses("cast Ogre fireball --at Ilsa --block save=8 damage=20", "No such block")
    played.do("cast Ogre telekinetic-projectile --at Ilsa --block attack=10 damage=9")
    assert (played.lost("Ilsa"), played["Ilsa"].shield.now) == (4, 16)


def test_a_condition_with_the_gms_own_numbers_is_not_the_spells(table):
    assert table("condition Ogre shield --defence 1").figure("Ogre", "AC") == 18


def test_a_grabbed_caster_may_lose_a_spell_whichever_verb_casts_it(table):
    played = table("set Ilsa spell=fear", "condition Ilsa grabbed", "act Ilsa fear --at Ogre flat=4")
    assert played.has("Ogre") == {}


@pytest.mark.parametrize("saves", [(1, 9), (9, 1), (8, 9), (9, 8)])
def test_each_level_of_a_condition_lasts_for_its_own_time(table, saves):
    """A success is enfeebled 1 for a round, a failure 2 and a critical failure 3 for a minute."""
    played = table("condition Ogre enfeebled 1", *[f"cast Ilsa enfeeble --at Ogre save={save}" for save in saves])
    highest = {"enfeebled": 3 if 1 in saves else 2}
    assert (played.has("Ogre"), played.do("round", "round").has("Ogre")) == (highest, highest)
    assert played.do(*["round"] * 9).has("Ogre") == {"enfeebled": 1}


def test_a_rays_damage_stays_with_it_when_another_is_corrected(table):
    played = table("add Imp hp=90 init=1", "cast Ilsa blazing-bolt --at Ogre --at Imp attack=2 attack:2=5 damage:2=24")
    played.answer("amend attack=10 damage=4")
    assert (played.lost("Ogre"), played.lost("Imp")) == (4, 24)
    played.refuses("cast Ilsa blazing-bolt --at Imp --at Imp", "to aim")


def test_a_ward_is_against_its_own_casters_foe(table):
    played = table("add Lem dc=15 side=party init=2", "add Imp init=1", "cast Ilsa forbidding-ward --at Ilsa --at Imp")
    played.do("cast Lem forbidding-ward --at Lem --at Ogre")
    assert [played.do(f"attack Ogre {who} 1 1").check[1] for who in ("Ilsa", "Lem")] == [18, 11]


def test_no_slot_is_spent_on_the_dead(table):
    table("damage Ogre 100").refuses("cast Ilsa heal --at Ogre heal=1", "dead")
