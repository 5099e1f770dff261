"""What a roster's author sees is what is read, or else it is named."""

import struct

import pytest

from fights import standing
from shieldlog.engine import Refusal, Upload
from shieldlog.engine.commands.lines import split
from workbooks import ods, ods_row, record, xls, xlsb, xlsb_row, xlsx

PARTY = [["Name", "Side", "PS"], ["Ann", "party", 16], ["Bo", "", 12], ["Gob", "", 9]]


def add(fight, data):
    return fight.add_roster(Upload("party", data))[1]


def names(fight):
    return [card.name for card in fight.status().combatants]


def ods_text(text, more=""):
    return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'


def ods_line(*cells, more=""):
    return f"<table:table-row {more}>{''.join(cells)}</table:table-row>"


def merged(reference):
    return f'<mergeCells><mergeCell ref="{reference}"/></mergeCells>'


def hide_third_row(sheet):
    sheet.row(2).hidden = True


MERGED_DOWN = {
    "xlsx": xlsx(PARTY, after=merged("B2:B3")),
    "xls": xls(PARTY, lambda sheet: sheet.merge(1, 2, 1, 1)),
    "xlsb": xlsb(PARTY, after=record(176, struct.pack("<4I", 1, 2, 1, 1))),
    "ods": ods(
        PARTY[:1],
        ods_line(ods_text("Ann"), ods_text("party", 'table:number-rows-spanned="2"'))
        + ods_line(ods_text("Bo"), "<table:covered-table-cell/>")
        + ods_line(ods_text("Gob")),
    ),
    "a ditto mark": b'Name,Side\nAnn,party\nBo,""""\nGob,',
    "the word ditto": b"Name,Side\nAnn,party\nBo,Ditto\nGob,",
}
HIDDEN = {
    "xlsx": xlsx(PARTY[:2], more='<row hidden="1"><c t="str"><v>Bo</v></c></row>'),
    "xls": xls(PARTY[:3], hide_third_row),
    "xlsb": xlsb(PARTY[:3], hidden=[2]),
    "ods": ods(PARTY[:2], ods_line(ods_text("Bo"), more='table:visibility="filter"')),
}


@pytest.mark.parametrize("form", MERGED_DOWN)
def test_a_side_that_is_written_once_for_two_rows_holds_for_both(start, form):
    fight = start("dq-book")
    add(fight, MERGED_DOWN[form])

    assert [fight[name].side for name in ("Ann", "Bo", "Gob")] == ["party", "party", "foes"]


@pytest.mark.parametrize("form", HIDDEN)
def test_a_hidden_row_is_passed_over_and_named(start, form):
    fight = start("dq-book")

    assert add(fight, HIDDEN[form]) == ["Row 3 (Bo) is hidden, and was passed over."]
    assert names(fight) == ["Ann"]


def test_a_title_that_is_merged_across_the_table_is_nobody(start):
    fight = start("dq-book")
    warnings = add(fight, xlsx([*PARTY[:2], ["The raiders"], PARTY[3]], after=merged("A3:C3")))

    assert (names(fight), warnings) == (["Ann", "Gob"], ["Row 3 (The raiders) is a title, and was passed over."])


def with_ps(cell):
    return xlsx([["Name", "PS"]], more=f'<row><c t="str"><v>Ann</v></c>{cell}</row>')


def ods_with_ps(cell):
    return ods([["Name", "PS"]], ods_line(ods_text("Ann"), cell))


ERROR, UNWORKED = "row 2, column B (PS): The cell holds an error", "B (PS): The cell holds a formula with no stored"
LONG = "x" * 30_000


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (with_ps('<c t="e"><f>Z9</f><v>#REF!</v></c>'), ERROR),
        (with_ps("<c><f>8*2</f><v/></c>"), UNWORKED),
        (ods_with_ps(ods_text("#N/A", 'calcext:value-type="error"')), ERROR),
        (ods_with_ps('<table:table-cell table:formula="of:=8*2"/>'), UNWORKED),
        (xls([["Name", "PS"], ["Ann"]], lambda sheet: sheet.row(1).set_cell_error(1, "#N/A!")), ERROR),
        (xlsb([["Name", "PS"], ["Ann"]], record(3, struct.pack("<IIB", 1, 0, 0x2A))), ERROR),
        (b"Name,Side\nAnn,#N/A", "column B (Side): The cell holds an error"),
        (b"Name,PS\n#REF!,16", "column A (Name): The cell holds an error"),
        (xlsx([["Name", "FT", "EN"], ["Ann", 12]], after=merged("B2:C2")), "C (EN): The cell is merged"),
        (b'Name,Side,PS\nAnn,party,1\nBo,",2\nCy,",3', 'row 3, column B (Side): A lone quote mark (")'),
        (b'Name,Player\nAnn,Sam\nBo,"\nCy,"\nDi,Kim', 'row 3, column B (Player): A lone quote mark (")'),
        (b"Name,Side\nAnn,ditto", "has nobody above it"),
        (b"Name,FT,Max FT\nAnn,9/12,20", "out of both 12 and 20"),
        (b"Name,FT,Max FT\nAnn,21,20", "row 2, column B (FT)"),
        (xlsx(PARTY, more='<row><c t="s"><v>0</v></c></row>' * 1001, shared=LONG), "over the limit of 30 MB"),
        (xlsb([["Name"], *[[LONG]] * 1001]), "over the limit of 30 MB"),
        (xls([["Name"], *[[LONG]] * 1001]), "over the limit of 30 MB"),
        (ods(PARTY, ods_row(f'office:string-value="{LONG}"', 1001)), "over the limit of 30 MB"),
        (ods_with_ps(ods_text('<text:s text:c="2000000000"/>')), "over the limit of 30 MB"),
        (xls(PARTY, lambda sheet: sheet.write(65535, 255, 1)), "limit of 1,000,000 cells"),
        (xlsb(PARTY, xlsb_row(10**6) + record(5, struct.pack("<IId", 16383, 0, 1))), "limit of 1,000,000 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_cell_that_would_be_misread_is_refused_with_its_cause(start, data, told):
    fight = start("dq-book")
    with pytest.raises(Refusal) as refused:
        add(fight, data)

    assert told in str(refused.value)
    assert names(fight) == []


def test_a_formula_may_come_to_nothing_and_an_unread_column_may_hold_an_error(start):
    fight = start("dq-book")
    add(fight, with_ps('<c t="str"><f>""</f><v></v></c>'))
    add(fight, b"Name,Gold\nBo,#REF!")

    assert names(fight) == ["Ann", "Bo"]


def test_only_a_mark_in_a_keys_column_makes_a_row_a_comment(start):
    fight = start("dq-book")
    warnings = add(fight, b"No,Name,PS\n# 1,Ann,16\n,# Bo,12\n# the rest are away\n3,Cy,9")

    assert names(fight) == ["Ann", "Cy"]
    assert [warning.partition(" is a comment")[0] for warning in warnings[1:]] == [
        "Row 3 (# Bo)",
        "Row 4 (# the rest are away)",
    ]


def test_every_row_that_is_passed_over_is_named_however_many(start):
    assert add(start("dq-book"), b"Name\nAnn\n" + b"# no\n" * 14)[-1] == "Passed over likewise: row 15 and 16."


def test_a_total_and_a_size_in_words_do_not_refuse_a_roster(start):
    fight = start("newera")
    warnings = add(fight, b"Name,Str,Size\nAnn,18,Medium\nOgre,20,2\nGrand total:,38,")

    assert (names(fight).count("Ann"), fight["Ann"].stats.get("size"), fight["Ogre"].stats["size"]) == (1, None, 2)
    assert warnings[0] == "Row 4 (Grand total:) is a total, and was passed over."
    assert warnings[1].startswith("Column C (Size) was passed over where it is a word, in row 2")


@pytest.mark.parametrize(
    ("roster", "hp"),
    [
        ("Name,HP,Max HP\nAnn,9,24", (9, 24)),
        ("Party Member Name,HP (max),HP (current)\nAnn,24,9", (9, 24)),
        ("monster,Hit Points,Current HP\nAnn,24,9", (9, 24)),
        ("Monster,Name,Max HP,HP\nElf,Ann,24,", (24, 24)),
        ("Name,HP (current/max),HP (temp)\nAnn,9/24,3", (9, 24)),
        ("Hero\nName,HP (current)\nAnn,9", (9, 9)),
    ],
)
def test_a_pool_may_have_a_column_for_each_part(start, roster, hp):
    fight = start("newera")
    add(fight, roster.encode())

    assert (fight["Ann"].pools["hp"].now, fight["Ann"].pools["hp"].max) == hp


def test_headings_as_people_shorten_them(start):
    newera, dq = start("newera"), start("dq-book")
    add(newera, b"Name,Dex (mod),Dex Score\nAnn,2,14")
    add(dq, b"Name,FAT,END,PROT\nAnn,22,17,4")

    ann = dq["Ann"]
    assert (newera["Ann"].stats["dex"], ann.pools["fatigue"].max, ann.pools["endurance"].max) == (14, 22, 17)
    assert next(iter(dq.state.combatants.values())).armour == 4


@pytest.mark.parametrize("book", ["dq-book", "newera"])
def test_the_columns_actions_alias_and_notes_are_read(start, book):
    fight = start(book)
    assert add(fight, b"Name,Actions,Alias,Notes\nAnn,2,Annie,owes 5 gold") == []

    ann = fight["Ann"]
    assert (ann.stats["actions"], ann.alias, ann.notes) == (2, "Annie", "owes 5 gold")


def roster(text):
    return Upload("party.csv", text.encode())


def test_a_game_that_keeps_any_key_keeps_the_other_columns(start):
    fight = start("d20")
    _, warnings = fight.add_roster(
        roster(
            "Name,Class,Str,Passive Perception,Slots,Max HP,Temp HP,Class,Initiative,Resistances\n"
            'Ann,"High\nElf",16,13,1/3,9,4,Rogue,+2,"fire, cold"\nBo,#REF!,,,,,,,,\n'
        ),
        {"ann.init": 10},
    )
    ann = fight["Ann"]

    assert {"class": "High Elf", "str": 16, "passive-perception": 13, "init": 12}.items() <= ann.stats.items()
    assert {name: pool.now for name, pool in ann.pools.items()} == {"hp": 9, "temp": 4, "slots": 1}
    assert ann.stats["resist"] == ("fire", "cold")
    assert [warning.partition(" ")[2][:18] for warning in warnings[:2]] == ["H (Class) needs a ", "3, column B (Class"]
    assert standing(start("d20", *filter(None, map(split, fight.export("script").splitlines()[2:])))) == standing(fight)


@pytest.mark.parametrize(("cells", "totals"), [(("+2", "-1"), [12, 9]), (("17", "4"), [17, 4])])
def test_an_init_column_holds_bonuses_if_any_is_signed(start, cells, totals):
    fight = start("d20")
    fight.add_roster(roster("Name,Init\nAnn,{}\nBo,{}".format(*cells)), {"ann.init": 10, "bo.init": 10})

    assert [fight[name].stats["init"] for name in ("Ann", "Bo")] == totals


@pytest.mark.parametrize("mark", [",", ";", "\n"])
def test_a_cell_of_strikes_is_parted_only_where_another_strike_begins(start, mark):
    strikes = ["sword +5 1d8+3, 1d6 fire", "dagger +5 (agile, finesse) 1d4"]
    fight = start("d20")
    fight.add_roster(roster('Name,Strikes\nAnn,"{}"'.format(f"{mark} ".join(strikes))))
    typed = start("d20", ["add", "Ann", *[f"strike={strike}" for strike in strikes]])

    assert fight.log()[0].command.members[0].keys == typed.log()[0].command.keys


def test_figures_may_be_written_as_in_a_stat_block(start):
    fight = start("d20")
    warnings = add(fight, b"Monster,HP,AC,CR\nWolf,11 (2d8+2),13 (natural armour),1/4")
    wolf = fight["Wolf"]

    assert (wolf.pools["hp"].max, wolf.stats["ac"], "cr" in wolf.pools) == (11, 13, False)
    assert warnings == ["Row 2, column B (HP) was read as 11.", "Row 2, column C (AC) was read as 13."]


def test_a_game_that_keeps_any_column_shows_the_players_none_that_looks_secret(start):
    fight = start("d20")
    warnings = add(fight, b"Name,Side,GM notes,Secret,Hiden\nAnn,party,a spy,a traitor,yes")

    assert fight["Ann"].notes == "a spy"
    assert [warning.split()[2] for warning in warnings] == ["(Secret)", "(Hiden)"]
    assert "traitor" not in fight.export("csv", players=True)
