import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shieldlog.engine import Fight, Refusal, limits
from shieldlog.engine.files.rulebooks import load_book

SAMPLE = Path(__file__).parents[3] / "samples" / "house-rules.toml"
EXTENDS = 'extends = "dq-try146"\n'


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="ours.toml", encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return str(tmp_path / name)

    return saved


def test_a_house_rulebook_changes_only_what_it_names(start):
    fight = start(SAMPLE, "add Bran shield=buckler", "add Ulf shield=heater", "add Wolf weapon=wolf-bite shield=kite")

    assert [fight[name].shield.max for name in ("Bran", "Ulf", "Wolf")] == [3, 8, 15]
    assert fight.rules.book.tables["shields"]["buckler"]["per-rank"] == 6
    assert (fight.status().rulings["block-spent"], fight.status().rulings["shield-md"]) == ("contact", "modified")


def test_a_fight_outlives_its_rulebooks_file(saved, tmp_path):
    Fight.new(tmp_path / "a.fight", saved(EXTENDS + "[shields.buckler]\nweight = 4")).close()
    (tmp_path / "ours.toml").unlink()

    with Fight.open(tmp_path / "a.fight") as fight:
        fight.do("add Bran shield=buckler")
        assert fight["Bran"].shield.max == 4


def test_extends_finds_a_file_beside_the_one_that_names_it(saved):
    saved(EXTENDS + "[shields.buckler]\nweight = 4\nbase = 1", "club/base.toml")
    book = load_book(saved('extends = "base.toml"\n[shields.buckler]\nbase = 2', "club/ours.toml"))

    assert (book.name, *map(book.tables["shields"]["buckler"].get, ("weight", "base"))) == ("ours", 4, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_rulebook_is_read_however_it_was_saved(saved, encoding, ending):
    text = (
        'Extends = "DQ-Try146"\n[Rulings]\nBlock_Spent =\u00a0\u201cContact\u201d\n[Armor."Écaille"]\nProtection = 5\n'
    )
    book = load_book(saved(text.replace("\n", ending), encoding=encoding))

    assert (book.rulings["block-spent"].choice, book.tables["armour"]["écaille"]) == ("contact", {"protection": 5})


def test_a_ruling_may_be_a_number_or_true_or_false(saved):
    text = "protect-stagger = true\ncritical-failure-margin = false\ncritical-success-margin = 7"
    rulings = load_book(saved(f'extends = "newera"\n[rulings]\n{text}')).rulings

    assert [rulings[line.split()[0]].choice for line in text.splitlines()] == ["yes", "off", "7"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[rulings]", "extends must name"),
        ('extends = "dq-try147"', 'extends: There is no rulebook "dq-try147"'),
        ('extends = "gone.toml"', "extends: The rulebook"),
        ("extends = dq-book", "line 1, column 11"),
        (EXTENDS + "[sheilds]", "sheilds is not a key of this rulebook. Did you mean shields"),
        (EXTENDS + '[rulings]\nblock-spnt = "contact"', "rulings.block-spnt is not a key"),
        (EXTENDS + '[rulings]\nblock-spent = "never"', "rulings.block-spent: The ruling block-spent has no choice"),
        (EXTENDS + '[rulings]\nblock-spent = ["contact"]', "rulings.block-spent: ['contact'] is not one choice"),
        (EXTENDS + "[shields.buckler]\nwieght = 3", "shields.buckler.wieght is not a key"),
        (EXTENDS + '[shields.buckler]\nweight = "heavy"', "shields.buckler.weight cannot be"),
        (EXTENDS + "[shields.buckler]\nweight = -1", "shields.buckler.weight cannot be"),
        (EXTENDS + "[shields.buckler]\nweight = nan", "shields.buckler.weight cannot be"),
        (EXTENDS + "[shields.bucklr]\nweight = 3", "shields.bucklr is not in the book. Did you mean buckler?"),
        (EXTENDS + "[shields.heater]\nbase = 3", "shields.heater: it needs the column weight"),
        (EXTENDS + "[shields.kite]\nbase = 3\n[shields.Kite]\nbase = 4", "shields.Kite is given twice"),
        (EXTENDS + '[shields."a:b"]\nweight = 3', 'shields.a:b: "a:b" cannot be a name'),
        (EXTENDS + "[shields]\nbuckler = 3", "shields.buckler must be a section"),
        (EXTENDS + '[shield-rules]\nwear = "often"', "shield-rules.wear cannot be"),
        (EXTENDS + "absorbs = 3", "absorbs is not a key of this rulebook. It belongs under [shield-rules]."),
        (EXTENDS + "[rulings]\nwear-step = 3", "It belongs under [shield-rules]."),
        (EXTENDS + '[shield-rules]\noutweigh = "armour"', "It belongs under [rulings]."),
        (EXTENDS + '[rules]\non = "attack"', "rules.on is not a key of this rulebook. It belongs under [rules.NAME]."),
        (EXTENDS + '[rules.keen]\non = "attack"\nadd = 1\n[rules.Keen]\nadd = 2', "rules.Keen is given twice"),
        (EXTENDS + "a." * (limits.RULEBOOK_DOTS + 1) + "b = 1", "line 2 has more than 100 full stops"),
        (EXTENDS + "a." * limits.RULEBOOK_DOTS + "b = 1", "a is not a key"),
    ],
)
def test_a_mistake_is_refused_with_the_file_and_the_key(saved, text, told):
    path = saved(text)
    with pytest.raises(Refusal) as refused:
        load_book(path)

    assert str(refused.value).startswith(path)
    assert told in str(refused.value)


def test_a_circle_of_extends_is_refused_with_its_files(saved):
    saved('extends = "ours.toml"', "theirs.toml")
    with pytest.raises(Refusal, match=r"theirs\.toml: extends runs in a circle: .*ours.* > .*theirs.* > .*ours\.toml"):
        load_book(saved('extends = "theirs.toml"'))


def test_extends_runs_as_deep_as_the_limit_and_no_deeper(saved):
    paths = [saved(EXTENDS, "0.toml")]
    paths += [saved(f'extends = "{depth}.toml"', f"{depth + 1}.toml") for depth in range(limits.RULEBOOK_DEPTH)]

    assert load_book(paths[-2]).system == "dragonquest"
    with pytest.raises(Refusal, match="files deep"):
        load_book(paths[-1])


SECTIONS = ["rulings", "shields", "weapons", "materials", "armour", "shield-rules"]
KEYS = st.sampled_from([*SECTIONS, "kite", "iron", "weight", "rating", "blocks", "types", "ties"]) | st.text(max_size=3)
VALUES = st.sampled_from(
    ["0", "-1", "3", "2.5", "inf", "true", '""', '"d6"', "[]", "[1]", "{}", "2020-01-01", "9" * 30]
)


@given(
    st.sampled_from(["dq-try146", "newera", "", "\0", "."]),
    st.lists(st.tuples(st.lists(KEYS, min_size=1, max_size=3), VALUES), max_size=2),
)
def test_any_rulebook_starts_a_fight_or_is_refused(tmp_path_factory, base, settings):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    lines = [f"{'.'.join(map(json.dumps, keys))} = {value}" for keys, value in settings]
    path.write_text("\n".join([f"extends = {json.dumps(base)}", *lines]))

    with suppress(Refusal), Fight.new(None, path) as fight:
        fight.do("add Bran shield=kite weapon=dagger")
        assert fight["Bran"].shield.name.endswith("kite")
