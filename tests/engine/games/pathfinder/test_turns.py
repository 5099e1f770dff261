"""A turn, what an action costs, and `delay`."""

import pytest


def test_initiative_is_perception_and_the_party_loses_ties(table):
    played = table("add Vex perception=8 side=party vex.init=2", "add Imp perception=1 imp.init=9")
    assert played.order == ["Ilsa", "Ogre", "Imp", "Vex"]


def test_the_first_action_starts_the_turns_and_the_third_ends_one(table):
    played = table("act Ogre stride")
    assert (played.turn, played.do("act stride", "act stride").turn) == ("Ogre", "Ilsa")
    assert played.do("act stride --actions 3").turn is None


def test_quickened_and_slowed_change_the_next_turn_only(table):
    played = table("next", "condition Ilsa quickened", "condition Ogre slowed 2")
    assert (played.figure("Ilsa", "actions"), played.do("next").figure("Ogre", "actions")) == (3, 1)
    assert played.do("round").figure("Ilsa", "actions") == 4
    assert table("set Ilsa actions=2", "condition Ilsa quickened", "next").figure("Ilsa", "actions") == 3


def test_stunned_takes_actions_which_count_toward_slowed(table):
    played = table("condition Ogre stunned 4", "condition Ogre slowed 2", "next")
    played.refuses("attack Ogre Ilsa 2", "stunned")
    assert (played.do("next").turn, played.has("Ogre")) == (None, {"stunned": 1, "slowed": 2})
    played.do("next", "next")
    assert (played.turn, played.has("Ogre"), played.figure("Ogre", "actions")) == ("Ogre", {"slowed": 2}, 1)


def test_the_rest_of_a_turn_passes_when_its_owner_becomes_unable(table):
    assert table("next", "condition Ilsa paralyzed").turn == "Ogre"


def test_frightened_falls_as_the_turn_ends_and_keeps_its_secret(table):
    played = table("condition Ilsa frightened 2 --secret", "condition Ilsa sickened 1", "next", "next")
    assert (played.has("Ilsa"), played["Ilsa"].terms["frightened"].secret) == ({"frightened": 1, "sickened": 1}, True)


def test_fast_healing_comes_before_a_recovery_check(table):
    played = table("set Ilsa fast-healing=5", "damage Ilsa 40", "next")
    assert (played.hp("Ilsa"), played.has("Ilsa"), played.turn) == (5, {"prone": 1, "wounded": 1}, "Ilsa")


def test_a_new_encounter_lowers_shields_and_a_rest_ends_what_passes(table):
    played = table("raise Ilsa", "grapple Ogre Ilsa 10", "condition Ilsa wounded 1", "condition Ilsa doomed 1")
    assert played.do("encounter ilsa.init=5").has("Ilsa") == {"wounded": 1, "doomed": 1}
    assert played.do("rest").has("Ilsa") == {"doomed": 1}


@pytest.mark.parametrize(("traits", "penalties"), [("reach", [0, -5, -10, -10]), ("agile", [0, -4, -8, -8])])
def test_the_multiple_attack_penalty(table, traits, penalties):
    played = table(f'set Ilsa actions=4 strike="it +0 ({traits}) 1 piercing"')
    assert [played.do("attack Ilsa Ogre 5").check[0] - 5 for _ in penalties] == penalties
    assert played.do("attack Ilsa Ogre 5").check[0] == 5  # the turn is the ogre's


def test_every_attack_action_counts_and_no_other(table):
    played = table("set Ilsa actions=9", "demoralize Ilsa Ogre 2", "raise Ilsa", "shove Ilsa Ogre 5")
    assert (played.check[0], played.do("trip Ilsa Ogre 5").check[0]) == (14, 10)
    assert (played.do("attack Ilsa Ogre --map 1 2").check[0], played.do("attack Ilsa Ogre 2").check[0]) == (7, 2)


@pytest.mark.parametrize("line", ["attack Ilsa Ogre", "trip Ilsa Ogre", "cast Ilsa light", "ready Ilsa sword"])
def test_the_restrained_and_the_paralyzed_cannot(table, line):
    for condition in ("restrained", "paralyzed"):
        table("drop Ilsa steel", f"condition Ilsa {condition}").refuses(line, f"is {condition}")


IMP = "add Imp init=5"


def test_it_ends_the_turn_with_all_that_an_end_brings_and_takes_the_reaction(table):
    played = table("condition Ilsa frightened 2", "delay Ilsa")
    assert (played.turn, played.has("Ilsa")["frightened"], played.figure("Ilsa", "reactions")) == ("Ogre", 1, 0)


def test_next_gives_them_their_actions_and_that_place_for_good(table):
    played = table(IMP, "condition Ilsa frightened 2", "delay Ilsa", "act Ogre stride --actions 3", "next Ilsa")
    assert (played.remarks, played.figure("Ilsa", "actions"), played.figure("Ilsa", "reactions")) == ([], 3, 1)
    assert (played.do("next").turn, played.has("Ilsa")) == ("Imp", {"frightened": 1})
    assert (played.do("round").order, played.turn) == (["Ogre", "Ilsa", "Imp"], "Ogre")


def test_they_come_after_one_who_has_acted_or_after_everyone(table):
    assert table(IMP, "delay Ilsa", "act Ogre stride", "act Ilsa stride").order == ["Ogre", "Ilsa", "Imp"]
    last = table(IMP, "delay Ilsa", "next", "act Imp stride --actions 3", "next Ilsa")
    assert (last.order, last.turn) == (["Ogre", "Imp", "Ilsa"], "Ilsa")


def test_if_their_old_place_comes_first_they_keep_it(table):
    played = table("delay Ilsa", "round")
    assert (played.order, played.turn, played.has("Ilsa")) == (["Ilsa", "Ogre"], "Ilsa", {})


def test_a_delay_into_the_next_round_is_that_rounds_turn_and_is_still_slowed(table):
    played = table(IMP, "condition Imp slowed 1", "next", "next", "next", "delay", "next", "next Imp")
    assert (played.order, played.figure("Imp", "actions")) == (["Imp", "Ilsa", "Ogre"], 2)
    assert played.do("act stride --actions 2", "next", "act stride --actions 3").turn is None


def test_a_turn_that_is_over_cannot_be_delayed(table):
    table("next", "next").refuses("delay Ilsa", "not Ilsa's turn")


def test_stunned_for_a_time_loses_every_action_until_then(table):
    played = table("next", "condition Ogre stunned --rounds 3", "next")
    for _ in range(2):
        assert "stunned" in played.has("Ogre")
        played.refuses("attack Ogre Ilsa 2", "stunned")
        played.do("round")
    played.do("round", "next Ogre")
    assert (played.has("Ogre"), played.figure("Ogre", "actions")) == ({}, 3)


def test_incredible_initiative_adds_2(table):
    assert table("add Kit perception=4 feat=incredible-initiative kit.init=10")["Kit"].stats["init"] == 16
