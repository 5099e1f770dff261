"""A simulation's figures agree with chances that are worked out apart from it."""

from functools import cache
from math import sqrt

import icepool
import pytest

from shieldlog.engine.simulation.results import interval

FIGHTS = 1500


def near(chance):
    """Within three and a half standard errors."""
    return pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / FIGHTS))


def first_round(fight, **settings):
    """The chances that the first round ends the fight, and that it breaks the second combatant's shield."""
    found = fight.simulate(FIGHTS, jobs=1, **settings).variants[0]
    return found.lengths[0], 1 - found.combatants[1].shield_survival[0]


def test_a_d20_duel_agrees_with_its_exact_chance(start):
    def blow(bonus, ac, die, plus):
        return icepool.d20.map(
            lambda face: 2 @ die + plus if face == 20 else die + plus if face > 1 and face + bonus >= ac else 0
        )

    anns, orcs = blow(4, 11 + 2, icepool.d6, 1), blow(5, 13, icepool.d8, 0)

    @cache
    def exactly(ann, orc):
        """From the start of a round: the chance that Ann wins, and the rounds to come."""
        wins, rounds = 0, 1
        for dealt in anns:
            wins += anns.probability(dealt) * (dealt >= orc)
            for taken in orcs:
                if dealt < orc and taken < ann and (dealt or taken):
                    chance, later = anns.probability(dealt) * orcs.probability(taken), exactly(ann - taken, orc - dealt)
                    wins, rounds = wins + chance * later[0], rounds + chance * later[1]
        something_happens = 1 - anns.probability(0) * orcs.probability(0)
        return wins / something_happens, rounds / something_happens

    fight = start(
        "d20",
        'add Ann hp=8 ac=13 init=20 strike="sword +4 1d6+1" side=party',
        'add Orc hp=7 ac=11 init=1 shield=yes strike="axe +5 1d8"',
    )
    found = fight.simulate(FIGHTS, jobs=1).variants[0]

    wins, rounds = map(float, exactly(8, 7))
    assert found.wins["party"] == near(wins)
    assert found.wins["foes"] == found.combatants[0].falls == pytest.approx(1 - found.wins["party"])
    assert found.rounds == pytest.approx(rounds, abs=0.13)


def test_a_5e_fight_with_a_save_and_a_recharge_agrees_with_its_exact_chance(start, house):
    """Ann's save succeeds on 11 or more. The drake breathes whenever it can, and either may go first."""
    d20, d6 = icepool.d20, icepool.d6
    sword = d20.map(lambda face: 2 @ icepool.d8 + 3 if face == 20 else icepool.d8 + 3 if face + 5 >= 13 else 0)
    bite = d20.map(lambda face: 2 @ icepool.d4 if face == 20 else icepool.d4 if face + 4 >= 14 else 0)
    breath = d20.map(lambda face: (3 @ d6) // 2 if face + 2 >= 13 else 3 @ d6)

    def mean(die, of, *, but_for_0=False):
        return sum(float(die.probability(each)) * of(each) for each in die if each or not but_for_0)

    @cache
    def after_breathing(ann, drake):
        return mean(breath, lambda taken: anns_turn(ann - taken, drake))

    @cache
    def anns_turn(ann, drake):
        """The chance that she wins, with the breath spent. A round in which nothing happens is as if it were not."""
        if ann <= 0:
            return 0
        missed = float(sword.probability(0))
        hit = mean(sword, lambda dealt: drakes_turn(ann, drake - dealt), but_for_0=True)
        hurt = after_breathing(ann, drake) / 3 + 2 / 3 * mean(bite, lambda n: anns_turn(ann - n, drake), but_for_0=True)
        return (hit + missed * hurt) / (1 - missed * 2 / 3 * float(bite.probability(0)))

    @cache
    def drakes_turn(ann, drake):
        if drake <= 0:
            return 1
        return after_breathing(ann, drake) / 3 + 2 / 3 * mean(bite, lambda taken: anns_turn(ann - taken, drake))

    ann_first = mean(sword, lambda dealt: 1 if dealt >= 18 else after_breathing(20, 18 - dealt))
    ours = house(
        "5e",
        """[abilities.breath]
        cost = "action"
        recharge = "5-6"
        save = "dex 13"
        failure = "damage {target} 3d6 fire"
        success = "half"
        """,
    )
    fight = start(
        ours,
        'add Ann hp=20 ac=14 dex-save=2 strike="sword +5 1d8+3" side=party',
        'add Drake hp=18 ac=13 strike="bite +4 1d4" ability=breath',
    )

    wins = (ann_first + after_breathing(20, 18)) / 2
    assert 0.3 < wins < 0.7
    assert fight.simulate(FIGHTS, jobs=1).variants[0].wins["party"] == near(wins)


def test_the_first_pulse_of_dragonquest_agrees_with_odds(start):
    fight = start(
        "dq-try146",
        "add Glug ps=20 md=18 en=99 init=20 weapon=mace:4",
        "add Bran en=8 ft=0/9 armour=3 shield=small-round:1 shield-health=2 side=party init=1",
    )
    odds = fight.odds("attack Glug Bran")
    assert first_round(fight) == (near(odds.falls), near(odds.shield_breaks))
    assert min(odds.falls, odds.shield_breaks) > 0.1


def test_the_first_round_of_newera_agrees_with_odds(start):
    fight = start(
        "newera",
        "add Ogre str=18 hp=99 one-handed=2 weapon=axe actions=1 init=20",
        "add Mira hp=7 lp=0 shield=wooden-kite shield-condition=1 side=party init=1",
    )
    # An 8 meets her Passive Agility, and she blocks from there up to a 13, and a natural 20.
    blocked = [*range(8, 14), 20]
    each = [fight.odds(f"attack Ogre Mira attack={face} {'--block' * (face in blocked)}") for face in range(1, 21)]

    falls, breaks = (sum(getattr(odds, name) for odds in each) / 20 for name in ("falls", "shield_breaks"))
    assert first_round(fight) == (near(falls), near(breaks))
    assert first_round(fight, tactics={"Mira": "no-block"})[0] == near(fight.odds("attack Ogre Mira").falls)


def test_the_first_round_of_pathfinder_agrees_with_odds(start):
    fight = start(
        "pf2e",
        'add Ogre hp=99 actions=1 init=1 strike="club +10 2d8+2 bludgeoning plus 1d4 fire"',
        "add Ilsa hp=9 ac=14 actions=1 init=20 shield=wooden feat=shield-block side=party",
        "raise Ilsa",
    )
    odds = fight.odds("attack Ogre Ilsa --block")
    assert first_round(fight, tactics={"Ilsa": "block"}) == (near(odds.falls), near(odds.shield_breaks))
    assert min(odds.falls, odds.shield_breaks) > 0.1


@pytest.mark.parametrize(
    ("wins", "fights", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)]
)
def test_the_interval_is_wilsons(wins, fights, low, high):
    """The two roots p of (wins / fights - p)^2 = 1.96^2 p (1 - p) / fights."""
    assert interval(wins / fights, fights) == pytest.approx((low, high), abs=1e-4)


def test_variants_meet_the_same_luck_so_a_ruling_that_never_matters_changes_nothing(duel):
    usual, same, unshielded = duel.simulate(150, versus=["horseback=front-only", "Bran=no-shield"]).variants

    assert (same.name, same.wins, same.lengths) == ("horseback=front-only", usual.wins, usual.lengths)
    assert {(gap.change, gap.beyond_chance) for gap in same.differences} == {(0, False)}
    gap = unshielded.difference("wins", "party")
    assert gap.change == pytest.approx(unshielded.wins["party"] - usual.wins["party"])
    assert gap.change < -gap.margin
    assert gap.beyond_chance


@pytest.mark.parametrize(("fights", "beyond"), [(7, False), (8, True)])
def test_a_difference_needs_enough_fights_to_be_more_than_chance(start, tmp_path, fights, beyond):
    """Each fight goes the other way, and McNemar's statistic is then their number. Eight figures differ, so it
    must pass the point that luck passes one time in 8 * 20, which is 7.48."""
    book = tmp_path / "doom.toml"
    book.write_text('extends = "d20"\n[rules.doom]\nwhen = "turn_started"\ndo = "damage party 99"\n')
    fight = start("d20", 'add Ann strike="sword +99 99" side=party', "add Orc")

    gap = fight.simulate(fights, versus=book).variants[1].difference("wins", "party")

    assert (gap.change, gap.beyond_chance) == (-1, beyond)


def test_luck_alone_seldom_earns_a_star(start, house):
    """The rule changes the luck and not the odds: it adds -1, 0 or 1 to an attack that hits on a 10."""
    ours = house("d20", 'rules.swing = { on = "attack", add = "1d3-2" }')
    fight = start("d20", *[f'add {who} --count 2 hp=4 strike="axe +0 9" side={who}' for who in ("red", "blue")])
    reports = [fight.simulate(40, seed=seed, versus=ours, jobs=1).variants[1] for seed in range(20)]

    assert all(any(gap.change for gap in each.differences) for each in reports)
    assert sum(any(gap.beyond_chance for gap in each.differences) for each in reports) <= 2


def test_a_hundred_rounds_is_a_draw_and_an_open_turn_holds_one_attack(start):
    found = start("d20", "add Ann side=party", "add Orc", "add Troll actions=3").simulate(1)
    assert (found.variants[0].draws, found.variants[0].rounds) == (1, 100)
    assert found.variants[0].wins == {"party": 0, "foes": 0}
    assert found.actions == 100 * (1 + 1 + 3)


def test_a_side_wins_only_when_no_other_has_anyone_conscious(start):
    fight = start(
        "d20", 'add Ann strike="sword +99 99" side=party', "add Orc", "add Wolf side=wild", "add Bat side=wild"
    )
    fight.do("leave Bat")
    found = fight.simulate(20).variants[0]
    assert found.wins == {"party": 1, "foes": 0, "wild": 0}
    assert {who.name: who.falls for who in found.combatants} == {"Ann": 0, "Orc": 1, "Wolf": 1}
    assert found.round_by(0.01) == 2
