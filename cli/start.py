"""The entry point, and how the program ends: never with a traceback."""

import errno
import gc
import os
import sys
from contextlib import suppress
from io import BufferedWriter, RawIOBase, TextIOWrapper


def start() -> None:
    # Most of what a GM waits for is start-up, so the garbage collector is kept out of both ends of it.
    gc.set_threshold(200_000)
    if not (sys.stdout and sys.stderr):
        nowhere = open(os.devnull, "w")  # noqa: SIM115
        sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    if isinstance(raw := getattr(sys.stdout, "buffer", None), RawIOBase):
        # Under PYTHONUNBUFFERED, a write that a full disk cuts short would pass for a whole one.
        sys.stdout = TextIOWrapper(BufferedWriter(raw), sys.stdout.encoding, sys.stdout.errors, line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a file or a pipe in its code page, which lacks most of the world's letters.
        if isinstance(stream, TextIOWrapper) and not stream.isatty() and not os.environ.get("PYTHONIOENCODING"):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    try:
        _import_msgspec_alone()
        sys.exit(_run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(1)
    finally:
        gc.freeze()


def _import_msgspec_alone() -> None:
    """It needs no typing_extensions, but imports it if the server's libraries have brought it: a tenth of the wait."""
    if "typing_extensions" not in sys.modules:
        sys.modules["typing_extensions"] = None  # pyright: ignore[reportArgumentType]
        try:
            __import__("msgspec")
        finally:
            del sys.modules["typing_extensions"]


def _run(words: list[str]) -> int:
    from ..events.logfile import written
    from ..events.refusal import Misuse, Refusal
    from .fast_path import play_and_exit
    from .session import Unfinished
    from .terminal import complain

    news: list[str] = []
    try:
        play_and_exit(words)
        from .main import main

        main(words)
    except Refusal as refusal:
        _drop_output()
        complain(str(refusal))
        return 3 if isinstance(refusal, Unfinished) else 2 if isinstance(refusal, Misuse) else 1
    except SystemExit as exit:
        if exit.code != 1:  # which is click's answer to Ctrl-C and to a closed pipe
            raise
        piped = isinstance(exit.__context__, BrokenPipeError)
    except KeyboardInterrupt:
        piped = False
    except OSError as error:
        # Windows calls a write to a closed pipe an invalid argument.
        if not (piped := error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename):
            what = error.filename or "The output"
            news.append(f"{what} cannot be used: {error.strerror}. Check the disk and the permissions.")
    else:
        return 0
    _drop_output()
    if written and not piped:
        news.append(f"The reply is cut short, but {' and '.join(sorted(written))} had been written: see `audit`.")
    with suppress(OSError):
        for message in news:
            complain(message)
    return 0 if written else 1


def _drop_output() -> None:
    """Every reply is flushed as it is made. Python would try again, as it exits, with one that could not be."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
