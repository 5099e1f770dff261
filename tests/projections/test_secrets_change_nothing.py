"""The law of the unseen: a hidden combatant who touches nobody, and a secret write, change no byte that players get."""

from itertools import cycle
from unittest.mock import patch
from zlib import crc32

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fights import SCRIPTS, play, played
from shieldlog.engine import Fight
from shieldlog.engine.kit.dice import Dice
from shieldlog.web.live.frames import players_frame, snapshot_of
from shieldlog.web.live.story import Story

SECRET_WRITES = [
    ['note "the bridge is mined" --secret'],
    ["roll 2d6 wandering monsters --secret"],
    ["roll d20 --by {who} --over 11 --secret"],
    ["condition {who} cursed --secret"],
    ["condition {who} marked 2 --rounds 1 --secret"],
    ["condition {who} watched --until end --secret"],
    ['set {who} notes="owes the duke"'],
    ['note "a heron lands"', "undo"],
    ["add Shade hidden=yes", "leave Shade"],
]
LURKING = ["evade Lurker", "heal Lurker 1d4", "condition Lurker dizzy --rounds 1", "set Lurker armour=2", "next Lurker"]


def all_that_players_get(fight):
    got = {format: fight.export(format, players=True) for format in ("text", "md", "html", "discord", "csv")}
    got |= {f"brief {format}": fight.export(format, players=True, brief=True) for format in ("html", "discord")}
    got["rounds"] = fight.export("text", players=True, rounds=fight.status().round)
    got["status"] = msgspec.json.encode(fight.players_status())
    return got | players_frame(snapshot_of(fight), Story()).parts | {"edition": "random"}


def assert_the_same_for_players(plain, other):
    got, expected = all_that_players_get(other), all_that_players_get(plain)
    for part in expected:
        assert str(got[part]).splitlines() == str(expected[part]).splitlines(), part


def side_by_side(script, meddle):
    """Two fights of the script's actions with the same faces. After each, `meddle` adds to the second."""
    source = played(*script)
    plain, other = (Fight.new(None, source.timeline.rulebook) for _ in range(2))
    for step, action in enumerate(source.log()):

        def draw(_, throw, index, sides, step=step):
            return 1 + crc32(f"{step} {throw.who and throw.who.name} {throw.name} {index}".encode()) % sides

        with patch.object(Dice, "draw", draw):
            if not action.instead and play(plain, action.said):
                other.do(action.said, why="a reason")
                meddle(plain, other)
    return plain, other


@given(SCRIPTS, st.permutations(SECRET_WRITES))
def test_secret_writes_change_nothing_that_players_get(script, writes):
    writes = cycle(writes)

    def write_secrets(plain, other):
        everyone = list(plain.state.combatants.values())
        for line in next(writes) if everyone else ():
            play(other, line.format(who=f'"{everyone[plain.head % len(everyone)].name}"'))

    plain, other = side_by_side(script, write_secrets)

    assert_the_same_for_players(plain, other)


@given(SCRIPTS, st.integers(-5, 60), st.permutations(LURKING))
def test_a_hidden_combatant_who_touches_nobody_changes_nothing_that_players_get(script, init, deeds):
    deeds = cycle(deeds)

    def lurks(fight):
        return bool(fight.state.turn) and fight.state.combatants[fight.state.turn].name == "Lurker"

    def lurk(plain, other):
        if all(who.name != "Lurker" for who in other.state.combatants.values()):
            other.do(f"add Lurker hidden=yes side=foes init={init}")
        while lurks(other):
            same_round = other.state.round == plain.state.round
            opens_the_round = len(set(other.state.turn_takers)) == 1
            assert other.players_status().turn or not plain.players_status().turn or opens_the_round
            play(other, next(deeds))
            if lurks(other):
                other.do("next --same-round" if same_round else "next")
        if other.state.round < plain.state.round:
            other.do("next")

    plain, other = side_by_side(script, lurk)

    assert_the_same_for_players(plain, other)


@given(SCRIPTS)
def test_no_name_gets_past_an_alias(script):
    fight = played(*script)
    names = [card.name for card in fight.status().combatants]
    for number, name in enumerate(names):
        fight.do(["set", name, f"name=Duke {number}", f"alias=Stranger {number}"])

    assert "Duke" not in str(all_that_players_get(fight))


@pytest.mark.parametrize("opening", ["round", "encounter", "encounter the ford", "note rain"])
def test_a_secret_before_all_else_changes_nothing_that_players_get(start, opening):
    lines = [opening, "add Ann side=party"]

    assert_the_same_for_players(start("dq-book", *lines), start("dq-book", "note mined --secret", *lines))


def test_a_hidden_foe_who_acts_before_its_turn_makes_nobody_wait(start):
    cast = ["add Bran init=30 side=party", "add Glug init=20"]
    plain = start("dq-book", *cast, "next", "evade Bran")
    other = start("dq-book", *cast, "add Lurker init=1 hidden=yes", "next", "evade Lurker", "evade Bran")

    assert_the_same_for_players(plain, other)


@pytest.mark.parametrize("book", ["dq-book", "newera", "d20"])
@pytest.mark.parametrize("flag", ["--damage", "--heal"])
def test_the_die_of_a_secret_condition_does_not_name_it(start, book, flag):
    fight = start(book, f"add Ann side=party {'ft' if book == 'dq-book' else 'hp'}=9/20")
    fight.do(f'condition Ann "slow venom" {flag} 1d4 --secret')

    fight.do("round ann.slow-venom=3")

    assert ("Ann takes 3" if flag == "--damage" else "Ann regains 3") in fight.export("text", players=True)
    assert "venom" not in str(all_that_players_get(fight))


def test_the_checks_against_secret_persistent_damage_do_not_name_it(start):
    fight = start("pf2e", "add Ann hp=20 side=party", "next", "condition Ann persistent-poison --damage 1d4 --secret")

    fight.do("next persistent-poison=3 flat-poison=20")

    assert "Ann takes 3" in fight.export("text", players=True)
    assert "poison" not in str(all_that_players_get(fight))


def test_a_hidden_combatant_takes_no_number_of_an_alias_until_it_is_seen(start):
    plain = start("dq-book", "add Duke alias=Shape", "add Earl alias=Shape")
    other = start("dq-book", "add Spy alias=Shape hidden=yes", "add Duke alias=Shape", "add Earl alias=Shape")
    assert_the_same_for_players(plain, other)

    other.do("set Spy hidden=no")

    assert [other[name].alias for name in ("Duke", "Earl", "Spy")] == ["Shape", "Shape2", "Shape3"]
    assert "Shape is now" not in other.export("text", players=True)


def test_an_alias_of_several_words_has_a_space_before_its_number(start):
    fight = start("d20", 'add Cultist --count 2 alias="Hooded figure"', 'add Duke alias="hooded figure 2"')

    assert [fight[name].alias for name in ("Cultist2", "Duke")] == ["Hooded figure 2", "hooded figure 3"]


@pytest.mark.parametrize("format", ["text", "csv"])
def test_a_secret_that_ends_a_turn_does_not_hide_how_the_next_begins(start, format):
    fight = start("d20", "add Ogre init=20", "add Ann init=10 side=party", "next", "condition Ann dazed --until start")

    fight.do("condition Ogre unconscious --secret")

    assert "Ann is no longer dazed" in fight.export(format, players=True)
    assert "unconscious" not in str(all_that_players_get(fight))


@pytest.mark.parametrize("book", ["dq-book", "newera", "d20", "pf2e"])
def test_a_secret_fall_leaves_no_mark_on_the_players_chart(start, book):
    fight = start(book, "add Ogre", "add Ann side=party", "damage Ann 1", "condition Ogre unconscious --secret")

    assert 'href="#out"' in fight.export("html")
    assert 'href="#out"' not in fight.export("html", players=True)
