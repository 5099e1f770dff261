import pytest

DOWN = ("next Ogre", "set Ilsa hp=5", "attack Ogre Ilsa 10 1")
OUT = {"unconscious": 1, "prone": 1}


def test_at_0_a_foe_dies_and_a_hero_falls_and_drops_the_shield(table):
    assert table("damage Ogre 100").has("Ogre") == {"dead": 1}
    assert (table(*DOWN).has("Ilsa"), table(*DOWN)["Ilsa"].holding) == (OUT | {"dying": 1}, ["sword"])
    assert table(*DOWN, fallen_shield="strapped")["Ilsa"].holding == ["sword", "steel"]
    assert table("set Ilsa shield=buckler", *DOWN)["Ilsa"].holding == ["sword", "buckler"]


def test_a_critical_hit_and_wounded_add(table):
    assert table("condition Ilsa wounded 1", "set Ilsa hp=5", "attack Ogre Ilsa 16 1").has("Ilsa")["dying"] == 3


def test_nonlethal_damage_knocks_out_and_lethal_damage_then_kills(table):
    played = table("set Ogre hp=1", "attack Ilsa Ogre --nonlethal 9 1")
    assert (played.check, played.has("Ogre")) == ((17, 17), OUT)
    assert played.do("damage Ogre 1").has("Ogre") == {"dead": 1}


def test_twice_the_full_hit_points_kills_whatever_temp_takes(table):
    assert "dead" not in table("damage Ilsa 79").has("Ilsa")
    assert table("set Ilsa temp=70", "damage Ilsa 80").has("Ilsa") == {"dead": 1}


def test_what_temp_takes_does_not_hurt_one_who_is_at_0(table):
    played = table(*DOWN, "set Ilsa temp=5", "damage Ilsa 5", "damage Ilsa 0 --pool hp")
    assert (played.has("Ilsa")["dying"], played.do("damage Ilsa 1").has("Ilsa")["dying"]) == (1, 2)


def test_the_fallen_move_before_whoever_has_the_turn_and_lose_this_rounds(table):
    played = table("set Ilsa init=5", *DOWN, "act Ogre stride --actions 2")
    assert (played.order, played.turn) == (["Ilsa", "Ogre"], None)
    assert (played.do("next recovery=11").order, played.turn) == (["Ilsa", "Ogre"], "Ogre")


@pytest.mark.parametrize(
    ("feat", "face", "level"),
    [("none", 20, 0), ("none", 12, 1), ("none", 11, 3), ("toughness", 11, 1), ("diehard", 2, 4), ("none", 2, 0)],
)
def test_the_recovery_check(table, feat, face, level):
    played = table(f"set Ilsa feat={feat}", "damage Ilsa 40", "condition Ilsa dying 2", f"next recovery={face}")
    ends = {20: OUT | {"wounded": 1}, 2: {"dead": 1}}
    assert played.has("Ilsa") == (OUT | {"dying": level} if level else ends[face])


@pytest.mark.parametrize(("ruling", "hurt", "failed"), [("gain", 3, 3), ("damage", 4, 3), ("always", 4, 4)])
def test_when_wounded_adds(table, ruling, hurt, failed):
    down = ("set Ilsa feat=diehard", "condition Ilsa wounded 1", "damage Ilsa 40")
    assert table(*down, "damage Ilsa 1", wounded_adds=ruling).has("Ilsa")["dying"] == hurt
    assert table(*down, "next recovery=5", wounded_adds=ruling).has("Ilsa")["dying"] == failed


def test_a_rise_in_doomed_can_kill(table):
    assert "dead" not in table(*DOWN, "condition Ilsa doomed 2").has("Ilsa")
    assert table(*DOWN, "condition Ilsa doomed 3").has("Ilsa") == {"dead": 1}


def test_whoever_stops_dying_is_wounded_and_only_healing_wakes(table):
    assert table(*DOWN, "condition Ilsa dying --end").has("Ilsa") == OUT | {"wounded": 1}
    healed = table(*DOWN, "heal Ilsa 1")
    assert (healed.has("Ilsa"), healed["Ilsa"].shield) == ({"prone": 1, "wounded": 1}, None)


def test_damage_wakes_a_sleeper(table):
    assert table("condition Ogre unconscious", "damage Ogre 1").has("Ogre") == {"prone": 1}


def test_one_command_can_hold_two_recovery_checks(table):
    played = table("next Ogre", "condition Ilsa dying 1", "round ilsa.recovery=5 ilsa.recovery:2=6")
    assert (played.has("Ilsa")["dying"], played.fight.verify().drift) == (3, [])


def test_one_who_cannot_be_knocked_out_stays_up_at_0_with_a_warning(table):
    played = table("add Bones hp=4 immune=unconscious init=1", "attack Ilsa Bones --nonlethal 10 1")
    assert (played.hp("Bones"), played.has("Bones"), "still up" in played.remarks[-1]) == (0, {}, True)
    assert played.do("damage Bones 1").has("Bones") == {"dead": 1}


def test_wounded_never_adds_to_a_recovery_check_that_succeeds(table):
    played = table("condition Ilsa wounded 1", "damage Ilsa 40", "next recovery=12", wounded_adds="always")
    assert played.has("Ilsa")["dying"] == 2 - 1
