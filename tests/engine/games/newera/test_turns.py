"""Initiative, frames, and the attack of opportunity."""

import pytest


def order(newera):
    return [card.name for card in newera.fight.status().combatants]


def test_initiative_is_a_die_and_the_better_of_dexterity_and_wisdom(newera):
    newera.do("add Ada dex=8 wis=16 ada.init=13", "add Bo dex=14 wis=12 bo.init=4")

    assert (newera["Ada"].stats["init"], newera["Bo"].stats["init"]) == (16, 6)
    assert order(newera) == ["Ogre", "Ada", "Mira", "Tor", "Bo", "Pip"]


def test_a_tie_goes_to_the_higher_modifier_and_then_to_whoever_joined_first(newera):
    newera.do("add Ada wis=12 init=15", "add Bo dex=14 init=15", "add Cy init=15", "round")

    assert order(newera)[1:5] == ["Bo", "Mira", "Ada", "Cy"]


@pytest.mark.parametrize(
    ("setting", "line", "frames"),
    [
        ("weapon=axe", "attack Ogre Pip 2", 1),
        ("weapon=none", "attack Ogre Pip 2", 1),
        ("weapon=axe", "attack Ogre Pip --two-handed 2", 2),
        ("weapon=katana", "attack Ogre Pip 2", 2),
        ("weapon=katana", "attack Ogre Pip --power 2", 3),
        ("shield=kite", "bash Ogre Pip 2", 1),
        ("shield=kite", "bash Ogre Pip --charge 2", 2),
        ("weapon=axe", "disarm Ogre Mira 2 strength=10", 1),
        ("weapon=axe weapon=knife", "ready Ogre knife", 1),
        ("weapon=axe", "drop Ogre axe", 0),
    ],
)
def test_each_action_costs_its_frames(newera, setting, line, frames):
    newera.do(f"set Ogre {setting}", line)

    assert newera.frames("Ogre") == 3 - frames


def test_standing_up_costs_a_frame(newera):
    newera.do("condition Pip prone", "stand Pip")

    assert (newera["Pip"].conditions, newera.frames("Pip")) == ({}, 2)


@pytest.mark.parametrize(
    ("lines", "costs"),
    [
        (["attack Ogre Pip 2"] * 3, [1, 2, 3]),
        (["attack Ogre Pip 2", "attack Ogre Tor 2", "attack Ogre Pip 2"], [1, 1, 2]),
        (["attack Ogre Pip 2", "attack Ogre Pip --weapon unarmed 2"], [1, 1]),
        (["attack Ogre Pip --two-handed 2", "attack Ogre Pip 2"], [2, 3]),
        (["bash Mira Ogre 2", "attack Mira Ogre 2", "bash Mira Ogre --charge 2"], [1, 1, 3]),
        (["disarm Pip Ogre 5 strength=5"] * 2, [1, 2]),
    ],
)
def test_a_repeat_costs_a_frame_more_than_the_last_try(newera, lines, costs):
    assert [newera.do(line) and newera.events("actions_spent")[0].amount for line in lines] == costs


def test_a_new_turn_forgets_the_last_one_s_tries(newera):
    newera.do("attack Ogre Pip 2", "round", "attack Ogre Pip 2")

    assert newera.frames("Ogre") == 2


def test_a_turn_ends_when_its_frames_are_spent_and_more_is_only_a_warning(newera):
    newera.do("next", "attack Pip 2")
    assert newera.turn == "Ogre"

    newera.do("attack Pip 2")
    assert newera.turn == "Mira"

    assert "out of turn" in newera.reply("attack Ogre Pip 15 1")
    assert (newera.hp("Pip"), newera.turn) == (20 - 5, "Mira")


def test_the_one_reaction_returns_when_its_owner_s_turn_starts(newera):
    block = "attack Ogre Tor --block attack=2 defense=15 damage=1"
    newera.do("next", block, "next")
    assert "reaction is spent" in newera.refusal(block)

    newera.do("next")
    assert newera.do(block).outcome == "success"

    newera.do("round")
    assert "reaction is spent" in newera.refusal(block)


@pytest.mark.parametrize("condition", ["staggered", "stunned", "unconscious"])
@pytest.mark.parametrize("flags", ["--block", "--parry", "--counter", "--disarm", "--bash"])
def test_some_conditions_allow_no_reaction(newera, condition, flags):
    newera.do(f"condition Mira {condition}")

    assert f"Mira is {condition}" in newera.refusal(f"attack Ogre Mira {flags}")


@pytest.mark.parametrize(("levels", "frames", "turn"), [(1, 2, "Mira"), (2, 1, "Mira"), (3, 0, "Tor"), (4, 0, "Tor")])
def test_staggers_add_up_and_cost_that_many_frames_of_the_next_turn(newera, levels, frames, turn):
    newera.do("next", *["condition Mira staggered"] * levels)
    assert newera["Mira"].conditions == {"staggered": levels}

    newera.do("next")

    assert (newera["Mira"].conditions, newera.frames("Mira"), newera.turn) == ({}, frames, turn)


def test_a_stagger_in_one_s_own_turn_waits_for_the_next(newera):
    newera.do("next", "attack Mira --bash attack=2 defense=15 bash-damage=1")
    assert (newera["Ogre"].conditions, newera.frames("Ogre")) == ({"staggered": 1}, 2)

    newera.do("round")

    assert (newera["Ogre"].conditions, newera.frames("Ogre"), newera.turn) == ({}, 2, "Ogre")


def test_a_stun_ends_this_turn_and_takes_the_next(newera):
    newera.do("next", "attack Pip --counter attack=2 defense=20 damage=1")
    assert newera.turn == "Mira"
    assert "Ogre is stunned" in newera.refusal("stand Ogre")

    newera.do("round")

    assert (newera["Ogre"].conditions, newera.turn) == ({"prone": 1}, "Mira")


def test_a_stun_for_so_many_rounds_lasts_for_them_all(newera):
    newera.do("next", "condition Mira stunned --rounds 2", "round", "next")
    assert (newera["Mira"].conditions, newera.turn) == ({"stunned": 1}, "Tor")

    newera.do("round", "next")

    assert (newera["Mira"].conditions, newera.turn) == ({}, "Mira")


DISARMED = "disarm Mira Ogre defense=15 strength=2"


def test_picking_the_item_up_too_soon_gives_the_disarmer_a_free_attack_with_no_reaction(newera):
    newera.do(DISARMED, "ready Ogre axe")
    assert newera["Mira"].conditions == {"opportunity": 1}

    assert "allows no reaction" in newera.refusal("attack Mira Ogre --parry")
    newera.do("attack Mira Ogre 15 3")

    assert (newera.hp("Ogre"), newera.frames("Mira"), newera["Mira"].conditions) == (40 - 5, 2, {})


def test_the_free_attack_may_be_a_bash(newera):
    newera.do(DISARMED, "ready Ogre axe")

    assert "allows no reaction" in newera.refusal("bash Mira Ogre --parry")
    newera.do("bash Mira Ogre 15 3")

    assert (newera.frames("Mira"), newera["Mira"].conditions) == (2, {})


def test_the_free_attack_takes_nobody_s_turn(newera):
    newera.do("next", "attack Ogre Mira --disarm attack=5 defense=15", "ready Ogre axe", "attack Mira Ogre 15 3")

    assert (newera.turn, newera.frames("Ogre"), newera.frames("Mira")) == ("Ogre", 1, 3)
    assert not newera.events("warned")


def test_an_opportunity_outlasts_the_turn_that_picking_the_item_up_ended(newera):
    newera.do("next", "attack Ogre Mira --two-handed --disarm attack=5 defense=15", "ready Ogre axe")

    assert (newera.turn, newera["Mira"].conditions) == ("Mira", {"opportunity": 1})


@pytest.mark.parametrize("lines", [["round", "ready Ogre axe"], ["next", "ready Ogre axe"], ["ready Pip axe"]])
def test_there_is_none_once_the_owner_s_turn_has_started_or_if_another_picks_it_up(newera, lines):
    newera.do(DISARMED, *lines)

    assert newera["Mira"].conditions == {}


@pytest.mark.parametrize(
    "line",
    ["next", "round", "attack Pip Ogre 2", "attack Mira Pip 2", "drop Tor targe", "damage Pip 1", "heal Pip 1"],
)
def test_it_is_good_for_the_very_next_action_alone(newera, line):
    newera.do(DISARMED, "ready Ogre axe", line)

    assert newera["Mira"].conditions == {}


@pytest.mark.parametrize("line", ['note "he stoops"', "set Ogre armour=1", "rule ties=attack"])
def test_the_gm_s_paperwork_does_not_spoil_it(newera, line):
    newera.do(DISARMED, "ready Ogre axe", line)

    assert newera["Mira"].conditions == {"opportunity": 1}


def test_a_roll_or_a_change_of_order_in_between_does_not_spoil_it(newera):
    newera.do(DISARMED, "ready Ogre axe", "roll d20 roll=3", "order Pip before Mira")

    assert newera["Mira"].conditions == {"opportunity": 1}
