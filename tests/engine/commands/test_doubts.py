import pytest

from shieldlog.events import Warned


def warnings(action):
    return " ".join(event.text for event in action.events if isinstance(event, Warned))


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("leave Gob1 Gob2 flee", "one name or group"),
        ("condition Gob1 Gob2", "the name of the condition"),
        ("cast Ann bolt at Gob1", "--at"),
        ("roll d20 Ann climbs", "--by"),
        ("condition Ann Onix blessed", "not for Onyx"),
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


def test_count_without_its_dashes_is_pointed_out_where_it_begins_a_key(start):
    assert "--count 3" in warnings(start("newera").do("add Wolf count=3"))
