"""The fight file: one SQLite table of rows that can only grow."""

import os
import sqlite3
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Self

from .chain import FORMAT, Row
from .refusal import Damaged, Refusal

APPLICATION_ID = int.from_bytes(b"SHLD")
CHUNK = 500
PATIENCE = 30
"""Seconds to wait for another writer."""

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE entries (number INTEGER PRIMARY KEY, body TEXT NOT NULL, hash TEXT NOT NULL);
CREATE TRIGGER no_update BEFORE UPDATE ON entries
    BEGIN SELECT RAISE(ABORT, 'a stored entry is never changed'); END;
CREATE TRIGGER no_delete BEFORE DELETE ON entries
    BEGIN SELECT RAISE(ABORT, 'a stored entry is never removed'); END;
CREATE TRIGGER only_next BEFORE INSERT ON entries
    WHEN NEW.number IS NOT coalesce((SELECT max(number) FROM entries), 0) + 1
    BEGIN SELECT RAISE(ABORT, 'an entry must take the next number'); END;
CREATE VIEW events AS
    WITH actions AS (
        SELECT number AS entry, json_extract(body, '$.action') AS action FROM entries
        UNION ALL
        SELECT number, value FROM entries, json_each(body, '$.actions')
    )
    SELECT entry, json_extract(action, '$.number') AS action, event.key AS position,
           json_extract(event.value, '$.type') AS type, event.value AS body
    FROM actions, json_each(action, '$.events') AS event;
"""
INSERT = "INSERT INTO entries VALUES (?, CAST(? AS TEXT), CAST(? AS TEXT))"
SELECT = """
SELECT number, CAST(coalesce(body, '') AS BLOB), CAST(coalesce(hash, '') AS BLOB)
FROM entries WHERE number > ? ORDER BY number LIMIT ?
"""

TROUBLES = {
    sqlite3.SQLITE_BUSY: ("is held by another program", "Let that finish, then try again."),
    sqlite3.SQLITE_FULL: ("cannot grow: the disk is full", "Free some space, then try again."),
    sqlite3.SQLITE_IOERR: ("met a disk error", "Check that the disk is there and not full, then try again."),
    sqlite3.SQLITE_READONLY: ("or its folder is read-only", "Allow writing to both, or play on a copy elsewhere."),
    sqlite3.SQLITE_CANTOPEN: ("cannot be opened", "Check that its folder exists and that you may use both."),
    sqlite3.SQLITE_NOTADB: ("is not a fight file", "Name a file that `new` made."),
    sqlite3.SQLITE_CORRUPT: ("is damaged", "`verify --salvage NEW` copies its sound entries to a new file."),
}


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_corruption(error: sqlite3.Error) -> bool:
    return _code(error) == sqlite3.SQLITE_CORRUPT


def _refusal(name: str, error: sqlite3.Error) -> Refusal:
    cause, mend = TROUBLES.get(_code(error), (f"cannot be used ({error})", "Restore it from a copy."))
    return Refusal(f"{name} {cause}.", mend)


def _connect(target: str) -> sqlite3.Connection:
    return sqlite3.connect(target, timeout=PATIENCE, isolation_level=None, check_same_thread=False)


def _fill(connection: sqlite3.Connection, rows: Iterable[Row]) -> None:
    connection.executescript(f"BEGIN; {SCHEMA}")
    connection.executemany(INSERT, rows)
    connection.execute("COMMIT")


def _exists(path: str) -> Refusal:
    return Refusal(f"{path} already exists, and a fight is never overwritten.", "Choose another name.")


def is_fight_file(path: str | os.PathLike[str]) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(72)[68:] == APPLICATION_ID.to_bytes(4)


def create(path: str, rows: Iterable[Row]) -> None:
    """Make a new file of these rows. It appears whole or not at all."""
    if os.path.lexists(path):
        raise _exists(path)
    draft = os.path.abspath(f"{path}.{os.getpid()}.part")
    try:
        with closing(_connect(draft)) as connection:
            _fill(connection, rows)
        # Claiming the name first makes one of two racing makers lose; a hard link would, but not on every disk.
        open(path, "x").close()
        os.replace(draft, path)
    except FileExistsError:
        raise _exists(path) from None
    except sqlite3.Error as error:
        raise _refusal(path, error) from None
    except OSError as error:
        raise Refusal(f"{path} cannot be made: {error.strerror}.", "Choose another name or folder.") from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


class LogFile:
    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self._connection = connection
        self.name = name
        self._truncated = False

    @classmethod
    def in_memory(cls, rows: Iterable[Row]) -> Self:
        connection = _connect(":memory:")
        _fill(connection, rows)
        return cls(connection, "The fight")

    @classmethod
    def open(cls, path: str) -> Self:
        if not os.path.isfile(path):
            raise Refusal(f"There is no fight file {path}.", "`use` lists the fights here, and `new` starts one.")
        try:
            file = cls(_connect(os.path.abspath(path)), path)
        except sqlite3.Error as error:
            raise _refusal(path, error) from None
        try:
            file._check_header()
        except BaseException:
            file.close()
            raise
        return file

    def _check_header(self) -> None:
        try:
            try:
                marker, version = self._header()
            except sqlite3.DatabaseError as error:
                if not _is_corruption(error):
                    raise
                # SQLite reads nothing from a file shorter than its header says, unless the schema is writable.
                self._connection.executescript("PRAGMA writable_schema = ON; PRAGMA query_only = ON")
                self._truncated = True
                marker, version = self._header()
            if marker != APPLICATION_ID:
                raise Refusal(f"{self.name} is not a fight file.", "Name a file that `new` made.")
            if version > FORMAT:
                raise Refusal(
                    f"{self.name} is in format {version}, and this shieldlog reads up to format {FORMAT}.",
                    "Install a newer shieldlog.",
                )
            self._connection.execute("PRAGMA synchronous = FULL")
        except sqlite3.Error as error:
            raise self._trouble(error, 1) from None

    def _header(self) -> tuple[int, int]:
        marker, version = (
            self._connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        return marker, version

    def _trouble(self, error: sqlite3.Error, entry: int) -> Refusal:
        if _is_corruption(error):
            return Damaged(self.name, entry, "cannot be read")
        return _refusal(self.name, error)

    def length(self) -> int:
        """About how many rows there are, for a progress bar. Any damage is left for `rows` to name."""
        with suppress(sqlite3.Error):
            return min(self._connection.execute("SELECT max(number) FROM entries").fetchone()[0] or 0, 10**9)
        return 0

    def rows(self, after: int = 0) -> Iterator[Row]:
        """The rows after this number, as far as they can be read. No lock is held between chunks."""
        size = CHUNK
        while True:
            try:
                chunk: list[Row] = self._connection.execute(SELECT, (after, size)).fetchall()
            except sqlite3.Error as error:
                if size == 1 or not _is_corruption(error):
                    raise self._trouble(error, after + 1) from None
                size = 1  # to reach every sound row before the bad one
                continue
            yield from chunk
            if len(chunk) < size:
                break
            after = chunk[-1][0]
        if self._truncated:
            raise Damaged(self.name, (chunk[-1][0] if chunk else after) + 1, "is cut off")

    @contextmanager
    def writing(self) -> Generator[None]:
        """Hold the write lock, and commit at the end or not at all."""
        try:
            self._connection.execute("BEGIN IMMEDIATE")
            yield
            self._connection.execute("COMMIT")
        except sqlite3.Error as error:
            raise _refusal(self.name, error) from None
        finally:
            if self._connection.in_transaction:
                self._connection.rollback()

    def append(self, row: Row) -> None:
        self._connection.execute(INSERT, row)

    def close(self) -> None:
        self._connection.close()
