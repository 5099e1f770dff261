"""Second waves, rolled pools, and initiative rolled again."""

import pytest

from fights import standing
from shieldlog.engine import DieNeeded, Fight, Refusal
from shieldlog.engine.commands.quoting import split


def fatigue(fight):
    return {card.name: card.pools["fatigue"].max for card in fight.status().combatants}


def retyped(fight, start, book):
    """The fight that its exported script makes."""
    lines = [words for line in fight.export("script").splitlines() if (words := split(line))]
    return start(book, *lines[1:], seed=99)


def test_a_second_wave_goes_on_from_the_first_under_its_own_keys(start):
    fight = start("dq-try146", "add Gob ft=12 shield=kite shield-health=2 --count 2", "set Gob1 ft=5/5")
    fight.do("add gob --count 1 ft=7 shield=buckler")
    fight.do("add Gob --count 2")

    assert fatigue(fight) == {"Gob1": 5, "Gob2": 12, "Gob3": 7, "Gob4": 12, "Gob5": 12}
    assert (fight["Gob3"].shield.now, fight["Gob4"].shield.now) == (fight["Gob3"].shield.max, 2)
    assert standing(retyped(fight, start, "dq-try146")) == standing(fight)


def test_a_series_never_uses_a_number_twice(start):
    fight = start("dq-book", "add Gob --count 2", "set Gob2 name=Chief", "add Gob --count 1", "add Gob7")
    fight.do("add Gob --count 1")

    assert list(fatigue(fight)) == ["Gob1", "Chief", "Gob3", "Gob7", "Gob8"]


def test_a_correction_of_the_first_wave_reaches_the_second(start):
    fight = start("dq-book", "add Gob ft=12 --count 2", "add Gob --count 1")
    fight.amend(2, "ft=9 --count 3")

    assert fatigue(fight) == {"Gob1": 9, "Gob2": 9, "Gob3": 9, "Gob4": 9}


def test_a_correction_of_one_member_does_not(start, tmp_path):
    fight = start("dq-book", "add Gob ft=12 --count 2", "add Gob --count 2")
    fight.amend("Gob1", "ft=30")
    fight.amend("Gob4", "ft=1")
    fight.save_as(tmp_path / "a.fight")

    with Fight.open(tmp_path / "a.fight") as opened:
        opened.do("add Gob --count 1")
        assert fatigue(opened) == {"Gob1": 30, "Gob2": 12, "Gob3": 12, "Gob4": 1, "Gob5": 12}
        assert standing(retyped(opened, start, "dq-book")) == standing(opened)


def test_an_undone_series_is_forgotten(start):
    fight = start("dq-book", "add Gob ft=12 --count 2")
    fight.undo()
    fight.do("add Gob --count 1")

    assert fatigue(fight) == {"Gob1": 20}


def test_a_later_waves_dice_go_by_its_names(start):
    fight = start("newera", "add Orc --count 1 hp=2d8 hp-roll=1,1", "add Orc --count 1 orc2.hp-roll=8,7 orc2.init=3")

    assert (fight["Orc2"].pools["hp"].max, fight["Orc2"].stats["init"]) == (15, 3)


def test_a_pool_is_rolled_for_each_and_its_die_can_be_corrected(start):
    fight = start("newera", "add Orc --count 2 hp=2d8+6 orc1.hp-roll=3,5 orc2.hp-roll=8,8", "damage Orc1 4")
    fight.amend(2, "orc1.hp-roll=1,1")

    assert [(card.pools["hp"].now, card.pools["hp"].max) for card in map(fight.__getitem__, ("Orc1", "Orc2"))] == [
        (4, 8),
        (22, 22),
    ]
    assert standing(retyped(fight, start, "newera")) == standing(fight)


def test_a_rolled_pool_is_never_below_its_least_and_can_be_rolled_anew(start):
    fight = start("dq-book", "add Rat en=1d4-3 en-roll=1")
    assert fight["Rat"].pools["endurance"].max == 1

    fight.do("set Rat en=2d6 en-roll=6,5")
    assert fight["Rat"].pools["endurance"].max == 11


def test_the_table_is_asked_for_a_pools_die(start):
    with pytest.raises(DieNeeded) as needed:
        start("dq-book", "add Rat ft=2d6", dice="table")

    assert needed.value.key == "rat.ft-roll"


def test_initiative_can_be_rolled_again(start):
    fight = start("newera", "add Ann dex=14 init=30", "add Bo init=10", "round")
    fight.do("set Ann init=roll ann.init=5")

    assert (fight["Ann"].stats["init"], [card.name for card in fight.status().combatants]) == (7, ["Bo", "Ann"])
    assert standing(retyped(fight, start, "newera")) == standing(fight)


def test_a_wave_may_roll_the_initiative_that_its_series_was_given(start):
    fight = start("newera", "add Orc --count 1 init=30", "add Orc --count 1 init=roll orc2.init=4")

    assert fight["Orc2"].stats["init"] == 4


def test_a_game_with_no_initiative_die_says_so(duel):
    with pytest.raises(Refusal, match="DragonQuest rolls no initiative"):
        duel.do("set Bran init=roll")
