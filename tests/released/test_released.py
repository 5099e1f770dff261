"""A fight stored by a release opens, whole, in every later one. The files beside this one are never regenerated."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect
from msgspec.structs import replace

from shieldlog.engine import Fight, Refusal
from shieldlog.engine.files.rulebooks import load_book
from shieldlog.events.entries import AnyEntry
from shieldlog.events.hash_chain import FORMAT

HERE = Path(__file__).parent
FIGHTS = sorted(path.stem for path in HERE.glob("*.fight"))
RELEASED_AS = {"Ability": "HouseRule"}
"""A class with no tag may be renamed, since its name is not stored."""


def facts(kind, place="entry", seen=None):
    """One line for each thing that a stored entry may hold. A later format may add lines, and never lose one."""
    seen = set() if seen is None else seen
    match kind:
        case inspect.StructType():
            name = kind.tag or RELEASED_AS.get(kind.cls.__name__, kind.cls.__name__)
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


@pytest.mark.parametrize("format", [1, 2, 3])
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
        fight.do("add Latecomer init=1 side=foes")
        fight.undo(len(fight.timeline.stack))
        assert fight.status().combatants == []


def query(path, statement):
    with closing(sqlite3.connect(path)) as database:
        return [value for (value,) in database.execute(statement)]


@pytest.mark.parametrize("format", sorted({name.split("-")[1] for name in FIGHTS}))
def test_the_fights_of_a_format_hold_every_event_that_it_has(format):
    released = (HERE / f"format-{format}.txt").read_text(encoding="utf-8").splitlines()
    events = {line.removeprefix("Action.events[]: ") for line in released if line.startswith("Action.events[]: ")}
    held = {tag for path in HERE.glob(f"format-{format}-*.fight") for tag in query(path, "SELECT type FROM events")}
    assert held == events


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(HERE / "format-1-last-stand.fight", tmp_path))


def test_reading_a_format_1_fight_changes_no_byte_of_it(old):
    before = old.read_bytes()
    with Fight.open(old) as fight:
        fight.verify()
        fight.replay(rules="dq-book")
        with pytest.raises(Refusal, match="nothing to redo"):
            fight.redo()
        assert fight.export("jsonl") == (HERE / "format-1-last-stand.jsonl").read_text(encoding="utf-8")
    assert old.read_bytes() == before


def test_a_write_raises_the_format_of_the_file_and_its_export_unless_it_is_rolled_back(old):
    with Fight.open(old) as fight:
        with pytest.raises(Refusal, match="Nobody"), fight.batch():
            fight.do("round")
            fight.do("heal Nobody 3")
        assert query(old, "PRAGMA user_version") == [1]
        fight.undo()
        assert query(old, "PRAGMA user_version") == [FORMAT]
        assert json.loads(fight.export("jsonl").splitlines()[0])["version"] == FORMAT


def test_a_format_1_export_imports_as_it_was(old, tmp_path):
    with (
        Fight.from_jsonl(HERE / "format-1-last-stand.jsonl", tmp_path / "copy.fight") as copy,
        Fight.open(old) as fight,
    ):
        assert list(copy.rows()) == list(fight.rows())
    assert query(tmp_path / "copy.fight", "PRAGMA user_version") == [1]


def test_a_stored_book_that_lacks_a_ruling_plays_by_its_first_choice(tmp_path):
    with Fight.new(None, replace(load_book("newera"), rulings={})) as fight:
        fight.do("add Ogre str=10 weapon=club init=2")
        fight.do("add Mira str=10 dex=10 defense=0 shield=iron-kite init=1")
        tie = fight.do("attack Ogre Mira --block attack=12 defense=12 damage=1 durability=1")
        assert tie.outcome == "success"
        assert fight.explain().rulings == []
        fight.do("bash Mira Ogre defense=18 bash-damage=4")
        (tmp_path / "a.jsonl").write_text(fight.export("jsonl"), encoding="utf-8")
    Fight.from_jsonl(tmp_path / "a.jsonl", None).close()


def test_helpers_who_all_fell_away_with_one_of_them_stay_away():
    with Fight.from_jsonl(HERE / "format-1-helpers.jsonl", None) as fight:
        assert (fight.log()[-1].outcome, fight.verify().drift) == ("failure", [])
