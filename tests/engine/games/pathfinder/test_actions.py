"""`raise`, `stand`, `ready` and `drop`."""


def test_it_stays_raised_until_the_bearers_next_turn_starts(table):
    played = table("raise Ilsa", "next")
    assert (played.figure("Ilsa", "AC"), played.do("round").figure("Ilsa", "AC")) == (20, 18)


def test_it_needs_an_unbroken_shield_in_hand(table):
    table().refuses("raise Ogre", "no shield in hand")
    assert table("damage Ilsa 9 --shield", "raise Ilsa").has("Ilsa") == {"raised": 1}
    table("damage Ilsa 10 --shield").refuses("raise Ilsa", "broken")


def test_it_takes_an_action_and_the_grabbed_cannot(table):
    played = table("condition Ilsa prone", "stand Ilsa")
    assert (played.has("Ilsa"), played.figure("Ilsa", "actions")) == ({}, 2)
    played.refuses("stand Ilsa", "not prone")
    played.do("condition Ilsa prone", "condition Ilsa grabbed").refuses("stand Ilsa", "is grabbed")


def test_a_dropped_shield_is_taken_up_for_an_action_even_if_it_is_broken(table):
    played = table("damage Ilsa 10 --shield", "drop Ilsa shield")
    assert (played.figure("Ilsa", "actions"), played["Ilsa"].shield) == (3, None)
    assert (played.do("ready Ilsa shield").figure("Ilsa", "actions"), played["Ilsa"].shield.now) == (2, 10)


def test_the_grabbed_need_a_flat_check(table):
    played = table("drop Ilsa sword", "condition Ilsa grabbed", "ready Ilsa sword flat=4")
    assert (played["Ilsa"].holding, played.do("ready Ilsa sword flat=5")["Ilsa"].holding) == (
        ["steel"],
        ["steel", "sword"],
    )


def test_a_loose_grip_is_mended_though_a_twin_of_the_weapon_lies_within_reach(table):
    played = table('add Tor init=1 strike="sword +5 1d8 slashing"', "condition Tor dead", "disarm Ogre Ilsa 10")
    assert played.outcome == "success"
    played.do("ready Ilsa sword", "attack Ilsa Ogre 2")
    assert (played["Ilsa"].holding, played.check[0]) == (["sword", "steel"], 12)


def test_it_is_free_and_lowers_a_shield(table):
    played = table("raise Ilsa", "drop Ilsa steel")
    assert (played.has("Ilsa"), played["Ilsa"].holding, played.figure("Ilsa", "actions")) == ({}, ["sword"], 2)


def test_a_fist_cannot_be_dropped(table):
    table("add Imp init=1").refuses("drop Imp fist", "in hand")
