import io
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fights import standing
from shieldlog.engine import Fight, Refusal
from shieldlog.engine.table.replies.reply import RunOptions
from shieldlog.engine.table.sitting import answer
from shieldlog.projections.styled_text import plain
from workbooks import ods, ods_row, text, xls, xlsb, xlsx, zipped

SAMPLES = Path(__file__).parents[3] / "samples"
ROWS = [
    ["name", "ps", "ft", "weapon", "armour", "hidden"],
    ["Zoë", 16, "14/20", "broadsword:3, dagger", 2, "yes"],
    ["Old Tom", "", 9, "", "", ""],
]
TYPED = ["add Zoë ps=16 ft=14/20 weapon=broadsword:3 weapon=dagger armour=2 hidden=yes", "add 'Old Tom' ft=9"]


@pytest.fixture(scope="module")
def muster(tmp_path_factory):
    """Add a roster of these bytes, and return the warnings."""

    def muster(fight, data, *flags):
        path = tmp_path_factory.getbasetemp() / "party"
        path.write_bytes(data)
        return answer(fight, ["add", "--from", str(path), *flags]).data["warnings"]

    return muster


UNTIDY = [
    ["The party, as of March"],
    [],
    ["", " NAME ", "Strength (PS)", "Fatigue", "Weapon 1", "Weapon 2", "Armor", "Hidden?", "Side"],
    ["", "Zoe\u0308\u00a0", "16.0", "14 / 20", " BroadSword:3", "Dagger", "2,00", "x", "Foes."],
    ["", "", ""],
    ["# Hirelings"],
    ["", " name", "strength (ps)", "fatigue", "weapon 1", "weapon 2", "armor", "hidden?", "side"],
    ["", "Old  Tom", "\u2014", 9.0, "n/a"],
]
SAVED = {
    "commas": text(ROWS),
    "semicolons in Windows-1252": text(ROWS, ";", "cp1252"),
    "tabs in UTF-16": text(ROWS, "\t", "utf-16"),
    "a byte order mark": text(ROWS, ",", "utf-8-sig"),
    "old Mac line ends": text(ROWS, ending="\r"),
    "a sep line": b"sep=;\n" + text(ROWS, ";"),
    "untidy text": text(UNTIDY, ";"),
    "xlsx": xlsx(ROWS),
    "xls": xls(ROWS),
    "xlsb": xlsb(ROWS),
    "untidy xlsx behind a sheet of notes": xlsx([["Notes"]], UNTIDY),
    "xlsx with a far cell that is only coloured": xlsx(ROWS, more='<row r="99999"><c r="XFD99999"/></row>'),
    "ods with its million empty rows": ods(ROWS, ods_row("", 1_048_000, 1024)),
    "untidy ods": ods(UNTIDY),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_roster_adds_what_typing_it_would_however_it_was_saved(start, muster, form):
    fight = start("dq-try146")

    warnings = muster(fight, SAVED[form])

    if "untidy" in form:
        assert [warning.removesuffix(", and was passed over.") for warning in warnings] == [
            "Row 1 (The party, as of March) stands above the headings",
            "Row 6 (# Hirelings) is a comment",
            "Row 7 (name) repeats the headings",
        ]
    else:
        assert ["Windows-1252 was assumed" in warning for warning in warnings] == [True] * ("1252" in form)
    assert standing(fight) == standing(start("dq-try146", *TYPED))


def test_the_samples_load_and_one_undo_takes_a_roster_back(start):
    fight, other = start("dq-try146"), start("newera")
    assert fight.add_roster(SAMPLES / "dragonquest-party.csv")[1] == []
    assert other.add_roster(SAMPLES / "newera-party.csv")[1] == []

    assert (fight["Sigrún"].pools["fatigue"].now, fight["Goblin3"].holding) == (14, ["shortsword", "buckler"])
    mira = other["Mira"]
    assert (mira.stats["str"], mira.pools["hp"].max, mira.shield.now) == (14, 24, 2)
    assert mira.stats["feat"] == ("shield-impact", "perfect-block")
    fight.undo()
    assert fight.status().combatants == []


def test_the_reply_names_everyone_who_joined_however_many(start):
    fight = start("dq-book")
    roster = text([["Name", "Count", "Hidden"], ["Rat", 100, "yes"], *[[f"Thug {n}x", 1] for n in range(400)]])

    lines = answer(fight, ["add", "--from", "a.csv"], RunOptions(uploads={"a.csv": roster})).lines

    told = "\n".join(map(plain, lines))
    assert len(fight.status().combatants) == 500
    assert [card.name for card in fight.status().combatants if f"{card.name} joins" not in told] == []


def test_a_count_of_one_keeps_the_plain_name(start, muster):
    fight = start("dq-book")
    muster(fight, b"Name,Qty\nBran,1\nRat,2")

    assert [card.name for card in fight.status().combatants] == ["Bran", "Rat1", "Rat2"]


def test_whatever_is_passed_over_is_named_in_a_warning(start, tmp_path):
    rows = [
        ["Name", "Player", "Strenght", "", "AG"],
        ["Bran", "Sam", 16, "?", 12],
        ["Printed Monday"],
        ["Total", "", "", "", 12],
    ]
    (tmp_path / "a.xlsx").write_bytes(xlsx(rows, ROWS))

    lines = answer(start("dq-book"), ["add", "--from", str(tmp_path / "a.xlsx")]).lines

    assert list(map(plain, lines))[2:] == [
        "Column B (Player) is no key of add, and was passed over.",
        "Column C (Strenght) is no key of add, and was passed over. Did you mean ps?",
        "Column D is no key of add, and was passed over.",
        "Only the sheet Tab1 was read, and not Tab2.",
        "Row 4 (Total) is a total, and was passed over.",
        "Row 3 holds only the name Printed Monday. If that is nobody, `undo` and delete it.",
    ]


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"Party\n\nname,PS\nAnn,1\nBob,strong", 'row 5, column B (PS): ps takes a whole number, not "strong"'),
        (b"name,ps\nAnn,16.5", "row 2, column B (ps): ps takes a whole number"),
        (b"name,ps\nAnn,1.000", "row 2, column B (ps): ps takes a whole number"),
        (b"name,weapon\nAnn,brodsword", 'column B (weapon): There is no weapon "brodsword". Did you mean broadsword'),
        (b"name,weapon,ps\nAnn,mace:9,1", "row 2, column B (weapon): The mace goes up to rank 5"),
        (b"name,shield health,ps\nAnn,2,1", "row 2, column B (shield health): Ann has no shield"),
        (b"ps,name\n1,Ann\n2,ann", 'row 3, column B (name): The name "ann" is in use'),
        (b"ps,name\n1,Glug", 'row 2, column B (name): The name "Glug" is in use'),
        (b"ps,name\n1", "row 2, column B (name): The name is empty"),
        (b"name,count\nRat,0", "row 2, column B (count): count cannot be 0"),
        (b"name,weapon\nAnn,mace,dagger", "row 2, column C: The row has more cells than there are headings"),
        (b"name,ps,Strength\nAnn,1,2", "row 1, column C (Strength): ps is already in column B (ps)"),
        (b'name,notes\nAnn,"tall\nBob,short', "row 2: a quote is never closed"),
        (b"Ann,16\nBob,12", "has no row of headings with Name in it"),
        (b"name,ps\n", "has nobody below its headings"),
        (
            b"name,count\n" + b"".join(b"%c,100\n" % letter for letter in b"abcde"),
            "row 6, column A (name): An encounter holds",
        ),
        (ods([["name"]], ods_row("")).replace(b"content", b"damaged"), "cannot be read as a spreadsheet"),
        (xlsx(ROWS)[:300], "cannot be read as a spreadsheet"),
        (xlsx([["name", "ps"], ["Ann", "x"]]), "sheet Tab1, row 2, column B (ps)"),
        (
            xlsx([["name", "en"]], more='<row><c t="str"><v>Ann</v></c><c t="d"><v>2025-09-15</v></c></row>'),
            "row 2, column B (en): The spreadsheet has made a date or time of this cell",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_roster_is_refused_with_its_place_and_nobody_is_added(duel, muster, data, told):
    with pytest.raises(Refusal) as refused:
        muster(duel, data)

    assert told in str(refused.value)
    assert duel.head == 3


def test_force_and_why_go_for_the_whole_roster(duel, muster):
    muster(duel, b"name,weapon\nAnn,mace:9", "--force", "--why", "a hero")

    assert (duel["Ann"].items[0].rank, duel.timeline.entries[-1].why) == (9, "a hero")


def test_the_table_may_give_a_rosters_initiative_dice(start, muster):
    fight = start("newera", dice="table")
    muster(fight, b"name,dex,init\nAnn,14,\nBob,10,7", "ann.init=11")

    assert (fight["Ann"].stats["init"], fight["Bob"].stats["init"]) == (11 + 2, 7)


CELLS = st.text(max_size=4) | st.sampled_from(
    ["", "Ann", "3", "-1", "2/1", "kite", "dagger,", ":", ",", "none", "9" * 5000]
)
HEADINGS = st.sampled_from(
    ["name", "count", "hp", "ft", "weapon", "shield", "shield condition", "block", "side", "feat", ""]
)


@given(
    st.sampled_from(["dq-try146", "newera"]),
    st.lists(HEADINGS, max_size=3),
    st.lists(st.lists(CELLS, max_size=3), max_size=3),
)
def test_any_cells_add_someone_or_are_refused(muster, book, headings, rows):
    with Fight.new(None, book) as fight, suppress(Refusal):
        muster(fight, text([["name", *headings], *[[f"N{at}", *row] for at, row in enumerate(rows)]]))
        assert fight.status().combatants


@settings(max_examples=20)  # each workbook starts a process
@given(
    st.sampled_from([text(ROWS), xlsx(ROWS), ods(ROWS), xls(ROWS), xlsb(ROWS)]),
    st.integers(0, 2000),
    st.binary(max_size=3),
    st.booleans(),
)
def test_a_damaged_file_adds_someone_or_is_refused(muster, data, place, noise, inside):
    def damaged(data):
        return data[: place % len(data)] + noise + data[place % len(data) + 1 :]

    if inside and data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        last = list(parts)[-1]
        data = zipped(parts | {last: damaged(parts[last])})
    else:
        data = damaged(data)
    with Fight.new(None, "dq-book") as fight, suppress(Refusal):
        muster(fight, data)
        assert fight.status().combatants
