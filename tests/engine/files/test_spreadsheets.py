"""What is read from a workbook, and the limits on how far one may spread."""

import datetime
import struct

import pytest
import xlwt

from shieldlog.engine import Refusal, Upload, limits
from shieldlog.engine.files.spreadsheets import read_grids
from unix import limited
from workbooks import merged, ods, ods_row, record, xls, xlsb, xlsb_row, xlsx

PARTY = [["Name", "Side", "PS"], ["Ann", "party", 16], ["Bo", "", 12], ["Gob", "", 9]]
LONG = "x" * 30_000
ONE = 'office:value-type="float" office:value="1"'


def grids(data):
    return list(read_grids(Upload("party", data))[0])


def far_cell(column, row):
    return xlsx(PARTY, more=f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>')


@pytest.mark.parametrize(
    "data", [xlsx(PARTY, after=merged("B2:B3")), xls(PARTY, lambda sheet: sheet.merge(1, 2, 1, 1))], ids=["xlsx", "xls"]
)
def test_a_value_that_is_merged_down_holds_for_each_row(data):
    assert [row[1] for row in grids(data)[0].rows] == ["Side", "party", "party", ""]


def test_a_merge_may_reach_or_lie_beyond_the_last_value():
    assert (
        grids(xlsx(PARTY, after=merged("C4:C900"))) == grids(xlsx(PARTY, after=merged("F2:G9"))) == grids(xlsx(PARTY))
    )


def test_a_hidden_sheet_is_not_read_and_an_empty_one_has_no_rows():
    def hide(sheet):
        sheet.visibility = 1

    assert grids(xls(PARTY, hide)) == []
    assert grids(xlsx([]))[0].rows == []


def test_a_hidden_row_joins_and_a_cell_with_no_value_leaves_its_key_out(start):
    cells = '<c t="str"><v>Ann</v></c><c/><c><f>8*2</f><v/></c>'
    data = xlsx([["Name", "PS", "MD"]], more=f'<row hidden="1">{cells}</row>')

    [ann] = start("dq-book").read_roster(Upload("party", data))[0].members

    assert (ann.name, ann.keys) == ("Ann", ())


def test_a_workbooks_cell_with_an_error_is_refused(start):
    data = xlsx([["Name", "PS"]], more='<row><c t="str"><v>Ann</v></c><c t="e"><f>Z9</f><v>#REF!</v></c></row>')

    with pytest.raises(Refusal, match=r"column B \(PS\): The cell holds an error"):
        start("dq-book").read_roster(Upload("party", data))


def test_a_pool_that_xls_has_made_a_date_of_is_refused(start):
    def date(sheet):
        sheet.write(1, 1, datetime.date(2025, 9, 15), xlwt.easyxf(num_format_str="M/D"))

    with pytest.raises(Refusal, match=r"row 2, column B \(FT\): The spreadsheet has made a date"):
        start("dq-book").add_roster(Upload("party", xls([["Name", "FT"], ["Ann"]], date)))


SPREADING = {
    "a cell in the last corner": far_cell("XFD", 1_048_576),
    "a cell that is 70 million in": far_cell("ZZ", 100_000),
    "a cell that is just too far": far_cell("J", 100_001),
    "a far cell in xls": xls(PARTY, lambda sheet: sheet.write(65535, 255, 1)),
    "a far cell in xlsb": xlsb(PARTY, xlsb_row(10**6) + record(5, struct.pack("<IId", 16383, 0, 1))),
    "ten billion repeated cells": ods(PARTY, ods_row(ONE, 10**6, 10**4)),
    "90 million repeated cells": ods(PARTY, ods_row(ONE, 10**5, 900)),
    "3 GB of one repeated text": ods(PARTY, ods_row(f'office:string-value="{LONG}"', 10**5)),
    "just too much of one shared text": xlsx(PARTY, more='<row><c t="s"><v>0</v></c></row>' * 1001, shared=LONG),
    "one text merged far down": xlsx([[LONG], *[["", 1]] * 1001], after=merged("A1:A1001")),
    "commas": b"," * limits.ROSTER_CELLS,
}


@pytest.mark.parametrize("form", SPREADING)
def test_a_small_file_that_spreads_too_far_is_refused_by_the_limit(form):
    with pytest.raises(Refusal, match="limit of 1,000,000 cells"):
        grids(SPREADING[form])


def test_a_sheet_at_the_limit_is_read():
    assert len(grids(far_cell("J", 100_000))[0].rows) == 100_000


def test_the_program_outlives_a_reader_that_runs_out_of_memory(shell, duel):
    duel.save_as(shell.folder / "duel.fight")
    (shell.folder / "far.xlsx").write_bytes(far_cell("ZZ", 100_000))

    done = shell.run("-f duel.fight add --from far.xlsx", preexec_fn=limited("RLIMIT_AS", 1 << 30))

    assert (done.returncode, "limit of 1,000,000 cells" in done.stderr) == (1, True)
