"""An action as the table heard it."""

import re

import pytest
from hypothesis import given

from fights import SCRIPTS, played
from shieldlog import events

BRAKKA = 'add Brakka side=party hp=44 ac=18 init=20 strike="longsword +7 1d8+4 slashing"'
WREN = "add Wren side=party class=wizard level=5 hp=27 ac=12 int=18 init=15 spell=shield,fireball,magic-missile"
ORC = 'add Orc hp=99 ac=15 init=5 strike="axe +5 1d12+3 slashing"'


def story(fight, **options):
    return fight.export("text", **options).split("== Round 1 ==")[1].split("== How")[0]


def test_a_hit_is_told_by_its_total_and_its_damage_and_never_its_die(start):
    fight = start("5e", BRAKKA, "add Troll init=1", "attack Brakka Troll 10 7")

    for players in (False, True):
        assert "Brakka hits the troll (17) for 11." in story(fight, players=players)
        assert not re.search(r"\b(10|7)\b", story(fight, players=players))


def test_a_foe_who_goes_by_a_name_in_the_bestiary_is_the_troll_whatever_it_is(start):
    fight = start("5e", BRAKKA, "add Grok monster=ogre", "add Troll alias=Shape", "add Wolf --count 2", "add Ghoul")
    fight.do("add Spy monster=ogre alias=Noble")
    fight.do("damage Grok Troll Wolf1 Ghoul Spy 1 --by Brakka")

    assert "to Grok, the troll, Wolf1, the ghoul and the spy" in story(fight)
    assert "to Grok, Shape, Wolf1, the ghoul and the noble" in story(fight, players=True)


def test_a_turns_attacks_are_one_sentence(start):
    swings = ["Orc 10 7", "Orc 12 1", "Imp 2", "Imp 3"]
    fight = start("5e", BRAKKA, ORC, "add Imp init=1", *[f"attack Brakka {each}" for each in swings])

    assert "#5-8 Brakka hits Orc (17) for 11, again (19) for 5, then misses the imp twice (9, 10)." in story(fight)


def test_attacks_are_not_joined_across_another_deed(start):
    fight = start("5e", BRAKKA, ORC, "attack Brakka Orc 2", "note a horn sounds", "attack Brakka Orc 3")

    assert re.findall(r"\(9\)|horn|\(10\)", story(fight)) == ["(9)", "horn", "(10)"]


@pytest.mark.parametrize(("defence", "gms"), [("resist", "11 (cut to 5)"), ("weak", "11 (raised to 22)")])
def test_the_players_hear_what_they_rolled_and_not_what_defences_made_of_it(start, defence, gms):
    fight = start("5e", BRAKKA, f"{ORC} {defence}=slashing", "attack Brakka Orc 10 7")

    assert f"for {gms}." in story(fight)
    assert re.findall(r"\d+", story(fight, players=True)) == ["17", "11"]
    assert "dealt the most damage (11)" in fight.export("text", players=True, brief=True)


@pytest.mark.parametrize(
    ("book", "lines", "rolled"),
    [
        ("5e", [WREN, f"{ORC} resist=force", "cast Wren magic-missile --at Orc damage=1,2,4"], 10),
        ("5e", [BRAKKA, f"{ORC} resist=fire", 'damage Orc "2d6 fire" damage=9 --by Brakka'], 9),
        (
            "newera",
            ["add Ann side=party", "add Orc hp=99 armour=3", "cast Ann bolt --at Orc --damage 1d6+2 damage=5"],
            7,
        ),
    ],
)
def test_the_players_hear_the_damage_of_spells_too(start, book, lines, rolled):
    assert re.findall(r"\d+", story(start(book, *lines), players=True)) == [str(rolled)]


def test_a_foes_blow_is_told_whole_though_it_was_more_than_enough_and_its_total_is_the_gms(start):
    fight = start("5e", WREN, ORC, "damage Wren 25", "attack Orc Wren 15 9")

    assert "Orc hits Wren (20) for 12. Wren falls" in story(fight)
    assert "Orc hits Wren for 12. Wren falls" in story(fight, players=True)


@pytest.mark.parametrize(
    "blast", ["cast Wren fireball --at Brakka --at Orc", "damage Brakka Orc 8d6 --by Wren --save dex"]
)
def test_it_says_who_saved(start, blast):
    fight = start("5e", BRAKKA, WREN, ORC, f"{blast} brakka.save=16 orc.save=4 damage=30")

    assert "Brakka saves (16) and takes 15. Orc fails the save (4) and takes 30." in story(fight)
    assert "Brakka saves (16) and takes 15. Orc fails the save and is hurt." in story(fight, players=True)


def test_a_save_that_a_legend_turns_is_told_as_made(start):
    fight = start("5e", WREN, "add Aboleth", "cast Wren fireball --at Aboleth save=1 --with legendary-resistance")

    assert "The aboleth fails, but saves with Legendary Resistance." in story(fight, players=True)


def test_each_ray_is_told(start):
    rays = "cast Wren scorching-ray --at Orc attack=2 attack:2=10 attack:3=3 damage:2=7"

    assert "Wren misses Orc (9), hits (17), then misses (10)." in story(start("5e", f"{WREN},scorching-ray", ORC, rays))


def test_each_blow_of_a_flurry_is_told(start):
    fight = start("5e", "add Kai class=monk level=3 dex=16 side=party", ORC)
    fight.do("act Kai flurry-of-blows --at Orc attack=2 attack:2=15 damage:2=4")

    assert "Kai misses Orc (7), then hits (20)." in story(fight)


def test_a_riposte_is_told_after_the_attack_whose_outcome_it_leaves_alone(start, tmp_path):
    riposte = 'when = "attacked"\nif = "target == owner and outcome == \'miss\'"\ndo = "strike {actor} usual"'
    (tmp_path / "ours.toml").write_text(f'extends = "5e"\n[abilities.riposte]\n{riposte}', encoding="utf-8")
    fight = start(str(tmp_path / "ours.toml"), f"{BRAKKA} ability=riposte", ORC)

    assert fight.do("attack Orc Brakka attack=2 attack:2=10 damage=7").outcome == "miss"
    assert "Orc misses Brakka (7). Brakka hits Orc (17). Orc takes 11 damage." in story(fight)


def test_it_says_what_a_shield_and_a_champion_prevented(start):
    fight = start(
        "pf2e",
        "add Ilsa hp=40 ac=10 shield=steel feat=shield-block side=party init=20",
        "add Tor level=3 ability=retributive-strike side=party init=15",
        'add Ogre init=10 strike="axe +2 1d12+4 slashing"',
        "raise Ilsa",
        "attack Ogre Ilsa --block --with retributive-strike 12 12",
    )

    # 16, less 2 and the champion's level, less the hardness of 5
    for players, damage in ((False, "for 16 (cut to 6)."), (True, "for 6.")):
        told = story(fight, players=players)
        assert damage in told
        assert "Tor prevents 5 damage to Ilsa with Retributive Strike" in told
        assert "steel shield stops 5 damage" in told


def test_it_says_what_a_reaction_prevented_in_the_fifth_edition(start):
    fight = start("5e", WREN, "add Vex class=rogue level=5 hp=30 side=party", ORC)
    fight.do("attack Orc Vex 15 8 --with uncanny-dodge")
    fight.do("attack Orc Wren 8 --with shield")

    assert "misses Wren (13) thanks to Wren's Shield. Vex prevents 6 damage with Uncanny Dodge." in story(fight)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("cast Odo healing-word --at Wren heal=5", "Odo heals Wren for 8 with Healing Word. Wren is back up."),
        ("heal Wren 8 --by Odo", "Odo heals Wren for 8. Wren is back up."),
        ("heal Wren 8", "Wren regains 8 HP and is back up."),
    ],
)
def test_it_says_who_healed_whom(start, line, told):
    odo = "add Odo class=cleric level=3 wis=16 spell=healing-word side=party init=30"

    assert told in story(start("5e", odo, WREN, "damage Wren 27", line), players=True)


def test_a_ward_that_came_before_the_roll_is_not_said_to_have_made_the_miss(start):
    fight = start(
        "5e", f"{BRAKKA} shield=steel ability=protection", WREN, ORC, "attack Orc Wren attack=2,3 --with protection"
    )

    assert "misses Wren (7) against Brakka's Protection" in story(fight)


def test_a_reaction_comes_before_the_save_that_it_forces_and_its_damage_is_its_owners(start):
    fight = start(
        "5e", f"{WREN},hellish-rebuke", ORC, "attack Orc Wren 15 1 --with hellish-rebuke orc.save=2 hellish-rebuke=15"
    )

    for players in (False, True):
        assert "Wren uses Hellish Rebuke. Orc fails the save" in story(fight, players=players)
        assert "Wren dealt the most damage (15)" in fight.export("text", brief=True, players=players)


def test_damage_that_a_condition_deals_is_told_with_its_cause(start):
    fight = start("d20", "add Ann hp=20 side=party", "condition Ann burning --damage 1d6", "round burning=3")

    assert "Ann takes 3 damage from burning." in story(fight, players=True)


def test_a_die_that_helped_a_save_is_not_the_cause_of_the_damage(start):
    fight = start("5e", BRAKKA, ORC, "condition Brakka bless", "damage Brakka 2d6 --save dex --dc 30 damage=7")

    assert "takes 7 damage." in story(fight, players=True)


def test_the_players_are_not_told_that_a_foe_is_immune(start):
    lines = [BRAKKA, WREN, "attack Brakka Orc 10 1", "cast Wren fireball --at Orc save=2 damage=8"]
    told = [story(start("5e", f"{ORC} immune=fire,slashing", *lines), players=players) for players in (False, True)]

    assert ("cut to 0" in told[0], "takes no damage" in told[0], "takes" in told[1]) == (True, True, False)


def test_nothing_is_told_of_the_health_or_the_share_of_someone_hidden(start):
    fight = start("5e", BRAKKA, WREN, ORC, "add Spy hp=20 ac=10 hidden=yes init=1", "attack Brakka Spy 15 8")
    fight.do("cast Wren magic-missile --at Spy --at Orc --at Orc damage=4,1,1")

    assert not re.search("[Ss]omeone is|force damage", story(fight, players=True))
    assert "spell_cast,Wren,Orc," in fight.export("csv", players=True)


def test_bookkeeping_is_left_out(start):
    fight = start("5e", WREN, ORC, "cast Wren fireball --at Orc", "act Orc strides off", "note Night falls.", "rest")

    told = fight.export("text")

    assert "Orc strides off." in told
    assert "#6 Night falls." in told
    assert [word for word in ("acts:", "slot", "empty-handed", "Note:", "hit-dice") if word in told] == []


def test_words_that_make_no_sentence_follow_a_colon(start):
    assert "Orc: drink a potion." in story(start("5e", ORC, "act Orc drink a potion"))


def test_a_warning_stands_apart_and_is_the_gms(start):
    fight = start("5e", BRAKKA, ORC, "attack Brakka Orc 2", "attack Brakka Orc 3")

    assert "twice (9, 10).\n   Warning: " in story(fight)
    assert "Warning" not in story(fight, players=True)


@given(SCRIPTS)
def test_every_format_tells_every_fall_and_numbers_every_attack(script):
    fight = played(*script)
    happened = [type(event) for action in fight.log() for event in action.events]
    attacks = {action.number for action in fight.log() if events.Attacked in map(type, action.events)}

    for format in ("text", "md", "html"):
        told = fight.export(format)
        runs = re.findall(r"#(\d+)(?:-(\d+))?", told)
        assert attacks <= {number for first, last in runs for number in range(int(first), int(last or first) + 1)}
        assert bool(re.search(r"\bfalls? unconscious", told)) >= (events.FellUnconscious in happened)
