import pytest

FLAME = "(silver, fire) 10 slashing plus 6 fire"


@pytest.mark.parametrize(
    ("strike", "defences", "once", "each_type"),
    [
        (FLAME, "immune=fire", 10, 10),
        (FLAME, 'immune=fire weak="fire 5"', 10, 10),
        (FLAME, "immune=silver", 6, 6),
        (FLAME, 'weak="silver 3" weak="physical 2"', 21, 19),
        (FLAME, 'weak="all 1"', 17, 18),
        (FLAME, 'resist="all 4"', 12, 8),
        (FLAME, 'resist="fire 9"', 10, 10),
        (FLAME, 'weak="fire 5" resist="fire 9"', 12, 12),
        (FLAME, 'resist="all 7" resist="slashing 5"', 5, 3),
        (FLAME, 'resist="physical 3" resist="slashing 5"', 11, 11),
        (FLAME, 'resist="physical 5 except silver"', 16, 16),
        (FLAME, 'resist="all 5 except fire"', 11, 11),
        (FLAME, 'resist="all 4 (except force, or ghost touch; double resistance vs. non-magical)"', 8, 2),
        ("(magical) 10 slashing", 'resist="all 4 double non-magical"', 6, 6),
        ("(spell) 10 fire", 'resist="spells 3"', 7, 7),
        ("4 slashing plus 4 slashing", 'resist="slashing 5"', 3, 3),
        ("(nonlethal) 4 bludgeoning plus 3 fire", "immune=nonlethal", 0, 0),
    ],
)
def test_what_gets_through_under_each_ruling(table, strike, defences, once, each_type):
    lines = (f'set Ilsa strike="it +10 {strike}"', f"set Ogre {defences}", "attack Ilsa Ogre 10")
    assert (table(*lines).lost("Ogre"), table(*lines, resistances="each-type").lost("Ogre")) == (once, each_type)


def test_the_working_says_what_each_defence_did(table):
    played = table(f'set Ilsa strike="it +10 {FLAME}"', 'set Ogre immune=fire weak="silver 3" resist="physical 2"')
    assert played.do("attack Ilsa Ogre --reduce 4 10").remarks == [
        "immunity stops all 6 fire",
        "weakness to silver adds 3 slashing",
        "resistance to all stops 4 slashing",
    ]


@pytest.mark.parametrize("key", ["resist=fire", "weak=5", 'immune="fire 5"', 'resist="fire 5 6"'])
def test_an_entry_that_cannot_be_read_is_refused(table, key):
    table().refuses(f"set Ogre {key}", "Write it like")


@pytest.mark.parametrize(
    ("key", "meant"),
    [('resist="fier 5"', "fire"), ("immune=posion", "poison"), ('resist="physical 5 except sliver"', "silver")],
)
def test_a_near_miss_of_a_known_word_draws_a_warning(table, key, meant):
    assert table(f"set Ogre {key}").remarks[0].endswith(f"Did you mean {meant}?")


def test_any_other_trait_is_taken_in_silence(table):
    assert not table('set Ogre immune=prone,paralyzed weak="holy 5" weak="metal 3" resist="all 2 except force"').remarks


@pytest.mark.parametrize(
    ("defence", "die", "taken"),
    [
        ('weak="critical-hits 10"', 17, 2 * (9 + 3) + 10),
        ('weak="critical-hits 10"', 7, 9 + 3),
        ('resist="critical-hits 10"', 17, 2 * (9 + 3) - 10),
        ('resist="all 5 except critical-hits"', 17, 2 * (9 + 3)),
        ('resist="all 5 except critical-hits"', 7, 9 + 3 - 5),
        ("immune=critical-hits", 17, 9 + 3),
        ('resist="precision 5"', 7, 9),
        ('resist="precision 2"', 7, 9 + 1),
        ('resist="precision 5" resist="slashing 4"', 7, 9 + 3 - 4),
        ('weak="precision 5"', 7, 9 + 3 + 5),
        ('resist="physical 5 except precision"', 7, 9 + 3),
        ("immune=precision", 7, 9),
        ('immune=precision weak="precision 5"', 7, 9),
    ],
)
def test_critical_hits_and_precision_as_entries_and_exceptions(table, defence, die, taken):
    played = table(f"set Ogre {defence}", f'attack Ilsa Ogre --extra "3 precision" {die} 5')
    assert played.lost("Ogre") == taken


@pytest.mark.parametrize(
    ("defence", "taken"),
    [('resist="persistent-damage 3"', 2), ('weak="persistent 3"', 8), ('resist="fire 4 except persistent-damage"', 5)],
)
def test_persistent_damage_as_an_entry_or_an_exception(table, defence, taken):
    played = table(f"set Ilsa {defence}", "damage Ilsa 5 persistent fire", "next", "next ilsa.flat-fire=2")
    assert played.lost("Ilsa") == taken


def test_an_immunity_to_persistent_damage_stops_only_that(table):
    played = table("set Ogre immune=persistent-damage", "damage Ogre 4 fire plus 2 persistent fire")
    assert (played.lost("Ogre"), played.has("Ogre")) == (4, {})
    played.refuses("condition Ogre persistent-acid --damage 2", "immune")


@pytest.mark.parametrize(
    ("defence", "die", "taken"),
    [
        ("ac=17", 17, 2 * 5 + 2),
        ("ac=17", 7, 5 + 2),
        ("ac=17", 6, 2),
        ("ac=30", 6, 0),
        ('weak="splash 3"', 6, 2 + 3),
        ('resist="splash 4"', 7, 5),
        ('resist="fire 6"', 7, 1),
        ("immune=splash", 7, 5),
    ],
)
@pytest.mark.parametrize("splash", ["2 splash", "2 fire splash damage", "2 splash fire"])
def test_splash_is_not_doubled_and_is_dealt_by_a_miss(table, splash, defence, die, taken):
    flask = f'set Ilsa strike="flask +10 (thrown, splash) 1d8 fire plus {splash}"'
    assert table(flask, f"set Ogre {defence}", f"attack Ilsa Ogre {die} 5").lost("Ogre") == taken


def test_a_failed_flat_check_splashes_nobody(table):
    played = table('set Ilsa strike="flask +10 1d8 fire plus 2 splash"', "attack Ilsa Ogre --flat 5 flat=4")
    assert played.lost("Ogre") == 0


@pytest.mark.parametrize(
    ("keys", "vitality", "void"),
    [("type=living", 0, 7), ("type=undead", 5, 0), ('weak="vitality 2"', 7, 7), ("type=construct", 0, 0)],
)
def test_vitality_harms_the_undead_and_void_the_living(table, keys, vitality, void):
    assert table(f"set Ogre {keys}", "damage Ogre 5 vitality").lost("Ogre") == vitality
    played = table(f"set Ogre {keys}", "damage Ogre 7 void plus 1 persistent void")
    assert (played.lost("Ogre"), "persistent-void" in played.has("Ogre")) == (void, bool(void))


def test_dawnsilver_is_silver(table):
    blade = 'set Ilsa strike="blade +10 (dawnsilver) 1d8 slashing"'
    assert table(blade, 'set Ogre weak="silver 5"', "attack Ilsa Ogre 7 4").lost("Ogre") == 9


def test_a_swarm_is_not_tripped_or_grabbed_and_a_construct_not_paralyzed_or_healed(table):
    played = table("set Ogre type=swarm", "trip Ilsa Ogre 10", "grapple Ilsa Ogre 19")
    assert (played.outcome, played.has("Ogre")) == ("success", {})
    played.do("set Ogre type=construct", "damage Ogre 9", "cast Ilsa mend --at Ogre --at Ilsa --heal 5")
    played.refuses("condition Ogre paralyzed", "immune")
    played.refuses("heal Ogre 5", "immune to healing")
    assert (played.lost("Ogre"), played.do("heal Ogre 5 --force").lost("Ogre")) == (9, 4)


def test_a_creatures_hardness_comes_off_each_blow_once_after_resistances(table):
    played = table('set Ogre hardness=5 resist="fire 2"', "damage Ogre 6 slashing plus 6 fire")
    assert played.lost("Ogre") == 6 + 4 - 5
    played.do("damage Ogre 4 persistent acid plus 3 persistent cold", "next Ogre")
    assert played.do("next ogre.flat-acid=20 ogre.flat-cold=20").lost("Ogre") == 5 + (4 + 3 - 5)


@pytest.mark.parametrize(
    ("defence", "is_doubted"),
    [
        ('resist="flurble 3"', True),
        ('resist="all 3 except flurble"', True),
        ('weak="frightened 3"', True),
        ("immune=frightened,disease,death-effects", False),
        ('weak="holy 3" weak="area-damage 3" weak="splash-damage 3"', False),
        ('weak="flurble 3" strike="bonk +1 (flurble) 1 bludgeoning"', False),
    ],
)
def test_a_word_that_nothing_could_meet_draws_a_warning(table, defence, is_doubted):
    assert bool(table(f"set Ogre {defence}").remarks) == is_doubted
