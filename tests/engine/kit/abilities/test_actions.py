"""`act` and `cast`: an ability's cost, its roll and its effects."""

import pytest

from fights import GAMES
from replies import said
from shieldlog.engine import DieNeeded, Refusal
from shieldlog.events import Act

SPELLS = """
[abilities.breath]
cost = "2 actions"
recharge = "5-6"
save = "ref 17"
failure = ["damage {target} 6d6 fire", "condition {target} frightened 1"]
success = "half"

[abilities.ray]
cost = "2 actions, slot 2"
attack = "+9"
hit = "damage {target} {slot}d6 cold"

[abilities.sting]
attack = "+9"
hit = { save = "fort 15", failure = "condition {target} sickened 2" }

[abilities.mend]
cost = "action"
at = "owner"
if = "target.hp.now < target.hp.max"
do = ["heal {target} 1d8", "set {owner} temp=3"]

[abilities.encore]
uses = "1/encounter"
do = "act {owner} ray --at {target}"
"""
CAST = (
    "add Drake hp=90 init=30 ability=breath,sting,encore",
    "add Ann hp=60 ac=18 ref=7 fort=4 init=20 side=party spell=ray,mend slot2=1/1 slot4=1/1",
    "add Bo hp=60 ref=7 init=10 side=party",
)


@pytest.fixture
def fight(ours):
    return ours("pf2e", SPELLS, *CAST)


def now(fight, name, pool="hp"):
    return fight[name].pools[pool].now


@pytest.mark.parametrize(("face", "lost", "fear"), [(20, 0, 0), (10, 10, 0), (9, 21, 1), (1, 42, 1)])
def test_a_save_has_four_degrees_and_half_is_damage_alone(fight, face, lost, fear):
    fight.do(f"act Drake breath --at Ann damage=21 save={face}")

    assert (60 - now(fight, "Ann"), fight["Ann"].conditions.get("frightened", 0)) == (lost, fear)


def test_damage_is_rolled_once_for_all_and_a_corrected_save_changes_it(fight):
    fight.do(Act("Drake", "breath", targets=("party",)), {"damage": 21, "ann.save": 10, "bo.save": 9})
    assert (now(fight, "Ann"), now(fight, "Bo")) == (50, 39)

    fight.amend(words="bo.save=10")
    assert (now(fight, "Bo"), fight["Bo"].conditions) == (50, {})


def test_the_table_is_asked_for_every_save_before_the_damage(ours):
    fight, dice, asked = ours("pf2e", SPELLS, *CAST, dice="table"), {}, []
    for face in (9, 9, 21):
        with pytest.raises(DieNeeded) as needed:
            fight.do("act Drake breath --at party", dice)
        asked.append(needed.value.key)
        dice[needed.value.key] = face

    assert asked == ["ann.save", "bo.save", "damage"]


@pytest.mark.parametrize(("saves", "lost"), [((10, 10), 0), ((10, 9), 3), ((1, 9), 3)])
def test_what_a_failure_does_to_the_owner_happens_once_and_is_neither_halved_nor_doubled(ours, saves, lost):
    book = '[abilities.burst]\nsave = "ref 17"\nfailure = ["damage {target} 6", "damage {owner} 3"]\nsuccess = "half"'
    fight = ours("pf2e", book, "add Drake hp=90", "add Ann hp=60 ref=7", "add Bo hp=60 ref=7")
    fight.do("cast Drake burst --at Ann --at Bo", dict(zip(("ann.save", "bo.save"), saves, strict=True)))

    assert now(fight, "Drake") == 90 - lost


def test_a_spent_ability_recharges_on_its_own_die(fight):
    fight.do("act Drake breath --at Ann")
    fight.do("round drake.breath=4")
    with pytest.raises(Refusal, match="no breath left"):
        fight.do("act Drake breath --at Ann")

    fight.do("round drake.breath=5")
    assert now(fight, "Drake", "breath") == 1


def test_a_spell_grows_with_its_slot_and_a_critical_hit_doubles_it(fight):
    action = fight.do("cast Ann ray --at Drake --rank 4 attack=11 damage=24")

    assert (action.outcome, now(fight, "Drake")) == ("critical-hit", 42)
    assert (now(fight, "Ann", "slot2"), now(fight, "Ann", "slot4")) == (1, 0)


def test_an_empty_slot_is_refused_with_the_next_that_is_not(fight):
    fight.do("cast Ann ray --at Drake")
    with pytest.raises(Refusal, match="next level with a slot left is 4"):
        fight.do("cast Ann ray --at Drake")
    with pytest.raises(Refusal, match="level 2 or more"):
        fight.do("cast Ann ray --at Drake --rank 1")


def test_one_with_no_slots_spends_none_and_need_not_know_the_spell(fight):
    fight.do("cast Bo ray --at Drake attack=2 damage=7")

    assert now(fight, "Drake") == 83


def test_an_attack_that_is_an_action_has_the_multiple_attack_penalty(fight):
    fight.do("attack Ann Drake 2")

    assert fight.do("cast Ann ray --at Drake attack=5").outcome == "miss"


@pytest.mark.parametrize(("save", "level"), [(10, 2), (11, 0)])
def test_an_effect_may_hold_a_further_roll_which_takes_no_modifier_of_the_first(fight, save, level):
    fight.do(f'act Drake sting --at Ann --mod "+5" attack=4 save={save}')

    assert fight["Ann"].conditions.get("sickened", 0) == level


def test_an_ability_never_lowers_a_condition_or_temporary_points(fight):
    for line in ("condition Ann frightened 3", "set Ann temp=30", "act Drake breath --at Ann damage=6 save=9"):
        fight.do(line)
    assert fight["Ann"].conditions["frightened"] == 3

    fight.do("damage Ann 5 --pool hp")
    fight.do("cast Ann mend heal=4")
    assert (now(fight, "Ann"), now(fight, "Ann", "temp")) == (59, 24)


def test_an_action_is_refused_where_its_if_is_false_unless_forced(fight):
    with pytest.raises(Refusal, match="mend cannot be used on Bo"):
        fight.do("cast Ann mend --at Bo")

    assert fight.do("cast Ann mend --at Bo --force").waived == ("if",)


def test_another_ability_is_used_at_no_cost_and_uses_return_with_the_encounter(fight):
    fight.do("set Drake side=party slot2=1/1")
    fight.do("act Drake encore --at Bo attack=2 damage=5")
    assert (now(fight, "Bo"), now(fight, "Drake", "slot2"), now(fight, "Drake", "encore")) == (55, 1, 0)

    fight.do("round")
    assert now(fight, "Drake", "encore") == 0
    fight.do("encounter")
    assert now(fight, "Drake", "encore") == 1


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("act Drake braeth --at Ann", "Did you mean breath"),
        ("act Drake breath at Ann", "Write breath --at Ann"),
        ("act Drake breath --at Ann --half Bo", "Bo takes no damage"),
        ("act Bo breath --at Ann", "Bo lacks breath"),
        ("act Drake breath", "needs a target"),
        ("act Drake roar --at Ann", "--at goes with an ability"),
        ("act Drake trip --at Ann", "trip WHO TARGET"),
        ("act Drake breath --at Ann --rank 2", "takes no slot"),
        ("act Drake breath --at party --outcome failure", "no one outcome"),
        ("act Drake breath --at Ann --outcome hit", "cannot be hit"),
        ('cast Ann mend --mod "+2"', "has no roll"),
        ("set Bo ability=braeth", "Did you mean breath"),
    ],
)
def test_a_slip_is_refused(fight, line, told):
    with pytest.raises(Refusal, match=told):
        fight.do(line)


def test_a_spell_with_its_damage_given_is_by_hand_and_one_that_does_nothing_says_so(fight):
    fight.do("cast Ann ray --at Drake --damage 5")

    assert (now(fight, "Drake"), now(fight, "Ann", "slot2")) == (85, 1)
    assert "left to the GM" in said(fight, "cast Bo light")


def test_a_spell_that_is_lost_is_still_paid_for(fight):
    fight.do("condition Ann stupefied 1")
    fight.do("cast Ann ray --at Drake flat=5")

    assert (now(fight, "Drake"), now(fight, "Ann", "slot2")) == (90, 0)


ZAP = '[abilities.zap]\ncost = "action, 2 mana"\nchance = 40\nsuccess = "damage {target} 1d6"'


@pytest.mark.parametrize("book", [game.books[0] for game in GAMES.values()])
def test_every_game_has_act_a_chance_and_pools_of_ones_own(ours, book):
    fight = ours(book, ZAP, "add Ann ability=zap mana=5/5 side=party", "add Orc side=foes")
    health = fight.rules.system.first_pool
    full = now(fight, "Orc", health)

    assert fight.do("act Ann zap --at Orc zap=41").outcome == "failure"
    assert fight.do("act Ann zap --at Orc zap=40 zap:2=3").outcome == "success"
    assert (full - now(fight, "Orc", health), now(fight, "Ann", "mana")) == (3, 1)
    with pytest.raises(Refusal, match="Ann has 1 mana left"):
        fight.do("act Ann zap --at Orc")
    assert "Ann climbs the wall" in said(fight, "act Ann climbs the wall")


def test_where_there_are_no_saves_the_gm_says_who_takes_half(ours):
    blast = '[abilities.blast]\ndo = ["damage {target} 4d6 fire", "condition {target} singed"]'
    fight = ours("d20", blast, "add Ann side=party", "add Orc --count 2 hp=20")
    fight.do("cast Ann blast --at orcs --half Orc1 blast=15")

    assert [(now(fight, name), list(fight[name].conditions)) for name in ("Orc1", "Orc2")] == [
        (13, []),
        (5, ["singed"]),
    ]


def test_a_number_from_the_sheet_may_be_negative_but_not_missing(ours):
    cure = '[abilities.cure]\ndo = "heal {target} 1d8+{owner.sheet.wis}"'
    fight = ours("d20", cure, "add Ann hp=10/40 wis=-1", "add Bo")
    fight.do("cast Ann cure --at Ann cure=5")

    assert now(fight, "Ann") == 14
    with pytest.raises(Refusal, match=r"cure reads owner\.sheet\.wis"):
        fight.do("cast Bo cure --at Ann")


def test_a_die_may_be_given_by_its_plain_name_too(ours):
    fight = ours("d20", ZAP, "add Ann ability=zap mana=5/5", "add Orc hp=20")
    fight.do("act Ann zap --at Orc chance=40 damage=6")

    assert now(fight, "Orc") == 14


def test_a_d20_abilitys_critical_hit_rolls_its_dice_again(ours):
    bolt = '[abilities.bolt]\nattack = 5\nhit = "damage {target} 1d10+2 fire"'
    fight = ours("d20", bolt, "add Ann", "add Orc hp=30")
    fight.do("cast Ann bolt --at Orc attack=20 damage=4 critical=7")

    assert now(fight, "Orc") == 17


def test_a_house_changes_a_manoeuvre_by_the_keys_that_differ(ours):
    harder = '[abilities.trip]\ncritical-success = "damage {target} 9"'
    fight = ours("pf2e", harder, "add Ann athletics=5 init=9", "add Orc hp=30 init=1")

    fight.do("trip Ann Orc 15")
    assert (now(fight, "Orc"), fight["Orc"].conditions) == (21, {})
    fight.do("trip Ann Orc 9")
    assert fight["Orc"].conditions == {"prone": 1}


def test_a_simulation_uses_an_ability_that_deals_damage(ours):
    doom = '[abilities.doom]\ncost = "action"\nuses = "1/day"\ndo = "damage {target} 99"'
    fight = ours("d20", doom, "add Ann hp=1 init=20 ability=doom side=party", 'add Orc hp=40 init=1 "strike=axe +30 9"')

    assert fight.simulate(20, jobs=1).variants[0].wins["party"] == 1
