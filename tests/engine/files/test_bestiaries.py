import json
from copy import copy

import pytest
from msgspec.structs import replace

from fights import standing
from shieldlog.engine import Refusal, Upload, limits
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.files.rosters import read_roster
from shieldlog.engine.kit.system import Roster
from shieldlog.engine.table.replies.reply import RunOptions
from shieldlog.engine.table.sitting import answer
from shieldlog.events.commands import Add

BEASTS = b"Monster,FT,Weapon,Armour,PROT\nWolf,12,dagger,leather,3\nWolfhound,9,,,\nTroll,huge,,,"
UPLOADED = RunOptions(files=False, uploads={"beasts.csv": BEASTS})


def test_one_row_joins_with_the_count_and_the_keys_that_are_typed(start):
    fight = start("dq-book")
    answer(fight, split("add wolf --from beasts.csv --count 2 ps=9 armour=chainmail"), UPLOADED)

    assert standing(fight) == standing(start("dq-book", "add Wolf --count 2 ft=12 weapon=dagger ps=9 armour=chainmail"))


def test_keys_with_no_name_go_for_every_row(start):
    fight = start("dq-book")
    fight.add_roster(Upload("party", b"Name,Side\nAnn,\nBo,foes"), keys=["side=party"])

    assert [card.side for card in fight.status().combatants] == ["party", "party"]


def test_a_file_can_be_read_without_adding_anyone(start):
    fight = start("dq-book")

    assert fight.read_roster(Upload("b", BEASTS), name="Wolfh") == (Add("Wolfhound", ("ft=9",)), [])
    assert fight.head == 1


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("add Wulf --from beasts.csv", 'no row of beasts.csv for "Wulf". Did you mean Wolf'),
        ("add Wol --from beasts.csv", "could be Wolf or Wolfhound"),
        ("add Troll --from beasts.csv", "row 4, column B (FT)"),
        ("add --from pair.csv --count 2", "--count goes with one name"),
        ("add --from big.csv", "over the limit of 5 MB"),
        ("add --from other.csv", "cannot be read from here"),
    ],
)
def test_what_cannot_be_picked_is_refused(start, line, told):
    uploads = {"beasts.csv": BEASTS, "pair.csv": b"Name\nAnn\nBo", "big.csv": bytes(limits.ROSTER_BYTES + 1)}
    with pytest.raises(Refusal) as refused:
        answer(start("dq-book"), split(line), RunOptions(files=False, uploads=uploads))

    assert told in str(refused.value)


def test_a_game_reads_files_of_its_own_alone_or_by_name_from_a_folder(start, tmp_path):
    def read_file(tables, file):
        if not file.data.startswith(b"{"):
            return None
        beast = json.loads(file.data)
        return Roster((Add(beast["name"], (f"fatigue={beast['vigour']}",)),), ("Its howl is not used.",))

    fight = start("dq-book")
    rules = copy(fight.rules)
    rules.system = replace(rules.system, read_file=read_file)
    (tmp_path / "dire-wolf.json").write_text('{"name": "Dire Wolf", "vigour": 30}')
    (tmp_path / "rats.csv").write_text("Name\nRat")

    def read(*arguments):
        return read_roster(arguments[0], rules, fight.state, *arguments[1:])

    assert read(tmp_path, "dire", ["ft=5"], 2) == (Add("Dire Wolf", ("ft=5",), 2), ["Its howl is not used."])
    assert read(tmp_path / "dire-wolf.json", "Fang")[0] == Add("Fang", ("fatigue=30",))
    assert read(tmp_path / "rats.csv")[0].members == (Add("Rat"),)
    with pytest.raises(Refusal, match="Did you mean dire-wolf"):
        read(tmp_path, "dyre wolf")
    with pytest.raises(Refusal, match="is a folder"):
        read(tmp_path)
