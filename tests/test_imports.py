"""Imports run one way, and a command loads no library that it does not use."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TOPS = ["cli", "web", "engine", "projections", "events"]
LAYERS = """
    cli.start cli.shell_completion cli.commands.play cli.prompt cli.completions cli.commands cli
    web.server web.home web.seats web.console web.live web
    engine engine.face engine.replies engine.fight engine.storage engine.chances.simulation
    engine.exchange engine.revisions engine.chances engine.books engine.judging engine.binding
    engine.games engine.kit engine.handling engine.turns engine.wear
    engine.scene engine.rules engine.house engine.system engine.dice engine.grammar engine.limits engine.version
    projections.transcripts projections.telling projections
    events
""".split()  # noqa: SIM905
"""From the top down. A module belongs to the longest of these that its name begins with."""
EXCEPTIONS = {("engine.system", "engine.scene"), ("cli.main", "cli.shell_completion")}
"""A `System` names `Scene` only as a type, and click finds the shells' completion only if it is imported."""
GAMES = sorted(path.parent.name for path in ROOT.glob("engine/games/*/system.py"))
START = "from shieldlog.cli.start import start; start()"
HEAVY = {"jinja2", "starlette", "uvicorn", "segno", "prompt_toolkit", "python_calamine", "chardet", "xlrd"}


def imports_of(path):
    """Each module of ours that the file imports, as its parts below `shieldlog`."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            assert not any(name.name.startswith("shieldlog") for name in node.names), f"{path} must import relatively"
        elif isinstance(node, ast.ImportFrom) and node.level:
            base = (*package[: len(package) - node.level + 1], *(node.module or "").split("."))
            yield from ((*filter(None, base), name.name) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.module.startswith("shieldlog"), f"{path} must import relatively"


def module_of(parts):
    """The module that holds an imported name."""
    is_module = len(parts) == 1 or (parts[-1].islower() and ROOT.joinpath(*parts).with_suffix(".py").is_file())
    return ".".join(parts if is_module else parts[:-1])


@cache
def import_graph():
    graph = {}
    for path in (path for top in TOPS for path in (ROOT / top).rglob("*.py") if path.name != "__init__.py"):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        graph[name] = {used for used in map(module_of, imports_of(path)) if (name, used) not in EXCEPTIONS}
    return graph


def depth(module):
    return LAYERS.index(max((layer for layer in LAYERS if f"{module}.".startswith(f"{layer}.")), key=len))


def test_a_layer_imports_only_itself_and_those_below():
    graph = import_graph()
    assert "engine.scene" in graph["engine.turns"]
    assert [(name, used) for name in graph for used in graph[name] if depth(used) < depth(name)] == []


def test_no_modules_import_each_other_in_a_circle():
    assert len(list(TopologicalSorter(import_graph()).static_order())) > 100


@pytest.mark.parametrize("game", GAMES)
def test_nothing_outside_a_game_imports_it(game):
    others = [path for top in TOPS for path in (ROOT / top).rglob("*.py") if game not in path.parts[len(ROOT.parts) :]]
    assert [
        path for path in others if any(module[:3] == ("engine", "games", game) for module in imports_of(path))
    ] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_written_with_the_kit_alone(game):
    home = f"engine.games.{game}"
    used = {used for name, imports in import_graph().items() if name.startswith(f"{home}.") for used in imports}
    assert {name for name in used if not name.startswith(home)} == {"engine.kit"}


@pytest.mark.parametrize("words", ["attack Glug Bran 52", "status", "undo", "--help"])
def test_everyday_commands_load_no_heavy_library_no_click_and_no_other_game(shell, duel, words):
    duel.save_as(shell.folder / "duel.fight")
    command = [sys.executable, "-X", "importtime", "-c", START, "-f", "duel.fight", *words.split()]
    report = subprocess.run(command, cwd=shell.folder, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "msgspec" in loaded
    assert not loaded & (HEAVY | {"simpleeval"})
    if words != "--help":
        assert not loaded & {"click", "importlib.metadata", "inspect"}
        assert {name.split(".")[3] for name in loaded if name.count(".") > 3 and ".games." in name} == {"dragonquest"}
