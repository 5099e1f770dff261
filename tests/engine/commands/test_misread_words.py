"""A word is used as it was meant, or refused, or named in the reply."""

import pytest

from shieldlog.engine import Refusal, Upload
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.files.rulebooks import load_book
from shieldlog.events import Cast, Condition, Damage, Warned

BOOKS = ["d20", "pf2e", "newera", "dq-book"]


def warnings(action):
    return [event.text for event in action.events if type(event) is Warned]


def lost(fight, name):
    return sum(pool.max - pool.now for pool in fight[name].pools.values())


def house(text):
    return load_book(Upload("ours.toml", text.encode()))


@pytest.mark.parametrize("book", ["d20", "pf2e"])
@pytest.mark.parametrize(("words", "points"), [("10 fire", 10), ("1 cold plus 2 fire", 3), ("4 fire plus 1 acid", 5)])
def test_a_type_of_damage_is_not_a_name(start, book, words, points):
    fight = start(book, "add Ogre hp=50", 'add "Fire Mephit"', "add Acid", f"damage Ogre {words}")

    assert [lost(fight, name) for name in ("Ogre", "Fire Mephit", "Acid")] == [points, 0, 0]


def test_nor_is_one_that_stands_before_the_amount(start):
    with pytest.raises(Refusal, match="damage Ogre 5 fire"):
        start("d20", "add Ogre", 'add "Fire Mephit"', "damage Ogre fire 5")


def test_a_word_that_could_be_either_is_refused_with_a_line_that_hurts_one(start):
    fight = start("d20", "add Ogre hp=50", 'add "Shadow Demon"')
    with pytest.raises(Refusal, match='write damage Ogre "10 shadow"'):
        fight.do("damage Ogre 10 shadow")

    fight.do('damage Ogre "10 shadow"')
    assert (lost(fight, "Ogre"), lost(fight, "Shadow Demon")) == (10, 0)


@pytest.mark.parametrize("boss", ["Ogre Boss", "Ogre-Boss", "OgreBoss", "Ogre Boss Grug"])
@pytest.mark.parametrize(
    "line",
    ["condition {} prone", "cast {} fear", "act {} roars", "leave {}", "leave {} flees", "damage {} 3", "set {} ac=9"],
)
def test_the_longest_name_wins(start, line, boss):
    fight = start("pf2e", "add Ogre", f'add "{boss}"')

    assert fight.draft(line.format("Ogre Boss")).action == fight.draft(line.format(f'"{boss}"')).action


def test_even_if_nothing_is_then_left_for_the_rest(start):
    with pytest.raises(Refusal, match="needs"):
        start("d20", "add Ogre", 'add "Ogre Boss"', "condition Ogre Boss")


def test_a_name_is_not_made_of_another_and_a_word_of_the_text(start):
    assert start("pf2e", "add Ann", "add Anna").do("act Ann a leap").said == 'act Ann "a leap"'


@pytest.mark.parametrize(
    "command", [Condition("Ogre", "prone", others=("Boss",)), Cast("Ogre", "boss"), Damage(("Ogre", "Boss"), "3")]
)
def test_a_script_keeps_apart_two_words_that_would_make_a_name(start, command):
    cast = ("add Ogre", "add Boss", 'add "Ogre Boss"')
    action = start("d20", *cast).do(command)

    assert start("d20", *cast).do(split(action.said)).command == action.command


@pytest.mark.parametrize(
    ("book", "key"), [("d20", "initiative="), ("pf2e", "perception="), ("newera", "dex="), ("dq-book", "ag=")]
)
def test_a_signed_initiative_is_refused_with_the_key_for_a_bonus(start, book, key):
    fight = start(book, "add Ann")
    for line in ("add Orc init=+2", "set Ann init=+2"):
        with pytest.raises(Refusal, match=key):
            fight.do(line)
    with pytest.raises(Refusal, match=key):
        fight.amend("Ann", "init=+2")


def test_in_a_roster_too_where_the_game_has_no_plain_bonus(start):
    with pytest.raises(Refusal, match=r"row 2.*perception="):
        start("pf2e").add_roster(Upload("foes.csv", b"Name,Init\nOrc,+2"))


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("cast Wren darts --at Rat1 --at Rat2 --at Rat1 --at r1 --damage 1", [3, 1]),
        ("cast Wren darts --at r1,r2 --at r1 --damage 1", [2, 1]),
        ("cast Wren darts --at rats --at Rat1 --damage 1", [1, 1]),
        ("damage Rat1 Rat1 1", [2, 0]),
    ],
)
def test_one_who_is_named_twice_is_hit_twice(start, book, line, points):
    fight = start(book, "add Wren side=party", "add Rat --count 2", line)

    assert ([lost(fight, "Rat1"), lost(fight, "Rat2")], fight.verify().drift) == (points, [])


def test_and_saves_twice(start):
    fight = start("pf2e", "add Wren dc=15", "add Rat hp=50")
    fight.do("cast Wren darts --at Rat --at Rat --damage 8 --save ref save=15 save:2=14")

    assert lost(fight, "Rat") == 4 + 8


@pytest.mark.parametrize(
    ("book", "line", "meant"),
    [
        ("d20", 'damage Ann "10 fier"', "fire"),
        ("d20", 'cast Ann bolt --at Orc --damage "10 fier"', "fire"),
        ("d20", 'attack Ann Orc --damage "10 fier"', "fire"),
        ("d20", 'set Ann strike="axe +1 1d6 slahsing"', "slashing"),
        ("d20", "set Ann resist=fier", "fire"),
        ("d20", "set Ann resist=nonmagical", "nonmagical"),
        ("d20", "damage Ann 3 quickly", "quickly"),
        ("d20", "set Ann slot=2", "slots"),
        ("d20", "set Ann morael=2", "morale"),
        ("pf2e", 'set Ann strike="knife +1 (agil) 1d4 piercing"', "agile"),
        ("pf2e", 'set Ann strike="pick +1 (fatl d10) 1d4 piercing"', "fatal"),
        ("pf2e", 'attack Ann Orc --mod "+1 stauts"', "status"),
        ("pf2e", 'attack Ann Orc --mod "+1 bless status"', "status"),
        ("pf2e", 'damage Ann 1 --save ref --dc 9 --mod "+1 circ"', "circumstance"),
    ],
)
def test_a_likely_slip_draws_a_warning(start, book, line, meant):
    own = "slots=3/3 morale=7" if book == "d20" else ""
    (warning,) = warnings(start(book, f"add Ann hp=50 {own}", "add Orc").do(line))

    assert meant in warning


@pytest.mark.parametrize(
    ("book", "line"),
    [
        ("d20", "set Ann slot2=2/2"),
        ("d20", "damage Ann 3 laser"),
        ("pf2e", 'set Ann strike="x +1 (reach 10 feet, trip, thrown 10, versatile s, two-hand d12, silver) 1d4 b"'),
        ("pf2e", 'attack Ann Orc --mod "+1 bless" --mod "+1 status heroism"'),
    ],
)
def test_a_sound_word_draws_none(start, book, line):
    own = "slot1=3/3 weak=laser" if book == "d20" else ""
    assert warnings(start(book, f"add Ann hp=50 {own}", "add Orc").do(line)) == []


@pytest.mark.parametrize("book", ["d20", "pf2e"])
@pytest.mark.parametrize(
    "strike",
    [
        "Sword. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage.",
        "Sword. Melee Attack Roll: +4, reach 5 ft. Hit: 1 Slashing damage.",
        "sword +5 to hit 1d8+3",
        "sword +5 slashing 1d8",
        "Bite +4 (2d4+2) piercing",
    ],
)
def test_a_strike_whose_damage_would_be_lost_is_refused(start, book, strike):
    with pytest.raises(Refusal, match="name, bonus and damage"):
        start(book, ["add", "Ann", f"strike={strike}"])


def test_a_key_may_have_the_name_of_a_house_rule(start):
    book = house('extends = "d20"\n[rules.regen]\nwhen = "turn_started"\ndo = "heal {who} {who.sheet.regen}"')
    fight = start(book, "add Troll hp=1/50 regen=10", "set Troll regen+=2", "next")
    fight.add_roster(Upload("more.csv", b"Name,Regen\nHydra,5"))

    assert (fight["Troll"].pools["hp"].now, fight["Hydra"].stats["regen"]) == (13, 5)


def test_an_empty_if_is_refused():
    with pytest.raises(Refusal, match=r"rules\.keen\.if is empty"):
        house('extends = "d20"\n[rules.keen]\non = "attack"\nif = ""\nadd = 1')


def test_a_columns_warning_is_given_once(start):
    rows = "".join(f"Orc {n}x,15 (2d8+6),2,{'x' * 20}=\n" for n in range(320))
    action, warned = start("d20").add_roster(Upload("orcs.csv", f"Name,HP,Strik,Lair\n{rows}".encode()))

    assert (len(warnings(action)), len(warned)) == (1, 1)
    assert "307 more" in warned[0]
