import pytest

from shieldlog.engine import Refusal
from shieldlog.events.event_types import Overruled, Remarked, RuleWaived


def pools(fight, name):
    return [pool.now for pool in fight[name].pools.values()]


def test_damage_is_an_ordinary_hit_on_each_target_in_one_entry(duel):
    duel.do("damage Bran Glug 2d6+1 damage=1,3")
    assert (pools(duel, "Bran"), pools(duel, "Glug"), duel.head) == ([19, 18], [15, 15], 4)


def test_damage_to_a_pool_is_exactly_that_many_points(duel):
    duel.do("damage Bran 15 --pool en")
    assert pools(duel, "Bran") == [20, 3]
    assert set(duel["Bran"].conditions) == {"unconscious", "prone"}


def test_healing_stops_at_the_maximum(duel):
    duel.do("set Bran ft=14")
    duel.do("heal Bran 50")
    assert pools(duel, "Bran") == [20, 18]


def test_one_whom_healing_does_nothing_for_is_named(duel):
    duel.do("set Bran ft=14")
    assert Remarked("Glug has none to regain") in duel.do("heal all 3").events
    assert Remarked("Bran's small round shield is whole already") in duel.do("heal Bran 3 --shield").events


def test_healing_mends_even_a_broken_shield(duel):
    duel.do("damage Bran 9 --shield")
    assert (duel["Bran"].shield.now, duel["Bran"].holding) == (0, ["broadsword", "small round"])
    duel.do("heal Bran 2 --shield")
    assert duel["Bran"].shield.now == 2


@pytest.mark.parametrize("line", ["damage Bran -3", "heal Bran -3", "heal Bran -d6"])
def test_negatives_are_refused(duel, line):
    with pytest.raises(Refusal, match="negative"):
        duel.do(line)


def test_in_set_one_number_is_a_pools_present_value(duel):
    duel.do("set Bran ft=14 en=20/25")
    assert [(pool.now, pool.max) for pool in duel["Bran"].pools.values()] == [(14, 20), (20, 25)]
    with pytest.raises(Refusal, match="ft=21/21"):
        duel.do("set Bran ft=21")


def test_set_renames_reveals_and_hands_out_loot(duel):
    duel.do("add Lurker hidden=yes")
    duel.do("set Lurker name=Wolf hidden=no weapon=sabre:1 side=Party")
    assert (duel["Wolf"].hidden, duel["Wolf"].holding, duel["Wolf"].side) == (False, ["sabre"], "party")


def test_what_is_left_out_is_shown_as_assumed_until_it_is_set(duel):
    assert duel["Bran"].assumed == ["pc", "ps", "wp"]
    duel.do("set Bran ps=15")
    assert duel["Bran"].assumed == ["pc", "wp"]


def test_a_conditions_modifiers_count_until_it_ends(duel):
    duel.do("condition Bran blurred --defence 10")
    assert duel.do("attack Glug Bran 31").outcome == "blocked"
    duel.do("condition Bran blurred --end")
    assert duel.do("attack Glug Bran 31 1").outcome == "hit"


def test_a_condition_of_ones_own_is_not_taken_for_the_beginning_of_another(duel):
    duel.do("condition Bran poisoned-badly")
    duel.do("condition Bran poisoned")
    assert set(duel["Bran"].conditions) == {"poisoned-badly", "poisoned"}


def test_what_the_rules_forbid_can_be_forced_on_the_record(duel):
    duel.do("condition Glug stunned")
    with pytest.raises(Refusal, match=r"stunned.*--force"):
        duel.do("attack Glug Bran 52")
    action = duel.do("attack Glug Bran 52 --force")
    assert [event.rule for event in action.events if isinstance(event, RuleWaived)] == ["stunned"]


def test_an_overruled_outcome_keeps_what_the_dice_said(duel):
    assert Overruled("hit", "blocked") in duel.do("attack Glug Bran 33 4 --outcome blocked").events
    assert (duel["Bran"].shield.now, pools(duel, "Bran")) == (3, [20, 18])


def test_the_departed_cannot_act_until_they_come_back(duel):
    duel.do("leave Glug runs for help")
    with pytest.raises(Refusal, match="--back"):
        duel.do("attack Glug Bran 52")
    duel.do("leave Glug --back")
    assert duel.do("attack Glug Bran 52").outcome == "blocked"


def test_a_ruling_holds_from_then_on_or_for_one_action(duel):
    duel.do("attack Glug Bran 90 --rule block-spent=contact")
    assert duel["Bran"].figures["blocks"] == 2
    duel.do("attack Glug Bran 90")
    duel.do("rule block-spent=contact")
    duel.do("attack Glug Bran 90")
    assert duel["Bran"].figures["blocks"] == 1


def test_a_condition_that_is_nearly_one_of_the_rulebooks_gets_a_warning(duel):
    assert "knows stunned" in duel.do("condition Bran stuned").events[0].text


def test_a_rank_outlives_the_loan_of_the_weapon(duel):
    for line in ("drop Glug axe", "ready Bran battle-axe", "drop Bran battle-axe", "ready Glug battle-axe"):
        duel.do(line)
    assert [item.rank for item in duel["Glug"].items] == [3]


def test_armour_called_hide_is_written_as_it_was_typed(start):
    assert start("newera").do("define armour hide protection=2").said == "define armour hide protection=2"
