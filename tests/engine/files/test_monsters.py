import pytest

from fights import standing
from shieldlog.engine import Refusal, Upload
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.completions import completions
from shieldlog.engine.table.sitting import answer

WOLF = """
[weapons.bite]
base = 45
damage = 2

[monsters."Dire Wolf"]
fatigue = "2d4+10"
en = 12
weapon = ["bite:2", "dagger"]
hidden = true
"""


@pytest.fixture
def book(tmp_path):
    def book(text, name="ours", extends="dq-book"):
        (tmp_path / f"{name}.toml").write_text(f'extends = "{extends}"\n{text}', encoding="utf-8")
        return tmp_path / f"{name}.toml"

    return book


def test_a_plain_add_takes_the_monsters_keys_under_its_own(start, book):
    fight = start(book(WOLF), "add dire-wolf --count 1 ag=20 ft-roll=1,2", "add dire-wolf --count 1 en=5", "add Dire")
    first, second, other = (fight[name] for name in ("direwolf1", "direwolf2", "Dire"))

    assert (first.pools["fatigue"].max, first.pools["endurance"].max, first.hidden) == (13, 12, True)
    assert (second.stats["ag"], second.pools["endurance"].max, second.holding) == (20, 5, ["bite"])
    assert other.holding == []


def test_an_exported_script_needs_no_rulebook_for_its_monsters(start, book):
    fight = start(book(WOLF), "add Dire Wolf --count 2", "add Dire Wolf --count 1")
    lines = [words for line in fight.export("script").splitlines() if (words := split(line))]

    assert standing(start("dq-book", *lines[1:], seed=9)) == standing(fight) | {"rulebook": "dq-book"}


def test_a_book_that_extends_another_changes_only_the_keys_it_gives_and_replay_sees_it(start, book):
    fight = start(book(WOLF), "add Dire Wolf")
    fight.replay(rules=book("[monsters.dire-wolf]\nen = 30", "harder", "ours.toml"), adopt=True)

    assert (fight["Dire Wolf"].pools["endurance"].max, fight["Dire Wolf"].holding) == (30, ["bite"])


def test_a_namesake_from_a_file_or_an_earlier_fight_takes_nothing_from_the_book(start, book):
    fight = start(book(WOLF))
    fight.add_roster(Upload("pets", b"Name,Side\nDire Wolf,party"), name="dire")

    with fight.sequel(None) as sequel:
        assert (fight["Dire"].holding, sequel["Dire"].holding, sequel["Dire"].hidden) == ([], [], False)


def test_the_monsters_and_series_are_listed_and_completed(start, book):
    fight = start(book(WOLF), "add Orc --count 2")

    assert answer(fight, ["rules"]).data["monsters"]["Dire Wolf"][:2] == ("ft=2d4+10", "en=12")
    assert [each.text for each in completions(fight, ["add"], "")][:2] == ["Dire-Wolf", "Orc"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[monsters.wolf]\nftt = 3", 'monsters.wolf: There is no key "ftt"'),
        ("[monsters.wolf]\nweapon = 'byte'", 'monsters.wolf: There is no weapon "byte"'),
        ("[monsters.wolf]\nps = 1.5", "monsters.wolf: ps cannot be 1.5"),
        ("[monsters.wolf]\nshield-health = 1", "monsters.wolf: wolf has no shield"),
        ("[monsters]\nwolf = 3", "monsters.wolf must be a section"),
        ("[monsters.wolf]\n[monsters.Wolf]", "monsters.Wolf: It is given twice"),
    ],
)
def test_a_bad_monster_is_refused_as_the_book_is_loaded(start, book, text, told):
    with pytest.raises(Refusal, match=told):
        start(book(text))
