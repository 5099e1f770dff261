"""Whatever a program does with a `Fight`, and whatever is done to its file meanwhile, the file stays a fight."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from msgspec.structs import replace

from shieldlog.engine import DieNeeded, Fight, Refusal, Stale
from shieldlog.engine.files.rulebooks import load_book
from shieldlog.events import AddMany, Attack, Damage, Note, RollDice, logfile
from unix import delete, rename_over


@pytest.fixture
def path(duel, tmp_path):
    duel.save_as(tmp_path / "ford.fight")
    return tmp_path / "ford.fight"


@pytest.fixture
def fight(path):
    with Fight.open(path) as fight:
        yield fight


def notes(fight):
    return [action.command.text for action in fight.log() if isinstance(action.command, Note)]


def stored_notes(path):
    with Fight.open(path) as fight:
        return notes(fight)


@pytest.mark.parametrize(
    "slip",
    [
        lambda fight: fight.do(Attack("Glug", "Bran", arc=None)),
        lambda fight: fight.do(Attack("Glug", "Bran", charge=1)),
        lambda fight: fight.do(Note("x", secret=None)),
        lambda fight: fight.insert(3, Note("x", secret=None)),
        lambda fight: fight.do(RollDice("d20", text=None)),
        lambda fight: fight.do(Damage((), "3")),
        lambda fight: fight.do(AddMany(())),
        lambda fight: fight.retract(None),
        lambda fight: fight.insert(None, "round"),
    ],
)
def test_what_could_not_be_read_back_or_names_no_action_is_not_written(fight, path, slip):
    before = path.read_bytes()
    with pytest.raises(Refusal):
        slip(fight)
    assert (path.read_bytes(), fight.head) == (before, 3)


@pytest.mark.parametrize("by", [5, object(), "\udc80"])
def test_an_author_who_is_not_text_writes_nothing(path, by):
    with Fight.open(path, by=by) as fight, pytest.raises(Refusal, match="could not be read back"):
        fight.undo()
    with pytest.raises(Refusal, match="could not be read back"):
        Fight.new(path.with_name("other.fight"), "dq-book", by=by)
    assert (list(path.parent.iterdir()), stored_notes(path)) == ([path], [])


def test_a_rulebook_that_cannot_be_played_leaves_no_file(tmp_path):
    with pytest.raises(Refusal, match="cannot be read"):
        Fight.new(tmp_path / "a.fight", replace(load_book("dq-book"), tables={}))
    assert list(tmp_path.iterdir()) == []


def test_an_inner_batch_that_raises_loses_its_own_entries_alone(fight, path):
    with fight.batch():
        fight.do("note before")
        with pytest.raises(ZeroDivisionError), fight.batch():
            fight.do("note inside")
            fight.do("add Imp")
            raise ZeroDivisionError
        fight.do("note after")
    assert notes(fight) == stored_notes(path) == ["before", "after"]
    assert len(fight.status().combatants) == 2


def test_a_batch_that_sqlite_gave_up_is_not_half_kept(fight, path):
    fight._log.file._connection.execute("PRAGMA max_page_count = 1")  # it can grow no more, as on a full disk
    with pytest.raises(Refusal), fight.batch():
        with pytest.raises(Refusal, match="disk is full"):
            fight.do(Note("x" * 9000))
        fight.do("note after")
        fight.do(Note("x" * 9000))
    assert notes(fight) == stored_notes(path) == []


@pytest.mark.parametrize("use", [Fight.status, Fight.undo, Fight.rows, Fight.export, Fight.verify])
def test_a_closed_fight_says_so(fight, use):
    fight.close()
    with pytest.raises(Refusal, match=r"ford\.fight has been closed"):
        use(fight)


def test_threads_that_share_a_fight_take_turns(start):
    fight = start("dq-book", "add Ann ft=500 en=5")

    def play(_):
        for _ in range(25):
            with pytest.raises(Refusal, match="Nobody"), fight.batch():
                fight.do("damage Ann 100 --pool ft")
                fight.do("damage Nobody 1")
            fight.do("damage Ann 1 --pool ft")
            assert fight["Ann"].pools["fatigue"].now >= 400

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(4)))
    assert (fight["Ann"].pools["fatigue"].now, fight.verify().entries) == (400, 102)


def test_a_thread_that_is_kept_out_for_long_is_told_why(fight, monkeypatch):
    monkeypatch.setattr(logfile, "PATIENCE", 0.01)
    with fight.batch(), ThreadPoolExecutor(1) as pool, pytest.raises(Refusal, match="another thread"):
        pool.submit(fight.status).result()


def other_version(path, *texts):
    other = shutil.copy(path, path.with_name("other.fight"))
    with Fight.open(other) as fight:
        for text in texts:
            fight.do(Note(text))
    return other


@pytest.mark.parametrize("put", [shutil.copyfile, rename_over])
@pytest.mark.parametrize("theirs", [[], ["them"], ["them", "again"]])
@pytest.mark.parametrize("looks_first", [False, True])
def test_another_version_put_in_its_place_is_taken_up_and_the_next_write_says_so(fight, path, put, theirs, looks_first):
    other = other_version(path, *theirs)
    fight.do("note mine")
    assert notes(fight) == ["mine"]
    put(other, path)
    if looks_first:
        assert notes(fight) == theirs
    with pytest.raises(Stale, match=rf"ford\.fight was replaced by another version.* entry {3 + len(theirs)}\."):
        fight.do("note lost")
    fight.do("note next")
    assert notes(fight) == stored_notes(path) == [*theirs, "next"]


@pytest.mark.parametrize("put", [shutil.copyfile, rename_over])
def test_a_version_that_only_goes_further_is_played_on(fight, path, put):
    put(other_version(path, "them"), path)
    fight.do("note mine")
    assert stored_notes(path) == ["them", "mine"]


@pytest.mark.parametrize("put", [shutil.copyfile, rename_over])
def test_a_file_replaced_in_the_middle_of_a_batch_is_left_as_it_came(fight, path, put):
    other = other_version(path, "them" * 2000)
    theirs = other.read_bytes()
    with pytest.raises(Stale, match="replaced while"), fight.batch():
        for _ in range(300):  # more than SQLite's cache holds
            fight.do(Note("x" * 9000))
        put(other, path)
    assert (path.read_bytes(), notes(fight)) == (theirs, ["them" * 2000])


@pytest.mark.parametrize("content", [None, b"", b"Dear diary,\n" * 100])
def test_a_file_that_is_gone_or_half_copied_is_refused_until_it_is_back(fight, path, content):
    whole = path.read_bytes()
    delete(path) if content is None else path.write_bytes(content)
    for use in (Fight.status, Fight.undo):
        with pytest.raises(Refusal, match=r"ford\.fight"):
            use(fight)
    assert (path.read_bytes() if path.exists() else None) == content
    path.write_bytes(whole)
    assert fight.do("round").number == 4


def test_a_format_raised_by_a_newer_program_is_refused_by_its_number(fight, path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 9")
    for use in (Fight.status, Fight.undo):
        with pytest.raises(Refusal, match="format 9"):
            use(fight)


def test_a_journal_left_by_an_earlier_file_is_not_rolled_into_a_new_one(path):
    journal = path.with_name("ford.fight-journal")
    with closing(sqlite3.connect(path)) as killed:
        # More than its cache holds, so that SQLite puts the journal in force.
        killed.executescript("BEGIN; INSERT INTO entries VALUES (4, zeroblob(5000000), '')")
        left = journal.read_bytes()
    path.unlink()
    journal.write_bytes(left)
    with Fight.new(path, "newera") as new:
        assert (new.head, new.status().rulebook) == (1, "newera")


@pytest.mark.parametrize("name", ["ford.fight-journal", "campaign"])
def test_a_new_fight_is_refused_where_it_or_the_gms_own_file_would_be_taken_for_a_journal(path, name):
    path.with_name("campaign-journal").write_text("Day one.")
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(Refusal, match="journal"):
        Fight.new(path.with_name(name), "newera")
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_a_commit_waits_for_the_disk_and_the_folder(fight):
    connection = fight._log.file._connection
    assert [connection.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")] == [(3,), (1,)]


def test_a_status_can_be_changed_without_changing_the_fight(duel):
    def ruin(value):
        parts = [getattr(value, field) for field in getattr(value, "__struct_fields__", ())]
        if isinstance(value, (dict, list)):
            parts = list(value.values() if isinstance(value, dict) else value)
            value.clear()
        for part in parts:
            ruin(part)

    before = repr(duel.status())
    ruin(duel.status())
    assert repr(duel.status()) == before


def test_who_rolls_can_be_changed_during_a_fight_and_undone(start):
    fight = start("d20", 'add Ann strike="axe +5 1d8" side=party', "add Orc hp=99", "fight --dice party")

    with pytest.raises(DieNeeded):
        fight.do("attack Ann Orc")
    fight.do("attack Orc Ann")
    with fight.sequel(None) as sequel:
        assert sequel.dice == "party"

    fight.undo(2)
    assert (fight.dice, fight.do("attack Ann Orc").outcome is not None) == ("engine", True)


def test_a_new_title_heads_the_transcript_and_outlasts_the_encounter(start):
    fight = start("d20", "add Ann side=party", 'fight --title "Session 3: the ford"', "encounter")

    assert fight.name == "Session 3: the ford"
    assert fight.export("text").startswith("Session 3: the ford")
    for line in ("fight", f"fight --title {'x' * 61}"):
        with pytest.raises(Refusal):
            fight.do(line)
