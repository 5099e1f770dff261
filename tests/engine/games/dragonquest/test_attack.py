"""Attacking the shield in dq-try146, the shield rush, and disarming."""

import pytest

from shieldlog.engine import Refusal

from .working import bands, blocks_in_a_row, dice, ft_en, reckoned


@pytest.mark.parametrize(("die", "lost"), [(1, 2), (6, 2), (7, 3), (10, 6)])
def test_the_shield_loses_the_damage_less_8_and_at_least_2(arena, die, lost):
    fight = arena("weapon=battle-axe", "shield=tower", f"attack Ann Bob --at-shield 45 {die}")

    assert fight["Bob"].shield.now == 25 - lost


def test_it_spends_no_block_and_skill_counts_with_none_left(duel):
    assert duel.do("attack Glug Bran --at-shield 61").outcome == "miss"
    assert blocks_in_a_row(duel, "attack Glug Bran 98") == 2
    assert bands(duel.do("attack Glug Bran --at-shield 61")) == {"shield": 60}


def test_the_stunned_have_no_skill(duel):
    duel.do("condition Bran stunned")

    assert bands(duel.do("attack Glug Bran --at-shield --chance 50 98")) == {"shield": 50 + 15}


@pytest.mark.parametrize(("strike", "lost"), [(7, 14), (8, 6)])
def test_on_the_roll_of_an_endurance_hit_the_shield_loses_the_whole_damage(arena, strike, lost):
    fight = arena("weapon=battle-axe", "shield=tower", f"attack Ann Bob --at-shield {strike} 10")

    assert (fight["Bob"].shield.now, ft_en(fight["Bob"])) == (25 - lost, (20, 15))


def test_what_exceeds_the_shields_present_health_can_stun_and_is_never_grievous(arena):
    fight = arena("weapon=battle-axe", "shield=tower shield-health=3")

    blow = fight.do("attack Ann Bob --at-shield 1 10 grievous=50")

    assert (blow.outcome, dice(blow)) == ("shield-hit", ["strike", "damage"])
    assert (ft_en(fight["Bob"]), fight["Bob"].conditions) == ((9, 15), {"stunned": 1})


def test_it_may_be_fumbled_and_is_never_parried(duel):
    duel.do("evade Bran")

    assert dice(duel.do("attack Glug Bran --at-shield 100 fumble=55")) == ["strike", "fumble"]
    assert duel["Glug"].holding == []


@pytest.mark.parametrize(
    ("weapon", "keys", "flags", "cause"),
    [
        ("tulwar", "shield=kite", "", "5 lb or more"),
        ("pike", "shield=kite", "", "class B or C"),
        ("mace", "shield=kite", "--range 2", "Only a melee attack"),
        ("mace", "shield=kite", "--arc shield-rear", "does not cover"),
        ("mace", "shield=kite mounted=yes", "--arc weapon-front", "does not cover"),
        ("mace", "", "", "no shield"),
        ("mace", "shield=kite shield-health=0", "", "already broken"),
        ("mace", "shield=main-gauche", "", "cannot be attacked"),
    ],
)
def test_what_rules_it_out(arena, weapon, keys, flags, cause):
    with pytest.raises(Refusal, match=cause):
        arena(f"weapon={weapon}", keys).do(f"attack Ann Bob --at-shield {flags}")


@pytest.mark.parametrize("book", ["dq-book", "dq-revised3"])
def test_the_other_books_have_no_such_attack(arena, book):
    with pytest.raises(Refusal, match=f"cannot be attacked in {book}"):
        arena("weapon=mace", "shield=kite", book=book).do("attack Ann Bob --at-shield")


@pytest.mark.parametrize(
    ("keys", "flags", "reach"),
    [
        ("shield=buckler", "", 40),
        ("shield=small-round:3", "", 40 + 13 + 12),
        ("shield=kite", "", 40 - 5),
        ("shield=buckler", "--charge", 40 + 20),
    ],
)
def test_it_has_a_base_of_40_and_the_shields_rank(arena, keys, flags, reach):
    assert reckoned(arena(keys, "ag=0").do(f"bash Ann Bob 98 {flags}"), "chance without a shield") == reach


@pytest.mark.parametrize(("ps", "damage"), [(10, 5), (8, 3)])
def test_its_damage_is_2_less_than_the_die(arena, ps, damage):
    assert ft_en(arena(f"ps={ps} shield=buckler", "", "bash Ann Bob 20 7")["Bob"]) == (20 - damage, 15)


@pytest.mark.parametrize(("balance", "prone"), [(42, False), (43, True)])
@pytest.mark.parametrize("damage", [1, 10])
def test_above_3_times_modified_ag_the_target_falls_stunned_or_not(arena, balance, prone, damage):
    fight = arena("shield=buckler", "armour=cloth ag-loss=1", f"bash Ann Bob 20 {damage} balance={balance}")

    assert ("prone" in fight["Bob"].conditions) == prone


def test_it_is_class_c_and_balance_is_rolled_last(arena):
    bash = arena("shield=buckler", "weapon=mace").do("bash Ann Bob 1 1 grievous=70")

    assert dice(bash) == ["strike", "damage", "grievous", "drop", "balance"]


def test_a_target_that_it_misses_or_knocks_out_rolls_no_balance(arena):
    fight = arena("shield=buckler", "ft=0 en=6")

    assert "balance" not in dice(fight.do("bash Ann Bob 98")) + dice(fight.do("bash Ann Bob 20 5"))


def test_blocked_it_wears_by_its_shields_weight(arena):
    assert arena("shield=kite", "shield=tower", "bash Ann Bob --chance 80 50")["Bob"].shield.now == 25 - 4


def test_a_bearer_too_weak_to_defend_at_rank_still_bashes_at_rank(arena):
    bash = arena("ps=10 shield=large-round:2", book="dq-revised3").do("bash Ann Bob 98")

    assert reckoned(bash, "strike chance") == 40 + 12 + 8


@pytest.mark.parametrize(("strike", "shield"), [(99, ("in hand", 0)), (100, ("on the ground", 5))])
def test_a_fumble_breaks_or_drops_the_shield(arena, strike, shield):
    fight = arena("shield=small-round", "", f"bash Ann Bob {strike} fumble=40")

    assert [(item.place, item.now) for item in fight["Ann"].items] == [shield]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("", "no shield"),
        ("shield=tower", "cannot be used to bash"),
        ("shield=main-gauche", "cannot be used to bash"),
        ("shield=kite shield-health=0", "broken"),
    ],
)
def test_it_needs_a_whole_shield_that_can_be_swung(arena, keys, cause):
    with pytest.raises(Refusal, match=cause):
        arena(keys).do("bash Ann Bob")


def test_it_is_an_attack_at_minus_20_that_costs_1_endurance_and_the_weapon(arena):
    fight = arena("weapon=broadsword", "weapon=mace armour=4")

    disarm = fight.do("disarm Ann Bob 1")

    assert (bands(disarm), dice(disarm)) == ({"hit": 55 - 20 - 15}, ["strike"])
    assert (ft_en(fight["Bob"]), fight["Bob"].holding) == ((20, 14), [])


def test_it_may_go_for_the_shield(arena):
    assert arena("weapon=broadsword", "weapon=mace shield=buckler", "disarm Ann Bob --item buckler 20")[
        "Bob"
    ].holding == ["mace"]


def test_its_1_point_can_fell(arena):
    fight = arena("weapon=broadsword", "weapon=mace en=4/15", "disarm Ann Bob 20")

    assert set(fight["Bob"].conditions) == {"unconscious", "prone"}


@pytest.mark.parametrize(
    ("strike", "holding", "health"), [(20, ["small round"], 5), (21, ["broadsword", "small round"], 3)]
)
def test_it_spends_a_block_and_wears_the_shield_as_usual(duel, strike, holding, health):
    duel.do(f"disarm Glug Bran {strike}")

    assert (duel["Bran"].holding, duel["Bran"].shield.now, duel["Bran"].figures["blocks"]) == (holding, health, 1)


def test_it_needs_something_to_go_for(arena):
    with pytest.raises(Refusal, match="no weapon in hand"):
        arena("weapon=mace").do("disarm Ann Bob")
