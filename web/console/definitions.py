"""The keys of `define`: the columns of a game's table, as its row declares them."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct, inspect

from ...engine.commands.names import exact
from ...engine.commands.words import Key
from ...engine.kit.rules import Rules
from ...projections.state import State


def rows_of(rules: Rules[Any], state: State, kind: str) -> Mapping[str, Struct]:
    return getattr(rules.tables(state), rules.system.rows[kind][0]) if kind in rules.system.rows else {}


def columns_for(rules: Rules[Any], kind: str) -> list[Key]:
    described = inspect.type_info(rules.system.rows[kind][1])
    assert isinstance(described, inspect.StructType)
    return [_key(field) for field in described.fields]


def cells_of(rows: Mapping[str, Struct], name: str) -> dict[str, str]:
    """What a column that is left blank will hold, if the definition starts from this row."""
    found = exact(name, rows)
    cells: dict[str, Any] = msgspec.to_builtins(rows[found]) if found else {}
    return {column: _typed(value) for column, value in cells.items() if value is not None}


def _typed(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).removesuffix(".0") if isinstance(value, (str, int, float)) else " ".join(value)


def _key(field: inspect.Field) -> Key:
    match field.type.types[0] if isinstance(field.type, inspect.UnionType) else field.type:
        case inspect.BoolType():
            return Key(field.encode_name, "yes-no", "")
        case inspect.Metadata(extra_json_schema={"description": str(description)}):
            return Key(field.encode_name, "other", description)
        case _:
            return Key(field.encode_name, "other", "")
