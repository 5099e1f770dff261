"""The fight file: one SQLite table of rows that can only grow."""

import ntpath
import os
import re
import sqlite3
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Self

from .hash_chain import FORMAT, Row, check_format
from .refusal import Damaged, Refusal, Stale
from .sqlite_journal import JOURNALS, clear_journals, disarm_journals

APPLICATION_ID = int.from_bytes(b"SHLD")
CHUNK = 500
PATIENCE = 30
"""Seconds to wait for another writer."""
NAP = 0.1
"""Seconds that SQLite waits at a stretch. It is deaf to Ctrl-C meanwhile."""
WINDOWS = os.name == "nt"
DEVICES = r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\..*)?"

written: set[str] = set()
"""The files that this process has made or added to, so that its exit status can be true however it ends."""

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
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
DURABLE = ("PRAGMA synchronous = EXTRA", "PRAGMA fullfsync = ON")
"""A commit is the journal's deletion, which only EXTRA syncs. Only fullfsync reaches the disk itself on macOS."""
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
    return sqlite3.connect(target, timeout=NAP, isolation_level=None, check_same_thread=False)


def _fill(connection: sqlite3.Connection, rows: Iterable[Row], format: int) -> None:
    connection.executescript(f"{'; '.join(DURABLE)}; BEGIN; PRAGMA user_version = {format}; {SCHEMA}")
    connection.executemany(INSERT, rows)
    connection.execute("COMMIT")


def _exists(path: str) -> Refusal:
    return Refusal(f"{path} already exists, and a fight is never overwritten.", "Choose another name.")


def check_file_name(path: str) -> None:
    """Left to itself, Windows opens a device or blames the folder."""
    if not WINDOWS:
        return
    name = ntpath.basename(path)
    if mark := re.search(r'[<>:"|?*]', name):
        raise Refusal(f"Windows allows no {mark[0]} in a file's name, as in {name}.", "Leave it out.")
    if device := re.fullmatch(DEVICES, name):
        raise Refusal(f"Windows keeps the name {device[1]} for a device, whatever its ending.", "Choose another name.")


def is_fight_file(path: str | os.PathLike[str]) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(72)[68:] == APPLICATION_ID.to_bytes(4)


def names_a_fight(path: str) -> bool:
    return path.lower().endswith(".fight") or is_fight_file(path)


def names_a_journal(path: str) -> bool:
    return any(path.lower().endswith(ending) and names_a_fight(path[: -len(ending)]) for ending in JOURNALS)


def create(path: str, rows: Iterable[Row], format: int) -> None:
    """Make a new file of these rows. It appears whole or not at all."""
    check_file_name(path)
    if os.path.lexists(path):
        raise _exists(path)
    if names_a_journal(path):
        raise Refusal(f"{path} is the name of another fight's journal, and would be deleted.", "Choose another name.")
    draft = os.path.abspath(f"{path}.{os.urandom(4).hex()}.part")
    try:
        with closing(_connect(draft)) as connection:
            _fill(connection, rows, format)
        _put_in_place(draft, path)
    except FileExistsError:
        raise _exists(path) from None
    except sqlite3.Error as error:
        raise _refusal(path, error) from None
    except OSError as error:
        raise Refusal(f"{path} cannot be made: {error.strerror}.", "Choose another name or folder.") from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


def unmake(path: str) -> None:
    """Take back a file that `create` has just made, and that proves to be no fight."""
    os.unlink(path)
    written.discard(path)


def _put_in_place(draft: str, path: str) -> None:
    # Claiming the name first makes one of two racing makers lose; a hard link would, but not on every disk.
    open(path, "x").close()
    try:
        clear_journals(path)
        os.replace(draft, path)
    finally:
        if os.path.exists(draft):
            os.unlink(path)
        else:
            written.add(path)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(os.path.dirname(draft), os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


class LogFile:
    def __init__(self, name: str, path: str | None) -> None:
        self.name = name
        self._path = path
        self._real_path = os.path.realpath(path) if path else ""
        self._depth = 0
        self._closed = self._truncated = False
        self._identity = self._stamp()[:2]
        try:
            self._connection = _connect(path or ":memory:")
        except sqlite3.Error as error:
            raise _refusal(name, error) from None

    @classmethod
    def in_memory(cls, rows: Iterable[Row], format: int) -> Self:
        file = cls("The fight", None)
        _fill(file._connection, rows, format)
        return file

    @classmethod
    def open(cls, path: str, name: str = "") -> Self:
        if not os.path.isfile(path):
            raise Refusal(f"There is no fight file {path}.", "`use` lists the fights here, and `new` starts one.")
        file = cls(name or path, os.path.abspath(path))
        try:
            disarm_journals(file._real_path)
            file._check_header()
        except BaseException:
            file.close()
            raise
        return file

    def refresh(self) -> None:
        """Turn to whatever has the file's name now. A sync client or a restored backup may have put another there."""
        self._require_open()
        if not self._path:
            return
        if self._stamp()[:2] != self._identity:
            new = self.open(self._path, self.name)
            self._connection.close()
            self._connection, self._identity, self._truncated = new._connection, new._identity, new._truncated
            self._real_path = new._real_path
        else:
            disarm_journals(self._real_path)
            # SQLite trusts its cached pages while the count of commits is the same, as it may be in another version.
            self._ask("PRAGMA shrink_memory")

    def _stamp(self) -> tuple[int, ...]:
        """Which file has the name, and then what shows that it has been written to."""
        if not self._path:
            return ()
        try:
            found = os.stat(self._path)
        except OSError as error:
            raise Refusal(
                f"{self.name} is no longer where it was opened: {error.strerror}.",
                "Put it back, or open it where it is now.",
            ) from None
        return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns

    def _require_open(self) -> None:
        if self._closed:
            raise Refusal(f"{self.name} has been closed.", "Open it again.")

    def _execute(self, statement: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        self._require_open()
        give_up = time.monotonic() + PATIENCE
        while True:
            try:
                return self._connection.execute(statement, values)
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise

    def _ask(self, statement: str, values: Sequence[object] = ()) -> list[tuple[int]]:
        try:
            return self._execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise _refusal(self.name, error) from None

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
            check_format(self.name, version)
            for pragma in (*DURABLE, "PRAGMA cache_spill = OFF"):  # so nothing of ours alters it before a commit
                self._execute(pragma)
        except sqlite3.Error as error:
            raise self._trouble(error, 1) from None

    def _header(self) -> tuple[int, int]:
        marker, version = (self._execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version"))
        return marker, version

    def _trouble(self, error: sqlite3.Error, entry: int) -> Refusal:
        if _is_corruption(error):
            return Damaged(self.name, entry, "cannot be read")
        return _refusal(self.name, error)

    @property
    def format(self) -> int:
        return check_format(self.name, self._ask("PRAGMA user_version")[0][0])

    def length(self) -> int:
        """About how many rows there are, for a progress bar. Any damage is left for `rows` to name."""
        with suppress(sqlite3.Error):
            return min(self._execute("SELECT max(number) FROM entries").fetchone()[0] or 0, 10**9)
        return 0

    def rows(self, after: int = 0) -> Iterator[Row]:
        """The rows after this number, as far as they can be read. No lock is held between chunks."""
        size = CHUNK
        while True:
            try:
                chunk: list[Row] = self._execute(SELECT, (after, size)).fetchall()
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

    @property
    def is_writing(self) -> bool:
        return self._depth > 0

    @contextmanager
    def writing(self) -> Generator[None]:
        """Hold the write lock, and keep all that is appended inside or none of it. One may stand inside another."""
        self._require_open()
        inner = self.is_writing
        if inner and not self._in_transaction():
            raise Refusal(f"{self.name} lost this batch to an earlier failure.", "Do it again from its start.")
        self._depth += 1
        try:
            with self._savepoint() if inner else self._transaction():
                yield
        finally:
            self._depth -= 1

    def _in_transaction(self) -> bool:
        """SQLite ends a transaction itself after some failures, such as a full disk."""
        return not self._closed and self._connection.in_transaction

    @contextmanager
    def _savepoint(self) -> Generator[None]:
        self._ask("SAVEPOINT inner")
        try:
            yield
        except BaseException:
            if self._in_transaction():
                self._ask("ROLLBACK TO inner")
            raise
        finally:
            if self._in_transaction():
                self._ask("RELEASE inner")

    @contextmanager
    def _transaction(self) -> Generator[None]:
        changes, kept = self._connection.total_changes, False
        try:
            self._ask("BEGIN IMMEDIATE")
            before = self._stamp()
            yield
            if self._stamp() != before or before[:2] != self._identity:
                raise Stale(f"{self.name} was replaced while it was being written.", "Look at it, then try again.")
            kept = True  # before the commit, since Ctrl-C may come just after it
            self._ask("COMMIT")
        except Refusal:
            kept = False
            raise
        finally:
            if self._in_transaction():
                self._connection.rollback()
            elif kept and self._path and self._connection.total_changes != changes:
                written.add(self.name)

    def append(self, row: Row) -> None:
        """An older shieldlog might misread this row, so the file takes today's format along with it."""
        if self.format < FORMAT:
            self._ask(f"PRAGMA user_version = {FORMAT}")
        self._ask(INSERT, row)

    def close(self) -> None:
        self._closed = True
        self._connection.close()
