import sys

import pexpect
import pytest

from unix import need_unix

SLOW = "import shieldlog.cli.terminal as p; p.PATIENCE = {}; from shieldlog.cli.start import start; start()"


def on_a_terminal(shell, line, patience):
    """`patience` stands in for slowness: with none, any work is slow."""
    need_unix("pseudo-terminals")
    words = ["-c", SLOW.format(patience), *line.split()]
    return pexpect.spawn(sys.executable, words, cwd=shell.folder, env=shell.env, encoding="utf-8").read()


@pytest.fixture
def table(shell, duel):
    duel.do("attack Glug Bran 52")
    duel.save_as(shell.folder / "duel.fight")
    (shell.folder / "copy.jsonl").write_text(duel.export("jsonl"), encoding="utf-8")
    (shell.folder / "script.txt").write_text("round\n", encoding="utf-8")
    shell("use duel")
    return shell


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("status", "Reading"),
        ("replay --rule block-spent=contact", "Replaying"),
        ("verify", "Replaying"),
        ("export", "Telling the fight"),
        ("export --format script", "Writing the script"),
        ("import copy.jsonl", "Checking"),
        ("run script.txt", "Running"),
    ],
)
def test_slow_work_shows_a_bar_on_a_terminal(table, line, label):
    assert f"{label}  [" in on_a_terminal(table, line, 0)


def test_quick_work_shows_none(table):
    printed = on_a_terminal(table, "verify", 1000)
    assert ("record is intact" in printed, "Reading" in printed) == (True, False)
