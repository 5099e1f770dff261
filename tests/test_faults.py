"""Whatever goes wrong around it, the fight is whole and the message is clear."""

import os
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from shieldlog.engine import Fight, Refusal
from shieldlog.events import logfile
from shieldlog.events.refusal import Damaged
from unix import limited, need_unix

KILLS = Path(__file__).parents[1] / "benchmarks" / "kills.py"
WRITER = """
from shieldlog.engine import Fight

for _ in range(40):
    with Fight.open("busy.fight") as fight:
        fight.do("damage Ann 1")
"""


@pytest.fixture
def path(shell, duel):
    """A fight of 103 entries, which fills many pages."""
    for _ in range(50):
        duel.do("attack Glug Bran 80")
        duel.do("round")
    duel.save_as(shell.folder / "duel.fight")
    shell.env["SHIELDLOG_FIGHT"] = "duel.fight"
    return shell.folder / "duel.fight"


def entries(path):
    with Fight.open(path) as fight:
        return fight.verify().entries


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"DROP TRIGGER no_update; DROP TRIGGER no_delete; {statement}")


def test_killed_writers_lose_nothing():
    need_unix("fork")
    done = subprocess.run([sys.executable, KILLS, "12"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "4 action" in done.stdout


def test_four_writers_lose_nothing_and_never_judge_from_stale_state(tmp_path):
    with Fight.new(tmp_path / "busy.fight", "dq-book") as fight:
        fight.do("add Ann ft=100 en=1000")
    with ThreadPoolExecutor(4) as pool:
        runs = list(
            pool.map(lambda _: subprocess.run([sys.executable, "-c", WRITER], cwd=tmp_path, check=False), range(4))
        )
    assert [run.returncode for run in runs] == [0] * 4
    with Fight.open(tmp_path / "busy.fight") as fight:
        # A blow goes to endurance only if its writer saw that fatigue had reached 0.
        assert [pool.now for pool in fight["Ann"].pools.values()] == [0, 940]
        assert (fight.verify().entries, fight.verify().drift) == (162, [])


def test_a_lock_that_is_never_let_go_gets_a_plain_message(path, monkeypatch):
    monkeypatch.setattr(logfile, "PATIENCE", 0.01)
    with Fight.open(path) as mine, Fight.open(path) as theirs:
        with theirs.batch(), pytest.raises(Refusal, match="held by another program"):
            mine.do("round")
        assert mine.do("round").number == 104


def no_room_beyond(shell, size):
    shell.env["PYTHONDONTWRITEBYTECODE"] = "1"  # or Python would cache half a module, and break every later test
    return limited("RLIMIT_FSIZE", size)


def test_a_full_disk_is_named_and_the_fight_is_whole(shell, path):
    done = shell.run(["note", "x" * 9000], preexec_fn=no_room_beyond(shell, path.stat().st_size))
    assert (done.returncode, done.stdout, "full" in done.stderr) == (1, "", True)
    assert entries(path) == 103


@pytest.mark.parametrize("line", ["new other --rules dq-book", "verify --salvage other.fight", "export -o other.md"])
def test_a_full_disk_leaves_no_half_file(shell, path, line):
    assert shell.run(line, preexec_fn=no_room_beyond(shell, 2000)).returncode == 1
    assert list(shell.folder.iterdir()) == [path]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_reply_that_cannot_be_written_is_named(shell, path):
    with open("/dev/full", "w") as full:
        done = shell.run("status", capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, "No space left" in done.stderr) == (1, True)


def bound_by_permissions():
    """Root may write anywhere, until it gives up CAP_DAC_OVERRIDE."""
    if os.geteuid() == 0:
        import ctypes

        drop_from_bounding_set, dac_override = 24, 1
        assert ctypes.CDLL(None).prctl(drop_from_bounding_set, dac_override, 0, 0, 0) == 0


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_fight_can_be_read_and_says_why_it_cannot_be_written(shell, path, locked):
    need_unix("read-only folders")
    target = path if locked == "file" else path.parent
    target.chmod(0o555)
    try:
        assert "Bran" in shell.run("status", preexec_fn=bound_by_permissions).stdout
        done = shell.run("round", preexec_fn=bound_by_permissions)
    finally:
        target.chmod(0o755)
    assert (done.returncode, "read-only" in done.stderr) == (1, True), done.stderr
    assert entries(path) == 103


@pytest.mark.parametrize("line", ["log", "--json log", "export", "round"])
def test_a_closed_pipe_is_a_quiet_exit(shell, path, line):
    reader, writer = os.pipe()
    os.close(reader)
    done = shell.run(line, capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == ""
    assert entries(path) == 103 + (line == "round")


def test_ctrl_c_in_a_script_writes_none_of_it(shell, path):
    need_unix("signals")
    (shell.folder / "long.txt").write_text(f"note {'x' * 5000}\n" * 2000 + "round\n" * 500_000)
    options = {
        "cwd": shell.folder,
        "env": shell.env,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
        "text": True,
    }
    interruptible = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen([shell.program, "run", "long.txt"], preexec_fn=interruptible, **options) as running:
        while not Path(f"{path}-journal").exists():
            assert running.poll() is None
            time.sleep(0.01)
        running.send_signal(signal.SIGINT)
        printed, complaint = running.communicate()
    assert (running.returncode, printed, "Traceback" in complaint) == (1, "", False)
    assert entries(path) == 103


@pytest.mark.parametrize("closed", [False, True])
def test_an_inner_batch_that_ctrl_c_left_open_does_no_harm_when_it_is_collected(path, closed):
    with Fight.open(path) as fight, Fight.open(path) as other:
        inner = fight.batch()
        with suppress(KeyboardInterrupt), fight.batch():
            fight.do("round")
            inner.__enter__()
            raise KeyboardInterrupt
        if closed:
            fight.close()
        inner.gen.close()
        other.do("note from elsewhere")
        assert closed or fight.head == 104
    assert entries(path) == 104


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "cp1252"])
def test_a_terminal_that_is_not_utf_8_gets_plain_bars(shell, path, encoding):
    shell("add 龍")
    done = shell.run("status", env=shell.env | {"PYTHONIOENCODING": encoding})
    assert (done.returncode, "##### 5/5" in done.stdout, "\n?" in done.stdout) == (0, True, True)


def test_redirected_output_keeps_every_letter_whatever_the_locale(shell, path):
    shell("add Łukasz")
    legacy = shell.env | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "\nŁukasz " in shell.run("status", env=legacy).stdout
    assert "Łukasz" in shell.run("heal Nobody 1", env=legacy).stderr


def test_bytes_that_are_not_text_are_refused(shell, path):
    need_unix("arguments that are bytes")
    assert "not text" in shell.refusal(["note", os.fsdecode(b"caf\xe9")])


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("UPDATE entries SET body = replace(body, '80', '81') WHERE number = 40", "entry 40 does not match its hash"),
        ("UPDATE entries SET body = X'FF00' WHERE number = 40", "entry 40 does not match its hash"),
        ("UPDATE entries SET hash = 7 WHERE number = 40", "entry 40 does not match its hash"),
        ("DELETE FROM entries WHERE number = 40", "entry 40 is missing"),
    ],
)
def test_an_altered_entry_is_named_and_those_before_it_are_salvaged(shell, path, statement, fault):
    tamper(path, statement)
    damaged = path.read_bytes()
    for line in ("verify", "status", "round"):
        assert fault in shell.refusal(line)
    assert "entries 1 to 39" in shell("verify --salvage saved.fight")
    assert entries(shell.folder / "saved.fight") == 39
    assert path.read_bytes() == damaged


def test_wherever_a_file_is_cut_or_blanked_the_sound_entries_are_salvaged(path):
    whole = path.read_bytes()
    with Fight.open(path) as fight:
        rows = list(fight.rows())
    cuts = range(100, len(whole) - 1, 1531)
    saved = []
    for content in [*(whole[:cut] for cut in cuts), *(whole[:cut] + bytes(4096) + whole[cut + 4096 :] for cut in cuts)]:
        path.write_bytes(content)
        with pytest.raises(Refusal) as refusal:
            Fight.open(path)
        if isinstance(refusal.value, Damaged) and refusal.value.entry > 1:
            saved.append(refusal.value.entry - 1)
            with Fight.salvage(path, None) as fight:
                assert list(fight.rows()) == rows[: saved[-1]]
        assert path.read_bytes() == content
    assert max(saved) > 90
    assert len(saved) > len(cuts)


def test_a_log_cut_short_and_rewritten_is_caught_by_a_seal(shell, path):
    with Fight.open(path) as fight:
        seal = fight.seal
    shell("round")
    assert "nothing up to entry 103 has changed" in shell(f"verify --seal {seal}")
    tamper(path, "DELETE FROM entries WHERE number > 101")
    shell("attack Glug Bran 81")
    shell("round")
    assert "record is intact" in shell("verify")
    assert "rewritten" in shell.refusal(f"verify --seal {seal}")


def test_a_closed_output_loses_only_the_reply(shell, path):
    need_unix("preexec_fn")
    assert shell.run("round", preexec_fn=lambda: os.close(1)).returncode == 0
    assert entries(path) == 104


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["round", "rou", "new other --rules newera"])
def test_a_write_whose_reply_is_lost_is_done_and_says_so(shell, path, line):
    with open("/dev/full", "w") as full:
        done = shell.run(line, capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, ".fight had been written" in done.stderr) == (0, True)


CTRL_C = """
import functools, sqlite3, sys
from shieldlog.cli.start import start

early = sys.argv.pop(1) == "early"

class Interrupted(sqlite3.Connection):
    def execute(self, statement, values=()):
        cursor = None if early and statement == "COMMIT" else super().execute(statement, values)
        if statement == "COMMIT":
            raise KeyboardInterrupt
        return cursor

sqlite3.connect = functools.partial(sqlite3.connect, factory=Interrupted)
start()
"""


@pytest.mark.parametrize("verb", ["amend", "amen"])
@pytest.mark.parametrize(("when", "status", "left"), [("early", 1, 103), ("late", 0, 104)])
def test_ctrl_c_beside_the_commit_exits_with_1_only_if_nothing_was_written(shell, path, verb, when, status, left):
    words = [sys.executable, "-c", CTRL_C, when, verb, "4", "strike=81"]
    done = subprocess.run(words, cwd=shell.folder, env=shell.env, capture_output=True, text=True, check=False)
    assert (done.returncode, entries(path), "Traceback" in done.stderr) == (status, left, False)


@pytest.mark.parametrize("hold", ["BEGIN IMMEDIATE", "BEGIN; SELECT count(*) FROM entries"])
def test_ctrl_c_ends_a_wait_for_a_writer_or_a_reader_and_nothing_is_written(path, monkeypatch, hold):
    need_unix("alarm signal")
    monkeypatch.setattr(logfile, "PATIENCE", 1000)
    with Fight.open(path) as fight, closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.executescript(hold)
        handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
        try:
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, 0.3)
                fight.do("round")
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, handler)
        other.rollback()
        assert fight.head == entries(path) == 103


def test_the_folders_pointer_is_never_written_over_a_fight(shell):
    assert "cannot remember" in shell("-f .shieldlog new --rules newera")
    assert entries(shell.folder / ".shieldlog") == 1


def leave_a_journal(path, mode="delete"):
    """As a writer leaves it who is killed just before a commit ends."""
    journal, kept = Path(f"{path}-{'wal' if mode == 'wal' else 'journal'}"), path.with_name("kept")
    with closing(sqlite3.connect(path, isolation_level=None)) as killed:
        killed.executescript(
            f"PRAGMA journal_mode = {mode}; BEGIN; INSERT INTO entries VALUES (104, zeroblob(9000), '')"
        )
        os.link(journal, kept)
        killed.execute("COMMIT")
        left = kept.read_bytes()
    journal.write_bytes(left)


@pytest.mark.parametrize("length", [4, 150])
@pytest.mark.parametrize(("mode", "already_open"), [("delete", False), ("delete", True), ("wal", False)])
def test_a_killed_writers_journal_is_not_rolled_into_a_backup(start, path, length, mode, already_open):
    start("d20", *["note kept"] * (length - 1)).save_as(path.with_name("backup.fight"))
    backup = path.with_name("backup.fight").read_bytes()

    with Fight.open(path) as fight:
        leave_a_journal(path, mode)
        path.write_bytes(backup)
        assert (fight.head if already_open else entries(path)) == length

    assert path.read_bytes() == backup
    with Fight.open(path) as fight:
        assert fight.do("note more").number == length + 1


@pytest.mark.parametrize("pages", [1, 1000])
def test_a_half_written_fight_is_still_mended_by_its_journal(path, pages):
    whole = path.read_bytes()
    leave_a_journal(path)
    written = path.read_bytes()[: pages * 4096]
    path.write_bytes(written + whole[len(written) :])

    assert (entries(path), path.read_bytes()) == (103, whole)


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("line", ["export --format jsonl", "--json log", "log", "run backup.txt", "play"])
def test_output_that_a_full_disk_cuts_short_is_a_failure(shell, path, line, unbuffered):
    script = "round\nexport --format jsonl\n"
    (shell.folder / "backup.txt").write_text(script)
    shell.env["PYTHONUNBUFFERED"] = unbuffered
    room = 2 * path.stat().st_size
    (shell.folder / "backup").write_bytes(bytes(room - 1000))
    with open(shell.folder / "backup", "ab") as backup:
        options = {"stdin": None, "input": script, "stdout": backup, "stderr": subprocess.PIPE}
        done = shell.run(line, capture_output=False, preexec_fn=no_room_beyond(shell, room), **options)

    assert (done.returncode, "too large" in done.stderr) == (3 if line.startswith("run") else 1, True)


@pytest.mark.parametrize("lines", ["use other\ndamage Bran 3", "damage Nobody 3\nundo"])
def test_piped_play_stops_at_a_refusal(shell, path, lines):
    done = shell.run("play", stdin=None, input=f"note first\n{lines}\n")

    assert (done.returncode, "line 2" in done.stderr, entries(path)) == (1, True, 104)
