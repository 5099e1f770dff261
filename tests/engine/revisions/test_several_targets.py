"""A correction that takes one of an action's several targets away."""

import pytest

from fights import standing
from shieldlog.engine import Fight
from shieldlog.engine.commands.quoting import split

CAST = ["add Ann side=party", "add Orc", "add Gob --count 2"]
LINES = [
    "damage foes 5",
    "damage foes 6 --half Orc --half Gob2",
    "heal foes 1",
    "condition foes prone",
    "set foes side=wild",
    "leave foes flee",
    "rest foes",
    "cast Ann bolt --at foes --damage 4",
]
IN_PATHFINDER = ["damage foes 5 fire --half Orc", "cast Ann bolt --at foes --damage 4 --area"]


def hurt(start, book, cast):
    """With initiative fixed, so that two fights stand alike whoever else has joined."""
    return start(book, *[f"{line} init=5" for line in cast], "damage all 2")


@pytest.mark.parametrize(
    ("book", "line"),
    [(book, line) for book in ("dq-try146", "newera", "d20", "pf2e") for line in LINES]
    + [("pf2e", line) for line in IN_PATHFINDER],
)
def test_the_action_holds_for_the_others(start, book, line):
    fight, typed = hurt(start, book, CAST), hurt(start, book, [CAST[0], CAST[2]])
    fight.do(line)
    typed.do(line.replace(" --half Orc", ""))

    assert fight.retract(3).void == []

    script = [words for text in fight.export("script").splitlines() if (words := split(text))]
    assert standing(fight) == standing(typed) == standing(start(book, *script[1:]))
    assert not fight.verify().drift


def test_one_who_is_now_dead_is_not_healed_and_is_again_once_alive(start):
    fight = start("d20", "add Gob --count 2 hp=5/9", "damage Gob1 1", "heal gobs 2")

    fight.amend(3, replacement="condition Gob1 dead")
    assert (fight["Gob2"].pools["hp"].now, "One target no longer applies: Gob1 is dead" in fight.export("text")) == (
        7,
        True,
    )

    fight.amend(3, replacement="damage Gob1 2")
    assert fight["Gob1"].pools["hp"].now == 5


def test_it_can_be_amended_after_it_was_stored_and_is_void_once_nobody_is_left(start, tmp_path):
    fight = start("dq-book", *CAST, "damage foes 5")
    fight.retract(3)
    fight.save_as(tmp_path / "a.fight")

    with Fight.open(tmp_path / "a.fight") as opened:
        opened.amend(5, "7")
        assert opened["Gob2"].pools["fatigue"].now == 13
        assert opened.retract(4).void == [5]
