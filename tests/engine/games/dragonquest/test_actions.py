"""`recover`, `cast`, `ready`, `drop` and `stand`."""

import pytest

from shieldlog.engine import Refusal
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.sitting import answer

from .working import events, ft_en, reckoned


@pytest.mark.parametrize(
    ("choices", "chance"), [([], 2 * 12 + 7), (["stun-recovery=1"], 12 + 7), (["stun-recovery=3"], 3 * 12 + 7)]
)
def test_the_chance_is_a_multiple_of_wp_and_the_present_fatigue(arena, choices, chance):
    fight = arena("wp=12 ft=7/20", "", "condition Ann stunned", rulings=choices)

    assert (fight.do(f"recover Ann {chance + 1}").outcome, fight["Ann"].conditions) == ("failure", {"stunned": 1})
    assert (fight.do(f"recover Ann {chance}").outcome, fight["Ann"].conditions) == ("success", {})


@pytest.mark.parametrize("flags", ["--mod +1", "--outcome success", "--rule stun-recovery=3"])
def test_the_gm_may_help(arena, flags):
    assert arena("", "", "condition Ann stunned", f"recover Ann 51 {flags}")["Ann"].conditions == {}


@pytest.mark.parametrize(("condition", "cause"), [("prone", "not stunned"), ("unconscious", "is unconscious")])
def test_only_the_stunned_recover(arena, condition, cause):
    with pytest.raises(Refusal, match=cause):
        arena("", "", f"condition Ann {condition}").do("recover Ann")


@pytest.mark.parametrize(
    ("book", "metal"),
    [
        ("dq-book", ["tower", "main-gauche"]),
        ("dq-try146", ["tower", "main-gauche"]),
        ("dq-revised3", ["kite", "tower"]),
    ],
)
@pytest.mark.parametrize("shield", ["buckler", "small-round", "large-round", "kite", "tower", "main-gauche"])
def test_a_metal_shield_in_hand_forbids_it_even_broken(arena, book, metal, shield):
    fight = arena(f"shield={shield} shield-health=0", book=book)
    if shield in metal:
        with pytest.raises(Refusal, match="metal"):
            fight.do("cast Ann light")
        fight.do(f"drop Ann {shield}")

    assert events(fight.do("cast Ann light"), "spell_cast")[0]["spell"] == "light"


def test_the_cost_comes_off_fatigue_and_never_stuns(arena):
    fight = arena("armour=4", "", "cast Ann light --cost 9")

    assert (ft_en(fight["Ann"]), fight["Ann"].conditions) == ((11, 15), {})


def test_a_cost_beyond_the_casters_fatigue_is_a_warning(arena):
    fight = arena("ft=2")

    assert events(fight.do("cast Ann light --cost 3"), "warned")
    assert ft_en(fight["Ann"]) == (0, 15)


@pytest.mark.parametrize("damage", ["10", "2d6+1 damage=4,5"])
def test_the_damage_is_an_ordinary_hit_that_no_shield_meets(arena, damage):
    fight = arena("", "armour=leather weapon=mace shield=tower:4", f"cast Ann bolt --at Bob --damage {damage} drop=28")

    assert (ft_en(fight["Bob"]), fight["Bob"].conditions, fight["Bob"].holding) == ((14, 15), {"stunned": 1}, ["tower"])


def test_damage_needs_a_target(arena):
    with pytest.raises(Refusal, match="needs a target"):
        arena().do("cast Ann bolt --damage 5")


@pytest.mark.parametrize(("face", "outcome", "fatigue"), [(40, "success", 17), (41, "failure", 20)])
def test_above_the_chance_only_the_cost_is_paid(arena, face, outcome, fatigue):
    fight = arena()

    assert fight.do(f"cast Ann bolt --cost 2 --chance 40 --at Bob --damage 3 cast={face}").outcome == outcome
    assert (ft_en(fight["Ann"]), ft_en(fight["Bob"])) == ((18, 15), (fatigue, 15))


def test_a_d_with_no_sides_is_a_d10(arena):
    assert ft_en(arena("", "", "cast Ann bolt --at Bob --damage D-6 damage=0")["Bob"]) == (16, 15)


def test_ready_puts_away_what_was_in_that_hand(arena):
    fight = arena("weapon=mace weapon=sap shield=kite", "", "ready Ann sap")

    assert {item.name: item.place for item in fight["Ann"].items} == {
        "mace": "put away",
        "sap": "in hand",
        "kite": "in hand",
    }


def test_a_dropped_shield_costs_no_dexterity_until_it_is_picked_up(arena):
    fight = arena("weapon=mace:0 shield=kite", "", "drop Ann kite")
    assert reckoned(fight.do("attack Ann Bob 98"), "strike chance") == 50 + 15

    fight.do("ready Ann kite")
    assert reckoned(fight.do("attack Ann Bob 98"), "strike chance") == 50 + 11


@pytest.mark.parametrize(
    ("ann", "item", "bob", "rank"),
    [
        ("weapon=mace:5", "mace", "weapon=sap:2", None),
        ("weapon=mace:5", "mace", "weapon=mace:1", 1),
        ("shield=kite:4", "kite", "shield=buckler:2", 2),
    ],
)
def test_whoever_picks_up_anothers_item_uses_it_at_their_own_rank(arena, ann, item, bob, rank):
    fight = arena(ann, bob, f"drop Ann {item}", f"ready Bob {item}")

    assert [(held.name, held.rank) for held in fight["Bob"].items if held.place == "in hand"] == [(item, rank)]


@pytest.mark.parametrize("posture", ["prone", "kneeling"])
def test_stand_ends_a_posture_and_needs_one(arena, posture):
    fight = arena("", "", f"condition Ann {posture}", "stand Ann")

    assert fight["Ann"].conditions == {}
    with pytest.raises(Refusal, match="no need to stand"):
        fight.do("stand Ann")


@pytest.mark.parametrize(("first", "second"), [("prone", "kneeling"), ("kneeling", "prone")])
def test_nobody_is_both_prone_and_kneeling(arena, first, second):
    assert arena("", "", f"condition Ann {first}", f"condition Ann {second}")["Ann"].conditions == {second: 1}


@pytest.fixture
def pair(arena):
    return arena("weapon=broadsword:2 weapon=dagger:1 weapon=mace weapon=pike", "", "ready Ann dagger --off-hand")


def test_a_second_weapon_strikes_only_when_it_is_named(pair):
    assert reckoned(pair.do("attack Ann Bob 98"), "strike chance") == 55 + 15 + 8
    assert reckoned(pair.do("attack Ann Bob --weapon dagger 98"), "strike chance") == 40 + 15 + 4


@pytest.mark.parametrize(
    ("lines", "holding"),
    [
        (["ready Ann mace"], ["mace", "dagger"]),
        (["ready Ann mace --off-hand"], ["broadsword", "mace"]),
        (["drop Ann broadsword", "ready Ann broadsword"], ["broadsword", "dagger"]),
        (["ready Ann pike"], ["pike"]),
        (["set Ann weapon=sap"], ["sap", "dagger"]),
        (["set Ann shield=kite"], ["broadsword", "kite"]),
        (["amend --without off-hand"], ["dagger"]),
    ],
)
def test_each_hand_gives_up_only_what_it_held(pair, lines, holding):
    for line in lines:
        answer(pair, split(line))

    assert pair["Ann"].holding == holding


@pytest.mark.parametrize(
    ("keys", "lines", "cause"),
    [
        ("weapon=mace weapon=sap shield=kite", ["ready Ann sap --off-hand"], "off hand holds a kite shield"),
        ("weapon=mace weapon=pike", ["ready Ann pike --off-hand"], "pike takes two hands"),
        ("weapon=pike weapon=sap", ["ready Ann sap --off-hand"], "pike takes two hands"),
        ("weapon=spear weapon=sap", ["ready Ann sap --off-hand", "attack Ann Bob --two-handed"], "in each hand"),
    ],
)
def test_there_are_only_two_hands(arena, keys, lines, cause):
    with pytest.raises(Refusal, match=cause):
        arena(keys, "", *lines)


@pytest.mark.parametrize("fate", ["dead", "unconscious"])
def test_the_fallen_give_up_their_things_and_the_taker_keeps_their_own_rank(arena, fate):
    fight = arena("weapon=mace:4 weapon=sap shield=kite:3 shield-health=9", "shield=buckler:1")
    with pytest.raises(Refusal, match="no item of Bob's"):
        fight.do("ready Bob kite")
    fight.do(f"condition Ann {fate}")
    fight.do("ready Bob kite")
    fight.do("ready Bob sap")

    assert [(item.name, item.now, item.rank) for item in fight["Bob"].items[1:]] == [("kite", 9, 1), ("sap", 1, None)]
    assert (fight["Bob"].holding, fight["Ann"].holding) == (["kite", "sap"], ["mace"])


def test_an_item_can_be_named_with_its_owner_and_a_script_takes_the_same_one(start):
    orcs = ["add Orc --count 2 shield=kite", "damage Orc2 4 --shield", "condition Orc1 Orc2 dead"]
    fight = start("dq-try146", "add Bob", *orcs, "ready Bob Orc2:kite")
    again = start("dq-try146", *filter(None, map(split, fight.export("script").splitlines()[2:])))

    assert fight["Bob"].shield.now == again["Bob"].shield.now == 11


def test_a_bite_stays_with_the_beast(arena):
    with pytest.raises(Refusal, match="natural, and cannot be taken"):
        arena(
            "",
            "",
            "define weapon bite base=45 natural=yes",
            "set Ann weapon=bite",
            "condition Ann dead",
            "ready Bob bite",
        )


def test_the_story_says_which_hand(pair):
    assert "Ann readies the dagger in the off hand." in pair.export("text")
