import pytest

from shieldlog.engine import Refusal

FIREBALL = 'cast Ann fireball --at Ogre --at Imp --damage "4d6 fire plus 3 cold"'


@pytest.fixture
def fight(table):
    return table("add Imp hp=59 init=1 resist=fire")


def lost(fight):
    return [59 - fight[name].pools["hp"].now for name in ("Ogre", "Imp")]


def test_it_is_rolled_once_and_meets_each_targets_resistances(fight):
    fight.do(f"{FIREBALL} damage=15")
    assert lost(fight) == [15 + 3, 7 + 3]


def test_one_who_saved_takes_half_of_each_type_before_resisting(fight):
    fight.do(f"{FIREBALL} --half Imp damage=15")
    assert lost(fight) == [15 + 3, 3 + 1]
    fight.amend(fight.head, "damage=20")
    assert lost(fight) == [20 + 3, 5 + 1]


def test_its_odds(fight):
    odds = fight.odds('cast Ann spark --at Ogre --at Imp --damage "1d4 fire" --half Ogre')
    assert (odds.expected_damage, odds.exact) == (2 * (0 + 1 + 1 + 2) / 4, True)


@pytest.mark.parametrize("words", ["--at Ogre --damage 4 --half Imp", "--at Imp --heal 4 --half Imp"])
def test_half_of_no_damage_is_refused(fight, words):
    with pytest.raises(Refusal, match="Imp takes no damage to halve"):
        fight.do(f"cast Ann spark {words}")
