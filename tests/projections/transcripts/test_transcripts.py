import csv
import io

import pytest
from hypothesis import given

from fights import SCRIPTS, played
from shieldlog.events.commands import Note
from shieldlog.events.refusal import Misuse, Refusal

READABLE = ["md", "html", "text"]


def rows(fight, **options):
    sheet = fight.export("csv", **options).encode().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(sheet, newline="")))


def part(document, first, last):
    return document[document.index(first) : document.index(last)].splitlines()


def test_text_keeps_rounds_and_turns(duel):
    for line in ["next Glug", "attack Glug Bran 52", "next", "round"]:
        duel.do(line)

    assert part(duel.export("text"), "-- Glug's turn", "== Pulse 2") == [
        "-- Glug's turn",
        "#5 Glug attacks Bran (52). Bran's small round shield blocks the blow and loses 2 health (3/5).",
        "-- Bran's turn passes",
        "After pulse 1: Bran unhurt, shield 3/5; Glug unhurt.",
        "",
    ]


def test_markdown_keeps_rounds_and_turns(duel):
    for line in ["round", "next Glug", "attack Glug Bran 15 3"]:
        duel.do(line)

    lines = duel.export("md").splitlines()

    turn = lines.index("### Glug's turn")
    assert lines.index("## Pulse 1") < lines.index("## Pulse 2") < turn
    assert lines[turn + 2].startswith("- **#6** Glug hits Bran (15) for ")


def test_what_happens_as_a_round_ends_stays_in_that_round(start):
    fight = start("newera", "add Pip hp=5 lp=9 side=party", "damage Pip 5", "round death=2")

    first, second = fight.export("text").split("== Round 2 ==")

    assert "Pip takes" in first.split("falls unconscious")[1]
    assert "Pip takes" not in second


@given(SCRIPTS)
def test_the_spreadsheet_has_a_row_for_every_event(script):
    fight = played(*script)

    assert [row["event"] for row in rows(fight) if row["event"] != "void"] == [
        event.__struct_config__.tag for action in fight.timeline.actions for event in action.events
    ]


def test_the_closing_table_counts_blocks_and_damage(start):
    fight = start("newera", "add Ogre str=18 weapon=axe", "add Mira hp=24 lp=10 armour=2 shield=iron-kite side=party")
    fight.do("attack Ogre Mira --block attack=10 defense=19 damage=3")  # 3 + 4 for strength, all on the shield
    fight.do("round")
    fight.do("attack Ogre Mira --block attack=15 defense=9 damage=6")  # 6 + 4, less 2 for armour
    fight.do("damage Mira 1 --shield")
    fight.do("heal Mira 5")

    assert "| Mira | 1 | 9 | 8 | HP 21/24, LP 10/10; iron kite shield 2/5 |" in fight.export("md")
    assert "| Ogre | 0 | 0 | 0 |" in fight.export("md")
    assert "| Ogre | 0 | ? | ? | unhurt |" in fight.export("md", players=True)


def test_the_closing_table_says_when_a_shield_has_left_the_hand(duel):
    duel.do("drop Bran shield")

    assert "small round shield 5/5, not in hand |" in duel.export("md")


def test_a_blow_aimed_at_the_shield_is_not_a_block(duel):
    duel.do("attack Glug Bran --at-shield 40 3")

    assert duel["Bran"].shield.now < 5
    assert "| Bran | 0 | 0 | 0 |" in duel.export("md")


@pytest.mark.parametrize("format", READABLE)
def test_only_the_gms_copy_lists_corrections_and_bears_the_seal(duel, format):
    duel.do("attack Glug Bran 15 3")
    duel.undo(why="misheard")
    duel.do("attack Glug Bran 52")
    duel.amend(6, "strike=82", why="misread")

    gm, players = duel.export(format), duel.export(format, players=True)

    for words in ("Corrections", "strike=15", "misheard", "amend 6 strike=82", "misread", "with every secret"):
        assert words in gm
        assert words not in players
    assert duel.seal in gm
    assert duel.seal not in players


def test_the_rulings_are_those_in_force_at_the_end(duel):
    duel.do("rule block-spent=contact")

    assert "block-spent=contact, shield-md=modified" in duel.export("text")
    assert "| block-spent | contact |" in duel.export("md")
    assert "<b>contact</b> <i>(the fight began with declared)</i>" in duel.export("html")


def test_a_void_action_keeps_its_place_in_the_gms_copy_alone(duel):
    duel.do("attack Glug Bran 52")
    duel.insert(4, "leave Glug")

    assert "#4 Void: attack Glug Bran" in duel.export("text")
    assert [(row["action"], row["event"]) for row in rows(duel)[-2:]] == [("5", "left"), ("4", "void")]
    assert "oid" not in duel.export("text", players=True) + duel.export("csv", players=True)


@pytest.mark.parametrize("format", READABLE)
def test_a_fight_in_which_nothing_has_happened_has_a_transcript(start, format):
    assert "Round 1" in start("newera").export(format)


def test_a_csv_row_names_who_did_what_with_what(duel):
    duel.do("attack Glug Bran 52")

    by_event = {row["event"]: list(row.values()) for row in rows(duel)}

    assert by_event["attacked"][4:10] == ["Glug", "Bran", "battle axe", "strike", "", "blocked"]
    assert by_event["rolled"][4:9] == ["Glug", "", "", "strike", "52"]
    assert by_event["durability_lost"] == [
        *["4", "1", "", "durability_lost", "Bran", "", "small round shield", "", "2", ""],
        "Bran's small round shield loses 2 health.",
    ]


def test_a_csv_opens_with_a_byte_order_mark_for_excel(duel):
    assert duel.export("csv").encode().startswith(b"\xef\xbb\xbfaction,round,")


@pytest.mark.parametrize("formula", ["+SUM(A1)", "@SUM(A1)", "x;+SUM(A1)", "x; -SUM(A1)", 'x;"@SUM(A1)'])
def test_no_spreadsheet_cell_is_a_formula_whichever_the_separator(duel, formula):
    duel.do(["add", formula, "weapon=dagger"])
    duel.do(["next", formula])
    duel.do(["attack", formula, "Bran", "5", "3"])
    duel.do(Note("=1+1;=2+2\t=3+3\r=4+4"))
    sheet = duel.export("csv")

    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(sheet, newline=""), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == []
    assert "SUM(A1) swings a dagger" in sheet


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("<b>x</b> &amp;", r"\<b\>x\</b\> \&amp;"),
        ("*a* _b_ `c` ~~d~~", r"\*a\* \_b\_ \`c\` \~\~d\~\~"),
        ("![a](b) [[c]]", r"!\[a\](b) \[\[c\]\]"),
        ("#tag $x$ %%y%% ==z== a|b", r"\#tag \$x\$ \%\%y\%\% \==z\== a\|b"),
        ("one\n# two", r"one\\n\# two"),
    ],
)
def test_what_people_type_stays_text_in_markdown(duel, typed, written):
    duel.do(Note(typed))

    assert f"- **#4** {written}\n" in duel.export("md")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("see https://example.com/a_b#c, then", "see <https://example.com/a_b#c>, then"),
        ("(www.example.com/Troll_(myth))", "(<https://www.example.com/Troll_(myth)>)"),
        ("http://a.b/<i>*", r"<http://a.b/>\<i\>\*"),
    ],
)
def test_a_link_in_a_note_stays_a_link_in_markdown(duel, typed, written):
    duel.do(Note(typed))

    assert f"** {written}\n" in duel.export("md")


@pytest.mark.parametrize("format", [*READABLE, "discord"])
def test_a_right_to_left_name_is_set_apart_from_the_roll_beside_it(duel, format):
    duel.do("set Bran name=שרה")
    duel.do("attack Glug שרה 52")

    assert "attacks \u2068שרה\u2069 (52)" in duel.export(format, players=False)


@pytest.mark.parametrize("format", [*READABLE, "csv"])
def test_the_gms_copy_keeps_a_reason_the_dice_of_damage_and_who_dealt_it(duel, format):
    duel.do("damage Bran 1d4+2 damage=3 --by Glug --pool ft", why="falling rocks")
    duel.do("next", why="he dithers")

    gm, players = duel.export(format), duel.export(format, players=True)

    blow = ("3 (1d4+2)", "5 FT to Glug") if format == "csv" else ("Glug deals 5 damage (1d4+2) to Bran",)
    assert [words for words in ("falling rocks", "he dithers", *blow) if words not in gm] == []
    assert [words for words in ("falling rocks", "he dithers") if words in players] == []


def test_the_players_spreadsheet_does_not_show_where_a_foes_first_pool_ends(start):
    early, late = (start("newera", f"add Ogre hp={hp} lp=40", "damage Ogre 8") for hp in (5, 8))

    assert rows(early, players=True) == rows(late, players=True)


def test_a_name_starts_no_list_in_markdown(start):
    fight = start("newera", ["add", "1. Orc"], ["add", "+ Imp"], ["damage", "1. Orc", "1"], ["damage", "+ Imp", "1"])

    assert "- 1\\. Orc takes" in fight.export("md", players=True)
    assert "- \\+ Imp takes" in fight.export("md", players=True)


@pytest.mark.parametrize("format", [*READABLE, "csv"])
def test_no_control_character_of_anyones_reaches_a_transcript(duel, format):
    duel.do(Note("a\x1b[2Jb\x9bc\u202ed\x00"), why="\x1b[1m")
    duel.undo(why="\x07")
    duel.redo()

    document = duel.export(format)

    assert "2Jb" in document
    assert not set(document) & set("\x1b\x9b\u202e\x00\x07")


@pytest.mark.parametrize("format", ["jsonl", "script"])
def test_the_whole_fight_has_no_players_copy(duel, format):
    with pytest.raises(Refusal, match="no players' copy"):
        duel.export(format, players=True)


def test_an_unknown_format_is_refused_with_the_known_ones(duel):
    with pytest.raises(Misuse, match="md, html, text, discord, csv, jsonl, script"):
        duel.export("pdf")
