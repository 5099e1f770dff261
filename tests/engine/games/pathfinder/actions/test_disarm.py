def test_a_critical_success_knocks_the_item_down(table):
    assert table("disarm Ilsa Ogre 16")["Ogre"].holding == []
    played = table("raise Ilsa", "disarm Ogre Ilsa --item shield 16")
    assert (played["Ilsa"].holding, played.has("Ilsa")) == (["sword"], {})


def test_a_success_loosens_the_grip_until_it_is_made_ready(table):
    played = table("disarm Ilsa Ogre 6", "disarm Ilsa Ogre 2")
    assert played.check[0] == 2 + 9 - 4 + 2
    assert played.do("attack Ogre Ilsa 2").check[0] == 12
    assert played.do("ready Ogre hook", "attack Ogre Ilsa --map 0 2").check[0] == 14


def test_a_critical_failure_leaves_the_actor_off_guard_until_their_next_turn(table):
    played = table("disarm Ilsa Ogre 1", "next")
    assert (played.has("Ilsa"), played.do("round").has("Ilsa")) == ({"off-guard": 1}, {})


def test_nothing_can_be_taken_from_the_unarmed(table):
    table("add Imp init=1").refuses("disarm Ilsa Imp", "holds no weapon")


def test_a_shield_that_they_can_bash_with_is_what_they_hold(table):
    played = table('add Orc init=1 shield=steel strike="shield bash +5 1d4 bludgeoning"', "disarm Ilsa Orc 11")
    assert played["Orc"].holding == []
