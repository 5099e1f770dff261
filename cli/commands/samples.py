"""`samples`: the files that the manual's examples use."""

from importlib.resources import files
from pathlib import Path

from ...engine.files.exports import save
from ...engine.table.replies.reply import Reply
from ...events.refusal import Refusal
from ...projections.styled_text import line
from ..session import Session
from .options import own_command

FOLDER = Path("samples")


@own_command("samples", "samples")
def command(session: Session) -> None:
    """Copy the manual's sample files into a samples folder here."""
    try:
        FOLDER.mkdir(exist_ok=True)
    except OSError as error:
        raise Refusal(
            f"The folder {FOLDER} cannot be made here: {error.strerror}.", "Run this in another folder."
        ) from None
    written: list[str] = []
    unchanged: list[str] = []
    kept: list[str] = []
    shipped = [file for file in files("shieldlog.samples").iterdir() if not file.name.startswith(("_", "."))]
    for source in sorted(shipped, key=lambda file: file.name):
        target = FOLDER / source.name
        if not target.exists():
            save(str(target), source.read_bytes().decode())
            written.append(target.as_posix())
        elif target.is_file() and target.read_bytes() == source.read_bytes():
            unchanged.append(target.as_posix())
        else:
            kept.append(target.as_posix())
    lines = [line(f"Wrote {file}.") for file in written]
    lines += [line(f"Kept your own {file}. For a fresh copy, move it away and run this again.") for file in kept]
    data = {"written": written, "unchanged": unchanged, "kept": kept}
    session.show(Reply(data, lines or [line(f"The samples are already in the folder {FOLDER}.")]))
