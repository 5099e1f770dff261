"""DragonQuest's odds against icepool. Each model is written from the rules, with its numbers worked out by hand."""

import icepool
import pytest
from icepool import d10, d100

from expected_odds import figures_of, reported

GLUG = "add Glug ps=20 md=18 weapon=battle-axe:3"
"""Strike chance 60 + 18 + 12 = 90, and d10 + 4 with a class B weapon of 5 lb."""
BRAN = "add Bran md=16 ag=16 en=18 weapon=broadsword:3 armour=leather side=party"
"""Modified AG 15 and protection 4, so Glug's reach is 75."""


def harm(points, *, direct, armour=4, ft=20, en=18, full_en=18):
    points = points if direct else max(0, points - armour)
    from_en = direct or ft == 0
    lost = min(points, en if from_en else ft)
    left = en - lost * from_en
    return {
        "expected_damage": lost,
        "stunned": int(left > 3 and 3 * lost > full_en),
        "falls": int(left <= 3),
        "dies": int(left == 0),
    }


def bites(strike, chance):
    return strike <= max(1, min(20, (15 * chance + 50) // 100))


def attack(reach, face=0, skill=0, *, bonus=4, breaks=False, **body):
    chance = reach - face - skill

    def model(strike, damage):
        if strike >= 99 or strike > reach:
            return {"miss": 1}
        if strike > chance + face:
            return {"deflected": 1}
        if strike > chance:
            return {"blocked": 1, "shield_breaks": int(breaks)}
        return {"hit": 1, **harm(max(1, damage + bonus), direct=bites(strike, chance), **body)}

    return model


@pytest.mark.parametrize(
    ("book", "keys", "flags", "model"),
    [
        ("dq-try146", "", "", attack(75)),
        ("dq-try146", "shield=small-round:3", "", attack(75, 6 + 14, 15)),
        ("dq-try146", "shield=buckler:1", "", attack(75, 16, 6, breaks=True)),
        ("dq-try146", "shield=tower", "", attack(75, 24)),
        ("dq-try146", "shield=small-round:3", "--arc rear", attack(105)),
        ("dq-try146", "shield=small-round:3", "--mod '-30 darkness'", attack(45, 20, 15)),
        ("dq-try146", "ft=0/20 en=9/18", "--two-handed", attack(85, bonus=5, ft=0, en=9)),
        ("dq-try146", "ft=3/20", "", attack(75, ft=3)),
        ("dq-revised3", "shield=small-round:3", "", attack(75, 14 + 12)),
        ("dq-book", "shield=kite:3", "", attack(75, 15)),
    ],
)
def test_an_attack_has_the_odds_that_icepool_finds(start, book, keys, flags, model):
    fight = start(book, GLUG, BRAN, *[f"set Bran {keys}"] * bool(keys))

    assert reported(fight.odds(f"attack Glug Bran {flags}")) == pytest.approx(figures_of(model, d100, d10))


def test_a_given_die_counts_as_known(duel):
    model = attack(75, 20, 15)

    assert reported(duel.odds("attack Glug Bran 5")) == pytest.approx(figures_of(model, 5, d10))
    assert reported(duel.odds("attack Glug Bran damage=9")) == pytest.approx(figures_of(model, d100, 9))


def test_an_outweighed_buckler_is_armour_but_for_endurance_hits(start):
    fight = start("dq-revised3", GLUG, f"{BRAN} shield=buckler:3", rulings=["outweigh=armour"])

    model = attack(75, armour=4 + 10 - (5 - 3))

    assert reported(fight.odds("attack Glug Bran")) == pytest.approx(figures_of(model, d100, d10))


def test_a_cleaving_blow_breaks_the_shield_on_a_grievous_injury(duel):
    plain = attack(75, 20, 15)

    def model(strike, damage, grievous):
        return plain(strike, damage) | {"shield_breaks": int(strike <= 2 and grievous)}

    grievous = d100.map(lambda roll: 21 <= roll <= 80)
    assert reported(duel.odds("attack Glug Bran --cleave")) == pytest.approx(figures_of(model, d100, d10, grievous))


def test_an_attack_on_the_shield_may_break_it_and_go_on(duel):
    def model(strike, damage):
        if strike > 75 - 15:
            return {"miss": 1}
        if not bites(strike, 60):
            return {"shield-hit": 1, "shield_breaks": int(max(2, damage + 4 - 8) >= 5)}
        return {"shield-hit": 1, "shield_breaks": 1, **harm(damage + 4 - 5, direct=False)}

    assert reported(duel.odds("attack Glug Bran --at-shield")) == pytest.approx(figures_of(model, d100, d10))


def test_a_shield_rush_may_knock_its_target_down(duel):
    rush = attack(40 + 14 + 12 - 15, bonus=-2, armour=0, en=15, full_en=15)

    def model(strike, damage, keeps_balance):
        result = rush(strike, damage)
        return result | {"falls": int("hit" in result and (result["falls"] or not keeps_balance))}

    assert reported(duel.odds("bash Bran Glug")) == pytest.approx(figures_of(model, d100, d10, d100 <= 3 * 15))


def test_dice_of_damage_on_several_targets_add_up(duel):
    def model(points):
        bran, glug = harm(points, direct=False), harm(points, direct=False, armour=0, en=15, full_en=15)
        return {"expected_damage": bran["expected_damage"] + glug["expected_damage"], "stunned": glug["stunned"]}

    assert reported(duel.odds("damage Bran Glug 2d6+1")) == pytest.approx(figures_of(model, 2 @ icepool.d6 + 1))


def test_recovery_is_twice_willpower_and_fatigue(duel):
    duel.do("condition Bran stunned")

    assert duel.odds("recover Bran").outcomes == {"success": 0.5, "failure": 0.5}
