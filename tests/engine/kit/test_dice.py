from collections import Counter

import pytest

from shieldlog.engine import DieNeeded, Refusal
from shieldlog.events import Rolled

PAIR = ("add Ogre str=18 one-handed=2 hp=99 weapon=axe init=9", "add Mira hp=99 shield=targe init=5 side=party")


def rolled(action):
    return [(event.name, event.faces, event.by) for event in action.events if isinstance(event, Rolled)]


@pytest.mark.parametrize(
    "dice", ["101", "0", "-3", "30 11", "90 11", "90 drop=101", "strike=x", "52 strike=40", "1 2 3"]
)
def test_a_die_that_cannot_be_is_refused_even_if_it_is_not_needed(duel, dice):
    with pytest.raises(Refusal):
        duel.do(f"attack Glug Bran {dice}")
    assert duel.head == 3


def test_percentile_dice_show_100_as_00(duel):
    assert rolled(duel.do("attack Glug Bran 00 fumble=1"))[0] == ("strike", (100,), "table")


def test_a_total_is_stored_as_the_face_that_makes_it(start):
    action = start("newera", *PAIR).do("attack Ogre Mira t19 t9")
    assert rolled(action) == [("attack", (17,), "table"), ("damage", (5,), "table")]


def test_a_total_that_cannot_be_is_refused(start):
    with pytest.raises(Refusal, match="from 3 to 22"):
        start("newera", *PAIR).do("attack Ogre Mira t23")


def test_the_engine_rolls_the_face_that_is_missing(start):
    first, second = rolled(start("newera", *PAIR).do("attack Ogre Mira --adv 12 3"))[:2]
    assert (first, second[0], second[2]) == (("attack", (12,), "table"), "attack", "engine")


def test_the_tables_die_is_named_and_only_when_it_is_needed(start):
    fight = start("newera", *PAIR, dice="table")
    assert fight.do("attack Ogre Mira 2").outcome == "miss"
    with pytest.raises(DieNeeded, match=r"Ogre's damage \(d8\)") as needed:
        fight.do("attack Ogre Mira 15")
    action = fight.do("attack Ogre Mira 15", {needed.value.key: needed.value.answer("")})
    assert rolled(action)[1][2] == "engine"


def test_the_party_rolls_its_own_dice_alone(start):
    fight = start("newera", *PAIR, dice="party")
    with pytest.raises(DieNeeded, match="Mira's defense"):
        fight.do("attack Ogre Mira --block")
    assert rolled(fight.do("attack Ogre Mira --block defense=20"))[0][2] == "engine"


def test_the_seed_settles_the_engines_dice(start):
    def faces(seed):
        fight = start("dq-book", "add Bran ft=999", seed=seed)
        return [rolled(fight.do("heal Bran 3d100")) for _ in range(3)]

    assert faces(7) == faces(7) != faces(8)


def test_the_default_seed_is_128_random_bits(start):
    seeds = {start("dq-book", seed=None).timeline.began.seed for _ in range(2)}
    assert [len(seed) for seed in seeds] == [32, 32]


def test_the_engines_die_is_fair(start):
    fight = start("dq-book", "add Bran")
    counts = Counter(face for _ in range(60) for face in rolled(fight.do("heal Bran 100d6"))[0][1])
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    # Chi-squared with five degrees of freedom exceeds 20.5 once in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5


def test_where_several_roll_one_die_each_is_named(start):
    fight = start("dq-book", "add Ann weapon=dagger", "add Bob weapon=dagger")
    with pytest.raises(Refusal, match=r"ann\.drop"):
        fight.do("damage Ann Bob 9 drop=99")
    fight.do("damage Ann Bob 9 ann.drop=99 bob.drop=1")
    assert (fight["Ann"].holding, fight["Bob"].holding) == ([], ["dagger"])
