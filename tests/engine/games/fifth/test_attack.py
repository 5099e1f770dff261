import pytest

from replies import said
from shieldlog.engine import Refusal

ADVANTAGE, NEITHER, DISADVANTAGE = (True, True), (False, True), (False, False)
"""Whether 2,15 hits, and whether 15,2 does."""


def hp(fight, name="Brute"):
    return fight[name].pools["hp"].now


@pytest.mark.parametrize(
    ("lines", "flags", "edge"),
    [
        ([], "", NEITHER),
        (["condition Ann invisible"], "", ADVANTAGE),
        *[([f"condition Ann {name}"], "", DISADVANTAGE) for name in ("blinded", "poisoned", "frightened", "prone")],
        *[([f"condition Brute {name}"], "", ADVANTAGE) for name in ("blinded", "restrained", "stunned", "petrified")],
        (["act Brute dodge"], "", DISADVANTAGE),
        (["act Brute dodge", "condition Brute grappled"], "", NEITHER),
        (["condition Brute prone"], "", ADVANTAGE),
        (["condition Brute prone"], "--far", DISADVANTAGE),
        (["condition Brute prone"], "--weapon longbow", DISADVANTAGE),
        (["condition Brute prone", "condition Brute blinded"], "--dis", NEITHER),
        ([], "--weapon longbow --near", DISADVANTAGE),
        (["condition Brute incapacitated"], "--weapon longbow --near", NEITHER),
        (["condition Ann grappled"], "", DISADVANTAGE),
        (["condition Ann grappled --of Brute"], "", NEITHER),
        (["add Bo hp=9 side=party", "act Bo help --at Brute"], "", ADVANTAGE),
    ],
)
def test_advantage_and_disadvantage(fifth, lines, flags, edge):
    outcomes = [fifth(*lines).do(f"attack Ann Brute {flags} attack={faces}").outcome for faces in ("2,15", "15,2")]
    assert tuple(outcome != "miss" for outcome in outcomes) == edge


def test_explain_says_where_each_advantage_came_from(fifth):
    text = said(fifth("condition Brute prone", "condition Ann poisoned", "attack Ann Brute"), "explain")
    assert "advantage from the target being prone" in text
    assert "disadvantage from being poisoned" in text


@pytest.mark.parametrize(("flags", "least"), [("", 7), ("--cover half", 9), ("--cover three-quarters", 12)])
def test_cover_adds_to_armour_class(fifth, flags, least):
    assert [fifth().do(f"attack Ann Brute {flags} {face}").outcome for face in (least - 1, least)] == ["miss", "hit"]


@pytest.mark.parametrize(("flags", "outcome"), [("", "critical-hit"), ("--weapon longbow", "hit")])
def test_a_hit_on_the_paralyzed_is_critical_from_near(fifth, flags, outcome):
    assert fifth("condition Brute paralyzed").do(f"attack Ann Brute {flags} 10").outcome == outcome


def test_extra_damage_is_the_last_part_and_a_critical_rolls_it_again(fifth):
    fight = fifth("set Brute resist=fire")
    fight.do('attack Ann Brute --extra "1d6 fire" attack=20 damage=4 critical=5 damage2=3 critical2=4')
    assert hp(fight) == 60 - 12 - 3


@pytest.mark.parametrize(
    ("keys", "traits", "taken"),
    [
        ("resist=slashing weak=slashing", "", 6),
        ("resist=slashing resist=all", "", 3),
        ('immune="bludgeoning, piercing, and slashing from nonmagical attacks"', "", 0),
        ('immune="bludgeoning, piercing, and slashing from nonmagical attacks"', "(magical)", 7),
        ('immune="bludgeoning, piercing, and slashing from nonmagical attacks"', "(silvered)", 0),
        ('resist="cold; slashing from nonmagical attacks not made with silvered weapons"', "(silvered)", 7),
        ('''resist="slashing from nonmagical attacks that aren't adamantine"''', "(silvered)", 3),
    ],
)
def test_defences_meet_a_strike_once_each(fifth, keys, traits, taken):
    fight = fifth(f"set Brute {keys}", f'set Ann strike="axe +5 {traits} 1d8+3 slashing"', "attack Ann Brute 15 4")
    assert hp(fight) == 60 - taken


def test_with_no_strike_it_is_unarmed(fifth):
    fight = fifth("add Bo hp=9 str=14 level=5")
    assert [fight.do(f"attack Bo Brute {face}").outcome for face in (6, 7)] == ["miss", "hit"]
    assert hp(fight) == 57


def test_a_nonlethal_hit_leaves_them_unconscious_at_1(fifth):
    fight = fifth("set Brute hp=5 temp=2", "attack Ann Brute --nonlethal 15 8")
    assert (hp(fight), fight["Brute"].conditions) == (1, {"unconscious": 1, "prone": 1})


def test_a_nonlethal_hit_heeds_an_immunity(fifth):
    fight = fifth("set Brute hp=5 immune=unconscious", "attack Ann Brute --nonlethal 15 8")
    assert (hp(fight), fight["Brute"].conditions) == (1, {})


def test_a_nonlethal_hit_that_would_not_fell_is_a_plain_one(fifth):
    fight = fifth("attack Ann Brute --nonlethal 15 8")
    assert (hp(fight), fight["Brute"].conditions) == (49, {})


def mastering(fifth, traits):
    return fifth(f'set Ann dex=18 strike="blade +5 ({traits}) 1d8+3 slashing"')


@pytest.mark.parametrize(("traits", "points"), [("graze", 3), ("graze, finesse", 4), ("sap", 0)])
def test_graze_deals_the_modifier_on_a_miss(fifth, traits, points):
    fight = mastering(fifth, traits)
    fight.do("attack Ann Brute 2")
    assert hp(fight) == 60 - points


def test_sap_spoils_their_next_attack_only(fifth):
    fight = mastering(fifth, "sap")
    fight.do("attack Ann Brute 15")
    assert [fight.do("attack Brute Ann attack=15,2").outcome for _ in range(2)] == ["miss", "hit"]


def test_vex_helps_only_the_next_attack_of_the_one_who_vexed(fifth):
    fight = mastering(fifth, "vex")
    for line in ("add Bo hp=9 side=party", "attack Ann Brute 15"):
        fight.do(line)
    assert fight.do("attack Bo Brute attack=2,15").outcome == "miss"
    fight.do("round")
    assert [fight.do(f"attack Ann Brute attack={faces}").outcome for faces in ("2,3", "2,15")] == ["miss", "miss"]
    fight.undo(2)
    assert fight.do("attack Ann Brute attack=2,15").outcome == "hit"


@pytest.mark.parametrize(("save", "falls"), [(12, True), (13, False)])
def test_topple_is_a_constitution_save(fifth, save, falls):
    fight = mastering(fifth, "topple")
    fight.do(f"attack Ann Brute 15 save={save}")
    assert ("prone" in fight["Brute"].conditions) == falls


def test_an_opportunity_attack_takes_the_reaction_and_nobody_s_turn(fifth):
    fight = fifth("next", "attack Brute Ann --reaction 2")
    assert fight.status().turn == "Ann"
    with pytest.raises(Refusal, match="reaction"):
        fight.do("attack Brute Ann --reaction 2")


def test_a_stat_block_s_conditional_part_comes_before_the_extra(fifth):
    fight = fifth("add Gob monster=goblin-warrior", "set Ann immune=fire")
    fight.do('attack Gob Ann --adv --extra "1d6 fire" attack=15 damage=1 damage2=4 damage3=6')
    assert hp(fight, "Ann") == 30 - 3 - 4


def test_a_legendary_action_attacks_on_nobody_s_turn_and_its_uses_return(fifth):
    fight = fifth("add Dragon monster=adult-red-dragon init=1", "set Ann hp=99/99", "next")
    assert fight.do("act Dragon pounce --at Ann attack=12 damage=1 damage2=2").outcome == "hit"
    assert (hp(fight, "Ann"), fight.status().turn, fight["Dragon"].pools["legendary"].now) == (99 - 9 - 2, "Ann", 2)

    for _ in range(2):
        fight.do("act Dragon pounce --at Ann attack=1")
    with pytest.raises(Refusal, match="legendary"):
        fight.do("act Dragon pounce --at Ann")
    fight.do("next Dragon")
    assert fight["Dragon"].pools["legendary"].now == 3


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["condition Ann charmed --of Brute", "attack Ann Brute"], "charmed"),
        (["condition Ann charmed --of Brute", "cast Ann fire-bolt --at Brute"], "charmed"),
        (["condition Ann charmed --of Brute", "cast Ann magic-missile --at Brute"], "charmed"),
        (["condition Ann rage", "cast Ann fire-bolt --at Brute"], "rage"),
        (["condition Ann stunned", "attack Ann Brute"], "stunned"),
        (["attack Ann Brute --near --far"], "together"),
        (["attack Ann Brute --weapon longbow --nonlethal"], "melee"),
        (["attack Ann Brute --with sneak-attack"], "sneak-attack"),
    ],
)
def test_what_cannot_be_is_refused(fifth, lines, words):
    with pytest.raises(Refusal, match=words):
        fifth(*lines)
