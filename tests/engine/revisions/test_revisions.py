import pytest

from replies import said
from shieldlog.engine import DieNeeded, Refusal, Stale
from shieldlog.engine.games.dragonquest import attack as dragonquest_attack
from shieldlog.events import Rolled

MIRA = "add Mira str=14 dex=12 hp=24 defense=3 shield=wooden-kite shield-condition=2 init=5 side=party"
OGRE = "add Ogre str=18 hp=40 one-handed=2 weapon=axe init=9"


def outcomes(fight):
    return {
        action.number: "void" if action.void else action.outcome
        for action in fight.timeline.actions
        if action.outcome or action.void
    }


@pytest.fixture
def worn(duel):
    """Three blocks of 2 break the shield of 5, and then a 70 hits for 5 + 4 - 4."""
    for line in ("attack Glug Bran 52", "round", "attack Glug Bran 45", "round", "attack Glug Bran 55", "round"):
        duel.do(line)
    duel.do("attack Glug Bran 70 5")
    return duel


def test_a_misread_die_saves_the_shield_three_pulses_later(worn):
    revision = worn.amend(4, "strike=82")
    assert (revision.number, revision.changed, revision.void) == (11, [4, 8, 10], [])
    assert outcomes(worn) == {4: "miss", 6: "blocked", 8: "blocked", 10: "deflected"}
    assert (worn["Bran"].shield.now, worn["Bran"].pools["fatigue"].now) == (1, 20)


def test_the_past_can_be_seen_as_it_is_today_and_as_it_was(worn):
    worn.amend(4, "strike=82")
    shields = [
        next(card.shield.now for card in status.combatants if card.shield)
        for status in (worn.status(at=6), worn.status(as_of=6))
    ]
    assert shields == [3, 1]


def test_a_revision_stores_only_the_actions_that_differ(worn):
    assert [action.number for action in worn.amend(10, "damage=4").entry.actions] == [10]
    assert [action.number for action in worn.amend(4, "strike=53").entry.actions] == [4]


def test_an_action_whose_working_alone_moved_is_stored_and_not_listed(worn):
    revision = worn.amend(4, "--mod +1")
    assert (revision.changed, len(revision.entry.actions)) == ([], 1)


def test_an_edit_that_changes_nothing_says_so_in_one_line(worn):
    assert said(worn, "amend 4 strike=52") == "Nothing changes. Recorded as entry 11; `undo` takes it back."


def test_the_report_shows_old_beside_new_and_who_stands_differently(worn):
    report = said(worn, "amend 4 strike=82 --dry-run")
    assert "#10 was Glug swings a battle axe at Bran: 70, " in report
    assert "now Glug swings a battle axe at Bran: 70, needing 40 or less, deflected." in report
    assert "Bran gains 5 FT (20/20); gains 1 small round health (1/5)" in report
    assert "#6" not in report
    assert worn.head == 10


def test_an_action_that_can_no_longer_happen_is_void_and_comes_back(duel):
    duel.do("attack Glug Bran 90")
    duel.do("attack Bran Glug 50 1")
    assert duel.amend(4, "strike=30 damage=9 drop=1").void == [5]
    assert "Void: attack Bran Glug strike=50 damage=1. Bran is stunned" in said(duel, "log")
    assert duel.retract(4).void == []
    assert duel["Glug"].pools["fatigue"].now == 15


def test_the_edited_action_is_refused_and_never_voided(worn):
    with pytest.raises(Refusal, match="range"):
        worn.amend(4, "--range 7")
    assert worn.head == 10


def test_retracting_a_combatant_voids_what_they_did_and_moves_no_one_else(worn):
    worn.insert(4, "add Ulf")
    assert worn.retract(2).void == [4, 6, 8, 10]
    assert [card.name for card in worn.status().combatants] == ["Bran", "Ulf"]


def test_an_omitted_actor_is_fixed_when_typed(duel):
    duel.do("next Glug")
    duel.do("attack Bran 52")
    duel.amend(4, "Bran")
    assert duel.timeline.actions[-1].command.who == duel["Glug"].id


def test_a_forgotten_attack_uses_up_the_block(duel):
    duel.do("attack Glug Bran 70")
    duel.do("attack Glug Bran 70 1")
    revision = duel.insert(4, "attack Glug Bran 95")
    assert (revision.changed, list(outcomes(duel).items())) == ([5], [(6, "miss"), (4, "deflected"), (5, "hit")])
    duel.amend(6, "--no-block")
    assert outcomes(duel)[5] == "deflected"


def test_the_weapon_in_hand_is_decided_afresh(worn):
    worn.amend("Glug", "weapon=broadsword:3")
    assert [card.shield.now for card in worn.status(at=4).combatants if card.shield] == [4]


def test_one_of_several_who_joined_together_is_amended_alone(start):
    fight = start("dq-book", "add Orc --count 3 ag=10", "damage Orc3 2")
    fight.amend("Orc2", "ag=14 name=Chief")
    assert [(fight[name].stats["ag"], fight[name].pools["fatigue"].now) for name in ("Orc1", "Chief", "Orc3")] == [
        (10, 20),
        (14, 20),
        (10, 18),
    ]


def test_amend_with_no_number_is_of_the_last_action_and_can_take_a_flag_off(duel):
    duel.do("attack Glug Bran 52 1 --arc rear")
    duel.amend(without=["arc"])
    assert outcomes(duel) == {4: "blocked"}


def test_a_replacement_keeps_the_dice(duel):
    duel.do("add Ulf en=30")
    duel.do("attack Glug Bran 52 3")
    duel.amend(5, replacement="attack Glug Ulf")
    assert (duel["Ulf"].pools["fatigue"].now, duel["Bran"].shield.now) == (13, 5)


def test_a_die_that_was_never_rolled_is_marked_as_new_and_is_the_same_when_adopted(duel):
    duel.do("attack Glug Bran 52")
    preview = duel.amend(4, "strike=30", dry_run=True)
    duel.amend(4, "strike=30")
    damage = next(
        event for event in duel.timeline.actions[-1].events if isinstance(event, Rolled) and event.name == "damage"
    )
    assert preview.changes[0].new_dice[0] == f"damage {damage.faces[0]} by shieldlog"


def test_a_die_that_was_given_is_not_new(duel):
    duel.do("attack Glug Bran 52 2")
    assert duel.amend(4, "strike=30").changes[0].new_dice == []
    duel.amend(4, "strike=90")
    assert duel.amend(4, "strike=30 damage=1").changes[0].new_dice == []


def test_a_die_is_kept_by_its_sides(start):
    fight = start("newera", MIRA, OGRE, "attack Ogre Mira 15 8")
    assert fight.amend("Ogre", "weapon=knife").changes[-1].new_dice != []
    fight.amend("Ogre", "weapon=axe")
    assert fight["Mira"].pools["hp"].now == 12


def test_a_new_die_that_the_table_owns_must_be_given(start):
    fight = start(
        "dq-try146",
        "add Glug weapon=mace",
        "add Bran en=40 shield=buckler:0",
        "attack Glug Bran --chance 90 70",
        dice="table",
    )
    with pytest.raises(DieNeeded, match=r"--roll 4\.damage=N"):
        fight.amend("Bran", "shield=none")
    with pytest.raises(Refusal, match="no 11"):
        fight.amend("Bran", "shield=none", dice={"4.damage": 11})
    assert fight.head == 4
    assert "New dice: damage 7" in said(fight, "amend Bran shield=none --roll 4.damage=7")
    assert fight["Bran"].pools["fatigue"].now == 10


def test_a_reaction_that_is_no_longer_possible_falls_away_and_comes_back(start):
    fight = start("newera", MIRA, OGRE, "attack Ogre Mira --block attack=12 defense=15 damage=2 durability=1")
    assert "The reaction no longer applies: Mira's wooden kite shield is broken." in said(
        fight, "insert 4 damage Mira 9 --shield"
    )
    assert (outcomes(fight), fight["Mira"].pools["hp"].now) == ({4: "hit"}, 18)
    fight.amend(4, "damage=3")
    assert fight["Mira"].pools["hp"].now == 17
    fight.retract(5)
    assert outcomes(fight) == {4: "success"}


def test_an_overruled_outcome_falls_away_with_the_shield(duel):
    duel.do("attack Glug Bran 33 4 --outcome blocked")
    assert "The overruled outcome no longer applies" in said(duel, "amend Bran shield=none")
    assert outcomes(duel) == {4: "hit"}


def test_force_waives_only_the_rules_that_it_waived(duel):
    duel.do("condition Glug stunned")
    duel.do("attack Glug Bran 52 --force")
    assert duel.amend("Bran", "pc=3").void == []
    assert duel.insert(5, "leave Glug").void == [5]


def test_a_replay_writes_nothing_unless_adopted_and_the_later_one_wins(duel):
    for face in (95, 95, 52):
        duel.do(f"attack Glug Bran {face} 1")
    assert duel.replay(rulings={"block-spent": "contact"}).changed == [6]
    assert duel.replay(6, rulings={"block-spent": "contact"}).changed == []
    assert (duel.head, outcomes(duel)[6]) == (6, "hit")
    duel.replay(rulings={"block-spent": "contact"}, adopt=True)
    assert outcomes(duel)[6] == "blocked"
    duel.replay(rulings={"block-spent": "declared"}, adopt=True)
    assert outcomes(duel)[6] == "hit"


def test_a_replay_says_where_a_later_ruling_stands(duel):
    duel.do("rule block-spent=declared")
    (notice,) = duel.replay(rulings=["block-spent=contact"]).notices
    assert "#4" in notice and "block-spent=declared" in notice


def test_swapping_the_rulebook_is_undone_exactly(duel):
    duel.do("attack Glug Bran 45 6")
    before = duel.status()
    duel.replay(rules="dq-revised3", adopt=True)
    assert (duel.status().rulebook, duel["Bran"].pools["fatigue"].now) == ("dq-revised3", 14)
    assert duel.status(as_of=4) == before
    duel.undo()
    assert duel.status() == before


def test_another_games_rulebook_is_refused(duel):
    with pytest.raises(Refusal, match="another game"):
        duel.replay(rules="newera")


def test_a_preview_is_not_adopted_once_the_log_has_moved(worn):
    preview = worn.retract(4, dry_run=True)
    worn.do("note meanwhile")
    with pytest.raises(Stale):
        worn.adopt(preview)
    assert worn.adopt(worn.retract(4, dry_run=True), why="never happened").number == 12


@pytest.mark.parametrize(
    ("number", "reason"),
    [
        (1, "began the fight"),
        (4, "retracted by entry 11"),
        (11, "a revision"),
        (12, "was undone"),
        (13, "an undo"),
        (99, "no action 99"),
    ],
)
def test_a_number_that_is_not_in_force_is_refused_with_the_reason(worn, number, reason):
    worn.retract(4)
    worn.do("round")
    worn.undo()
    for attempt in (worn.retract, worn.explain, lambda n: worn.amend(n, "52"), lambda n: worn.insert(n, "round")):
        with pytest.raises(Refusal, match=reason):
            attempt(number)


def test_a_newer_programs_differences_are_reported_apart(duel, monkeypatch):
    duel.do("damage Glug 1")
    duel.do("attack Glug Bran --at-shield 30 7")
    monkeypatch.setattr(dragonquest_attack, "LEAST_SHIELD_DAMAGE", 4)
    assert duel["Bran"].shield.now == 2
    assert [drift.number for drift in duel.verify().drift] == [5]
    revision = duel.amend(4, "2", dry_run=True)
    assert (revision.changed, revision.drifted) == ([4], [5])
    assert "this version plays #5 differently" in said(duel, "amend 4 2")


def test_explain_shows_the_working_and_earlier_judgments(duel):
    duel.do("attack Glug Bran 52 --mod=+1 --why first")
    said(duel, "amend 4 strike=30 damage=3 --why misread")
    text = said(duel, "explain 4")
    for part in (
        "Glug's strike d100: 30, rolled by the table",
        "strike chance 90: base +60, MD +18, rank +12",
        "chance without a shield 76: strike chance +90, modifier +1, target's AG -15",
        "hit 1-41 | shield 42-61 | skill 62-76 | miss 77+",
        "Why: first",
        "Earlier, from entry 4\n   Glug swings a battle axe at Bran: 52, needing 41 or less, blocked.",
        f"Corrected by {duel.by} in entry 5 (amend 4 strike=30 damage=3)",
        "misread",
    ):
        assert part in text


def test_explain_names_the_replay_under_which_it_would_have_gone_otherwise(duel):
    for face in (95, 95, 52):
        duel.do(f"attack Glug Bran {face} 1")
    (other,) = duel.explain(6).otherwise
    assert (other.ruling, other.passage.outcome) == ("block-spent=contact", "blocked")
    assert "now Glug swings a battle axe at Bran: 52, needing 40 or less, blocked." in said(duel, other.command)


def test_the_audit_keeps_what_left_the_log(duel):
    duel.do("note heron")
    duel.undo(why="wrong table")
    duel.do("attack Glug Bran 52")
    duel.retract(6)
    assert "heron" not in said(duel, "log")
    audit = said(duel, "audit")
    assert all(part in audit for part in ('note "heron"  [undone]', "why: wrong table", "[retracted by 7]"))


def test_a_report_says_when_it_rests_on_a_placeholder(start):
    fight = start("newera", MIRA, OGRE, "bash Mira Ogre 2")
    assert "placeholder" in said(fight, "amend 4 18")


def test_a_die_that_only_changes_its_name_is_not_new(start):
    fight = start("newera", MIRA, OGRE + " shield=targe", "bash Mira Ogre")
    new_dice = fight.amend(4, "--block").changes[0].new_dice
    assert ("defense" in str(new_dice), "attack" in str(new_dice)) == (True, False)


def test_an_amendment_may_give_only_a_reason(worn):
    assert said(worn, "amend 4 --why agreed").startswith("Nothing changes.")


def test_an_amendment_that_changes_no_result_shows_the_new_words(duel):
    duel.do("attack Glug Bran 95")
    was, now, standing = said(duel, "amend 4 85").splitlines()[:3]
    assert ("95" in was, "85" in now, standing) == (True, True, "Everyone stands as before.")


def test_the_tables_new_dice_can_be_given_by_number_or_all_left_to_the_engine(start):
    lines = ["add Glug weapon=mace", "add Bran ft=90 en=90 shield=tower:4", *["attack Glug Bran --chance 90 70"] * 2]
    fight = start("dq-try146", *lines, dice="table")
    said(fight, "amend 4 --no-block --roll 4.damage=7")
    assert fight["Bran"].pools["fatigue"].now == 80
    assert "New dice: damage" in said(fight, "amend Bran shield=none --roll engine")
    assert (outcomes(fight), fight.amend(4, "damage=1").void) == ({4: "hit", 5: "hit"}, [])


def test_the_last_action_of_a_round_says_how_to_start_the_next(duel):
    duel.do("next")
    assert "`next`" not in said(duel, "evade")
    assert said(duel, "evade").endswith("Nobody is left to act: `next` starts pulse 2.")


def test_many_effects_that_stay_are_counted_and_not_told_twice(start):
    fight = start("dq-book", "add Orc --count 6", "damage orcs 2", "damage Orc6 1", "rest orcs")
    text = said(fight, "amend 4 Orc6 2")
    assert "Orc6 regains 4 FT" in text
    assert "The other 5 effects are as before." in text
    assert "Orc1 regains" not in text


def test_a_replay_overrules_every_earlier_one(duel):
    for ruling in ("block-spent=contact", "shield-md=raw", "shield-md=modified"):
        duel.replay(rulings=[ruling], adopt=True)
    assert [duel.status().rulings[name] for name in ("block-spent", "shield-md")] == ["contact", "modified"]


def test_a_revision_lists_the_void_actions_before_its_own_place_too(duel):
    for line in ("add Ulf", "damage Ulf 1", "damage Bran 1"):
        duel.do(line)
    duel.retract(4)
    assert duel.amend(6, "2").void == [5]


def test_a_seal_too_short_to_prove_anything_is_refused(duel):
    assert duel.verify(duel.seal[:8]).sealed_at == 3
    with pytest.raises(Refusal, match="first 8 characters"):
        duel.verify(duel.seal[:7])


@pytest.mark.parametrize("tried", [{"rules": "osr"}, {"rulings": ["shield-ac=1"]}])
def test_a_replay_keeps_a_rule_line_and_names_it(start, tried):
    fight = start("d20", "add Ann shield=oak", "rule shield-ac=5")
    preview = fight.replay(**tried)

    assert preview.after.rulings["shield-ac"] == "5"
    assert ["#3" in notice for notice in preview.notices if "shield-ac=5" in notice] == [True]
