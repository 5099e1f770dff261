import pytest

from shieldlog.engine import Refusal


def test_a_condition_from_two_sources_lasts_until_both_have_ended(fifth):
    fight = fifth(
        "condition Brute poisoned --until end", "condition Brute poisoned --until end --of Ann", "next", "next"
    )
    assert fight["Brute"].conditions == {"poisoned": 1}
    fight.do("next")
    assert fight["Brute"].conditions == {}


def test_two_blessings_add_one_die_and_either_keeps_it_up(fifth):
    fight = fifth("cast Ann bless --at Ann", "cast Brute bless --at Ann")
    assert fight.do("attack Ann Brute attack=2 bless=4").outcome == "miss"
    fight.do("condition Brute concentrating --end")
    assert fight["Ann"].conditions == {"concentrating": 1, "bless": 1}


def test_an_immunity_refuses_the_gm_and_stops_a_rule(fifth):
    fight = fifth("set Brute immune=prone", "shove Ann Brute 1")
    assert fight["Brute"].conditions == {}
    with pytest.raises(Refusal, match="immune"):
        fight.do("condition Brute prone")
    fight.do("condition Brute prone --force")
    assert fight["Brute"].conditions == {"prone": 1}


def test_exhaustion_takes_2_a_level_from_every_test_and_kills_at_6(fifth):
    fight = fifth("condition Ann exhaustion 2")
    assert [fight.do(f"attack Ann Brute {face}").outcome for face in (10, 11)] == ["miss", "hit"]
    assert [fight.do(f"check Ann wis --dc 10 {face}").outcome for face in (13, 14)] == ["failure", "success"]
    fight.do("condition Ann exhaustion 6")
    assert fight["Ann"].conditions == {"dead": 1}


@pytest.mark.parametrize(
    ("statistic", "outcome"), [("dex-save", "failure"), ("con-save", "success"), ("dex", "success")]
)
def test_the_stunned_fail_strength_and_dexterity_saves(fifth, statistic, outcome):
    assert fifth("condition Ann stunned").do(f"check Ann {statistic} --dc 5 20").outcome == outcome


@pytest.mark.parametrize(("blow", "bonus", "least"), [(1, 0, 10), (23, 0, 11), (80, 15, 15)])
def test_concentration_is_against_half_the_blow_from_10_to_30(fifth, blow, bonus, least):
    for face, holds in ((least - 1, False), (least, True)):
        fight = fifth(f"set Brute con-save={bonus} temp=99", "cast Brute bless --at Ann")
        fight.do(f"damage Brute {blow} concentration={face}")
        assert ("bless" in fight["Ann"].conditions) == holds


def test_concentration_ends_with_another_such_spell_or_with_the_last_of_its_own(fifth):
    fight = fifth("cast Ann bless --at Ann", "cast Ann hunters-mark --at Brute")
    assert fight["Ann"].conditions == {"concentrating": 1}
    fight.do("damage Brute 60")
    assert fight["Ann"].conditions == {}


def test_a_failed_repeat_can_make_it_worse(fifth):
    fight = fifth('condition Ann restrained --until-save "con 12" --else petrified', "next")
    fight.do("next restrained=11")
    assert fight["Ann"].conditions == {"petrified": 1}


def test_damage_each_turn_has_its_type(fifth):
    fight = fifth("set Ann resist=acid", 'condition Ann swallowed --each-turn "2d6 acid"', "next swallowed=9")
    assert fight["Ann"].pools["hp"].now == 26


@pytest.mark.parametrize(("save", "held"), [(12, True), (13, False)])
def test_a_grapple_is_saved_against_with_the_better_bonus(fifth, save, held):
    fight = fifth("set Brute str=4", f"grapple Ann Brute {save}")
    assert ("grappled" in fight["Brute"].conditions) == held


@pytest.mark.parametrize("line", ["condition Ann stunned", "leave Ann", "escape Brute 9"])
def test_a_grapple_ends_with_its_holder_or_an_escape(fifth, line):
    fight = fifth(
        "set Brute acrobatics=4", "grapple Ann Brute 1", "condition Brute restrained --while grappled --of Brute"
    )
    assert fight.do("escape Brute 8").outcome == "failure"
    fight.do(line)
    assert fight["Brute"].conditions == {}


def test_a_shove_knocks_prone_and_standing_is_free(fifth):
    fight = fifth("shove Ann Brute 1")
    assert fight["Brute"].conditions == {"prone": 1}
    fight.do("stand Brute")
    assert fight["Brute"].conditions == {}


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["condition Ann prone", "condition Ann grappled", "stand Ann"], "grappled"),
        (["set Brute size=huge", "grapple Ann Brute"], "too large"),
        (["cast Ann fire-bolt --at Brute 3"], "attack=3"),
        (["act Ann hit-die 4"], "heal=4"),
        (["escape Ann"], "not grappled"),
        (["condition Ann grappled", "escape Ann"], "--dc"),
        (["condition Ann poisoned --save con"], "--dc"),
        (["check Ann stealth"], "--dc"),
        (["set Brute type=giant", "cast Ann hold-person --at Brute"], "humanoid"),
        (["cast Ann scorching-ray --at Brute --at Brute"], "one --at for each"),
        (["cast Ann fireball --at Brute --as cold"], "--as"),
        (["set Ann class=paladin", "act Ann lay-on-hands"], "--heal"),
        (["set Ann class=paladin", "act Ann lay-on-hands --heal 6"], "5 lay on hands"),
    ],
)
def test_what_cannot_be_is_refused(fifth, lines, words):
    with pytest.raises(Refusal, match=words):
        fifth(*lines)


def test_one_who_is_held_gains_nothing_by_dodging(fifth):
    assert fifth("condition Ann grappled", "act Ann dodge")["Ann"].conditions == {"grappled": 1}


def test_one_who_falls_while_asleep_does_not_wake_with_the_sleep_s_end(fifth):
    fight = fifth("condition Ann unconscious --until start", "damage Ann 30", "next death=10")
    assert {"unconscious", "prone", "dying"} <= {*fight["Ann"].conditions}


def test_the_slain_are_revived_with_just_the_spell_s_points(fifth):
    fight = fifth("condition Brute dead", "cast Ann revivify --at Brute")
    assert (fight["Brute"].pools["hp"].now, fight["Brute"].conditions) == (1, {})


def test_a_spell_s_own_die_can_be_given_as_it_is_first_cast(fifth):
    assert fifth("cast Ann false-life false-life=5")["Ann"].pools["temp"].now == 9


def test_a_zone_catches_someone_on_their_own_turn_and_lets_go_with_the_spell(fifth):
    fight = fifth("cast Ann web", "round", "next Brute", "act Ann web --at Brute save=1")
    assert (fight.status().turn, fight["Brute"].conditions) == ("Brute", {"restrained": 1})
    fight.do("condition Ann concentrating --end")
    assert fight["Brute"].conditions == {}


def test_a_house_spell_without_concentration_is_used_again_at_its_level(start, tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "5e"\n[abilities.spiritual-weapon]\ncost = "bonus action, slot 2"')
    fight = start(tmp_path / "ours.toml", "add Mara hp=9", "add Ogre", "cast Mara spiritual-weapon --slot 3")
    fight.do("act Mara spiritual-weapon --at Ogre attack=19 damage=16")
    assert fight["Ogre"].pools["hp"].now == 68 - 16


def test_healing_ends_a_fall_but_not_a_sleep(fifth):
    fight = fifth("condition Ann unconscious --minutes 1", "damage Ann 30", "heal Ann 5")
    assert fight["Ann"].conditions == {"unconscious": 1, "prone": 1}


@pytest.mark.parametrize(("face", "is_dying"), [(9, True), (10, False)])
def test_anyone_may_try_to_stabilize(fifth, face, is_dying):
    fight = fifth("damage Ann 30", f"act Brute stabilize --at Ann check={face}")
    assert ("dying" in fight["Ann"].conditions) == is_dying


def test_one_who_hides_is_unseen_until_they_attack(fifth):
    fight = fifth("act Ann hide --bonus check=15")
    assert "invisible" in fight["Ann"].conditions
    assert fight.do("attack Ann Brute attack=2,15").outcome == "hit"
    assert fight["Ann"].conditions == {}


def test_a_potion_heals_by_its_kind(fifth):
    fight = fifth("set Ann hp=1 ability=potion", "act Ann potion heal=2", "act Ann potion --as greater heal=16")
    assert fight["Ann"].pools["hp"].now == 1 + 4 + 20


@pytest.mark.parametrize("save", ["wis:12", "wis12", "concentration 12"])
def test_a_save_that_only_begins_like_a_score_is_refused(fifth, save):
    with pytest.raises(Refusal, match="nothing to roll"):
        fifth(f'condition Ann poisoned --until-save "{save}"')
