"""`attack`, `bash`, and the reactions to them."""

import pytest

from shieldlog.engine.commands.drafts import draft
from shieldlog.engine.kit.judge import Judge
from shieldlog.engine.kit.questions import Answers, attempt
from shieldlog.events import Fact


@pytest.mark.parametrize(
    ("dice", "outcome"), [("17 1", "critical-hit"), ("7 1", "hit"), ("6", "miss"), ("1", "critical-miss")]
)
def test_the_four_degrees(table, dice, outcome):
    assert table(f"strike Ilsa Ogre {dice}").outcome == outcome


def test_a_line_from_a_stat_block_whose_rider_a_hit_shows(table):
    played = table('set Ogre strike="Melee [one-action] jaws +9 [+5/+1] (agile), Damage 1d8+3 piercing plus Knockdown"')
    assert played.do("attack Ogre Ilsa 2").events(Fact) == []
    assert (played.do("attack Ogre Ilsa 13 2").events(Fact)[0].detail, played.lost("Ilsa")) == ("Knockdown", 5)
    assert played.do('set Ogre strike="tongue +20 plus Grab"', "attack Ogre Ilsa 10").events(Fact)[0].detail == "Grab"


@pytest.mark.parametrize(
    ("conditions", "flag", "dc"),
    [
        (["Ogre concealed"], "", 5),
        (["Ogre invisible", "Ilsa dazzled"], "--flat 6", 11),
        (["Ilsa blinded"], "", 11),
        (["Ilsa dazzled"], "--flat 9", 9),
    ],
)
def test_the_hardest_flat_check_comes_first_and_a_failure_is_still_an_attack(table, conditions, flag, dc):
    played = table(*[f"condition {each}" for each in conditions], f"attack Ilsa Ogre {flag} flat={dc - 1}")
    assert played.outcome == "miss"
    assert played.do(f"attack Ilsa Ogre {flag} flat={dc} attack=2").check[0] == 2 + 10 - 5


def test_sweep_needs_an_earlier_strike_at_someone_else(table):
    played = table('set Ilsa actions=4 strike="axe +0 (sweep) 1 slashing"', "add Imp ac=20 init=1")
    totals = [played.do(f"attack Ilsa {who} --map 0 5").check[0] for who in ("Ogre", "Ogre", "Imp", "Ogre")]
    assert totals == [5, 5, 6, 6]


def test_prone_and_nonlethal_are_one_circumstance_penalty(table):
    assert table("condition Ilsa prone", "attack Ilsa Ogre --nonlethal 2").check[0] == 10


def test_versatile_changes_the_first_parts_type(table):
    played = table('set Ilsa strike="sword +10 (versatile p) 1d8 slashing"', "set Ogre immune=slashing")
    assert played.do("attack Ilsa Ogre --type piercing 10 5").lost("Ogre") == 5


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--type b", "not versatile bludgeoning"),
        ("--thrown", "lacks the trait thrown"),
        ("--two-handed", "lacks the trait two-hand"),
        ("--weapon steel", "not a strike"),
        ("--reaction", "lacks the feat reactive-strike"),
        ("--reactive-shield", "lacks the feat reactive-shield"),
        ("--raised", "no shield in hand"),
        ("--map 3", "from 0 to 2"),
    ],
)
def test_what_the_strike_or_the_sheet_lacks_is_refused(table, flags, cause):
    table().refuses(f"attack Ilsa Ogre {flags}", cause)


def test_a_dropped_weapon_gives_way_to_the_next_strike(table):
    played = table("drop Ilsa sword")
    played.refuses("attack Ilsa Ogre", "does not have the sword in hand")
    played.do('set Ogre strike="axe +1 1 slashing"', "drop Ogre axe", "attack Ogre Ilsa 2")
    assert played.check[0] == 14


def test_a_spell_strike_costs_two_actions_and_is_not_held(table):
    played = table('set Ilsa strike="ray +9 (spell) 2d4 cold"', "attack Ilsa Ogre 2")
    assert (played.figure("Ilsa", "actions"), played["Ilsa"].holding) == (1, ["sword", "steel"])


def test_a_reactive_strike_takes_the_reaction_and_no_turn_and_has_no_penalty(table):
    played = table("set Ogre feat=reactive-strike", "attack Ogre Ilsa 2", "next Ilsa", "attack Ogre Ilsa --reaction 2")
    assert (played.check[0], played.turn, played.remarks) == (14, "Ilsa", [])
    played.refuses("attack Ogre Ilsa --reaction", "no reaction left")
    played.do('set Ogre strike="hook +1 (ranged) 1 piercing"').refuses("attack Ogre Ilsa --reaction", "melee")


BOSS = 'set Ilsa strike="sword +10 1d8 slashing" strike="shield boss +8 1d6+2 bludgeoning"'


def test_it_is_the_strike_whose_name_begins_with_shield(table):
    played = table(BOSS, "bash Ilsa Ogre 9 3")
    assert (played.check, played.lost("Ogre"), played.do("attack Ilsa Ogre 2").check[0]) == ((17, 17), 5, 7)


def test_it_needs_that_strike_and_a_whole_shield_in_hand(table):
    table().refuses("bash Ilsa Ogre", "no strike whose name begins with shield")
    table(BOSS, "drop Ilsa shield").refuses("bash Ilsa Ogre", "no shield in hand")
    table(BOSS, "damage Ilsa 10 --shield").refuses("attack Ilsa Ogre --weapon boss", "broken")


def test_reactive_shield_judges_the_same_roll_again_and_only_if_it_would_hit(table):
    played = table("set Ilsa feat=reactive-shield,shield-block", "attack Ogre Ilsa --reactive-shield 5")
    assert (played.has("Ilsa"), played.figure("Ilsa", "reactions")) == ({}, 1)
    played.refuses("attack Ogre Ilsa --reactive-shield --block", "needs two")
    played.do("attack Ogre Ilsa --reactive-shield --map 0 7")
    assert (played.outcome, played.has("Ilsa"), played.figure("Ilsa", "reactions")) == ("miss", {"raised": 1}, 0)


def test_reactive_shield_does_not_answer_an_arrow(table):
    played = table("set Ilsa feat=reactive-shield", 'set Ogre strike="bow +9 (range 60) 1d6 piercing"')
    played.refuses("attack Ogre Ilsa --reactive-shield", "only a melee strike")


def test_the_block_is_asked_once_the_damage_is_known_with_what_it_would_cost(table):
    fight = table("raise Ilsa").fight
    typed = draft(fight.rules.grammar, fight.state, "attack Ogre Ilsa 13 4", {}, 0, 0)
    asked = attempt(Judge(fight.rules, fight.timeline), fight.state, typed, Answers.to(typed))
    assert (asked.known, asked.damage) == ("25 against AC 20", 11)
    assert [(choice.words, choice.takes, choice.shield_takes) for choice in asked.choices] == [(("block",), 6, 6)]
