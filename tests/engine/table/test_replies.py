import pytest

from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.sitting import answer
from shieldlog.projections.styled_text import plain


def reply(fight, text):
    return [plain(line).strip() for line in answer(fight, split(text)).lines]


@pytest.fixture
def fight(start):
    return start(
        "d20", 'add Ann side=party strike="sword +5 1d8+3"', "add Rat hp=2", 'add "Old Ghoul" hp=30 hidden=yes'
    )


def test_the_fall_of_the_last_foe_is_said_once(fight):
    won = "The field is left to the party."
    assert won not in reply(fight, "damage Rat 2")
    assert won in reply(fight, "damage Old 30")
    assert won not in reply(fight, "note Ann rests.")


def test_the_gm_is_reminded_of_one_who_fights_while_hidden(fight):
    hint = 'The players cannot see Old Ghoul: `set "Old Ghoul" hidden=no` shows them.'
    assert hint in reply(fight, "attack Ann Old 15 1")
    assert hint not in reply(fight, "attack Ann Rat 2")


@pytest.mark.parametrize("book", ["d20", "pf2e"])
def test_a_blow_that_is_more_than_was_left_is_given_whole(start, book):
    fight = start(book, "add Orc hp=7/15")
    assert not any("in all" in line for line in reply(fight, "damage Orc 1"))
    assert "Orc is dealt 20 in all" in reply(fight, "damage Orc 20")


def test_one_of_the_party_who_raises_a_shield_is_told_if_they_cannot_block(start):
    fight = start("pf2e", "add Val shield=steel side=party", "add Ilsa shield=steel feat=shield-block side=party")
    assert "Val lacks the feat shield-block, so no block will be offered" in reply(fight, "raise Val")
    assert not any("lacks" in line for line in reply(fight, "raise Ilsa"))


@pytest.mark.parametrize(("typed", "told"), [("8", "8 on 2 dice"), ("t9", "9 in all"), ("2,6", "2,6")])
def test_no_face_is_told_that_nobody_gave(fight, typed, told):
    assert f"dice: attack 15, damage {told} (2d6+1)" in reply(fight, f"attack Ann Old --damage 2d6+1 15 damage={typed}")
    fight.amend(fight.head, "attack=16")
    assert f"damage {told} (2d6+1)" in fight.export("html")
