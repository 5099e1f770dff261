"""Tab in the shells. Bash is driven for real; for the others, what their scripts would be told."""

import os
import shutil

import pytest

from shieldlog.cli.prompt.commands import complete_line
from shieldlog.cli.session import Session
from terminal import Terminal


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_names_keys_and_their_values(shell, duel):
    duel.save_as(shell.folder / "ambush.fight")
    shell.env["PATH"] = os.path.dirname(shell.program) + os.pathsep + shell.env["PATH"]
    bash = Terminal(shell, "bash", "--norc")
    bash.enter('eval "$(_SHIELDLOG_COMPLETE=bash_source shieldlog)"; echo RE""ADY', "READY")

    bash.enter("shieldlog -f amb\t set br\tweap\tmace:2,dagg\t", "#4")
    bash.enter("shieldlog -f ambush attack gl\tbr\t--arc=re\t99", "#5")
    bash.finish("exit\r")

    audit = shell("-f ambush.fight audit")
    assert "set Bran weapon=mace:2 weapon=dagger" in audit
    assert "attack Glug Bran --arc rear" in audit


@pytest.mark.parametrize(("name", "word"), [("zsh", "4"), ("fish", "b")])
def test_zsh_and_fish_are_told_names_with_their_help(shell, duel, name, word):
    duel.save_as(shell.folder / "ambush.fight")
    shell.env |= {"_SHIELDLOG_COMPLETE": f"{name}_complete", "COMP_CWORD": word}
    shell.env["COMP_WORDS"] = "shieldlog -f ambush attack b"

    assert shell([]).replace(",", " ").split() == ["plain", "Bran", "party"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ex", ["explain", "export"]),
        ("new --rules dq-b", ["dq-book"]),
        ("new --dice t", ["table"]),
        ("new --rules newera --rule ties=a", ["ties=attack"]),
        ("new --rule ties=a", []),
        ("new --from b", ["broken"]),
        ("use ", ["broken"]),
        ("verify --se", ["--seal"]),
        ("run x", ["a file"]),
        ("add --from x", ["a file"]),
        ("attack b", []),
    ],
)
def test_every_command_completes_even_where_the_fight_cannot_be_read(tmp_path, monkeypatch, line, expected):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.fight").write_text("not a fight")
    *words, incomplete = line.split(" ")

    found = complete_line(Session("broken.fight"), words, incomplete)

    assert [item.value if item.type == "plain" else "a file" for item in found] == expected


def test_export_completes_the_encounters(duel, tmp_path):
    duel.do("encounter")
    duel.save_as(tmp_path / "a.fight")

    found = complete_line(Session(str(tmp_path / "a.fight")), ["export", "--encounter"], "")

    assert [item.value for item in found] == ["1", "2"]
