"""Words that would pass for text or a name, and were probably meant as something else."""

import pytest

from shieldlog.engine import Refusal
from shieldlog.engine.commands.quoting import quote
from shieldlog.events import Warned
from shieldlog.projections.styled_text import plain, table

NEAR_MISSES = [
    "-secret",
    "--secrt",
    "--sec",
    "\u2013-secret",
    "-- secret",
    "- secret",
    "(secret)",
    "(secret).",
    "now\u2014secret",
    "-hiden",
    "secret=yes",
    "--hidden",
    "--secret --why clue for later",
]


@pytest.mark.parametrize("ending", [*NEAR_MISSES, "--secret.", "--secret # a clue", "--secret, I think", "now--secret"])
def test_a_near_miss_on_a_line_publishes_no_note(duel, ending):
    with pytest.raises(Refusal, match="--secret"):
        duel.do(f"note the duke did it {ending}")


@pytest.mark.parametrize("ending", [*NEAR_MISSES, "\u2014secret"])
def test_a_near_miss_in_the_shell_publishes_no_note(duel, ending):
    with pytest.raises(Refusal):
        duel.do(["note", "the", "duke", "did", "it", *ending.split()])
    assert duel.head == 3


def test_a_near_miss_is_refused_in_a_correction_too(duel):
    duel.do("note the duke did it")
    with pytest.raises(Refusal, match="--secret"):
        duel.amend(4, "-secret")


def test_a_capital_does_not_spoil_the_flag(duel):
    assert duel.do("note the duke did it --Secret").command.secret


@pytest.mark.parametrize(
    "text",
    [
        "it is no secret",
        "he takes the arrow(s)",
        "the shield (crest)",
        "he talks - sweet",
        "e=mc2 and s=3",
        "a secret door - hidden well",
        "it is -5 and snowing",
    ],
)
def test_prose_about_secrets_is_still_prose(duel, text):
    assert duel.do(f"note {text}").command.text == duel.do(["note", *text.split()]).command.text == text


def test_quotes_make_anything_text(duel):
    assert duel.do('note "type -secret"').command.text == "type -secret"


@pytest.mark.parametrize("words", ["note the die was 5", "leave Glug", "add Orc", "condition Bran blessed"])
def test_a_reason_of_two_words_does_not_spill_into_the_text(duel, words):
    with pytest.raises(Refusal, match='--why "bad call"'):
        duel.do([*words.split(), "--why", "bad", "call"])


def test_a_flag_with_one_hyphen_is_no_part_of_a_name(duel):
    with pytest.raises(Refusal, match="Write --end"):
        duel.do("condition Bran blessed -end")


def test_a_hash_in_a_name_hides_no_keys(duel):
    with pytest.raises(Refusal, match="ps=20"):
        duel.do("add Goblin #a ps=20")
    assert duel.do("add Goblin # once ps=20").command.keys == ()
    assert duel.do("add Orc #late again").command.name == "Orc"


@pytest.mark.parametrize("text", ["+10 high ground, -20 dark", "+10 high ground and \u221220 dark"])
def test_each_signed_number_starts_a_modifier(duel, text):
    assert duel.do(["attack", "Glug", "Bran", "99", "--mod", text]).command.mods == ("+10 high ground", "-20 dark")


def test_a_range_in_a_reason_is_no_modifier(duel):
    assert duel.do('attack Glug Bran 99 --mod "-5 at 10-20 feet"').command.mods == ("-5 at 10-20 feet",)


@pytest.mark.parametrize("names", [("カキ", "カギ"), ("राम", "रमा"), ("Заика", "Зайка"), ("ไก่", "ไก")])
def test_a_mark_that_matters_in_its_script_makes_another_name(start, names):
    fight = start("dq-book", *[f"add {name}" for name in names])
    assert tuple(fight[name].name for name in names) == names


def test_a_name_is_found_without_its_vowel_points(start):
    assert start("dq-book", "add דָּוִד")["דוד"].name == "דָּוִד"


def test_what_is_newer_than_python_is_still_text(start):
    name = "Wolf \U0001faea"
    assert start("dq-book", f'add "{name}"')["wolf"].name == name
    assert quote("雨\u3000風") == '"雨\u3000風"'


def test_columns_line_up_under_wide_letters_and_joined_emoji():
    rows = table([["カキ", "|"], ["👩\u200d🚀", "|"], ["abcde", "|"]])
    assert [plain(row).count(" ") for row in rows] == [3, 5, 2]


def warnings(action):
    return " ".join(event.text for event in action.events if isinstance(event, Warned))


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("leave Gob1 Gob2 flee", "commas"),
        ("condition Gob1 Gob2", "not name Gob2"),
        ("cast Ann bolt at Gob1", "--at"),
        ("roll d20 Ann climbs", "--by"),
        ("condition Ann Onix blessed", "not name Onyx"),
        ("condition Ann blessed Onyx", "names come before it"),
        ("condition Ann blessed for 3", "--rounds"),
        ("condition Ann blessed until end", "--until"),
        ("roll d20 stealth adv", "2d20kh1"),
        ("note the die was 5 --why bad call", "needs quotes"),
    ],
)
def test_a_name_or_a_flag_that_is_taken_for_text_is_pointed_out(camp, line, warning):
    assert warning in warnings(camp.do(line))


@pytest.mark.parametrize(
    "line", ["leave Gob1 flees from Ann", "condition Ann held by Gob1", "roll d20 spot Gob1", "roll 2d20kh1 adv"]
)
def test_a_name_may_be_part_of_a_text(camp, line):
    assert not warnings(camp.do(line))


def test_a_correction_is_doubted_as_an_action_is(camp):
    camp.do("add Allan")
    number = camp.do("damage Ann 3").number
    camp.amend(number, "all 3")
    assert "also a group" in warnings(camp.log()[-1])
    camp.insert(number, "heal all 1")
    assert "also a group" in warnings(camp.log()[-2])


def test_a_flag_without_its_dashes_is_not_the_beginning_of_a_key(start):
    with pytest.raises(Refusal, match="--count 3"):
        start("newera", "add Wolf count=3")
