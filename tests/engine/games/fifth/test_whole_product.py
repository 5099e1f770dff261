"""Odds, corrections, the players' view and the simulator, with what only the fifth edition has."""

import pytest

from replies import said
from shieldlog.engine.kit.questions import Answers


def test_the_odds_of_an_attack_with_advantage_and_bless(fifth):
    fight = fifth("cast Ann bless --at Ann", "condition Brute prone")
    misses = sum(((6 - die) / 20) ** 2 for die in (1, 2, 3, 4)) / 4
    odds = fight.odds("attack Ann Brute")
    assert odds.exact
    assert (odds.outcomes["miss"], odds.outcomes["critical-hit"]) == pytest.approx((misses, 1 - 0.95**2))


def test_the_odds_of_a_fireball_on_two(fifth):
    odds = fifth("set Ann dc=11", "add Other hp=60 immune=fire").odds("cast Ann fireball --at Brute --at Other")
    assert odds.exact
    assert odds.expected_damage == pytest.approx(28 / 2 + (14 - 0.25) / 2)


@pytest.mark.parametrize("aim", ["--at Brute", "--at Brute --at Other --at Other"])
def test_the_odds_of_darts(fifth, aim):
    assert fifth("add Other hp=60").odds(f"cast Ann magic-missile {aim}").expected_damage == pytest.approx(10.5)


def test_the_odds_show_what_a_shield_spell_would_change(fifth):
    odds = fifth("set Ann spell=shield").odds("attack Brute Ann")
    assert (odds.outcomes["miss"], odds.reactions["shield"].outcomes["miss"]) == pytest.approx((8 / 20, 13 / 20))


@pytest.mark.parametrize("now", [False, True])
def test_a_corrected_save_lifts_the_spell_and_the_concentration(fifth, now):
    fight = fifth("cast Ann hold-person --at Brute save=1", "damage Brute 5")
    fight.amend(4, "save=20", now=now)
    assert (fight["Ann"].conditions, fight["Brute"].conditions, fight["Brute"].pools["hp"].now) == ({}, {}, 55)


@pytest.mark.parametrize("now", [False, True])
def test_a_monster_can_be_corrected_to_another(fifth, now):
    fight = fifth("add Drake monster=red-dragon-wyrmling", "damage Drake 6")
    said(fight, "amend Drake monster=young-red-dragon" + (" --now" if now else ""))
    fight.do("act Drake fire-breath --at Brute save=1 damage=20")
    assert (fight["Drake"].pools["hp"].now, fight["Brute"].pools["hp"].now) == (172, 40)


def test_the_players_see_no_number_or_unused_ability_of_a_monster_s(fifth):
    fight = fifth("add Beast monster=adult-red-dragon", "attack Ann Beast 19 3", "act Beast pounce --at Ann attack=1")
    story = fight.export("text", players=True).casefold()
    assert "pounce" in story
    assert [word for word in ("256", "legendary", "breath", "dragon") if word in story] == []


def test_a_simulated_fighter_makes_all_its_attacks_and_no_more(start):
    fighter = 'add Ann class=fighter level=5 hp=99 side=party init=9 strike="sword +99 1 slashing"'
    report = start("5e", fighter, 'add Post hp=12 init=1 strike="poke -99 0"').simulate(40, jobs=1)
    assert 5 <= report.variants[0].rounds < 6  # two hits a round, and two more with Action Surge
    assert report.warnings == []


def offers(fight, line):
    new = fight.draft(line)
    asked = fight.attempt(new, Answers.to(new))
    return {choice.words[0]: choice.says for choice in getattr(asked, "choices", ())}


def test_a_smite_is_offered_after_a_hit_while_the_turn_has_room_for_it(fifth):
    fight = fifth("set Ann class=paladin level=5", "set Brute type=undead")
    assert offers(fight, "attack Ann Brute 2") == {}
    offered = offers(fight, "attack Ann Brute 15")
    assert ("2d8" in offered["divine-smite"], "3d8" in offered["divine-smite:2"]) == (True, True)

    fight.do("act Ann lay-on-hands --heal 1")
    assert offers(fight, "attack Ann Brute 15") == {}


def test_shield_is_offered_after_a_hit_and_sneak_attack_with_its_dice(fifth):
    fight = fifth("set Ann spell=shield class=rogue level=3")
    assert offers(fight, "attack Brute Ann 2") == {}
    assert "+5" in offers(fight, "attack Brute Ann 10")["shield"]
    assert "2d6" in offers(fight, "attack Ann Brute --weapon longbow 15")["sneak-attack"]


def test_the_field_is_not_won_while_a_troll_may_get_up(fifth):
    fight = fifth("leave Brute", "add Troll init=1")
    assert "field" not in said(fight, "damage Troll 94 fire")
    assert "field is left to the party" in said(fight, "next Troll")


def test_a_spell_that_is_corrected_to_hold_is_concentrated_on_turns_later(fifth):
    fight = fifth("cast Ann hold-person --at Brute save=20", "add Bo hp=9 init=15", "next")
    fight.amend(4, "save=1", now=True)
    assert fight["Brute"].conditions == {"paralyzed": 1}
    fight.do("damage Ann 30")
    assert fight["Brute"].conditions == {}


def test_the_odds_with_a_reaction_are_for_all_the_targets(fifth):
    odds = fifth("set Ann hp=99/99 spell=hellish-rebuke", "add Bo hp=99").odds("cast Brute fireball --at Ann --at Bo")
    assert odds.reactions["hellish-rebuke"].expected_damage == pytest.approx(odds.expected_damage, rel=0.02)


def test_the_players_are_not_told_an_escape_dc(fifth):
    fight = fifth("set Brute str=24", "grapple Brute Ann 1")
    assert "DC 17" in said(fight, "status")
    assert "17" not in fight.export("text", players=True) + str(fight.players_status())


def test_a_rested_sequel_takes_back_a_drained_maximum(fifth):
    with fifth("add Wight", "act Wight life-drain --at Ann save=1 damage=4").sequel(None, rested=True) as sequel:
        assert sequel["Ann"].pools["hp"].now == 30


def test_a_blow_that_is_taken_back_does_not_wake_a_sleeper(fifth):
    fight = fifth("condition Ann unconscious", "damage Ann 30")
    fight.retract(5, now=True)
    assert (fight["Ann"].pools["hp"].now, fight["Ann"].conditions) == (30, {"unconscious": 1, "prone": 1})


def test_what_ends_with_an_encounter_is_in_nobody_s_turn(fifth):
    story = fifth("condition Ann poisoned --rounds 3", "next Ann", "encounter").export("text", encounter=2)
    assert ("no longer poisoned" in story, "Ann's turn" in story) == (True, False)


def test_the_odds_of_three_rays_come_from_samples(fifth):
    odds = fifth("set Ann spell-attack=1").odds("cast Ann scorching-ray --at Brute")
    assert (odds.exact, odds.expected_damage) == (False, pytest.approx(3 * (0.5 * 7 + 0.05 * 7), rel=0.03))
