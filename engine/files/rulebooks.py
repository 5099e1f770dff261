"""Loading rulebooks: built in, or a house's file that extends one."""

import os
import tomllib
from typing import cast

import msgspec
from msgspec.structs import replace

from ...events.refusal import Refusal
from ...events.rulebook import Rulebook, Ruling
from ...projections.text import printable
from .. import limits
from ..commands.name_matching import exact, matches
from ..games.registry import book_files, broken_games, system_named
from ..kit.textfiles import Upload, read_text
from ..kit.toml_tables import Toml
from .house_rulebooks import with_changes

PLAIN_MARKS = str.maketrans("\u201c\u201d\u201e\u00a0\u2013\u2212", '""" --')
"""A word processor's quotes, spaces and dashes, which TOML would refuse."""


def built_in_names() -> list[str]:
    return sorted(book_files())


def built_in_books(system: str) -> list[Rulebook]:
    """Those of one game. No game is loaded for it."""
    return [book for book in map(_built_in, built_in_names()) if book.system == system]


def about_book(name: str) -> str:
    """The comment that opens a built-in book's file, if any."""
    if name not in book_files():
        return ""
    with open(book_files()[name], encoding="utf-8") as file:
        opening = file.readline()
    return opening[1:].strip() if opening.startswith("#") else ""


def load_book(text: str | Upload, *, files: bool = True) -> Rulebook:
    """A built-in book by its name, or else a house rulebook by its path. An upload can extend only a built-in one."""
    book = _house(text, ()) if isinstance(text, Upload) else _load(text, "" if files else None, ())
    return replace(book, wording=system_named(book.system).wording)


def _load(text: str, folder: str | None, within: tuple[str, ...]) -> Rulebook:
    path = os.path.join(folder or "", os.path.expanduser(text))
    # A package's books take no beginning from those built in.
    found = matches(text, book_files(packaged=False))
    if not found or (not exact(text, found) and exact(text, book_files())):
        found = matches(text, book_files())
    if folder is not None and not found and os.path.isfile(f"{path}.toml"):
        return _house(f"{path}.toml", within)
    is_file = text.lower().endswith(".toml") or (folder is not None and os.path.isfile(path) and text not in found)
    if is_file and folder is not None:
        if within and not os.path.isfile(path):
            raise Refusal(f"{within[-1]}: extends: The rulebook {path} is not there.", "Check its name and folder.")
        if within and not text.lower().endswith(".toml") and os.path.basename(text) != text:
            # The book may be a stranger's, so it opens nothing elsewhere that is not named as a rulebook.
            raise Refusal(f"{within[-1]}: extends: {text} is not a rulebook.", "In another folder, end it in .toml.")
        return _house(path, within)
    if not is_file and len(found) == 1:
        return _built_in(found[0])
    where = f"{within[-1]}: extends: " if within else ""
    broken = "".join(f" {fault}" for fault in broken_games())
    house = "" if folder is None else " A house rulebook is named by its file, such as ours.toml."
    meant = [name for name in book_files(packaged=False) if exact(text, _source(name).get("mistaken-for", ()))]
    mend = f"Did you mean {meant[0]}?" if meant else f"Choose from {', '.join(built_in_names())}.{house}{broken}"
    raise Refusal(f'{where}There is no rulebook "{text}".', mend)


def _source(name: str) -> Toml:
    with open(book_files(packaged=False).get(name) or book_files()[name], "rb") as file:
        return tomllib.load(file)


def _built_in(name: str) -> Rulebook:
    source = _source(name)
    source.pop("mistaken-for", None)
    base = _built_in(source.pop("extends")) if "extends" in source else Rulebook(name, source.pop("system"), {}, {})
    declared = {
        key: replace(base.rulings[key], choice=ruling)
        if isinstance(ruling, str)
        else msgspec.convert({"choice": ruling["choices"][0], **ruling}, Ruling)
        for key, ruling in source.pop("rulings", {}).items()
    }
    return Rulebook(name, base.system, base.rulings | declared, _laid_over(base.tables, source))


def _laid_over(base: Toml, changes: Toml) -> Toml:
    merged = dict(base)
    for key, value in changes.items():
        merged[key] = _laid_over(base.get(key, {}), cast(Toml, value)) if isinstance(value, dict) else value
    return merged


def _house(file: str | Upload, within: tuple[str, ...]) -> Rulebook:
    path, folder = (file.name, None) if isinstance(file, Upload) else (file, os.path.dirname(file))
    if os.path.realpath(path) in map(os.path.realpath, within):
        raise Refusal(
            f"{within[-1]}: extends runs in a circle: {' > '.join((*within, path))}.", "End it at a built-in book."
        )
    if len(within) >= limits.RULEBOOK_DEPTH:
        raise Refusal(f"{path}: extends runs more than {limits.RULEBOOK_DEPTH} files deep.", "Merge some of them.")
    source = _parsed(path, read_text(file, "rulebook", limits.RULEBOOK_BYTES))
    parent = source.pop(exact("extends", source) or "extends", None)
    if not isinstance(parent, str) or printable(parent) != parent:
        raise Refusal(
            f"{path}: extends must name the book that this one changes.", 'Begin it with extends = "dq-try146".'
        )
    base = _load(parent, folder, (*within, path))
    try:
        return replace(with_changes(base, source), name=os.path.splitext(os.path.basename(path))[0])
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal.cause}", refusal.mend) from None


def _parsed(path: str, text: str) -> Toml:
    """tomllib's time and memory grow with the square of a dotted key's parts, and a key lies on one line."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > limits.RULEBOOK_DOTS:
            raise Refusal(f"{path}: line {number} has more than {limits.RULEBOOK_DOTS} full stops.", "Break it up.")
    try:
        source = tomllib.loads(text.translate(PLAIN_MARKS))
        _check_numbers(source, f"{path}: ")
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path} is not valid TOML: {error}.", 'Text goes in quotes: extends = "dq-try146".') from None
    return source


def _check_numbers(value: object, where: str) -> None:
    """TOML's whole numbers have 64 bits. tomllib takes longer ones in hexadecimal, which Python cannot even print."""
    if isinstance(value, dict):
        for key, each in cast(Toml, value).items():
            _check_numbers(each, f"{where}{key}.")
    elif isinstance(value, list):
        for each in cast(list[object], value):
            _check_numbers(each, where)
    elif isinstance(value, int) and value.bit_length() > 63:
        raise Refusal(f"{where[:-1]} is too large.", f"A number is at most {limits.NUMBER:,}.")
