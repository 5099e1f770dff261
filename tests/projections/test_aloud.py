"""A result as it is said aloud, to the GM and to the players."""

import pytest

from shieldlog.projections.aloud import aloud
from shieldlog.projections.narration import story
from shieldlog.projections.players_view import PlayersVoice
from shieldlog.projections.state import State
from shieldlog.projections.voice import Voice

ANN = 'add Ann side=party hp=50 strike="sword +7 1d8+4 slashing"'
ORC = 'add Orc hp=99 ac=17 strike="axe +5 1d12 slashing"'


def last_lines(fight):
    """The GM's, and the players'."""
    wording, lines = fight.rules.system.wording, []
    for voice in (Voice(wording, State()), PlayersVoice(wording, fight.state, fight.rules.book.rules)):
        told = [aloud(passage, voice) for passage in story(fight.log(), voice)][-1]
        lines.append([told.headline.text.partition(": ")[2], *[each.text for each in told.sentences]])
    return lines


@pytest.mark.parametrize(
    ("book", "lines", "gm", "players"),
    [
        ("5e", [ANN, ORC, "attack Ann Orc 17 5"], "24 against AC 17, a hit, 9 slashing.", "24, a hit, 9 slashing."),
        ("5e", [ANN, ORC, "attack Ann Orc 2,9 --adv"], "16 with advantage against AC 17, a miss.", "16, a miss."),
        ("5e", [ANN, ORC, "attack Orc Ann 10 6"], "15 against AC 10, a hit, 6 slashing.", "a hit."),
        (
            "d20",
            [ANN, f"{ORC} resist=slashing", "attack Ann Orc 17 6"],
            "24 against AC 17, a hit, 10 slashing.",
            "24, a hit, 10 slashing.",
        ),
        (
            "pf2e",
            [ANN, ORC, "attack Ann Orc 20 5"],
            "27 against AC 17, a critical hit, 18 slashing.",
            "27, a critical hit, 18 slashing.",
        ),
        (
            "d20",
            [ANN, ORC, "condition Ann cursed --secret --attack -2", "attack Ann Orc 11"],
            "16 against AC 17, a miss.",
            "18, a miss.",
        ),
        (
            "newera",
            ["add Ann side=party weapon=axe str=14", "add Orc hp=99", "attack Ann Orc 15 3"],
            "15 against 10, a hit, 5 slashing.",
            "15, a hit, 5 slashing.",
        ),
        (
            "dq-try146",
            ["add Ann side=party weapon=mace:3", "add Orc", "attack Ann Orc 90"],
            "90, needing 62 or less, a miss.",
            "90, a miss.",
        ),
    ],
)
def test_an_attack_has_its_total_its_mark_and_its_damage(start, book, lines, gm, players):
    assert [told[0] for told in last_lines(start(book, *lines))] == [gm, players]


def test_each_save_is_told_once_and_a_foes_number_is_the_gms(start):
    wren = "add Wren side=party class=wizard level=5 int=18 spell=fireball"
    fight = start("5e", wren, ANN, ORC, "cast Wren fireball --at Ann --at Orc ann.save=16 orc.save=4 damage=30")

    gm, players = ([line for line in told if "save" in line or "fire" in line] for told in last_lines(fight))

    assert gm == [
        "30 fire.",
        "Ann's dex save: 16 against DC 15, a success.",
        "Orc's dex save: 4 against DC 15, a failure.",
    ]
    assert players == ["30 fire.", "Ann's dex save: 16, a success.", "Orc's save is a failure."]


@pytest.mark.parametrize(
    "secrets",
    [
        ["add Lurker hidden=yes init=1", "condition Lurker frightened 1 --secret"],
        ["condition Ann sickened 2 --secret"],
        ["condition Orc frightened 1 --secret"],
    ],
)
def test_no_secret_moves_a_total_that_the_players_hear(start, secrets):
    fight = start("pf2e", ANN, ORC, "next Ann", "condition Ann frightened 1", *secrets, "attack Ann Orc 15 5")

    assert last_lines(fight)[1][0] == "21, a hit, 9 slashing."


@pytest.mark.parametrize(
    ("book", "lines", "told"),
    [
        (
            "pf2e",
            [f"{ANN} dc=20 spell=ignition", "cast Ann ignition --at Orc attack=20 damage=7"],
            "30, a critical hit, 14 fire.",
        ),
        (
            "pf2e",
            ['add Ann side=party strike="pick +7 (deadly d8) 1d6 piercing"', "attack Ann Orc 20 3 deadly=4"],
            "27, a critical hit, 6 piercing and 4 from deadly.",
        ),
        ("5e", ['add Ann side=party strike="pin +7 1d4-3 piercing"', "attack Ann Orc 15 1"], "22, a hit, 0 piercing."),
        ("5e", [ANN, "attack Ann Orc 3 5 --outcome hit"], "10, a hit, 9 slashing."),
    ],
)
def test_the_damage_is_what_lands_on_a_foe_with_no_defences(start, book, lines, told):
    headline, *others = last_lines(start(book, ORC, *lines))[1]

    assert (headline, [line for line in others if "miss" in line]) == (told, [])


def test_only_the_gm_hears_why_less_landed(start):
    gm, players = last_lines(start("pf2e", ANN, f'{ORC} resist="slashing 3"', "attack Ann Orc 15 5"))

    assert ("stops 3" in " ".join(gm), "3" in " ".join(players)) == (True, False)


@pytest.mark.parametrize(
    ("book", "lines"),
    [
        ("pf2e", ["condition Orc concealed{}", "attack Ann Orc flat=10 attack=15 damage=5"]),
        ("pf2e", ["condition Ann dazzled{}", "attack Ann Orc flat=10 attack=15 damage=5"]),
        ("pf2e", ["condition Ann persistent-fire --damage 1d4{}", "next persistent-fire=1 flat-fire=20"]),
        ("5e", ['condition Ann cursed --until-save "wis 5"{}', "next cursed=20"]),
        ("5e", ["condition Ann concentrating{}", "damage Ann 3 concentration=20"]),
    ],
)
@pytest.mark.parametrize("flag", ["", " --secret"])
def test_the_players_hear_a_check_that_a_condition_forces_unless_it_is_secret(start, book, lines, flag):
    fight = start(book, ANN, ORC, "next Ann", *[line.format(flag) for line in lines])

    heard = [any("a success" in line for line in told) for told in last_lines(fight)]

    assert heard == [True, not flag]
