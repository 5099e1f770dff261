import pytest

from shieldlog.engine.table.sitting import answer

ANN = 'add Ann side=party hp=200 ac=10 init=9 shield=oak strike="axe +5 1d12"'
ODO = "add Odo side=party hp=20 init=5"


def recap(fight, **options):
    return fight.export("text", brief=True, **options).splitlines()[2:]


def test_it_has_who_fought_the_turning_points_the_end_and_who_did_most(start):
    fight = start("d20", ANN, ODO, "add Ogre hp=30 ac=10 init=1", "attack Ann Ogre 12 4", "note The bridge sways.")
    for line in ["round", "damage Odo 20 --by Ogre", "heal Odo 6 --by Ann", "round", "damage Ogre 28 --by Odo"]:
        fight.do(line)

    assert recap(fight) == [
        "Ann and Odo against Ogre.",
        "Round 1: Ann hits Ogre (17) for 4.",
        "The bridge sways.",
        "Round 2: Ogre deals 20 damage to Odo. Odo falls unconscious.",
        "Ann heals Odo for 6. Odo is back up.",
        "Round 3: Odo deals 28 damage to Ogre. Ogre dies.",
        "After 3 rounds the field is left to the party.",
        "At the end: Ann unhurt; Odo HP 6/20.",
        "Odo dealt the most damage (26). Ogre took the most (30). Ann healed the most (6).",
    ]
    assert recap(fight, players=True)[-1] == (
        "In the party, Odo dealt the most damage (28) and took the most (20). Ann healed the most (6)."
    )


def test_a_raising_from_the_dead_is_kept(start):
    fight = start("5e", "add Odo class=cleric level=5 spell=revivify side=party", "add Ann hp=5 side=party")
    for line in ["damage Ann 50", "cast Odo revivify --at Ann"]:
        fight.do(line)

    assert "Ann lives again" in " ".join(recap(fight))


def test_of_many_blows_it_tells_the_three_biggest_in_order_of_time(start):
    fight = start("d20", ANN, "add Ogre hp=900 ac=10 init=1")
    for damage in [1, 11, 2, 3, 12, 4, 5, 10, 6, 7]:
        fight.do(f"attack Ann Ogre 12 {damage}")
        fight.do("round")

    assert [line for line in recap(fight) if "hits" in line] == [
        f"Round {round}: Ann hits Ogre (17) for {damage}." for round, damage in [(2, 11), (5, 12), (8, 10)]
    ]


def test_every_death_is_kept_but_only_a_few_with_their_blows_and_the_chiefs_is_one(start):
    fight = start("d20", ANN, "add Chief hp=1", "add Orc --count 20 hp=5", "damage Chief 1 --by Ann")
    for number in range(1, 21):
        fight.do(f"damage Orc{number} 5 --by Ann")

    told = "\n".join(recap(fight))

    assert told.count("Ann deals") == 8
    assert "to Chief." in told
    assert "Orc7 to Orc19 die.\nAnn deals 5 damage to Orc20." in told


@pytest.mark.parametrize("format", ["text", "md", "html", "discord"])
def test_a_rest_comes_after_the_end_of_the_fight(start, format):
    fight = start("d20", ANN, "add Ogre hp=5", "damage Ann 4", "damage Ogre 5", "rest", "note Dawn breaks.")

    told = fight.export(format, brief=True)

    places = [told.index(words) for words in ("dies", "left to the party", "196/200", "Ann rests", "Dawn", "the most")]
    assert places == sorted(places)


@pytest.mark.parametrize("blow", ["damage Ogre 5", "cast Ann bolt --at Ogre --damage 5", "attack Ann Ogre 12 5"])
def test_a_rest_that_is_followed_by_a_blow_was_only_a_pause(start, blow):
    told = " ".join(recap(start("d20", ANN, "add Ogre hp=5 init=1", "damage Ann 4", "rest", blow)))

    assert told.index("Ann rests") < told.index("dies") < told.index("left to the party")


def test_who_blocked_most_goes_by_blows_and_then_by_damage(duel):
    for line in ["attack Glug Bran 52", "round", "attack Glug Bran 52"]:
        duel.do(line)

    assert recap(duel)[-1] == "Bran blocked the most (2 blows)."


def test_those_who_did_alike_share_the_credit(start):
    fight = start("d20", ANN, ODO, "add Ogre hp=50", "damage Ogre 5 --by Ann", "damage Ogre 5 --by Odo")

    assert recap(fight)[-1].startswith("Ann and Odo dealt the most damage (5).")


@pytest.mark.parametrize(
    "correction", [["retract", "5", "--now"], ["amend", "5", "--as", "damage Ogre 2 --by Ann", "--now"]]
)
def test_a_blow_that_was_corrected_earns_only_what_it_should_have(start, correction):
    fight = start("d20", ANN, ODO, "add Ogre hp=50", "damage Ogre 9 --by Ann", "damage Ogre 5 --by Odo")

    answer(fight, correction)

    for players in (False, True):
        assert "Odo dealt the most damage (5)" in recap(fight, players=players)[-1]
        assert "deals 9" not in " ".join(recap(fight, players=players))


def test_an_area_counts_for_each_foe_and_half_for_one_who_saved(start):
    fight = start("d20", ANN, "add Orc --count 3 hp=30", "cast Ann blast --at orcs --damage 8d6 --half Orc2 damage=20")

    for players in (False, True):
        assert "Orc2 saves" in recap(fight, players=players)[1]
        assert "Ann dealt the most damage (50)" in recap(fight, players=players)[-1]


def test_a_fall_that_was_corrected_is_told_with_its_correction_and_costs_nothing(start):
    fight = start("d20", ODO, 'add Ogre strike="club +5 1d20" init=1', "attack Ogre Odo 15 20", "heal Odo 3")

    answer(fight, ["amend", "4", "attack=2", "--now"])

    assert "Correction" not in " ".join(recap(fight, players=True))
    assert "Correction: " in " ".join(recap(fight))
    assert "the most" not in recap(fight)[-1]


def test_a_short_rest_comes_after_the_end_too(start):
    fight = start("5e", "add Ann class=fighter level=3 hp=28 side=party", "add Rat", "damage Ann 9", "damage Rat 9")
    fight.do("rest --short")
    fight.do("act Ann hit-die heal=5")

    *_, standing, afterwards, most = recap(fight)

    assert (standing, afterwards) == ("At the end: Ann HP 19/28.", "Afterwards: Ann rests.")
    assert "healed" not in most


@pytest.mark.parametrize(
    ("kind", "several"),
    [
        ("Goblin Warrior", "goblin warriors"),
        ("Wolf", "wolves"),
        ("Harpy", "harpies"),
        ("Lich", "liches"),
        ("Swarm of Bats", "swarms of bats"),
    ],
)
def test_several_monsters_of_a_kind_are_counted(start, kind, several):
    fight = start(
        "5e", "add Ann hp=9 side=party", "add Ogre hp=900", f'add "{kind}" --count 2', "damage foes 700 --by Ann"
    )

    assert recap(fight)[:2] == [
        f"Ann against the ogre and two {several}.",
        f"Round 1: Ann deals 700 damage to the ogre and two {several}. Two {several} die.",
    ]


def test_an_encounter_that_has_not_begun_has_no_verdict(start):
    assert "won" not in " ".join(recap(start("d20", ANN, "add Ogre")))
