"""NewEra's odds against icepool. Each model is written from the rules, with its numbers worked out by hand."""

import icepool
import pytest
from icepool import d8, d12, d20

from expected_odds import figures_of, reported

CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = range(4)
DEGREES = ("critical-failure", "failure", "success", "critical-success")
ATTACK_DEGREES = ("critical-miss", "miss", "hit", "critical-hit")
ADVANTAGE, DISADVANTAGE = d20.highest(2, 1), d20.lowest(2, 1)

ATTACK, STRENGTH = 2, 4
MIRAS_DEFENSE, MIRAS_AGILITY = 3 + 2, 12
TORS_PROTECT, ULFS_PROTECT = 2 + 1, 1
KITE, WOODEN_KITE = (10, 8), (4, 0)
"""Rating and durability."""


@pytest.fixture
def fight(start):
    return start(
        "newera",
        "add Mira str=14 dex=12 hp=12 lp=8 defense=3 one-handed=1 parry=1 armour=2 weapon=shortsword shield=iron-kite"
        " shield-condition=1 side=party",
        "add Tor hp=30 defense=2 protect=1 shield=wooden-kite feat=party-protector side=party",
        "add Ulf hp=30 defense=1 side=party",
        "add Ogre str=18 hp=40 one-handed=2 weapon=axe",
        "add Giant str=18 hp=40 weapon=battle-axe",
    )


def degree(die, bonus, difficulty):
    margin = die + bonus - difficulty
    plain = SUCCESS if margin >= 0 else FAILURE if margin > -11 else CRITICAL_FAILURE
    return min(CRITICAL_SUCCESS, max(CRITICAL_FAILURE, plain + (die == 20) - (die == 1)))


def opposed(bonus, attack=d20 + ATTACK):
    return icepool.map(lambda die, total: degree(die, bonus, total), d20, attack)


def on_mira(points):
    lost = min(12 + 8, max(0, points - 2))
    return {"expected_damage": lost, "falls": int(lost >= 12), "dies": int(lost == 20)}


def by_attack(result, points):
    return on_mira(points * (1 + (result == CRITICAL_SUCCESS))) if result >= SUCCESS else {}


def after_failure(result, points):
    return on_mira(points * (1 + (result == CRITICAL_FAILURE))) if result <= FAILURE else {}


def on_shield(points, check, shield, condition):
    """Whether it breaks, and what comes through."""
    rating, durability = shield
    if points > 2 * rating:
        return int(condition <= 3), points // 2
    return int(points > rating and check > durability and condition == 1), 0


def block(result, points, check):
    if result != SUCCESS:
        return {DEGREES[result]: 1, **after_failure(result, points)}
    breaks, through = on_shield(points, check, KITE, 1)
    return {"success": 1, "shield_breaks": breaks, **on_mira(through)}


def tor_protects(result, points):
    if result != SUCCESS:
        return {DEGREES[result]: 1, **(on_mira(points) if result <= FAILURE else {})}
    breaks, through = on_shield(points, 20, WOODEN_KITE, 3)
    return {"success": 1, "shield_breaks": breaks, "ally_damage": through}


@pytest.mark.parametrize(
    ("words", "die", "bonus", "damage"),
    [
        ("Ogre Mira", d20, ATTACK, d8),
        ("Ogre Mira --adv", ADVANTAGE, ATTACK, d8),
        ("Ogre Mira --dis", DISADVANTAGE, ATTACK, d8),
        ("Ogre Mira --adv --dis", d20, ATTACK, d8),
        ("Ogre Mira --adv attack=9", icepool.highest(9, d20), ATTACK, d8),
        ("Ogre Mira t22", icepool.Die([20]), ATTACK, d8),
        ("Giant Mira --power --adv", ADVANTAGE, STRENGTH, 2 @ d12),
    ],
)
def test_an_attack_that_meets_no_reaction(fight, words, die, bonus, damage):
    def model(die, points):
        result = degree(die, bonus, MIRAS_AGILITY)
        return {ATTACK_DEGREES[result]: 1, **by_attack(result, points)}

    assert reported(fight.odds(f"attack {words}")) == pytest.approx(figures_of(model, die, damage + STRENGTH))


@pytest.mark.parametrize(
    ("words", "attack", "damage"),
    [
        ("Ogre Mira", d20 + ATTACK, d8),
        ("Ogre Mira attack=12", 12 + ATTACK, d8),
        ("Giant Mira --power --adv", ADVANTAGE + STRENGTH, 2 @ d12),
    ],
)
def test_a_block_may_break_the_shield_or_be_pierced(fight, words, attack, damage):
    expected = figures_of(block, opposed(MIRAS_DEFENSE, attack), damage + STRENGTH, d20)

    assert reported(fight.odds(f"attack {words} --block")) == pytest.approx(expected)


@pytest.mark.parametrize(("flag", "bonus"), [("--parry", MIRAS_DEFENSE + 1 + 2), ("--counter", MIRAS_DEFENSE - 10)])
def test_a_parry_or_a_counter_stops_all_or_nothing(fight, flag, bonus):
    def model(result, points):
        return {DEGREES[result]: 1, **after_failure(result, points)}

    expected = figures_of(model, opposed(bonus), d8 + STRENGTH)

    assert reported(fight.odds(f"attack Ogre Mira {flag}")) == pytest.approx(expected)


def test_a_bash_in_answer_leaves_the_same_attack_die_to_hit(fight):
    def model(die, attack, points):
        landed = by_attack(degree(attack, ATTACK, MIRAS_AGILITY), points)
        return {DEGREES[degree(die, MIRAS_DEFENSE, attack + ATTACK)]: 1, **landed}

    expected = figures_of(model, d20, d20, d8 + STRENGTH)

    assert reported(fight.odds("attack Ogre Mira --bash")) == pytest.approx(expected)
    assert reported(fight.odds("attack Ogre Mira").reactions["bash"]) == pytest.approx(expected)


def test_a_failed_disarm_leaves_the_same_attack_die_to_hit(fight):
    def model(die, attack, points):
        result = degree(die, MIRAS_DEFENSE, attack + ATTACK)
        if result == CRITICAL_FAILURE:
            return {DEGREES[result]: 1, **on_mira(points)}
        landed = by_attack(degree(attack, ATTACK, MIRAS_AGILITY), points) if result == FAILURE else {}
        # Mira has no hand free to take the axe.
        return {DEGREES[min(result, SUCCESS)]: 1, **landed}

    expected = figures_of(model, d20, d20, d8 + STRENGTH)

    assert reported(fight.odds("attack Ogre Mira --disarm")) == pytest.approx(expected)


def test_a_protector_takes_what_pierces_their_shield(fight):
    expected = figures_of(tor_protects, opposed(TORS_PROTECT), d8 + STRENGTH)

    assert reported(fight.odds("attack Ogre Mira --protect Tor")) == pytest.approx(expected)


def test_each_helper_adds_a_total_and_ten_to_the_difficulty(fight):
    fight.do("add Wyn side=party")
    difficulty = d20 + ATTACK + 20 - (d20 + ULFS_PROTECT) - d20

    expected = figures_of(tor_protects, opposed(TORS_PROTECT, difficulty), d8 + STRENGTH)

    assert reported(fight.odds("attack Ogre Mira --protect Tor --helper Ulf --helper Wyn")) == pytest.approx(expected)


def test_a_party_protector_tries_only_after_a_failed_block_against_the_same_roll(fight):
    def model(results, points, check):
        blocked, protected = results
        if blocked >= SUCCESS:
            return block(blocked, points, check)
        if protected >= SUCCESS:
            return tor_protects(protected, points)
        return {DEGREES[protected]: 1, **after_failure(blocked, points)}

    def against(total):
        return icepool.tupleize(opposed(MIRAS_DEFENSE, total), opposed(TORS_PROTECT, total - (d20 + ULFS_PROTECT) + 10))

    expected = figures_of(model, (d20 + ATTACK).map(against), d8 + STRENGTH, d20)

    assert reported(fight.odds("attack Ogre Mira --block --protect Tor --helper Ulf")) == pytest.approx(expected)


def test_a_charging_bash_doubles_its_whole_damage_on_a_critical(fight):
    def model(die, points):
        result = degree(die, MIRAS_DEFENSE, 10)
        return {DEGREES[result]: 1, "expected_damage": points * max(0, result - FAILURE)}

    expected = figures_of(model, d20, icepool.d4 + 6)

    assert reported(fight.odds("bash Mira Ogre --charge")) == pytest.approx(expected)


def test_each_open_reaction_is_listed_with_the_odds_that_naming_it_gives(fight):
    flags = {name: f"--{name}" for name in ("block", "parry", "counter", "disarm", "bash")}
    flags |= {"protect Tor": "--protect Tor", "bash Tor": "--bash --by Tor", "protect Ulf": "--protect Ulf"}

    listed = fight.odds("attack Ogre Mira --adv").reactions

    assert list(listed) == list(flags)
    for words, flag in flags.items():
        assert reported(listed[words]) == pytest.approx(reported(fight.odds(f"attack Ogre Mira --adv {flag}")))


def test_a_bashers_known_die_is_still_theirs_against_a_block(fight):
    blocked = fight.odds("bash Tor Mira 13").reactions["block"]

    assert blocked.outcomes == pytest.approx(figures_of(lambda result: {DEGREES[result]: 1}, opposed(5, 13 + 2)))


def test_a_counter_harms_the_attacker(fight):
    fight.do("set Ogre hp=10 lp=0")

    def model(result, points):
        lost = min(10, {CRITICAL_SUCCESS: points, SUCCESS: points // 2}.get(result, 0))
        harm = {"damage": lost, "falls": result >= SUCCESS, "stunned": result == CRITICAL_SUCCESS, "dies": lost == 10}
        return {name: int(value) for name, value in harm.items()}

    expected = figures_of(model, opposed(MIRAS_DEFENSE - 10), d8 + STRENGTH)

    odds = fight.odds("attack Ogre Mira --counter")
    assert {name: getattr(odds, f"attacker_{name}") for name in expected} == pytest.approx(expected)
    assert len(expected) == 4


def test_a_listed_bash_shows_what_it_and_a_perfect_block_do_to_the_attacker(fight):
    fight.do("set Mira feat=perfect-block")

    def model(result, bash, points):
        return {"damage": {CRITICAL_SUCCESS: 2 * bash + points, SUCCESS: bash}.get(result, 0)}

    expected = figures_of(model, opposed(MIRAS_DEFENSE), icepool.d4, d8 + STRENGTH)["damage"]

    assert fight.odds("attack Ogre Mira").reactions["bash"].attacker_damage == pytest.approx(expected)
    assert fight.odds("attack Ogre Mira --bash").attacker_damage == pytest.approx(expected)
