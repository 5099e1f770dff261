"""Games that are packages of their own."""

import json
import os
from pathlib import Path

import pytest

JOUST = Path(__file__).parents[3] / "examples" / "joust"


@pytest.fixture
def install(shell, tmp_path):
    """Puts a package's entry points, and the example game's code, in the program's way."""

    def install(*points):
        folder = tmp_path / "site" / "games-1.dist-info"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "METADATA").write_text("Name: games\nVersion: 1\n")
        (folder / "entry_points.txt").write_text("\n".join(["[shieldlog.games]", *points]))
        shell.env["PYTHONPATH"] = os.pathsep.join([str(folder.parent), str(JOUST)])

    return install


def test_a_game_that_fails_to_load_is_reported_and_harms_no_other(shell, install):
    install("joust = joust:SYSTEM", "gone = nowhere:SYSTEM", "odd = joust:TILT", "d20 = joust:SYSTEM")

    listed = shell("rules")

    assert [name for name in ("gone", "odd", "d20") if f"The game {name} could not be loaded" not in listed] == []
    assert "under joust" in shell("new lists --rules joust")
    assert "under d20" in shell("new cave --rules d20")


def test_without_its_game_a_script_is_refused_if_a_revision_has_outdated_what_was_said(shell, install, tmp_path):
    install("joust = joust:SYSTEM")
    (tmp_path / "a.txt").write_text("new --rules joust\nadd Kay\nadd Bors\ntilt Kay Bors 2\namend Bors name=Ector\n")
    shell("run a.txt")
    install()

    assert "changed what #4 means" in shell.refusal("export --format script")
    shell("undo")
    assert shell("export --format script").endswith("\ntilt Kay Bors lance=2\n")


def test_a_packages_game_is_simulated_by_its_moves(shell, install, tmp_path):
    install("joust = joust:SYSTEM")
    (tmp_path / "a.txt").write_text("new --rules joust\nadd Kay side=party\nadd Bors\n")
    shell("run a.txt")

    assert "Tactic trust-to-luck, for Kay" in shell("simulate --fights 50 --tactic Kay=trust --keep one")
    assert "tilt Bors Kay" in shell("-f one.fight export --format script")


def test_a_game_that_gives_only_its_keys_and_actions_falls_wakes_and_takes_turns(shell, install):
    install("joust = joust:SYSTEM")
    for line in ("new --rules joust", "add Kay init=1", "add Bors init=2", "add Ector init=3"):
        shell(line)

    def conditions():
        cards = json.loads(shell("status --json"))["combatants"]
        return {card["name"]: list(card["conditions"]) for card in cards if card["conditions"]}

    shell("next")
    shell("tilt Ector Bors --high 6 4")  # 4 + 2 is all of a seat of 6, and the one action ends the turn
    assert conditions() == {"Bors": ["unconscious"]}
    assert "out of turn" not in shell("tilt Kay Ector 1")

    shell("heal Bors 1")
    shell("condition Kay dead")
    shell("damage Kay 9")
    assert conditions() == {"Kay": ["dead"]}


def test_a_packages_game_has_abilities_with_its_own_roll(shell, install, tmp_path):
    install("joust = joust:SYSTEM")
    (tmp_path / "a.txt").write_text("new --rules joust\nadd Kay ability=couched-lance\nadd Bors guard=4 seat=9\n")
    shell("run a.txt")

    assert "2, a miss" in shell("act Kay couched-lance --at Bors lance=2")
    assert "Bors loses 5 seat" in shell("amend lance=3 damage=2,3")
    assert "no couched lance left" in shell.refusal("act Kay couched-lance --at Bors")
