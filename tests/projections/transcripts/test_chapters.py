import pytest

from shieldlog.events.refusal import Misuse, Refusal

TELLING = ["md", "html", "text", "discord", "csv"]


@pytest.fixture
def evening(start):
    return start(
        "d20",
        "add Ann hp=20 shield=oak side=party",
        "add Wolf --count 2 hp=7",
        "damage Ann 3",
        "round",
        "damage Wolf1 7",
        "round",
        "damage Ann 1",
        "round",
        "damage Wolf2 9",
        "rest",
        "encounter the bridge",
        "add Troll hp=30",
        "damage Troll 11",
        "round",
        "damage Ann 5",
    )


def lines(fight, **options):
    return [line for line in fight.export("text", **options).splitlines() if line]


def test_each_encounter_is_a_chapter_with_the_standing_after_each_round(evening):
    assert lines(evening, players=True)[2:-2] == [
        "==== Encounter 1 ====",
        "== Cast ==",
        "Ann (party): oak shield; HP 20",
        "Wolf1 and Wolf2 (foes)",
        "== Round 1 ==",
        "Ann takes 3 damage.",
        "After round 1: Ann HP 17/20; Wolf1 and Wolf2 unhurt.",
        "== Round 2 ==",
        "Wolf1 takes damage and dies.",
        "After round 2: Ann HP 17/20; Wolf1 dead; Wolf2 unhurt.",
        "== Round 3 ==",
        "Ann takes 1 damage.",
        "After round 3: Ann HP 16/20; Wolf2 unhurt.",
        "== Round 4 ==",
        "Wolf2 takes damage and dies.",
        "== How it ended ==",
        "After 4 rounds the field is left to the party.",
        "Ann: HP 16/20; oak shield whole. 4 damage taken.",
        "Wolf1 and Wolf2: dead.",
        "== Afterwards ==",
        "Ann rests. Ann regains 4 HP.",
        "==== Encounter 2: the bridge ====",
        "== Cast ==",
        "Coming in: Ann unhurt.",
        "Troll (foes)",
        "== Round 1 ==",
        "Troll takes damage and is hurt.",
        "After round 1: Ann unhurt; Troll hurt.",
        "== Round 2 ==",
        "Ann takes 5 damage.",
        "== How it ended ==",
        "After 2 rounds neither side has won.",
        "Ann: HP 15/20; oak shield whole. 5 damage taken.",
        "Troll: hurt.",
    ]


def test_a_party_that_only_gathered_before_the_first_named_encounter_gets_no_chapter(start):
    told = start("d20", "add Ann side=party", "encounter the ford", "add Orc").export("text")

    assert "Encounter 1" not in told
    assert "Ann (party)" in told


def test_a_named_encounter_in_which_nothing_has_happened_has_a_heading_and_no_ending(start):
    told = start("d20", "add Ann side=party", "encounter the ford", "encounter the keep").export("text")

    assert told.index("the ford") < told.index("the keep")
    assert "How it ended" not in told


def test_a_second_wave_stands_with_its_series_in_the_cast(start):
    fight = start("d20", "add Orc --count 2", "add Chief", "add Orc --count 1", "add Ann side=party")

    assert "Ann against Orc1, Orc2, Orc3 and Chief." in lines(fight, brief=True)


def test_the_cast_is_listed_once_and_a_later_wave_is_told_as_it_comes(duel):
    duel.do("attack Glug Bran 52")
    duel.do("add Orc --count 2")

    told = duel.export("text")

    assert [line for line in told.splitlines() if " join" in line] == ["#5 Orc1 and Orc2 join the fight (foes)."]
    assert "left this pulse" not in told


def test_a_rest_in_the_middle_of_a_fight_stays_in_its_round(duel):
    for line in ["damage Bran 3 --pool ft", "rest", "attack Glug Bran 52"]:
        duel.do(line)

    told = duel.export("text")

    assert told.index("Bran rests") < told.index("Glug attacks")
    assert "Afterwards" not in told


@pytest.mark.parametrize("format", TELLING)
def test_one_encounter_is_told_alone(evening, format):
    first, second = (evening.export(format, encounter=number) for number in (1, 2))

    assert ("Wolf1" in first, "Troll" in first, "the bridge" in first) == (True, False, False)
    assert ("Wolf1" in second, "Troll" in second, "Ann" in second) == (False, True, True)


@pytest.mark.parametrize(
    ("rounds", "told"), [("2-3", [2, 3]), ("2\u20133", [2, 3]), (2, [2]), ("3-", [3, 4]), ("1-99", [1, 2, 3, 4])]
)
def test_some_rounds_are_told_alone(evening, rounds, told):
    headings = [line for line in lines(evening, encounter=1, rounds=rounds) if line.startswith("== Round")]

    assert headings == [f"== Round {number} ==" for number in told]


def test_a_part_ends_as_things_stood_then_and_counts_only_its_own_damage(evening):
    told = lines(evening, encounter=1, rounds="2-3")

    assert "Ann: HP 16/20; oak shield whole. 1 damage taken." in told[told.index("== How it stood ==") :]
    assert "Wolf2: HP 7/7." in told


def test_rounds_are_those_of_the_present_encounter(evening):
    assert "Troll takes 11 damage" in evening.export("text", rounds="1")


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({"encounter": 3}, Refusal, "no encounter 3"),
        ({"encounter": 0}, Refusal, "no encounter 0"),
        ({"rounds": "3-4"}, Refusal, "Encounter 2 has only 2 rounds"),
        *[({"rounds": text}, Misuse, "like 2-4") for text in ("", "0", "3-2", "-1", "a-b", "1,2")],
        ({"format": "csv", "brief": True}, Misuse, "recap"),
        ({"format": "script", "encounter": 1}, Misuse, "whole fight"),
        ({"format": "jsonl", "rounds": "1"}, Misuse, "whole fight"),
    ],
)
def test_a_part_that_cannot_be_told_is_refused(evening, options, kind, cause):
    with pytest.raises(kind, match=cause):
        evening.export(**options)


def test_temporary_hit_points_are_in_the_standing_only_while_they_last(start):
    fight = start("d20", "add Ann hp=9 side=party", "set Ann temp=5", "round", "damage Ann 5", "round")

    assert [line for line in lines(fight) if line.startswith("After round")] == [
        "After round 1: Ann unhurt, temp 5.",
        "After round 2: Ann unhurt.",
    ]


@pytest.fixture
def mill(start):
    return start(
        "pf2e",
        "add Ilsa hp=24 ac=18 shield=steel feat=shield-block side=party init=20",
        'add Ogre hp=45 init=10 strike="axe +12 1d12+4 slashing"',
    )


def test_what_a_turns_end_brings_is_told_apart_from_its_last_action(mill):
    for line in ["condition Ilsa persistent-fire --damage 2", "act Ilsa strides", "act Ilsa strides"]:
        mill.do(line)

    mill.do("raise Ilsa flat-fire=20")

    told = lines(mill, players=True)
    assert told[told.index("Ilsa raises a shield.") + 1] == (
        "As the turn ends: Ilsa takes 2 damage and is rid of the persistent fire damage."
    )


def test_a_shield_that_blocks_a_hit_has_made_a_block_and_its_lowering_is_bookkeeping(mill):
    for line in ["raise Ilsa", "attack Ogre Ilsa --block attack=13 damage=8", "round"]:
        mill.do(line)

    told = mill.export("text")

    assert "Ilsa: HP 17/24; steel shield 13/20. 1 block made, 5 damage stopped, 7 damage taken." in told
    assert "After round 1: Ilsa HP 17/24, shield 13/20; Ogre unhurt." in told
    assert "lowers" not in told


def test_a_critical_miss_of_which_nothing_comes_is_not_in_a_recap(mill):
    assert mill.do("attack Ogre Ilsa attack=1").outcome == "critical-miss"

    assert "miss" not in mill.export("text", brief=True)


def test_a_round_that_has_only_begun_does_not_count_for_the_players(duel):
    for line in ["next", "evade Bran", "evade Glug", "round"]:
        duel.do(line)

    assert "After 1 pulse neither side has won." in lines(duel, players=True)
