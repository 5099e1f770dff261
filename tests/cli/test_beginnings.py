"""Any unique beginning does for a command, a key or a die. One that fits several is refused, and names them."""

from contextlib import closing

import pytest

from shieldlog.cli.prompt.commands import command_meant
from shieldlog.cli.session import Session
from shieldlog.engine import Refusal


@pytest.mark.parametrize(
    ("book", "text", "candidates"),
    [
        ("dq-book", "ro", ["round", "roll"]),
        ("dq-book", "o", ["order", "odds"]),
        ("pf2e", "dem", ["demo", "demoralize"]),
    ],
)
def test_of_several_commands(shell, book, text, candidates):
    shell(f"new --rules {book}")
    message = shell.refusal(text, 2)
    assert all(name in message for name in candidates)


def test_of_one_command(shell):
    shell("new --rules dq-book")
    assert "Pulse 2" in shell("rou")


def test_the_prompt_has_one_letter_for_the_commonest(start, tmp_path):
    start("pf2e").save_as(tmp_path / "a.fight")
    with closing(Session(str(tmp_path / "a.fight"))) as session:
        meant = [command_meant(session, letter) for letter in "anusleoh"]
    assert meant == ["attack", "next", "undo", "status", "log", "explain", "odds", "help"]


def test_of_a_key(start):
    fight = start("newera", "add Ann coun=2")
    assert fight["Ann"].stats["counter"] == 2
    with pytest.raises(Refusal, match="notes or name"):
        fight.do("set Ann n=Bo")


def test_of_a_die(start):
    fight = start("newera", "add Ann shield=kite", "add Bo")
    with pytest.raises(Refusal, match=r"could be defense, durability or death"):
        fight.do("bash Ann Bo d=1")


def test_of_a_command_that_needs_no_sound_fight(shell):
    (shell.folder / "broken.fight").write_text("not a fight")
    assert "broken.fight" in shell("-f broken.fight us")
