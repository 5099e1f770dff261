import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

from shieldlog.engine import Fight, Refusal


@pytest.fixture
def path(duel, tmp_path):
    duel.do("attack Glug Bran 52")
    duel.save_as(tmp_path / "duel.fight")
    return tmp_path / "duel.fight"


@pytest.fixture
def database(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        yield connection


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET body = '{}' WHERE number = 2",
        "DELETE FROM entries WHERE number = 4",
        "DELETE FROM entries",
        "INSERT INTO entries VALUES (6, '{}', '')",
        "INSERT INTO entries VALUES (0, '{}', '')",
        "INSERT OR REPLACE INTO entries VALUES (4, '{}', '')",
    ],
)
def test_the_file_refuses_any_change_to_a_stored_row(database, statement):
    with pytest.raises(sqlite3.IntegrityError, match="entry"):
        database.execute(statement)


def test_each_hash_is_of_the_one_before_and_the_rows_own_bytes(database, duel):
    previous = ""
    for body, digest in database.execute("SELECT body, hash FROM entries ORDER BY number"):
        assert digest == hashlib.sha256((previous + body).encode()).hexdigest()
        previous = digest
    assert duel.seal == previous[:16]


def test_an_entry_says_when_who_which_version_and_why(tmp_path):
    with Fight.new(tmp_path / "a.fight", "dq-book", by="Ada") as fight:
        fight.do("note hello", why="to greet")
        entry = json.loads(list(fight.rows())[1][1])
    assert (entry["by"], entry["why"]) == ("Ada", "to greet")
    assert entry["version"]
    assert entry["at"].endswith("Z")


def test_the_view_has_a_row_for_each_event_of_actions_and_revisions(path, database):
    with Fight.open(path) as fight:
        fight.amend(4, "strike=30 damage=3")
    query = "SELECT entry, action, json_extract(body, '$.amount') FROM events WHERE type = ?"
    assert database.execute(query, ["durability_lost"]).fetchall() == [(4, 4, 2)]
    assert database.execute(query, ["wounded"]).fetchall() == [(5, 4, 3)]


def test_a_fight_is_one_file_between_actions(path, database):
    with Fight.open(path) as fight:
        fight.do("round")
        assert [each.name for each in path.parent.iterdir()] == ["duel.fight"]
    assert database.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_a_newer_format_is_refused_by_name(path, database):
    database.execute("PRAGMA user_version = 4")
    with pytest.raises(Refusal, match=r"format 4.*up to format 3.*newer"):
        Fight.open(path)


@pytest.mark.parametrize("content", [b"", b"Dear diary,\n" * 100])
def test_a_file_that_is_no_fight_is_refused_and_left_alone(tmp_path, content):
    (tmp_path / "x.fight").write_bytes(content)
    with pytest.raises(Refusal, match="not a fight file"):
        Fight.open(tmp_path / "x.fight")
    assert (tmp_path / "x.fight").read_bytes() == content


def test_another_programs_database_is_no_fight(tmp_path):
    with closing(sqlite3.connect(tmp_path / "x.db")) as other:
        other.execute("CREATE TABLE entries (number)")
    with pytest.raises(Refusal, match="not a fight file"):
        Fight.open(tmp_path / "x.db")


def test_opening_a_missing_file_makes_none(tmp_path):
    with pytest.raises(Refusal, match="no fight file"):
        Fight.open(tmp_path / "x.fight")
    assert list(tmp_path.iterdir()) == []


def test_a_new_fight_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(Refusal, match="already exists"):
        Fight.new(path, "dq-book")
    assert path.read_bytes() == before


def test_a_batch_that_sqlite_has_given_up_takes_no_more_entries(path):
    with Fight.open(path) as fight, pytest.raises(Refusal, match="lost this batch"), fight.batch():
        fight.do("note first")
        fight._log.file._connection.rollback()  # as SQLite does by itself on a full disk
        fight.do("note second")
    with Fight.open(path) as fight:
        assert fight.head == 4
