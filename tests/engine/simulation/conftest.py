import itertools

import pytest

from shieldlog.engine import Fight


@pytest.fixture
def house(tmp_path):
    """A rulebook that extends a built-in one with this text."""

    def house(base, text):
        (tmp_path / "ours.toml").write_text(f'extends = "{base}"\n{text}')
        return tmp_path / "ours.toml"

    return house


@pytest.fixture
def played(tmp_path):
    """The words of each action in one simulated fight, which passes `verify`; or only those that hold a text."""
    numbers = itertools.count()

    def played(fight, holding="", **settings):
        with Fight.open(fight.simulate(1, keep=tmp_path / f"played-{next(numbers)}.fight", **settings).kept) as kept:
            assert kept.verify().drift == []
            return [action.said for action in kept.log()[len(fight.log()) :] if holding in action.said]

    return played
