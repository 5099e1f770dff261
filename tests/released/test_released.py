"""A fight stored by a release opens, whole, in every later one. The files beside this one are never regenerated."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from shieldlog.engine import Fight
from shieldlog.events.chain import FORMAT
from shieldlog.events.entries import AnyEntry

HERE = Path(__file__).parent
FIGHTS = ["format-1-dragonquest", "format-1-newera"]


def facts(kind, place="entry", seen=None):
    """One line for each thing that a stored entry may hold. A later format may add lines, and never lose one."""
    seen = set() if seen is None else seen
    match kind:
        case inspect.StructType():
            name = kind.tag or kind.cls.__name__
            yield f"{place}: {name}"
            if name not in seen:
                seen.add(name)
                yield f"{name} requires {sorted(field.encode_name for field in kind.fields if field.required)}"
                for field in kind.fields:
                    yield from facts(field.type, f"{name}.{field.encode_name}", seen)
                    if not field.required:
                        yield f"{name}.{field.encode_name} = {field.default!r}"
        case inspect.UnionType():
            for member in kind.types:
                yield from facts(member, place, seen)
        case inspect.VarTupleType():
            yield from facts(kind.item_type, f"{place}[]", seen)
        case inspect.TupleType():
            for index, member in enumerate(kind.item_types):
                yield from facts(member, f"{place}[{index} of {len(kind.item_types)}]", seen)
        case inspect.DictType():
            yield from facts(kind.value_type, f"{place}{{}}", seen)
        case inspect.LiteralType():
            yield from (f"{place}: {value!r}" for value in kind.values)
        case _:
            yield f"{place}: {type(kind).__name__.removesuffix('Type').lower()}"


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_no_stored_tag_or_field_is_removed_or_changes_its_type_or_default(format):
    released = (HERE / f"format-{format}.txt").read_text(encoding="utf-8").splitlines()
    assert len(released) > 500
    assert sorted(set(released) - set(facts(inspect.type_info(AnyEntry)))) == []


def within(old, new):
    """Today's JSON, less any keys that have been added since."""
    if isinstance(old, dict):
        return {key: within(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("name", FIGHTS)
def test_a_released_fight_opens_whole_and_can_be_played_on(name, tmp_path):
    expected = json.loads((HERE / f"{name}.json").read_text(encoding="utf-8"))
    with Fight.open(shutil.copy(HERE / f"{name}.fight", tmp_path)) as fight:
        today = {"seal": fight.seal, "timeline": [action.number for action in fight.log()], "status": fight.status()}
        assert within(expected, json.loads(msgspec.json.encode(today))) == expected
        assert {row.type for row in fight.audit()} == {"new", "action", "revision", "undo", "redo"}
        assert fight.verify().drift == []
        assert fight.seal in fight.export("md")
        fight.do("add Latecomer init=1")
        fight.undo(len(fight.timeline.stack))
        assert fight.status().combatants == []
