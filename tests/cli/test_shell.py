"""The command line as a GM meets it: each command a process of its own."""

import json

import pexpect
import pytest

from shieldlog.engine import Fight
from unix import need_unix


@pytest.fixture
def table(shell, duel):
    duel.save_as(shell.folder / "duel.fight")
    shell("use duel")
    return shell


@pytest.mark.parametrize("command", ["status", "export"])
def test_a_file_named_after_the_command_is_told_where_to_go(table, command):
    assert f"Put it first: shieldlog -f FILE {command}" in table.refusal(f"{command} -f duel.fight", 2)


def test_a_reply_shows_the_bands_the_roll_and_what_changed(table):
    assert table("attack Glug Bran 52").splitlines() == [
        "#4 Glug swings a battle axe at Bran: 52, needing 40 or less, blocked.",
        "   hit 1-40 | shield 41-60 | skill 61-75 | miss 76+",
        "   dice: strike 52",
        "   Bran's small round shield loses 2 health.  ■■■□□ 3/5",
        "   Bran has 1 block left this pulse.",
    ]


def test_json_has_the_fixed_keys(table):
    action = json.loads(table("--json attack Glug Bran 52"))
    assert (action["number"], action["outcome"]) == (4, "blocked")
    assert {"rolled", "block_attempted", "shield_struck", "durability_lost"} < {
        event["type"] for event in action["events"]
    }
    status = json.loads(table("status --json"))
    bran = next(card for card in status["combatants"] if card["name"] == "Bran")
    assert (status["round"], status["turn"]) == (1, None)
    assert bran["pools"] == {"fatigue": {"now": 20, "max": 20}, "endurance": {"now": 18, "max": 18}}
    assert (bran["shield"], bran["conditions"]) == ({"name": "small round", "now": 3, "max": 5, "broken": False}, {})
    assert bran["holding"] == ["broadsword", "small round"]
    revision = json.loads(table("--json retract 4 --dry-run"))
    assert (revision["changed"], revision["void"], revision["after"]["round"]) == ([], [], 1)


def test_each_command_prints_one_json_object_on_one_line(table):
    lines = [
        "next",
        "log",
        "explain",
        "audit",
        "rules",
        "status Bran",
        "undo",
        "redo",
        "verify",
        "use",
        "export",
        "demo",
    ]
    for line in [*lines, "new other --rules newera"]:
        (printed,) = table(f"--json {line}").splitlines()
        assert isinstance(json.loads(printed), dict), line


def test_a_sheet_lists_every_blow_that_the_shield_took(table):
    table("attack Glug Bran 52")
    table("heal Bran 1 --shield")
    rows = [" ".join(line.split()) for line in table("status Bran").splitlines()]
    assert rows[-2:] == ["#4 pulse 1 small round by Glug lost 2 ■■■□□ 3/5", "#5 pulse 1 small round mended 1 ■■■■□ 4/5"]


def test_log_can_be_narrowed(table):
    table("evade Glug")
    table("evade Bran")
    assert table("log --who Glug --last 1") == "#4 Glug is evading.\n"


def test_the_fight_is_the_flags_then_the_variables_then_the_folders(shell):
    for name in ("flag", "variable", "folder"):
        shell(f"new {name} --rules dq-book")
        shell(f"note {name}")
    assert shell("use") == "  flag.fight\n* folder.fight\n  variable.fight\n"
    assert "folder" in shell("log")
    shell.env["SHIELDLOG_FIGHT"] = "variable.fight"
    assert "variable" in shell("log")
    assert "flag" in shell("-f flag.fight log")


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("attack Glug Barn 52", 1, "Did you mean Bran?"),
        ("attack Glug Bran 101", 1, "has no 101"),
        ("-f gone.fight status", 1, "no fight file gone.fight"),
        ("new duel --rules dq-book", 1, "never overwritten"),
        ("new x --rules dq-try147", 1, "dq-try146"),
        ("new x --rules dq-book --rule ties=attack", 1, "stun-recovery"),
        ("use dual", 1, "Did you mean duel?"),
        ("run gone.txt", 1, "gone.txt"),
        ("atack Glug Bran", 2, "Did you mean attack?"),
        ("attack", 2, "needs TARGET"),
        ("attack Glug Bran --cleeve", 2, "--cleave"),
        ("new x", 2, "--rules BOOK"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(table, line, status, message):
    before = {path.name: path.read_bytes() for path in table.folder.iterdir()}
    (printed,) = table.refusal(line, status).splitlines()
    assert message in printed
    assert {path.name: path.read_bytes() for path in table.folder.iterdir()} == before


def test_with_no_fight_it_says_how_to_start_one(shell):
    assert "new NAME --rules" in shell.refusal("status")
    assert "newera" in shell("rules")
    assert "block-spent=declared" in shell("rules dq-try146")


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_a_terminal_that_wants_it(table, variables, coloured):
    need_unix("pseudo-terminals")
    env = table.env | {"TERM": "xterm"} | variables
    printed = pexpect.run(f"{table.program} status", cwd=table.folder, env=env, encoding="utf-8")
    assert ("Bran" in printed, "\x1b[" in printed) == (True, coloured)
    assert "\x1b" not in table("status")


def test_what_people_type_cannot_drive_the_terminal(table):
    for printed in (
        table(["note", "a\x1b[2J\x9b\u202eb\nc", "--why", "\x07"]),
        table("log"),
        table("audit"),
        table("explain"),
    ):
        assert not set(printed) & set("\x1b\x9b\u202e\x07")
    assert r"a\x1b[2J\x9b\u202eb\nc" in table("log")


def test_a_rulebook_without_its_flag_is_told_where_it_goes(shell):
    assert "Write new ford --rules dq-try146." in shell.refusal("new ford dq-try146", 2)


def test_a_folders_only_fight_needs_no_choosing_and_its_name_no_quotes(shell):
    Fight.new(shell.folder / "The ford.fight", "5e").close()
    assert "5e" in shell("status")

    Fight.new(shell.folder / "The mill.fight", "pf2e").close()
    assert "use NAME" in shell.refusal("status")

    shell("use The mill")
    assert "pf2e" in shell("status")
