import json
import os
import shutil
from pathlib import Path

from shieldlog.engine.games import registry


def test_what_a_file_manager_leaves_among_the_rulebooks_is_no_rulebook(shell, tmp_path):
    root = Path(registry.GAMES).parents[1]
    for top in ("cli", "engine", "events", "projections"):
        shutil.copytree(root / top, tmp_path / "shieldlog" / top)
    (tmp_path / "shieldlog" / "__init__.py").touch()
    books = tmp_path / "shieldlog" / "engine" / "games" / "d20" / "rulebooks"
    for name in (".DS_Store", "._osr.toml", "Thumbs.db"):
        (books / name).write_bytes(b"\x00\x05")
    shutil.copy(books / "osr.toml", books / "mine.toml")
    usual = json.loads(shell("rules --json"))
    shell.env["PYTHONPATH"] = os.fspath(tmp_path)

    found = json.loads(shell("rules --json"))

    assert ({*found["rulebooks"]} - {*usual["rulebooks"]}, found["warnings"]) == ({"mine"}, [])
