"""`--now`: only the difference is applied, and all that was played since stands."""

import pytest

from replies import said
from shieldlog.engine import DieNeeded, Fight, Refusal
from shieldlog.events import Correct

ANN = 'add Ann hp=20 ac=15 side=party init=15 strike="sword +5 1d8+3 slashing"'
ORC = 'add Orc hp=30 ac=13 init=10 strike="axe +5 1d12+3 slashing"'
FLANKING = '--mod "+2 flanking" damage=6'
ILSA = 'add Ilsa hp=20 ac=16 init=20 side=party shield=steel feat=shield-block strike="sword +8 1d8+4 slashing"'
OGRE = 'add Ogre hp=40 ac=15 dc=18 init=10 strike="club +10 1d10+10 bludgeoning"'


def hp(fight, name):
    return fight[name].pools["hp"].now


@pytest.fixture
def cellar(start):
    """The orc's 14 in #4 misses by 1. Then Ann takes 15, deals 8 and regains 10."""
    later = ("round", "attack Orc Ann 15 12", "attack Ann Orc 15 5", "heal Ann 10")
    return start("d20", ANN, ORC, "attack Orc Ann 9", *later)


def test_a_forgotten_bonus_costs_its_damage_today_and_nothing_else(cellar):
    played = cellar.log()

    revision = cellar.amend(4, FLANKING, now=True)

    assert (hp(cellar, "Ann"), cellar["Ann"].conditions, hp(cellar, "Orc")) == (15 - 9, {}, 22)
    assert (revision.number, revision.changed, revision.void, revision.drastic) == (9, [4], [], False)
    assert cellar.log()[:-1] == played
    assert type(cellar.log()[-1].command) is Correct


def test_it_is_told_as_a_correction_and_the_old_action_points_to_it(cellar):
    reply = said(cellar, f"amend 4 {FLANKING} --now")

    assert reply.startswith("#9 Correction: Orc's attack on Ann in #4 was a hit, not a miss.")
    assert "Ann loses 9 HP (6/20)." in reply
    for view in (said(cellar, "log"), said(cellar, "explain 4"), cellar.export("text")):
        assert "Corrected in #9" in view
    assert "#4 as it should have gone: Orc attacks Ann with an axe: " in said(cellar, "explain 9")


def test_one_undo_takes_it_back_and_a_dry_run_writes_nothing(cellar):
    assert "Ann loses 9 HP (6/20)." in said(cellar, f"amend 4 {FLANKING} --now --dry-run")
    assert cellar.head == 8

    cellar.adopt(cellar.amend(4, FLANKING, now=True, dry_run=True))
    assert hp(cellar, "Ann") == 6
    cellar.undo()

    assert hp(cellar, "Ann") == 15
    assert "Corrected" not in said(cellar, "log")


@pytest.mark.parametrize("format", ["text", "md", "html", "discord", "csv"])
def test_players_see_it_as_they_would_any_damage(cellar, format):
    cellar.do("damage Ann 9")
    plain = cellar.export(format, players=True)
    cellar.undo()

    cellar.amend(4, FLANKING, now=True, why="I forgot")

    assert cellar.export(format, players=True) == plain


def test_the_difference_fells_someone_now_and_not_then(start):
    fight = start("d20", ANN, ORC, "attack Orc Ann 9", "attack Orc Ann 15 12", "attack Ann Orc 15 5")

    fight.amend(4, "attack=14 damage=4", now=True)

    assert (hp(fight, "Ann"), hp(fight, "Orc")) == (0, 22)
    assert {"dying", "unconscious"} <= fight["Ann"].conditions.keys()


def test_the_wrong_target_gets_the_points_back_and_the_right_one_loses_them(start):
    fight = start("d20", ANN, ORC, "add Rat hp=12 ac=10", "attack Ann Orc 15 5", "round", "damage Orc 3")

    fight.amend(5, replacement="attack Ann Rat", now=True)

    assert (hp(fight, "Orc"), hp(fight, "Rat")) == (27, 4)


def test_a_forgotten_action_is_put_in_and_one_that_never_was_is_taken_out(cellar):
    cellar.insert(5, "attack Ann Orc 12 2", now=True)
    assert hp(cellar, "Orc") == 22 - 5

    cellar.retract(7, now=True)
    assert hp(cellar, "Orc") == 30 - 5


def test_a_pool_stays_within_its_bounds_and_the_reply_gives_the_whole_difference(cellar):
    assert "Ann would gain 15 HP in all" in said(cellar, "retract 6 --now")
    assert hp(cellar, "Ann") == 20


def test_one_who_was_wrongly_killed_is_alive_again(start):
    fight = start("d20", ANN, "add Orc hp=8 ac=13", "attack Ann Orc 8 5", "round")

    fight.amend(4, "attack=7", now=True)

    assert (hp(fight, "Orc"), fight["Orc"].conditions) == (8, {})


def test_one_who_was_wrongly_felled_is_up_without_all_that_the_fall_brought(start):
    fight = start("pf2e", ILSA, OGRE, "add Rat init=5", "next", "next", "attack Ogre Ilsa 10 10")
    assert (fight["Ilsa"].conditions.keys(), fight["Ilsa"].holding) == ({"unconscious", "prone", "dying"}, ["sword"])

    fight.amend(7, "damage=2", now=True)

    assert (hp(fight, "Ilsa"), fight["Ilsa"].conditions, fight["Ilsa"].holding) == (8, {}, ["sword", "steel"])
    assert [card.name for card in fight.status().combatants] == ["Ilsa", "Ogre", "Rat"]


def test_one_who_was_wrongly_felled_and_then_healed_is_not_wounded(start):
    fight = start("pf2e", ILSA, OGRE, "attack Ogre Ilsa 10 10", "heal Ilsa 5")
    assert fight["Ilsa"].conditions["wounded"] == 1

    fight.amend(4, "damage=2", now=True)

    assert (hp(fight, "Ilsa"), fight["Ilsa"].conditions) == (13, {})


def test_a_later_blow_no_longer_fells_one_who_had_more_left(start):
    fight = start("d20", ANN, ORC, "attack Orc Ann 15 12", "attack Orc Ann 15 2")

    fight.retract(4, now=True)

    assert (hp(fight, "Ann"), fight["Ann"].conditions) == (15, {})


def test_a_shield_gets_back_what_it_should_not_have_lost_and_is_whole_again(duel):
    for line in ("attack Glug Bran 52", "round", "attack Glug Bran 52", "round", "attack Glug Bran 52"):
        duel.do(line)
    assert duel["Bran"].shield.broken

    duel.retract(4, now=True)

    assert (duel["Bran"].shield.now, duel["Bran"].shield.broken) == (2, False)


def test_a_shield_breaks_by_todays_numbers(start):
    """Hardness 5 leaves 6 of each 11, and a steel shield is broken at 10 of its 20."""
    blow = "attack Ogre Ilsa 10 1"
    fight = start("pf2e", ILSA, OGRE, "raise Ilsa", blow, "round", "raise Ilsa", f"{blow} --block")

    fight.amend(5, "--block", now=True)

    assert (hp(fight, "Ilsa"), fight["Ilsa"].shield.now, fight["Ilsa"].shield.broken) == (20 - 6 - 6, 8, True)
    assert "shield-raised" not in fight["Ilsa"].conditions


@pytest.mark.parametrize(("rounds", "left"), [(1, None), (2, None), (3, 1), (5, 3)])
def test_a_condition_is_gained_for_the_time_that_it_has_left(start, rounds, left):
    fight = start("d20", ANN, ORC, "round", "round")

    reply = said(fight, f"insert 4 condition Orc dazed --rounds {rounds} --now")

    terms = fight["Orc"].terms.get("dazed")
    assert (terms and terms.rounds) == left
    assert ("Orc would have been dazed, but no longer" in reply) == (left is None)


def test_a_condition_that_fades_has_faded_as_far_as_it_would_have(start):
    fight = start("pf2e", ILSA, OGRE, "next", "next", "next")

    fight.insert(5, "condition Ogre frightened 3", now=True)

    assert fight["Ogre"].conditions == {"frightened": 2}


def test_a_condition_that_a_later_action_ended_stays_ended(start):
    fight = start("d20", ANN, ORC, "round", "condition Orc prone", "stand Orc")

    fight.insert(4, "condition Orc prone", now=True)

    assert fight["Orc"].conditions == {}


def test_actions_and_turns_are_not_given_back(start):
    fight = start("pf2e", ILSA, OGRE, "attack Ilsa Ogre 10 1", "attack Ilsa Ogre 2")

    fight.retract(4, now=True)

    assert (hp(fight, "Ogre"), fight["Ilsa"].figures["actions"], fight.status().turn) == (40, 1, "Ilsa")


def test_a_forgotten_resistance_is_made_good_for_this_encounter_and_holds_from_now_on(start):
    lines = ("damage Ann 6 slashing", "encounter", ORC, "attack Orc Ann 15 1", "attack Orc Ann 15 3")
    fight = start("d20", ANN, *lines)

    assert fight.amend("Ann", "resist=slashing", now=True).changed == [2, 6, 7]
    assert hp(fight, "Ann") == 20 - 6 - 2 - 3
    fight.do("attack Orc Ann 15 5")
    assert hp(fight, "Ann") == 9 - 4


@pytest.mark.parametrize(("most", "left", "conditions"), [(40, 32, {}), (7, 0, {"dead": 1})])
def test_with_other_hit_points_what_was_lost_stays_lost(cellar, most, left, conditions):
    cellar.amend("Orc", f"hp={most}", now=True)

    assert (cellar["Orc"].pools["hp"].max, hp(cellar, "Orc"), cellar["Orc"].conditions) == (most, left, conditions)


def test_a_second_correction_starts_from_the_first(cellar):
    cellar.amend(4, FLANKING, now=True)

    cellar.amend(4, "damage=1", now=True)
    assert hp(cellar, "Ann") == 15 - 4

    cellar.retract(4, now=True)
    assert hp(cellar, "Ann") == 15


def test_a_later_rewind_judges_it_again(cellar):
    cellar.amend(4, FLANKING, now=True)

    cellar.amend("Ann", "resist=slashing")

    assert hp(cellar, "Ann") == 20 - 4
    assert cellar.verify().drift == []


def test_it_is_void_once_its_action_is_retracted(cellar):
    cellar.amend(4, FLANKING, now=True)

    assert (cellar.retract(4).void, hp(cellar, "Ann")) == ([9], 15)


def test_a_correction_is_retracted_and_not_amended(cellar):
    cellar.amend(4, FLANKING, now=True)

    with pytest.raises(Refusal, match=r"#9 is itself a correction.*`retract 9`"):
        cellar.amend(9, "damage=1")
    cellar.retract(9)

    assert hp(cellar, "Ann") == 15


@pytest.mark.parametrize(
    "line", ["retract 5", "insert 5 next", "insert 5 round", "insert 5 add Rat", "retract 3", "insert 5 encounter"]
)
def test_what_cannot_be_applied_now_is_refused_naming_the_rewind(cellar, line):
    with pytest.raises(Refusal, match=r"cannot be applied now.*--rewind"):
        said(cellar, f"{line} --now")
    assert cellar.head == 8


def test_both_ways_at_once_are_refused(cellar):
    with pytest.raises(Refusal, match="do not go together"):
        said(cellar, "retract 4 --now --rewind")


def test_it_reaches_the_party_in_an_earlier_encounter_but_not_the_departed(cellar):
    cellar.do("encounter")

    with pytest.raises(Refusal, match="the encounter with Orc is over"):
        cellar.retract(7, now=True)
    cellar.amend(4, FLANKING, now=True)

    assert hp(cellar, "Ann") == 6


def test_the_tables_die_is_asked_for_and_the_engines_is_marked_as_new(start):
    fight = start("d20", ANN, ORC, "attack Orc Ann 9", "round", dice="table")

    with pytest.raises(DieNeeded, match=r"Orc's damage \(d12\) in #4, `attack Orc Ann"):
        fight.amend(4, "--mod +2", now=True)

    assert "New dice for #4: damage " in said(fight, "amend 4 --mod +2 damage=roll --now")


def test_a_correction_in_newera_names_the_reaction_whose_degree_it_is(start):
    cast = ("add Ogre weapon=axe", "add Mira hp=24 defense=3 shield=iron-kite side=party")
    fight = start("newera", *cast, "attack Ogre Mira 17 4")

    assert "was a block success, not a hit." in said(fight, "amend 4 --block defense=19 --now")


def test_an_action_that_had_to_be_given_its_turn_can_become_a_condition(start):
    fight = start("pf2e", ILSA, OGRE, "act Ilsa strides", "next", "act Ogre roars")
    fight.retract(5)
    assert fight.log()[-1].turns_before

    fight.do("note later")
    fight.amend(6, replacement="condition Ilsa deafened", now=True)

    assert "deafened" in fight["Ilsa"].conditions


def test_an_action_that_ended_a_turn_by_a_fall_can_become_an_attack(start):
    fight = start("d20", ANN, ORC, "next", "condition Ann dying", "note later")

    fight.amend(5, replacement="attack Ann Orc 15 5", now=True)

    assert (hp(fight, "Orc"), "dying" in fight["Ann"].conditions) == (22, False)


def test_it_survives_export_and_import(cellar, tmp_path):
    cellar.amend(4, FLANKING, now=True)
    (tmp_path / "log.jsonl").write_text(cellar.export("jsonl"), encoding="utf-8")

    with Fight.from_jsonl(tmp_path / "log.jsonl", tmp_path / "copy.fight") as copy:
        assert copy.log() == cellar.log()
    assert 'amend --now 4 --as "attack Orc Ann' in cellar.export("script")


@pytest.fixture
def reeling(start):
    """Ann misses in #4, and then deals 10 and 8, which leaves the orc 2 of 20."""
    blows = ("attack Ann Orc 7", "attack Ann Orc 15 7", "attack Ann Orc 15 5")
    return start("d20", ANN, "add Orc hp=20 ac=13", *blows)


@pytest.mark.parametrize("steps", [["attack=7"], ["damage=1", "attack=7"], ["attack=20", "attack=17", "attack=7"]])
def test_points_that_a_correction_could_not_take_are_not_given_back_by_the_next(reeling, steps):
    for words in ("attack=17 damage=8", *steps):
        reeling.amend(4, words, now=True)

    assert (hp(reeling, "Orc"), reeling["Orc"].conditions) == (2, {})
    assert reeling.verify().drift == []


def test_fewer_hit_points_after_another_correction_leave_what_was_lost_lost(reeling):
    reeling.retract(5, now=True)

    reeling.amend("Orc", "hp=15", now=True)

    assert hp(reeling, "Orc") == 15 - 8


@pytest.mark.parametrize(("since", "warns"), [("damage Orc 9", True), ("heal Orc 30", True), ("damage Orc 1", False)])
def test_the_reply_says_when_a_pool_has_since_been_empty_or_full(reeling, since, warns):
    reeling.do(since)

    reply = said(reeling, f"amend 5 damage={8 if 'heal' in since else 1} --now")

    assert ("Orc has been at 0 or full HP since. A rewind may differ." in reply) == warns


def test_the_reply_says_that_missed_ongoing_damage_is_not_counted(cellar):
    assert "What poisoned would have dealt" in said(cellar, "insert 4 condition Ann poisoned --damage 2 --now")


def test_a_correction_that_keeps_the_outcome_is_told_by_its_own_words(cellar):
    assert "in #6 was still a hit, but with `damage=1`." in said(cellar, "amend 6 damage=1 --now")
