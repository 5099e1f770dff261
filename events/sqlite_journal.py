"""The journal that SQLite keeps beside a fight while it writes, and that a killed writer leaves behind.

SQLite rolls it into whatever file has the fight's name, though that may by now be a backup, or another fight.
"""

import os
import sqlite3
from contextlib import closing, suppress

from .hash_chain import link
from .refusal import Refusal

JOURNALS = {"-journal": b"\xd9\xd5\x05\xf9", "-wal": b"\x37\x7f\x06"}
"""The endings that SQLite looks for, and how each begins once it is in force."""


def clear_journals(path: str) -> None:
    """Make way for a new fight. SQLite would delete any other file that has a journal's name."""
    for ending, mark in JOURNALS.items():
        with suppress(FileNotFoundError):
            with open(path + ending, "rb") as file:
                start = file.read(4)
            if start.strip(b"\0") and not start.startswith(mark):
                raise Refusal(f"{path} would need the name {path}{ending}, which is taken.", "Choose another name.")
            os.unlink(path + ending)


def disarm_journals(path: str) -> None:
    """Empty a killed writer's journal if the fight is sound without it. A half-written one is left to SQLite.

    `path` is the real one, since that is where SQLite keeps the journal of a file that is opened by a link.
    """
    for ending, is_left_over in (("-wal", _keeps_no_wal), ("-journal", _awaits_rollback)):
        # Emptied by its handle, since to delete it by name might take the journal of a writer who has begun meanwhile.
        with suppress(OSError, sqlite3.Error), open(path + ending, "r+b") as journal:
            if journal.read(4).startswith(JOURNALS[ending]) and is_left_over(path) and _is_sound(path):
                journal.truncate(0)


def _keeps_no_wal(path: str) -> bool:
    """Only another program puts a fight in WAL mode, and then its log holds entries that the file lacks."""
    with open(path, "rb") as file:
        return file.read(19)[18:] == b"\x01"


def _opened(path: str, how: str) -> closing[sqlite3.Connection]:
    from pathlib import Path

    return closing(sqlite3.connect(f"{Path(path).as_uri()}?{how}", uri=True, timeout=0))


def _awaits_rollback(path: str) -> bool:
    """Only SQLite can tell a killed writer from a live one. A connection that may not write says so, and stops."""
    with _opened(path, "mode=ro") as database:
        try:
            database.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _is_sound(path: str) -> bool:
    """An immutable database is read as it stands, whatever lies beside it."""
    with _opened(path, "immutable=1") as database:
        if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            return False
        last = b""
        for body, digest in database.execute("SELECT CAST(body AS BLOB), CAST(hash AS BLOB) FROM entries"):
            if link(last, body or b"") != digest:
                return False
            last = digest
    return bool(last)
