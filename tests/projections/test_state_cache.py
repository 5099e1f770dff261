import pytest

from shieldlog.projections import state_cache
from shieldlog.projections.evolve import advance, fold
from shieldlog.projections.state_cache import RewindableFold


@pytest.fixture
def actions(start, monkeypatch):
    monkeypatch.setattr(state_cache, "STRIDE", 4)
    return start("dq-book", "add Ann ft=99", *["damage Ann 1"] * 10).log()


def follow(folding, actions):
    start = folding.rewind(actions)
    for action in folding.take(actions[start:]):
        advance(folding.state, action)
    assert folding.state == fold(actions)
    return start


def test_it_goes_on_where_it_can_and_else_back_to_the_last_checkpoint_that_is_shared(actions):
    folding = RewindableFold()
    timelines = [actions[:9], actions, actions[:10], actions[:5] + actions[6:], actions[:3]]
    assert [follow(folding, timeline) for timeline in timelines] == [0, 9, 8, 4, 0]


def test_a_fold_that_was_interrupted_counts_no_action_twice(actions):
    folding = RewindableFold()
    for action in folding.take(actions):
        advance(folding.state, action)
        if action is actions[6]:
            break
    assert follow(folding, actions) == 4
