import pytest


def test_there_is_one_reaction_and_it_comes_back_as_the_turn_starts(table):
    played = table("act Ogre growls --reaction")
    played.refuses("act Ogre growls --reaction", "no reaction left")
    assert (played.turn, played.do("next", "next").figure("Ogre", "reactions")) == (None, 1)


def test_without_early_reactions_nobody_has_one_before_their_first_turn(table):
    played = table("next", early_reactions="no")
    played.refuses("act Ogre growls --reaction", "before their first turn")
    assert played.figure("Ilsa", "reactions") == 1
    assert played.do("encounter ilsa.init=5").figure("Ilsa", "reactions") == 0


def test_quick_shield_block_is_used_first_and_only_for_a_block(table):
    played = table("set Ilsa feat=shield-block,quick-shield-block")
    assert played.figure("Ilsa", "reactions") == 1
    played.do("raise Ilsa", "attack Ogre Ilsa --block 10 1", "act Ilsa ducks --reaction")
    played.refuses("attack Ogre Ilsa --block 15 1", "no reaction left")
    played.do("round", "act Ilsa ducks --reaction").refuses("act Ilsa ducks --reaction", "no reaction left")


STRIKE = "attack Ogre Ilsa 2 --reaction"


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["act Ilsa strides --actions 3"], 1),
        (["act Ilsa strides --actions 3", STRIKE], 0),
        (["act Ilsa strides", STRIKE, "act Ilsa strides --actions 2"], 0),
        (["act Ilsa strides --actions 3", "act Ogre strides"], 0),
        (["act Ilsa strides", "next"], 0),
        (["rule early-reactions=no", "act Ilsa strides --actions 3"], 0),
    ],
)
def test_a_reactive_strike_just_after_a_turn_ends_by_itself_spends_last_rounds_reaction(table, lines, left):
    fight = table("set Ogre feat=reactive-strike", *lines, STRIKE)

    assert (fight.turn, fight.figure("Ogre", "reactions")) == ("Ogre", left)


def test_no_other_reaction_does(table):
    assert table("act Ilsa strides --actions 3", "act Ogre ducks --reaction").figure("Ogre", "reactions") == 0
