"""Damage, endurance hits and grievous injuries; a strike of 99 or 100; evading, and the parry."""

import pytest

from shieldlog.engine import Refusal

from .working import bands, dice, events, ft_en


@pytest.mark.parametrize(
    ("keys", "flags", "die", "damage"),
    [
        ("weapon=battle-axe", "", 5, 9),
        ("weapon=battle-axe", "--two-handed", 5, 10),
        ("weapon=quarterstaff", "--two-handed", 5, 7),
        ("weapon=battle-axe ps=11", "", 5, 6),
        ("weapon=battle-axe ps=3", "", 5, 1),
        ("", "", 9, 5),
        ("", "", 2, 1),
        ("ps=20", "", 9, 6),
        ("ps=21", "", 9, 7),
    ],
)
def test_the_damage_of_a_hit(arena, keys, flags, die, damage):
    fight = arena(keys, "en=40", f"attack Ann Bob --chance 90 50 {die} {flags}")

    assert ft_en(fight["Bob"]) == (20 - damage, 40)


@pytest.mark.parametrize(
    ("chance", "limit"), [(2, 1), (9, 1), (10, 2), (30, 5), (70, 11), (110, 17), (129, 19), (130, 20), (200, 20)]
)
def test_15_percent_of_the_hit_chance_goes_to_endurance_past_the_armour(arena, chance, limit):
    def after(strike):
        line = f"attack Ann Bob --chance {chance} {strike} 5 grievous=100"
        return ft_en(arena("weapon=dagger", "ag=0 armour=3", line)["Bob"])

    assert after(limit) == (20, 10)
    assert after(limit + 1) == (18, 15)


@pytest.mark.parametrize(("chance", "limit"), [(9, 0), (10, 1), (29, 1), (30, 2), (50, 3), (90, 5), (130, 7), (200, 7)])
def test_5_percent_of_the_hit_chance_calls_for_the_grievous_die(arena, chance, limit):
    def called(strike):
        return "grievous" in dice(arena("weapon=dagger", "ag=0").do(f"attack Ann Bob --chance {chance} {strike} 1"))

    assert [strike for strike in range(1, 10) if called(strike)] == list(range(1, limit + 1))


@pytest.mark.parametrize(
    ("weapon", "grievous", "plain"),
    [("dagger", [1, 20], [21]), ("hand-axe", [21, 80], [20, 81]), ("sap", [70, 100], [69])],
)
def test_each_class_has_its_grievous_rolls_which_cost_the_armour_2(arena, weapon, grievous, plain):
    for roll in grievous + plain:
        fight = arena(f"weapon={weapon}", "armour=leather")

        injuries = events(fight.do(f"attack Ann Bob 1 1 grievous={roll}"), "grievously_injured")

        assert ([injury["roll"] for injury in injuries], fight["Bob"].armour) == (
            ([roll], 2) if roll in grievous else ([], 4)
        )


def test_armour_goes_no_lower_than_0(arena):
    assert arena("weapon=dagger", "armour=cloth", "attack Ann Bob 1 1 grievous=1")["Bob"].armour == 0


def test_a_blow_with_no_class_is_never_grievous(arena):
    assert dice(arena().do("attack Ann Bob --chance 90 1 1")) == ["strike", "damage"]


@pytest.mark.parametrize("book", ["dq-book", "dq-try146", "dq-revised3"])
@pytest.mark.parametrize("shield", ["tower", "main-gauche"])
def test_a_cleave_destroys_even_a_shield_that_did_not_defend_and_spares_the_armour(arena, book, shield):
    fight = arena("weapon=hand-axe", f"shield={shield} armour=leather", book=book)

    fight.do("attack Ann Bob --cleave --arc rear 1 1 grievous=50")
    assert (fight["Bob"].shield.now, fight["Bob"].armour) == (0, 4)

    fight.do("attack Ann Bob --cleave --arc rear 1 1 grievous=50")
    assert fight["Bob"].armour == 2


def test_a_cleave_that_is_not_grievous_leaves_the_shield(arena):
    fight = arena("weapon=hand-axe", "shield=buckler", "attack Ann Bob --cleave 1 1 grievous=81")

    assert fight["Bob"].shield.now == 2


def places(card):
    return [(item.place, item.now) for item in card.items]


@pytest.mark.parametrize(("strike", "outcome"), [(98, "hit"), (99, "miss"), (100, "miss")])
def test_99_and_100_miss_whatever_the_chance(arena, strike, outcome):
    assert arena().do(f"attack Ann Bob --chance 200 {strike}").outcome == outcome


@pytest.mark.parametrize(
    ("strike", "fumble", "sword"),
    [
        (99, 39, ("in hand", 1)),
        (100, 39, ("in hand", 1)),
        (99, 40, ("on the ground", 0)),
        (100, 40, ("on the ground", 1)),
    ],
)
def test_above_3_times_modified_md_the_weapon_breaks_or_is_dropped(arena, strike, fumble, sword):
    fight = arena("weapon=broadsword shield=small-round", "", f"attack Ann Bob {strike} fumble={fumble}")

    assert places(fight["Ann"]) == [sword, ("in hand", 5)]


def test_a_broken_weapon_cannot_be_readied(arena):
    fight = arena("weapon=broadsword", "", "attack Ann Bob 99 fumble=100")

    with pytest.raises(Refusal, match="broken"):
        fight.do("ready Ann broadsword")


def test_an_unarmed_attack_has_nothing_to_lose(arena):
    assert dice(arena("weapon=mace").do("attack Ann Bob --weapon unarmed 99")) == ["strike"]


def test_a_main_gauche_that_breaks_as_it_strikes_leaves_the_shield_hand(arena):
    fight = arena("shield=main-gauche", "", "attack Ann Bob --weapon main-gauche 99 fumble=100")

    assert places(fight["Ann"]) == [("on the ground", 0)]


WIDE = "Ann Bob --chance 73 strike=70"


@pytest.fixture
def evading(arena):
    """Against Bob at rank 2, Ann's chance of 73 is a hit chance of 40."""
    return arena(
        "weapon=mace shield=buckler", "weapon=rapier:2 weapon=sap", "condition Bob prone", "stand Bob", "evade Bob"
    )


def test_each_rank_of_the_weapon_takes_4_more_off_a_melee_attack(evading):
    assert bands(evading.do("attack Ann Bob --chance 73 69")) == {"hit": 73 - 10 - 8 - 15}


@pytest.mark.parametrize(
    ("line", "lasts"),
    [
        ("round", True),
        ("drop Bob rapier", True),
        ("condition Bob prone", True),
        ("damage Bob 5", True),
        ("attack Bob Ann 98", False),
        ("ready Bob sap", False),
        ("cast Bob light", False),
        ("damage Bob 6", False),
        ("condition Bob unconscious", False),
        ("condition Bob dead", False),
    ],
)
def test_it_lasts_until_the_next_action_or_a_stun(evading, line, lasts):
    evading.do(line)

    assert ("evading" in evading["Bob"].conditions) == lasts


@pytest.mark.parametrize(
    ("attackers_rank", "parry", "passes", "disarms", "strikes_back"),
    [
        ("", 1, True, False, False),
        ("", 2, False, True, False),
        ("", 5, False, True, False),
        ("", 6, False, True, True),
        (":5", 6, True, False, False),
        (":5", 10, False, True, False),
    ],
)
def test_a_parry_is_the_die_and_the_difference_in_rank(evading, attackers_rank, parry, passes, disarms, strikes_back):
    evading.do(f"set Ann weapon=mace{attackers_rank}")

    attack = evading.do(f"attack {WIDE} parry={parry}")

    assert attack.outcome == "miss"
    assert bool(events(attack, "pass_owed")) == passes
    assert ("mace" not in evading["Ann"].holding) == disarms
    assert bool(events(attack, "free_strike_won")) == strikes_back


@pytest.mark.parametrize(
    ("action", "parried"),
    [
        ("attack Ann Bob --chance 73 69", False),
        (f"attack {WIDE}", True),
        (f"disarm {WIDE}", True),
        (f"bash {WIDE}", False),
        (f"attack {WIDE} --range 1", False),
        ("attack Ann Bob --weapon unarmed --close 98", False),
    ],
)
def test_only_a_melee_attack_or_disarm_30_above_the_hit_chance_is_parried(evading, action, parried):
    assert ("parry" in dice(evading.do(action))) == parried


def test_an_unranked_weapon_does_not_parry(arena):
    assert dice(arena("", "weapon=rapier", "evade Bob").do("attack Ann Bob 98")) == ["strike"]


def test_a_deflected_blow_may_be_parried_and_stays_deflected(duel):
    duel.do("evade Bran")

    assert duel.do("attack Glug Bran 48 parry=4").outcome == "deflected"
    assert duel["Glug"].holding == []
