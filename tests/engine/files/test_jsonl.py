import json
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fights import SCRIPTS, play, played, standing
from shieldlog.engine import Fight, Refusal
from shieldlog.engine.files import validation
from shieldlog.engine.files.jsonl import schema
from shieldlog.engine.table.sitting import answer
from shieldlog.events.commands import Note
from shieldlog.projections.narration import narrate

SCHEMA = Path(__file__).parents[3] / "docs" / "developers" / "entry.schema.json"
BUSY = {
    "dq-try146": ["attack Glug Bran 52", "next", "attack Bran Glug 9 9", "amend 6 strike=20", "retract 7", "undo"],
    "newera": ["attack Glug Bran --block", "round", "drop Bran shield", "insert 7 damage Ulf 9", "undo", "redo"],
}


@cache
def exported(book="dq-try146"):
    with played(book, [*BUSY[book], "note Zoë"]) as fight:
        return fight.export("jsonl").encode()


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    def imported(data, path=None):
        source = tmp_path_factory.getbasetemp() / "log.jsonl"
        source.write_bytes(data)
        return Fight.from_jsonl(source, path)

    return imported


def entries_of(data):
    return [json.loads(line)["entry"] for line in data.splitlines()[1:]]


def sealed(entries):
    """A file with sound hashes, made as the manual describes them."""
    lines, digest = [], ""
    for entry in entries:
        body = json.dumps(entry)
        digest = sha256((digest + body).encode()).hexdigest()
        lines.append(f'{{"entry": {body}, "hash": "{digest}"}}')
    heading = {"format": "shieldlog", "version": 1, "entries": len(entries), "seal": digest[:16]}
    return "\n".join([json.dumps(heading), *lines]).encode()


@given(SCRIPTS, st.text(), st.text())
def test_an_import_has_the_same_entries_and_seal(imported, script, text, why):
    with played(*script) as fight:
        fight.do(Note(f"\r\n\u2028{text}."), why=why)
        with imported(fight.export("jsonl").encode()) as copy:
            assert list(copy.rows()) == list(fight.rows())
            assert (copy.seal, standing(copy)) == (fight.seal, standing(fight))


def test_a_long_fight_with_undoing_and_revising_all_through_it_imports(imported):
    lines = ["heal Bran 1", "damage Bran 1 --pool ft", "undo", "note rain", "insert 6 note wind", "undo", "round"] * 30
    with played("dq-book", lines) as fight, imported(fight.export("jsonl").encode()) as copy:
        assert (copy.head, copy.seal) == (5 + 210, fight.seal)


def test_the_published_schema_is_current():
    assert json.loads(SCHEMA.read_text()) == json.loads(json.dumps(schema())), "run `make reference`"


@pytest.mark.parametrize("book", BUSY)
def test_every_line_fits_the_schema_and_a_wrong_one_does_not(book):
    jsonschema.Draft202012Validator.check_schema(schema())
    validator = jsonschema.Draft202012Validator(schema())
    lines = exported(book).splitlines()

    assert all(validator.is_valid(json.loads(line)) for line in lines)
    assert not validator.is_valid(json.loads(lines[2].replace(b'"joined"', b'"arrived"')))


def test_windows_line_ends_a_byte_order_mark_and_blank_lines_are_harmless(imported):
    with imported(b"\xef\xbb\xbf" + exported().replace(b"\n", b"\r\n\r\n")) as copy:
        assert copy.export("jsonl").encode() == exported()


def test_the_utf_16_that_powershell_writes_is_the_same_fight(imported):
    with imported(exported().decode().replace("\n", "\r\n").encode("utf-16")) as copy:
        assert copy.export("jsonl").encode() == exported()


def test_a_file_cut_at_any_lines_end_or_middle_is_refused_with_the_line(imported, tmp_path):
    lines = exported().splitlines(keepends=True)
    for kept in range(1, len(lines)):
        with pytest.raises(Refusal, match=f"cut short after line {kept}: it has {kept - 1} of its 12 entries"):
            imported(b"".join(lines[:kept]), tmp_path / "copy.fight")
        with pytest.raises(Refusal, match=f"line {kept + 1}: entry {kept} is cut short"):
            imported(b"".join(lines[:kept]) + lines[kept][:40], tmp_path / "copy.fight")

    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda lines: [line.replace(b"[52]", b"[82]") for line in lines], "line 7: entry 6 does not match its hash"),
        (lambda lines: lines[:4] + lines[5:], "line 5: entry 4 does not match its hash"),
        (lambda lines: [*lines, lines[-1]], "line 14: it goes on after 12 of its 12 entries"),
        (lambda lines: [lines[0].replace(b":12", b":11"), *lines[1:-1]], "line 1: the seal is not that of the last"),
        (lambda lines: lines[1:], "line 1: this is not the heading"),
        (lambda lines: [], "line 1: this is not the heading"),
        (lambda lines: [b'{"format":"shieldlog","version":9,"more":1}'], "is in format 9, and this shieldlog reads up"),
    ],
)
def test_an_altered_file_is_refused_with_the_line(imported, change, told):
    with pytest.raises(Refusal, match=told):
        imported(b"\n".join(change(exported().splitlines())))


def test_another_program_can_write_a_log_by_the_manual(imported):
    with imported(sealed(entries_of(exported())[:6])) as fight:
        assert fight["Bran"].shield.now == 3


@pytest.mark.parametrize(
    "event",
    [
        {"type": "wounded", "who": "9.9", "pool": "fatigue", "amount": 1},
        {"type": "pushed", "who": "9.9", "feet": 1},
        {"type": "wounded", "who": "2.1", "pool": "fatigue", "amount": 1, "by": "9.9"},
        {"type": "ruling_applied", "ruling": "no-such", "choice": "yes"},
        {"type": "order_fixed", "order": ["9.9"]},
        {"type": "joined", "who": "6.1", "name": "Sheetless", "side": "foes"},
    ],
)
def test_sound_hashes_over_events_that_make_no_sense_are_refused_even_if_undone(imported, event):
    entries = entries_of(exported())[:6]
    entries[5]["action"]["events"].append(event)

    with pytest.raises(Refusal, match="line 7: entry 6 does not follow from the entries before it"):
        imported(sealed([*entries, {"type": "undo", "number": 7, "entries": [6]}]))


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], (dict, list)) and key not in ("tables", "terms"):
            yield from places(value[key])


@given(
    st.sampled_from(list(BUSY)), st.randoms(use_true_random=False), st.sampled_from([None, "", "9.9", "2.1", -1, 7, []])
)
def test_a_resealed_file_is_refused_or_makes_a_fight_that_works(imported, book, random, value):
    entries = entries_of(exported(book))
    holder, key = random.choice(list(places(random.choice(entries))))
    if value is None:
        del holder[key]
    else:
        holder[key] = value

    with suppress(Refusal), imported(sealed(entries)) as fight:
        assert fight.head == len(entries)
        for _ in range(3):
            for line in ("status", "status Bran", "log", "audit", "explain 6"):
                play(fight, line)
            for format in ("md", "csv", "script"):
                fight.export(format)
            fight.export("text", players=True)
            answer(fight, ["undo", "--steps", "2"])


@given(st.integers(0, 30_000), st.binary(min_size=1, max_size=3))
def test_no_changed_byte_gives_another_fight(imported, place, noise):
    data = exported()
    place %= len(data)
    with suppress(Refusal), imported(data[:place] + noise + data[place + 1 :]) as copy:
        assert copy.export("jsonl").encode() == data


@pytest.mark.parametrize(
    ("book", "name", "change"),
    [
        ("dq-try146", "stun-recovery", {"choice": "many", "choices": ["many"]}),
        ("dq-try146", "stun-recovery", {"choices": ["2", "many"]}),
        ("dq-try146", "stun-recovery", {"also": "dice"}),
        ("newera", "critical-failure-margin", {"choice": "wide", "choices": ["wide"], "also": ""}),
        ("newera", "bash-damage", {"choice": "lots", "choices": ["lots"], "also": ""}),
    ],
)
def test_a_resealed_ruling_that_is_not_the_number_it_must_be_is_refused(imported, book, name, change):
    (began, *_) = entries_of(exported(book))
    began["rulebook"]["rulings"][name] |= change
    with pytest.raises(Refusal, match="line 2: entry 1"):
        imported(sealed([began]))


def test_so_is_a_later_change_to_such_a_ruling(imported, start):
    entries = entries_of(start("dq-book", "rule stun-recovery=1").export("jsonl"))
    entries[1]["action"]["events"][0]["choice"] = "many"
    with pytest.raises(Refusal, match="line 3: entry 2"):
        imported(sealed(entries))


def test_many_early_revisions_do_not_try_every_later_action_again_but_the_last_is_tried(imported, start, monkeypatch):
    fight = start("dq-book", "add Ann", "note first", *["note later"] * 300)
    fight.amend(3, replacement="note second")
    *entries, revision = entries_of(fight.export("jsonl"))
    entries += [json.loads(json.dumps(revision | {"number": revision["number"] + more})) for more in range(100)]
    tried = []
    monkeypatch.setattr(validation, "narrate", lambda action, voice: tried.append(action) or narrate(action, voice))

    imported(sealed(entries)).close()
    assert len(tried) < validation.GRACE + 10 * len(entries)

    entries[-1]["actions"][0]["events"].append({"type": "pushed", "who": "9.9", "feet": 1})
    with pytest.raises(Refusal, match="entry 403 does not follow"):
        imported(sealed(entries))


def test_an_encounter_may_end_a_condition_of_someone_whom_it_leaves_behind(imported):
    lines = ["condition Orc1 opportunity", "encounter"]
    with played("newera", lines) as fight, imported(fight.export("jsonl").encode()) as copy:
        assert (copy.head, copy.seal) == (5 + 2, fight.seal)


def test_an_entry_must_bear_the_number_of_its_place(imported):
    entries = entries_of(exported())[:6]
    entries[5]["number"] = entries[5]["action"]["number"] = 7

    with pytest.raises(Refusal, match="line 7: entry 6 is out of place"):
        imported(sealed(entries))


def test_a_retraction_must_know_where_its_action_stood_or_undo_would_misplace_it(imported):
    entries = entries_of(exported())[:10]
    entries[9]["position"] += 1

    with pytest.raises(Refusal, match="entry 10 does not follow"):
        imported(sealed(entries))


def with_a_false_timeline(start, notes, revisions, event):
    """All is sound but the revision before the last, which is in force again after one `undo`."""
    fight = start("dq-book", "add Ann", "note first", *["note later"] * notes)
    fight.amend(3, replacement="note second")
    *entries, revision = entries_of(fight.export("jsonl"))
    entries += [json.loads(json.dumps(revision | {"number": revision["number"] + more})) for more in range(revisions)]
    entries[-2]["actions"][0]["events"].append(event)
    return sealed(entries)


NONSENSE = [
    {"type": "wounded", "who": "9.9", "pool": "fatigue", "amount": 1},
    {"type": "pushed", "who": "9.9", "feet": 1},
]


@pytest.mark.parametrize("event", NONSENSE)
def test_every_timeline_of_an_evening_is_tried(imported, start, event):
    with pytest.raises(Refusal, match="entry 119 does not follow"):
        imported(with_a_false_timeline(start, 57, 60, event))


@pytest.mark.parametrize("event", NONSENSE)
def test_one_that_was_not_tried_is_refused_when_it_is_brought_back(imported, start, event, monkeypatch):
    monkeypatch.setattr(validation, "GRACE", 0)
    with imported(with_a_false_timeline(start, 57, 60, event)) as fight:
        for line in ("undo", "status --as-of 119", "explain 3"):
            with pytest.raises(Refusal, match="does not follow"):
                answer(fight, line.split())
        assert fight.head == 120
        assert fight.undo(2).entries == (120, 119)
