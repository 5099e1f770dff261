import pytest


def takes(played, kind):
    return played["Ogre"].terms[f"persistent-{kind}"].modifiers["takes"]


def test_it_hurts_as_the_turn_ends_and_then_each_has_a_flat_check(table):
    played = table('set Ogre resist="all 2"', "damage Ogre 1d6 persistent fire plus 1d4 bleed", "next Ogre")
    played.do("next ogre.persistent-fire=5 ogre.persistent-bleed=3 ogre.flat-fire=14 ogre.flat-bleed=15")
    assert (played.lost("Ogre"), played.has("Ogre")) == (3 + 1, {"persistent-fire": 1})


def test_one_from_a_critical_hit_is_doubled_and_only_a_higher_average_replaces_it(table):
    played = table('attack Ilsa Ogre --extra "1d6 persistent acid" 17 1', "damage Ogre 2d6 persistent acid")
    assert takes(played, "acid") == "1d6 doubled"
    assert played.do("next", "next persistent-acid=4 flat-acid=1").lost("Ogre") == 10 + 8
    assert takes(played.do("damage Ogre 3d4 persistent acid"), "acid") == "3d4"


def test_the_sum_is_one_blow(table):
    played = table("damage Ilsa 40", "damage Ilsa 1 bleed plus 1 persistent fire")
    assert played.do("next recovery=5 flat-bleed=1 flat-fire=1").has("Ilsa")["dying"] == 3


def test_it_does_not_begin_on_the_immune_nor_bleed_after_a_strike_that_did_nothing(table):
    both = 'attack Ilsa Ogre --extra "1d4 bleed plus 1d4 persistent fire" 10 1'
    assert table("set Ogre immune=fire", both).has("Ogre") == {"persistent-bleed": 1}
    assert table('set Ogre resist="slashing 5"', both).has("Ogre") == {"persistent-fire": 1}


def test_a_die_of_no_such_type_is_refused(table):
    table("damage Ogre 1d6 persistent fire", "next Ogre").refuses("next flat-fier=3", "Did you mean flat-fire")


def test_by_hand_it_needs_its_damage(table):
    table().refuses("condition Ogre persistent-fire", "--damage")
    assert takes(table("condition Ogre persistent fire --damage 2d4"), "fire") == "2d4"


def test_the_reply_names_it_as_the_cause(table):
    played = table("damage Ogre 1 persistent fire plus 1 bleed", "next Ogre", "next flat-fire=1 flat-bleed=1")
    assert played.remarks == ["Ogre takes persistent bleed and fire damage"]


@pytest.mark.parametrize(
    ("line", "bleeds"),
    [
        ("heal Ilsa 4", True),
        ("heal Ilsa 5", False),
        ("cast Ilsa heal --at Ilsa --heal 9", False),
        ("set Ilsa hp=40", False),
    ],
)
def test_bleeding_ends_at_full_hit_points_and_burning_does_not(table, line, bleeds):
    fight = table("damage Ilsa 5 plus 1d4 bleed plus 1d4 persistent fire", line)

    assert ("persistent-bleed" in fight.has("Ilsa"), "persistent-fire" in fight.has("Ilsa")) == (bleeds, True)
