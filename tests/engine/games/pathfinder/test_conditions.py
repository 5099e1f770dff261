HELD = "grapple Ogre Ilsa 10"


def test_a_hold_lasts_to_the_end_of_the_holders_next_turn(table):
    played = table(HELD, "next", "next", "next")
    assert (played.turn, played.has("Ilsa"), played.do("next").has("Ilsa")) == ("Ogre", {"grabbed": 1}, {})


def test_it_ends_when_the_holder_falls_dies_or_leaves(table):
    for line in ("condition Ogre unconscious", "damage Ogre 100", "condition Ogre dead", "leave Ogre"):
        assert table(HELD, line).has("Ilsa") == {}


def test_each_holders_hold_is_its_own(table):
    played = table("add Imp athletics=30 init=1", HELD, "grapple Imp Ilsa 10")
    assert (played.has("Ilsa"), played.do("leave Imp").has("Ilsa")) == ({"restrained": 1}, {"grabbed": 1})


def test_a_grab_by_hand_names_its_holder(table):
    assert table("condition Ilsa grabbed --of Ogre", "escape Ilsa 5").check == (14, 21)
