import pytest

from shieldlog.engine import Refusal
from shieldlog.events import Round
from shieldlog.events.event_types import Warned


@pytest.fixture
def three(start):
    return start("dq-book", "add Ann init=30 side=party", "add Bob init=20", "add Cat init=10 side=party")


def when(fight):
    return fight.status().round, fight.status().turn


def warnings(action):
    return [event.text for event in action.events if isinstance(event, Warned)]


def test_a_fight_starts_on_nobodys_turn_and_round_alone_keeps_it_so(three):
    three.do("evade Bob")
    three.do("round")
    assert when(three) == (2, None)
    with pytest.raises(Refusal, match="nobody's turn"):
        three.do("evade")


def test_a_turn_ends_by_itself_in_the_same_entry(three):
    three.do("next")
    three.do("attack Bob 99")
    assert when(three) == (1, "Bob")
    three.undo()
    assert when(three) == (1, "Ann")


def test_only_round_or_next_starts_a_round(three):
    for line in ("next", "evade", "evade", "evade"):
        three.do(line)
    assert when(three) == (1, None)
    three.do("next")
    assert when(three) == (2, "Ann")


def test_next_on_the_last_turn_is_stored_as_a_round(three):
    for _ in range(3):
        three.do("next")
    assert three.do("next").command == Round()


def test_no_revision_moves_a_rounds_boundary(three):
    for _ in range(4):
        three.do("next")
    three.retract(4)
    assert [three.status(at=number).round for number in (5, 6, 7, 8)] == [1, 1, 1, 2]
    assert three.status(at=7).turn is None


def test_acting_early_takes_the_turn_and_the_holder_keeps_theirs(three):
    three.do("next")
    assert warnings(three.do("evade Cat")) == []
    assert when(three) == (1, "Ann")
    three.do("next")
    three.do("next")
    assert when(three) == (2, "Ann")


def test_acting_again_out_of_turn_is_a_warning(three):
    three.do("next")
    three.do("evade")
    assert warnings(three.do("attack Ann Bob 99")) == ["Ann acts out of turn."]
    assert when(three) == (1, "Bob")


def test_acting_past_ones_actions_is_a_warning(three):
    three.do("evade Ann")
    assert "2 actions of 1" in warnings(three.do("evade Ann"))[0]


def test_next_who_lets_another_delay(three):
    three.do("next")
    three.do("next Bob")
    three.do("evade")
    assert when(three) == (1, "Ann")


@pytest.mark.parametrize("line", ["leave Bob", "condition Bob dead"])
def test_the_dead_and_the_departed_are_skipped(three, line):
    three.do(line)
    three.do("next")
    three.do("next")
    assert when(three) == (1, "Cat")


def test_leaving_on_ones_turn_passes_it_on(three):
    three.do("next")
    three.do("leave Ann flees")
    assert when(three) == (1, "Bob")


def test_an_attack_on_ones_own_side_must_name_the_attacker(three):
    three.do("next")
    with pytest.raises(Refusal, match="same side"):
        three.do("attack Cat 99")
    assert three.do("attack Ann Cat 99").outcome == "miss"


def test_set_reorders_turns(three):
    three.do("next")
    three.do("set Cat init=25")
    three.do("next")
    assert when(three) == (1, "Cat")


def test_a_timed_condition_ends_as_its_last_round_does(three):
    three.do("condition Ann blessed --rounds 2")
    three.do("round")
    assert three["Ann"].conditions == {"blessed": 1}
    three.do("round")
    assert three["Ann"].conditions == {}
