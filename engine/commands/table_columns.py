"""Rows of a rulebook's tables, from the words of `define` or from a house rulebook."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from ...events.refusal import Refusal
from .declarations import Key
from .name_matching import find, normalised
from .notation import yes_or_no

HEADINGS = {"lb": "weight", "dmg": "damage", "arank": "per-rank", "type": "types", "powerattack": "power"}
"""Columns by the other names that printed tables give them."""
LIKE = "like"
"""Names the row that a variant starts from. A row type with such a column learns there what it is a variant of."""


def columns_of(row: type[Struct]) -> tuple[str, ...]:
    return row.__struct_encode_fields__


def keys_of_row(row: type[Struct]) -> tuple[str, ...]:
    """What `define` and a house rulebook may say of a row."""
    return tuple(dict.fromkeys((*columns_of(row), LIKE)))


def find_column(row: type[Struct], text: str, kind: str) -> str:
    heading = HEADINGS.get(normalised(text))
    return heading if heading in columns_of(row) else find(text, keys_of_row(row), f"{kind} column")


def variant_of(row: type[Struct], name: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """The values that a variant of the row `name` starts from. A variant of a variant is one of the first."""
    return {**values, **({LIKE: values.get(LIKE) or name} if LIKE in columns_of(row) else {})}


def typed(row: type[Struct], columns: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Typed words as the values that a TOML file would hold."""
    kinds = {field.encode_name: field.type for field in fields(row)}
    values: dict[str, Any] = {}
    for column, text in columns:
        if column in values and kinds[column] != tuple[str, ...]:
            raise Refusal(f"{column} is given twice.", "Give it once.")
        if kinds[column] is bool:
            values[column] = yes_or_no(text, column)
        elif kinds[column] == tuple[str, ...]:
            values[column] = [*values.get(column, ()), *text.replace(",", " ").casefold().split()]
        else:
            values[column] = None if text in ("-", "none") else text.removeprefix("+")
    return values


def build_row(row: type[Struct], values: Mapping[str, Any], where: str, *, strict: bool) -> Struct:
    try:
        return msgspec.convert(values, row, strict=strict)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$.")
        if (column := path.rstrip("`").partition("[")[0]) in values:
            takes = next(key.help for key in column_keys(row) if key.name == column)
            raise Refusal(f"{where}.{column} cannot be {values[column]!r}.", f"Give {takes}.") from None
        fault = fault.replace("Object missing required field", "it needs the column").replace("`", "")
        raise Refusal(f"{where}: {fault}.", f"The columns are {', '.join(columns_of(row))}.") from None


def column_keys(row: type[Struct]) -> list[Key]:
    """Each column as a key, whose `help` says what it takes."""
    from msgspec import inspect

    described = inspect.type_info(row)
    assert isinstance(described, inspect.StructType)
    keys: list[Key] = []
    for column in described.fields:
        kind = column.type.types[0] if isinstance(column.type, inspect.UnionType) else column.type
        match kind:
            case inspect.Metadata(extra_json_schema={"description": str(description)}):
                takes = description
            case inspect.IntType(ge=least, le=most):
                takes = f"a whole number from {least} to {most}"
            case inspect.FloatType(ge=least, le=most):
                takes = f"a number from {least:g} to {most:g}"
            case inspect.BoolType():
                takes = "true or false"
            case inspect.VarTupleType():
                takes = "a list of values like those that `rules` shows"
            case _:
                takes = "a value like those that `rules` shows"
        keys.append(Key(column.encode_name, "yes-no" if isinstance(kind, inspect.BoolType) else "other", takes))
    return keys
