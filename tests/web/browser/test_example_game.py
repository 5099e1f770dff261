"""The game in examples/, installed beside a built wheel as a stranger's package would be, and then removed."""

import json
import shutil
import subprocess
import sys
import tarfile
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from clicks import answer as answer_die
from clicks import card, pick, result
from terminal import CTRL_D, READY, Terminal

ROOT = Path(__file__).parents[3]
LEFT_OUT = shutil.ignore_patterns(".git", ".venv", ".wine", ".*_cache", "__pycache__", "*.egg-info", "build", "dist")


def python(*words, cwd=None):
    done = subprocess.run([sys.executable, *words], cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def built(kind, source, folder):
    python("-c", f"from setuptools.build_meta import build_{kind} as build; build({str(folder)!r})", cwd=source)
    return next(folder.iterdir())


@pytest.fixture
def unpacked(tmp_path):
    """The sdist, built from a copy so as to leave nothing behind."""
    copy = shutil.copytree(ROOT, tmp_path / "copy", ignore=LEFT_OUT)
    with tarfile.open(built("sdist", copy, tmp_path / "sdist")) as sdist:
        sdist.extractall(tmp_path / "unpacked", filter="data")
    folder = next((tmp_path / "unpacked").iterdir())
    needed = [
        path for top in ("tests", "docs", "samples", "examples", "benchmarks") for path in (copy / top).rglob("*")
    ]
    assert [path for path in needed if not (folder / path.relative_to(copy)).exists()] == []
    return folder


@pytest.fixture
def pip(shell, tmp_path, unpacked):
    """Points `shell` at a new environment that holds the two wheels, and borrows only their dependencies."""
    home = tmp_path / "env"
    venv.create(home, symlinks=True)
    borrowed = "\n".join(path for path in sys.path if path.endswith("site-packages"))
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(borrowed)
    shell.program = str(home / "bin" / "shieldlog")

    def pip(*words):
        python("-m", "pip", "--python", home / "bin" / "python", *words)

    wheels = [built("wheel", unpacked / place, tmp_path / f"wheel-{place[-5:]}") for place in (".", "examples/joust")]
    pip("install", "--no-index", "--no-deps", "--ignore-installed", *wheels)
    return pip


def test_a_packaged_game_plays_everywhere_and_its_fights_outlive_it(shell, pip, server, visit):
    def answer(line):
        return json.loads(shell(f"--json {line}"))

    def seats():
        return {
            card["name"]: (card["pools"]["seat"]["now"], card["shield"]["now"])
            for card in answer("status")["combatants"]
        }

    assert "joust" in shell("rules").split()
    assert "lance shivers" in shell("-f demo.fight demo --rules joust")
    shell("new --rules joust --dice table")
    shell("add Kay shield=3 init=2 side=party")
    shell("add Bors shield=3 init=1")

    assert "50.0%" in shell("odds tilt Kay Bors").splitlines()[1]  # 4, 5 or 6
    assert "33.3%" in shell("odds tilt Kay Bors --high").splitlines()[1]
    assert "Kay rides at Bors: 5, a hit" in shell("tilt Kay Bors 5 1")
    shell("amend --high")
    assert seats() == {"Kay": (6, 3), "Bors": (3, 3)}

    prompt = Terminal(shell, shell.program, "play")
    prompt.until(READY)
    prompt.enter("tilt bo k 4", "Bors's shock (d4)")
    assert "brace" in prompt.enter("2", "reaction:")
    prompt.enter("brace", "loses 2 health")
    prompt.until(READY)
    assert prompt.finish(CTRL_D)[1] == 0
    assert seats()["Kay"] == (6, 1)

    shell("next Kay")
    page = visit(server.start().gm)
    pick(page, "Tilt")
    expect(page.get_by_label("High", exact=True)).to_be_visible()
    card(page, "Bors").click()
    answer_die(page, 2)
    expect(result(page)).to_contain_text("Kay rides at Bors: 2, a miss")
    assert server.stop() == (0, "")

    views = ["log", "audit", *[f"export --format {format}" for format in ("md", "html", "text", "csv", "jsonl")]]
    before, standing = [shell(view) for view in views], seats()
    script = shell("export --format script")
    pip("uninstall", "--yes", "shieldlog-joust")

    assert ([shell(view) for view in views], seats()) == (before, standing)
    assert shell("export --format script").partition("\nadd Kay")[2] == script.partition("\nadd Kay")[2]
    assert 'no game "joust"' in shell.refusal("tilt Kay Bors 5 1")
