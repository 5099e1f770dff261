import pytest

from shieldlog.engine import Refusal

SWORD = 'strike="rapier +5 1d8 piercing"'


def hp(fight, name):
    return fight[name].pools["hp"].now


def test_rage_adds_to_melee_strikes_resists_and_ends_with_the_encounter(fifth):
    fight = fifth("set Ann class=barbarian level=9", "act Ann rage", "attack Ann Brute 15 1", "attack Brute Ann 15 5")
    fight.do("attack Ann Brute --weapon longbow 15 1")
    assert (hp(fight, "Brute"), hp(fight, "Ann"), fight["Ann"].pools["rage"].now) == (60 - 7 - 1, 27, 3)
    fight.do("encounter")
    assert fight["Ann"].conditions == {}


def test_a_reckless_attack_gives_advantage_both_ways(fifth):
    fight = fifth("set Ann class=barbarian level=2")
    assert fight.do("attack Ann Brute --with reckless-attack attack=2,15").outcome == "hit"
    assert fight.do("attack Ann Brute --with reckless-attack attack=2,15").outcome == "hit"
    assert fight.do("attack Brute Ann attack=2,15").outcome == "hit"


def test_bardic_inspiration_is_spent_only_on_a_failure(fifth):
    fight = fifth("add Bo class=bard level=5 side=party", "act Bo bardic-inspiration --at Ann")
    assert fight.do("attack Ann Brute --with bardic-inspiration 7").outcome == "hit"
    assert fight.do("check Ann wis --dc 12 --with bardic-inspiration check=4 bardic-inspiration=8").outcome == "success"
    assert fight["Ann"].conditions == {}


def test_lay_on_hands_spends_what_it_heals(fifth):
    fight = fifth("add Bo class=paladin level=3 side=party", "damage Ann 30", "act Bo lay-on-hands --at Ann --heal 4")
    assert (hp(fight, "Ann"), fight["Bo"].pools["lay-on-hands"].now, fight["Ann"].conditions) == (4, 11, {"prone": 1})


@pytest.mark.parametrize(("kind", "most"), [("giant", 24), ("undead", 32)])
def test_a_smite_grows_with_its_slot_and_against_the_undead(fifth, kind, most):
    fight = fifth("set Ann class=paladin level=5", f"set Brute type={kind}")
    with pytest.raises(Refusal, match="cannot come to"):
        fight.do(f"attack Ann Brute --with divine-smite:2 15 1 divine-smite={most + 1}")
    fight.do(f"attack Ann Brute --with divine-smite:2 15 1 divine-smite={most}")
    assert (hp(fight, "Brute"), fight["Ann"].pools["slot2"].now) == (60 - 4 - most, 1)


def test_the_aura_is_the_paladin_s_by_itself_and_an_ally_s_if_named(fifth):
    fight = fifth("add Bo class=paladin level=6 cha=16 side=party")
    lines = ["check Bo int-save", "check Ann int-save", "check Ann int-save --with aura-of-protection"]
    assert [fight.do(f"{line} --dc 10 7").outcome for line in lines] == ["success", "failure", "success"]


def test_sneak_attack_is_once_in_any_one_turn_and_needs_the_right_weapon(fifth):
    fight = fifth(f"set Ann class=rogue level=3 {SWORD}")
    sneak = "--with sneak-attack attack=15 damage=1 sneak-attack=10"
    for line in ("--weapon sword", "--dis", ""):
        fight.do(f"attack Ann Brute {line} {sneak}")
    assert hp(fight, "Brute") == 60 - 4 - 1 - 11
    with pytest.raises(Refusal, match="next turn"):
        fight.do(f"attack Ann Brute {sneak}")
    fight.do("next")
    fight.do(f"attack Ann Brute --reaction {sneak}")
    assert hp(fight, "Brute") == 44 - 11


def test_uncanny_dodge_halves_each_type_before_resistance(fifth):
    fight = fifth("set Ann class=rogue level=5 resist=fire")
    fight.do('attack Brute Ann --extra "7 fire" --with uncanny-dodge 15 3')
    assert hp(fight, "Ann") == 30 - 2 - 1


@pytest.mark.parametrize(
    ("lines", "save", "taken"), [([], 20, 0), ([], 1, 5), (["condition Ann incapacitated"], 20, 5)]
)
def test_evasion_counts_for_damage_by_hand(fifth, lines, save, taken):
    fight = fifth("set Ann class=monk level=7", *lines, f"damage Ann 11 fire --save dex --dc 15 save={save}")
    assert hp(fight, "Ann") == 30 - taken


def test_a_monk_flurries_deflects_and_stuns(fifth):
    fight = fifth("set Ann class=monk level=5 dex=18")
    fight.do("act Ann flurry-of-blows --at Brute attack=15 damage=8 attack:2=15 damage:2=1")
    fight.do("attack Brute Ann --with deflect-attacks 15 6 deflect-attacks=1")
    fight.do("round")
    fight.do("attack Ann Brute --weapon unarmed --with stunning-strike 15 1 save=10")
    assert (hp(fight, "Brute"), hp(fight, "Ann"), fight["Ann"].pools["focus"].now) == (60 - 12 - 5 - 5, 30, 3)
    assert fight["Brute"].conditions == {"stunned": 1}


def test_turn_undead_sears_and_turns_until_damage(fifth):
    fight = fifth("set Ann class=cleric level=5 wis=14", "set Brute type=undead")
    fight.do("act Ann turn-undead --at Brute save=12 damage=9")
    assert (hp(fight, "Brute"), {*fight["Brute"].conditions}) == (51, {"frightened", "incapacitated"})
    fight.do("damage Brute 1")
    assert (fight["Brute"].conditions, fight["Ann"].pools["channel-divinity"].now) == ({}, 1)


def test_the_shield_spell_meets_each_later_ray_and_protection_only_the_first(fifth):
    fight = fifth(
        "set Ann spell=shield", "set Brute spell-attack=5", "add Bo hp=9 shield=oak ability=protection side=party"
    )
    rays = "attack=19,2 attack:2=10,1 attack:3=13,1"
    fight.do(f"cast Brute scorching-ray --at Ann --with shield --with protection {rays}")
    assert (hp(fight, "Ann"), fight["Ann"].conditions) == (30, {"shield": 1})


def test_the_shield_spell_stops_darts(fifth):
    fight = fifth("set Ann spell=shield", "cast Brute magic-missile --at Ann --with shield")
    assert (hp(fight, "Ann"), fight["Ann"].conditions) == (30, {"shield": 1})


def test_a_rebuke_follows_the_blow(fifth):
    fight = fifth("set Ann spell=hellish-rebuke dc=13")
    fight.do("attack Brute Ann --with hellish-rebuke 15 1 brute.save=13 hellish-rebuke=15")
    assert (hp(fight, "Ann"), hp(fight, "Brute")) == (27, 53)


def test_magic_resistance_is_for_spells_and_their_repeats(fifth):
    fight = fifth("set Brute ability=magic-resistance", "damage Brute 10 --save dex --dc 9 save=1,20")
    fight.do("cast Ann hold-person --at Brute save=1,2")
    assert (hp(fight, "Brute"), fight["Brute"].conditions) == (50, {"paralyzed": 1})
    fight.do("next hold-person=1,20")
    assert fight["Brute"].conditions == {}


def test_legendary_resistance_turns_one_failure_even_as_a_round_ends(fifth):
    fight = fifth("set Brute ability=legendary-resistance", "cast Ann hold-person --at Brute save=1")
    fight.do("round --with legendary-resistance hold-person=1")
    assert (fight["Brute"].conditions, fight["Brute"].pools["legendary-resistance"].now) == ({}, 2)


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("damage Zombie 15 undead-fortitude=17", 1),
        ("damage Zombie 15 undead-fortitude=16", 0),
        ('damage Zombie "14 plus 1 radiant" undead-fortitude=20', 0),
        ("attack Ann Zombie attack=20 damage=8 critical=8 undead-fortitude=20", 0),
    ],
)
def test_undead_fortitude(fifth, line, left):
    assert hp(fifth("add Zombie", line), "Zombie") == left


def test_a_troll_survives_any_blow_until_it_fails_to_regenerate(fifth):
    fight = fifth("add Troll init=1", "damage Troll 500", "next Troll")
    assert (hp(fight, "Troll"), fight["Troll"].conditions) == (15, {"prone": 1})
    for line in ("damage Troll 15 acid", "round", "next Troll"):
        fight.do(line)
    assert fight["Troll"].conditions == {"dead": 1}


def test_a_death_save_takes_bless_and_heeds_a_natural_1(fifth):
    fight = fifth("cast Brute bless --at Ann", "damage Ann 30", "next death=7 bless=3", "round death=1 bless=4")
    assert (fight["Ann"].conditions["death-successes"], fight["Ann"].conditions["death-failures"]) == (1, 2)


@pytest.mark.parametrize(("name", "user"), [("shield", "Ann"), ("pack-tactics", "Brute"), ("protection", "Bo")])
def test_with_needs_no_owner_where_only_one_could_use_it(fifth, name, user):
    fight = fifth("add Bo hp=9 side=party", "set all shield=oak spell=shield ability=pack-tactics,protection")
    assert fight.do(f"attack Brute Ann --with {name} 19").command.using == (f"{fight[user].id}.{name}",)


def test_inspiration_reaches_a_death_save(fifth):
    fight = fifth("set Brute class=bard", "act Brute bardic-inspiration --at Ann", "damage Ann 30")
    fight.do("next --with bardic-inspiration death=8 bardic-inspiration=2")
    assert fight["Ann"].conditions["death-successes"] == 1


def test_of_two_auras_the_greater_counts(fifth):
    fight = fifth("set Ann class=paladin level=6 cha=14", "add Bo class=paladin level=6 cha=16 side=party")
    lines = [f"check Ann int-save --dc 10 --with bo.aura-of-protection {face}" for face in (6, 7)]
    assert [fight.do(line).outcome for line in lines] == ["failure", "success"]


def test_an_ice_knife_s_burst_is_its_second_damage(fifth):
    assert hp(fifth("cast Ann ice-knife --at Brute attack=15 damage=3 save=2 damage2=5"), "Brute") == 52


def test_harm_leaves_a_maximum_of_1_and_aid_does_not_stack(fifth):
    fight = fifth("cast Brute harm --at Ann save=1 damage=40", "cast Brute aid --at Brute", "cast Brute aid --at Brute")
    assert (fight["Ann"].pools["hp"].max, "dead" in fight["Ann"].conditions, hp(fight, "Brute")) == (1, False, 65)
