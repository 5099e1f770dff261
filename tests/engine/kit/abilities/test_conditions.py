"""Conditions that a rulebook defines, and the ways in which any condition may end."""

import pytest

from replies import said
from shieldlog.engine import Refusal

BOOK = """
[conditions.bless]
on = ["attack", "save"]
add = "1d4"

[conditions.bane]
on = "attack"
add = "-1d4"

[conditions.inspired]
on = "attack"
add = "1 status"

[conditions.marked]
on = "damage"
if = "target == owner and actor == source"
add = "1d6"

[conditions.burning]
when = "turn_started"
do = "damage {owner} 1d6 fire"

[abilities.hold]
save = "will"
failure = [
    "condition {owner} concentrating",
    "condition {target} paralyzed --while concentrating --until-save 'will {owner.dc}'",
]
"""


@pytest.fixture
def fight(ours):
    return ours(
        "pf2e",
        BOOK,
        'add Ann hp=30 dc=18 init=20 "strike=sword +5 1d8 slashing" side=party',
        'add Bo hp=30 init=15 "strike=mace +5 1d6 bludgeoning" side=party',
        "add Ogre hp=60 ac=15 will=5 init=10",
    )


@pytest.mark.parametrize(("line", "outcome"), [("7 bless=3", "hit"), ("7 ann.bless=2", "miss")])
def test_its_die_is_added_to_its_sufferers_roll(fight, line, outcome):
    fight.do("condition Ann bless")

    assert fight.do(f"attack Ann Ogre {line}").outcome == outcome
    assert fight.do("attack Bo Ogre 9").outcome == "miss"


def test_it_may_be_on_several_sums_or_take_a_die_away(fight):
    fight.do("condition Ann bless")
    fight.do("damage Ann 10 fire --save ref --dc 15 save=12 bless=3")
    fight.do("condition Bo bane")

    assert fight["Ann"].pools["hp"].now == 25
    assert fight.do("attack Bo Ogre 12 bane=3").outcome == "miss"


def test_a_typed_bonus_does_not_stack_with_its_like(fight):
    fight.do("condition Ann inspired")

    assert fight.do('attack Ann Ogre 8 --mod "+1 status"').outcome == "miss"


def test_it_knows_its_source(fight):
    fight.do("condition Ogre marked --of Ann")
    fight.do("attack Ann Ogre 12 2 marked=5")
    fight.do("attack Bo Ogre 12 2")

    assert fight["Ogre"].pools["hp"].now == 60 - 7 - 2


def test_it_follows_its_sufferers_turns_in_a_game_that_keeps_none(duel_under):
    duel = duel_under(
        '[conditions.burning]\nwhen = "turn_started"\ndo = "damage {owner} 1d6"', "condition Glug burning"
    )
    duel.do("round burning=4")

    assert (duel["Glug"].pools["fatigue"].now, duel["Bran"].pools["fatigue"].now) == (16, 20)


def test_a_turns_start_is_followed_before_the_action_that_starts_it(ours):
    cast = "add Ann hp=40 init=20 side=party", 'add Orc hp=3 init=10 "strike=axe +5 8"'
    fight = ours("d20", '[conditions.burning]\nwhen = "turn_started"\ndo = "damage {owner} 1d6"', *cast)
    fight.do("condition Orc burning")
    fight.do("next")
    with pytest.raises(Refusal, match="Orc goes down as the turn starts"):
        fight.do("attack Orc Ann 15 burning=3")

    fight.do("attack Orc Ann 15 burning=2")
    assert (fight["Orc"].pools["hp"].now, fight["Ann"].pools["hp"].now) == (1, 32)


def test_it_outlasts_its_source(fight):
    for line in ("condition Ann burning --of Ogre", "encounter", "next Ann burning=4"):
        fight.do(line)

    assert fight["Ann"].pools["hp"].now == 26


def test_a_second_spell_ends_what_the_first_kept_up(fight):
    fight.do("cast Ann hold --at Ogre save=5")
    fight.do("cast Ann hold --at Bo save=5")

    assert (fight["Ogre"].conditions, fight["Bo"].conditions) == ({}, {"paralyzed": 1})


def test_it_may_end_on_the_next_roll(fight):
    fight.do("condition Ann inspired --ends roll")
    fight.status()
    fight.do("attack Ann Ogre 9")

    assert (fight.log()[-1].outcome, fight["Ann"].conditions) == ("hit", {})


def test_any_condition_may_end_on_damage_but_not_on_spending(fight):
    fight.do("set Ogre rage=2/2")
    fight.do("condition Ogre dozing --ends damage")
    fight.do("damage Ogre 1 --pool rage")
    assert "dozing" in fight["Ogre"].conditions

    fight.do("damage Ogre 1")
    assert fight["Ogre"].conditions == {}


@pytest.mark.parametrize(("face", "held"), [(12, True), (13, False)])
def test_a_save_is_repeated_as_each_turn_ends_with_the_abilitys_name(fight, face, held):
    fight.do("cast Ann hold --at Ogre save=5")
    fight.do(f"round ogre.hold={face}")

    assert ("paralyzed" in fight["Ogre"].conditions) == held


@pytest.mark.parametrize("line", ["condition Ann concentrating --end", "condition Ann dead"])
def test_it_ends_with_the_condition_that_keeps_it_up(fight, line):
    fight.do("cast Ann hold --at Ogre save=5")
    fight.do(line)
    assert fight["Ogre"].conditions == {}

    fight.undo()
    assert "concentration" in said(fight, "status")


def test_rounds_with_until_count_someones_turns(fight):
    fight.do("next Bo")
    assert "for 2 rounds" in said(fight, "condition Ann cheered --rounds 2 --until start --of Bo")
    fight.do("round")
    fight.do("round")
    assert "cheered" in fight["Ann"].conditions

    fight.do("next")
    assert (fight.status().turn, fight["Ann"].conditions) == ("Bo", {})


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("sleepy --ends roll", "adds to no roll"),
        ("sleepy --until-save will", "needs its DC"),
        ('sleepy --until-save "luck 12"', "not one statistic"),
        ("sleepy --while singing", "needs --of"),
        ("sleepy --while singing --of Bo", "Bo is not singing"),
        ("sleepy --of Bo", "--of goes with"),
    ],
)
def test_an_ending_that_cannot_be_is_refused(fight, words, told):
    with pytest.raises(Refusal, match=told):
        fight.do(f"condition Ann {words}")


def test_a_game_with_no_saves_repeats_none(duel):
    with pytest.raises(Refusal, match="DragonQuest has no saves"):
        duel.do('condition Bran dazed --until-save "wp 15"')
