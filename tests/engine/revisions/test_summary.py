"""What a rewind comes to, in a GM's words, and when it is drastic."""

import pytest

from replies import said
from shieldlog.engine import DieNeeded

ALDRIC = 'add Aldric hp=20 ac=15 side=party init=20 strike="sword +5 1d8+3 slashing"'
TROLL = 'add Troll hp=20 ac=15 init=10 strike="claw +5 1d6+4 slashing"'


@pytest.fixture
def bridge(start):
    """Aldric misses by 1 in #5, and then deals 10 in each of rounds 2 and 3."""
    blow = "attack Aldric Troll 15 7"
    return start("d20", ALDRIC, TROLL, "add Rat init=1", "attack Aldric Troll 9", "round", blow, "round", blow)


def test_a_foe_who_dies_sooner_leaves_an_attack_without_a_target_and_a_line_aims_it_elsewhere(bridge):
    first, *rest = said(bridge, "amend 5 --mod +2 damage=7").splitlines()

    assert first == "Troll now dies in round 2 and not round 3, so Aldric's attack in #9 has no target."
    assert 'To aim #9 at Rat instead: amend 9 --as "attack Aldric Rat"' in rest
    said(bridge, 'amend 9 --as "attack Aldric Rat"')
    assert "dead" in bridge["Rat"].conditions


def test_one_who_now_falls_cannot_act(start):
    fight = start("d20", ALDRIC, TROLL, "damage Aldric 2", "attack Aldric Troll 2")

    assert said(fight, "amend 4 Aldric 20").startswith("Aldric now falls in round 1 and cannot act in #5.")
    assert said(fight, "amend 4 Aldric 2").startswith("Aldric no longer falls in round 1.\n#5 can happen after all.")


def test_it_says_who_gains_and_who_loses(start):
    fight = start("d20", ALDRIC, TROLL, "add Ogre hp=30 ac=10", "attack Aldric Troll 15 7")

    reply = said(fight, 'amend --as "attack Aldric Ogre"')

    assert "Troll gains 10 HP (20/20)" in reply
    assert "Ogre loses 10 HP (20/30)" in reply


@pytest.mark.parametrize(
    ("then", "summary"),
    [
        ([], "Troll now survives with 10 HP and has missed 2 turns, in rounds 3 and 4."),
        (["encounter"], "Troll now survives encounter 1 with 10 HP and has missed 3 turns, in rounds 3 to 5"),
    ],
)
def test_a_foe_who_now_survives_is_named_with_the_turns_that_he_missed(bridge, then, summary):
    for line in ("round", "round", *then):
        bridge.do(line)

    reply = said(bridge, "amend Troll resist=slashing")

    assert reply.startswith(summary)
    assert "stands as before" not in reply


@pytest.mark.parametrize(
    ("action", "words", "drastic"),
    [
        (5, "attack=8", False),
        (7, "damage=8", False),
        (7, "damage=6", True),
        (5, "--mod +2 damage=7", True),
        ("Troll", "ac=14", True),
    ],
)
def test_a_rewind_is_drastic_if_it_changes_a_death_a_later_action_or_its_dice(bridge, action, words, drastic):
    assert bridge.amend(action, words, dry_run=True).drastic is drastic


def test_a_new_die_for_the_amended_action_itself_is_not_drastic(start):
    assert not start("d20", ALDRIC, TROLL, "attack Aldric Troll 9", "round").amend(4, "--mod +2").drastic


def test_every_die_that_the_engine_rolls_is_marked_as_new(start):
    fight = start("d20", ALDRIC, TROLL, "damage Aldric 2", "round")

    reply = said(fight, "amend 4 Aldric 20")

    assert "It takes 1 new die, in #5." in reply
    assert "New dice: death " in reply


def test_the_tables_die_is_asked_for_saying_what_its_action_was(start):
    fight = start("d20", ALDRIC, TROLL, "attack Aldric Troll 9", dice="table")

    with pytest.raises(DieNeeded, match=r"Aldric's damage \(d8\) in #4, `attack Aldric Troll attack=9`"):
        fight.amend("Troll", "ac=14")


def test_a_called_total_that_moves_is_listed_though_it_still_hits(start):
    fight = start("d20", ALDRIC, TROLL, "attack Aldric Troll t20 7")

    assert "The attack was called as 20, and is now 21." in said(fight, 'amend --mod "+1 bless"')


def test_a_die_that_was_on_record_or_a_total_that_stands_is_not_new(start, duel):
    fight = start("d20", ALDRIC, TROLL, "attack Aldric Troll 15 t9")
    assert not fight.amend("Aldric", 'strike="sword +5 1d10+3 slashing"').drastic

    duel.do("attack Glug Bran 52 drop=10")
    duel.do("round")
    duel.do("attack Glug Bran 30 1 drop=10")
    assert "new" not in said(duel, "amend Glug ps=40 weapon=giant-axe:3").lower()
