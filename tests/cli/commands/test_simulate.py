import json
import re

import pytest

from shieldlog.cli.prompt.commands import complete_line
from shieldlog.cli.session import Session
from terminal import CTRL_C, Terminal


@pytest.fixture
def table(shell, duel):
    duel.save_as(shell.folder / "duel.fight")
    shell.env["SHIELDLOG_FIGHT"] = "duel.fight"
    return shell


def test_it_reports_keeps_a_fight_and_writes_a_page_but_nothing_to_the_fight(table, duel):
    before = (table.folder / "duel.fight").read_bytes()

    found = json.loads(table("simulate --fights 20 --versus dq-book --tactic b=bash --keep one -o page.html --json"))

    first = duel.simulate(20, tactics={"Bran": "bash"}).variants[0]
    assert (found["fights"], found["kept"], found["file"]) == (20, "one.fight", "page.html")
    assert [variant["name"] for variant in found["variants"]] == ["dq-try146", "dq-book"]
    assert [found["variants"][0][key] for key in ("wins", "draws", "rounds")] == [first.wins, 0, first.rounds]
    assert found["variants"][0]["combatants"][1].items() >= {"name": "Bran", "falls": first.wins["foes"]}.items()
    assert "bashes" in table("-f one.fight log")
    assert "Who wins" in (table.folder / "page.html").read_text(encoding="utf-8")
    assert (table.folder / "duel.fight").read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "status", "cause"), [("-o duel.fight", 2, ".html"), ("-o nowhere/a.html", 1, "cannot be written")]
)
def test_a_bad_page_is_refused_before_any_fight_is_played(table, flags, status, cause):
    assert cause in table.refusal(f"simulate --fights 1000000 {flags}", status)


def test_a_long_run_shows_a_bar_and_ctrl_c_reports_what_it_has(table):
    terminal = Terminal(table, table.program, "simulate", "--fights", "1000000")
    terminal.until("Simulating  [")
    shown, status = terminal.finish(CTRL_C)
    assert re.search(r"Stopped after [\d,]+ of 1,000,000 fights", shown)
    assert ("wins: party" in shown, status) == (True, 0)


@pytest.mark.parametrize(
    ("flag", "typed", "offered"),
    [
        ("--tactic", "B", ["Bran="]),
        ("--tactic", "party=b", ["party=bash", "party=break-shields"]),
        ("--versus", "dq", ["dq-book", "dq-revised3"]),
        ("--versus", "block-spent=c", ["block-spent=contact"]),
    ],
)
def test_variants_and_tactics_are_completed(duel, flag, typed, offered):
    session = Session()
    session.switch("duel.fight", duel)
    assert [item.value for item in complete_line(session, ["simulate", flag], typed)] == offered
