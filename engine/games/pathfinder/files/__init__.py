"""The files that Pathfinder tables already have, for `add --from`. Each is told by its content."""

import json
import re
from typing import Any, cast

import msgspec

from ....kit import Refusal, Roster, Upload, as_text
from ..tables import Tables
from . import foundry, pathbuilder

MEND = "Give a creature that Foundry VTT exported, a Pathbuilder 2e JSON export, or a spreadsheet."


def read_file(tables: Tables, file: Upload) -> Roster | None:
    """None for what is not JSON, which may be a spreadsheet."""
    opening = file.data[:4096].translate(None, b"\0\xef\xbb\xbf\xfe\xff \t\r\n")
    if not (re.match(rb'\{|\[[\[{"\]]', opening) or file.name.lower().endswith(".json")):
        return None
    document = _parsed(file)
    try:
        if "build" in document or "success" in document:
            return pathbuilder.read_character(document, tables)
        if document.get("type") == "npc":
            return foundry.read_creature(document, tables)
    except (msgspec.ValidationError, UnicodeError, RecursionError, Refusal) as error:
        fault = error.cause if isinstance(error, Refusal) else f"{str(error).replace('`', '')}."
        whose = f" ({name[:60]})" if isinstance(name := document.get("name"), str) else ""
        raise Refusal(f"{file.name}{whose} cannot be read: {fault}", "Export it again, or `add` it by hand.") from None
    if isinstance(kind := document.get("type"), str) and "system" in document:
        raise Refusal(f'{file.name} is a Foundry "{kind[:30]}", and only a creature ("npc") can be read.', MEND)
    raise Refusal(f"{file.name} is neither a Foundry creature nor a Pathbuilder character.", MEND)


def _parsed(file: Upload) -> dict[str, Any]:
    try:
        try:
            document = json.loads(file.data, object_pairs_hook=_filled)
        except UnicodeDecodeError:
            document = json.loads(as_text(file.data, file.name), object_pairs_hook=_filled)
    except RecursionError:
        raise Refusal(f"{file.name} is nested too deeply to be a creature or a character.", MEND) from None
    except ValueError as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"{file.name} is not whole JSON: it is broken{where}.", "Export it again.") from None
    return cast(dict[str, Any], document) if isinstance(document, dict) else {}


def _filled(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Both programs write a field that has nothing in it in several ways."""
    return {name: value for name, value in pairs if value not in (None, "", [], {})}
