"""Abilities that wait for a moment, and those that their owner may choose."""

import pytest

from replies import said
from shieldlog.engine import Refusal
from shieldlog.engine.table.completions import completions
from shieldlog.engine.table.replies.reply import RunOptions
from shieldlog.engine.table.sitting import Finished, Sitting

RIPOSTE = """
[abilities.riposte]
when = "shield_struck"
optional = true
uses = "1/round"
do = "damage {actor} 1d6 --pool ft"
"""
FEATS = """
[abilities.smite]
on = "damage"
add = "{slot + 1}d8 radiant"
optional = true
cost = "slot 1"

[abilities.sneak]
on = "damage"
add = "2d6"
optional = true
uses = "1/turn"

[abilities.power]
optional = true
on = "attack"
add = -5
also = { on = "damage", add = 10 }

[abilities.dodge]
on = "damage-taken"
add = "half"
optional = true
cost = "reaction"

[abilities.protect]
on = "attack"
if = "target.side == owner.side and target != owner"
add = "disadvantage"
optional = true
cost = "reaction"
"""


def now(fight, name, pool="hp"):
    return fight[name].pools[pool].now


@pytest.fixture
def duel(duel_under):
    return duel_under(RIPOSTE, "set Bran ability=riposte")


@pytest.fixture
def fight(ours):
    return ours(
        "d20",
        FEATS,
        'add Ann hp=30 init=20 "strike=sword +5 1d8+3 slashing" side=party',
        "set Ann ability=smite,sneak,power slot1=1/1 slot2=1/1",
        "add Bo hp=30 init=15 ability=dodge,protect side=party",
        'add Ogre hp=90 ac=12 init=10 resist=radiant "strike=club +5 2d8+4"',
    )


def test_it_is_spent_only_if_its_moment_comes_and_a_correction_follows_it(duel):
    assert "its moment did not come" in said(duel, "attack Glug Bran 82 --with riposte riposte=4")
    assert now(duel, "Bran", "riposte") == 1

    duel.amend(words="strike=52")
    assert (now(duel, "Glug", "fatigue"), now(duel, "Bran", "riposte")) == (16, 0)
    duel.amend(without=["riposte"])
    assert (now(duel, "Glug", "fatigue"), now(duel, "Bran", "riposte")) == (20, 1)


def test_one_that_is_spent_is_refused_whatever_the_dice_until_it_comes_back(duel):
    duel.do("attack Glug Bran 52 --with riposte riposte=4")
    with pytest.raises(Refusal, match="no riposte left"):
        duel.do("attack Glug Bran 99 --with riposte")

    duel.do("attack Glug Bran 52 --with riposte riposte=1 --force")
    duel.do("round")
    assert (now(duel, "Glug", "fatigue"), now(duel, "Bran", "riposte")) == (15, 1)


def test_it_falls_away_when_a_revision_spends_it_first(duel):
    first = duel.do("attack Glug Bran 82 --with riposte riposte=4")
    duel.do("attack Glug Bran 52 --with riposte riposte=1")

    assert duel.amend(first.number, "strike=52").void == []
    assert now(duel, "Glug", "fatigue") == 16
    assert "--with" not in duel.export("script").splitlines()[-1]


def test_it_is_for_its_owners_own_events(duel):
    duel.do("set Glug shield=kite")

    assert "its moment did not come" in said(duel, "attack Bran Glug --outcome blocked --with riposte")


def test_dice_join_the_blow_with_their_type_their_slot_and_a_critical_hit(fight):
    fight.do("attack Ann Ogre 20 5 critical=3 --with smite:2 --with sneak smite=10 smite:2=11 sneak=7 sneak:2=2")

    assert now(fight, "Ogre") == 90 - (5 + 3 + 3 + 7 + 2) - 21 // 2
    assert (now(fight, "Ann", "slot1"), now(fight, "Ann", "slot2")) == (1, 0)


def test_a_use_a_turn_comes_back_in_anyones_turn(fight):
    fight.do("next Ann")
    fight.do("attack Ann Ogre 15 --with sneak")
    assert now(fight, "Ann", "sneak") == 0

    fight.do("next")
    assert now(fight, "Ann", "sneak") == 1


def test_the_parts_of_one_ability_are_chosen_together(fight):
    assert fight.do("attack Ann Ogre 11 --with power").outcome == "miss"
    fight.do("attack Ann Ogre 12 1 --with power")
    fight.do("attack Ann Ogre 7 1")

    assert now(fight, "Ogre") == 90 - 14 - 4


def test_amend_adds_one_and_keeps_the_others(fight):
    fight.do("attack Ann Ogre 15 1 --with sneak sneak=2")
    fight.amend(words="--with smite smite=4")

    assert now(fight, "Ogre") == 90 - 4 - 2 - 2


def test_a_reaction_halves_a_blow_or_hinders_an_attack_on_an_ally_but_not_both(fight):
    fight.do("attack Ogre Bo 15 9 --with dodge")
    assert now(fight, "Bo") == 30 - 13 // 2
    with pytest.raises(Refusal, match="Bo has no reaction left"):
        fight.do("attack Ogre Ann 15 --with protect")

    fight.do("round")
    assert fight.do("attack Ogre Ann attack=18,4 --with protect").outcome == "miss"


def test_a_failed_save_may_be_made_a_success(ours):
    legend = '[abilities.legend]\non = "failed-save"\nadd = "success"\noptional = true\nuses = "3/day"'
    fight = ours("pf2e", legend, "add Drake hp=50 ability=legend")
    for face in (15, 2):
        fight.do(f"damage Drake 10 fire --save ref --dc 15 save={face} --with legend")

    assert (now(fight, "Drake"), now(fight, "Drake", "legend")) == (40, 2)


@pytest.mark.parametrize("book", ["d20", "pf2e"])
@pytest.mark.parametrize(("face", "outcome", "left"), [(9, "miss", 1), (14, "miss", 0), (15, "hit", 0)])
def test_a_choice_of_defence_comes_only_once_the_attack_would_hit(ours, book, face, outcome, left):
    ward = '[abilities.ward]\non = "defence"\nadd = 5\noptional = true\nuses = "1/day"'
    fight = ours(book, ward, "add Ann ac=15 ability=ward init=1", 'add Orc init=9 "strike=axe +5 1"')

    assert (fight.do(f"attack Orc Ann {face} --with ward").outcome, now(fight, "Ann", "ward")) == (outcome, left)


def test_a_blow_through_temporary_points_is_one_wound(ours):
    thorns = '[abilities.thorns]\nwhen = "wounded"\ndo = "damage {actor} {event.amount}d1+1"'
    fight = ours("d20", thorns, "add Ann hp=40 temp=3 ability=thorns", "add Orc hp=40", "damage Ann 8 --by Orc")

    assert now(fight, "Orc") == 31


def test_an_aura_is_for_the_sums_of_its_owners_side(ours):
    aura = '[abilities.aura]\non = ["attack", "save"]\nif = "who.side == owner.side"\nadd = 3'
    fight = ours("pf2e", aura, "add Ann ability=aura side=party", "add Bo hp=20 side=party", "add Orc hp=20")
    fight.do("damage Bo Orc 10 fire --by Ann --save ref --dc 15 bo.save=12 orc.save=12")

    assert (now(fight, "Bo"), now(fight, "Orc")) == (15, 10)


@pytest.mark.parametrize(("flag", "lost"), [("", 1), ("--off-guard", 5)])
def test_pathfinder_says_whether_the_target_is_off_guard(ours, flag, lost):
    sneak = '[abilities.sneak]\non = "damage"\nif = "off_guard"\nadd = "1d6 precision"'
    fight = ours("pf2e", sneak, 'add Ann ability=sneak init=9 "strike=knife +0 1 piercing"', "add Orc hp=20 init=1")
    fight.do(f"attack Ann Orc 12 sneak=4 {flag}")

    assert now(fight, "Orc") == 20 - lost


def test_an_optional_rule_needs_no_owner(duel_under):
    duel = duel_under(RIPOSTE.replace("abilities", "rules"))
    duel.do("attack Glug Bran 52 --with riposte riposte=2")

    assert (now(duel, "Glug", "fatigue"), now(duel, "Bran", "riposte")) == (18, 0)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("attack Ann Ogre --with smit:x", "whole number"),
        ("attack Ann Ogre --with snaek", "Did you mean sneak"),
        ("attack Ann Ogre --with bo.sneak", "Bo lacks sneak"),
        ("attack Ann Ogre --with sneak:2", "takes no slot"),
        ("attack Ann Ogre --with smite:3", "no level 3 slots left"),
        ("act Ann sneak", "Add --with sneak"),
    ],
)
def test_a_slip_is_refused(fight, line, told):
    with pytest.raises(Refusal, match=told):
        fight.do(line)


def test_whose_it_is_must_be_said_only_where_two_could_be_meant(fight):
    fight.do("add Cy ability=protect side=party")
    with pytest.raises(Refusal, match="could be Bo or Cy's"):
        fight.do("attack Ogre Ann --with protect")

    assert "--with Cy.protect" in fight.do("attack Ogre Ann --with cy.protect").said


def offers(fight, line, *answers):
    """What each question offers, with its cost. Any beyond the answers is declined."""
    sitting, asked, answers = Sitting(fight), [], iter(answers)
    result = sitting.enter(line.split(), RunOptions(offers=True))
    while not isinstance(result, Finished):
        waiting, words = result.waiting, next(answers, "").split()
        asked.append({" ".join(choice.words): waiting.cost(choice) for choice in waiting.question.choices})
        result = sitting.answer(result.id, lambda each, words=words: each.typed(words))
    return asked


def test_each_is_offered_only_at_its_moment_with_its_cost(fight):
    assert [list(each) for each in offers(fight, "attack Ann Ogre 2")] == [["power"]]

    fight.do("set Ann ability=smite,sneak")
    smite, sneak = offers(fight, "attack Ann Ogre 15 1 smite=6 sneak=2", "smite:2", "y")
    assert list(smite) == ["smite", "smite:2"]
    assert smite["smite:2"] == "costs a level 2 slot: +3d8 radiant on damage"
    assert sneak == {"sneak": "costs 1 use: +2d6 on damage"}
    assert now(fight, "Ogre") == 90 - 4 - 2 - 3


def test_one_that_cannot_be_paid_for_is_not_offered(duel):
    assert len(offers(duel, "attack Glug Bran 52", "rip")) == 1
    assert offers(duel, "attack Glug Bran 52") == []


def test_a_revision_names_the_chance_that_it_opens(duel):
    duel.do("attack Glug Bran 82")

    assert "--with Bran.riposte" in said(duel, "amend strike=52")


def test_completion_offers_what_someone_has(fight):
    assert [each.text for each in completions(fight, ["attack", "Ann", "Ogre", "--with"], "s")] == ["smite", "sneak"]
    assert [each.text for each in completions(fight, ["set", "Bo"], "ability=po")] == ["ability=power"]


def test_a_simulation_takes_what_is_offered(ours):
    doom = '[abilities.doom]\nwhen = "attacked"\noptional = true\ndo = "damage {target} 99"'
    fight = ours("d20", doom, "add Ann hp=1 init=20 ability=doom side=party", 'add Orc hp=40 init=1 "strike=axe +30 9"')

    assert fight.simulate(20, jobs=1).variants[0].wins["party"] == 1
