"""Imports run one way, and a command loads no library that it does not use."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    "cli",
    "web",
    "engine.table",
    "engine.fight",
    "engine.simulation",
    "engine.files",
    "engine.revisions",
    "engine.odds",
    "engine.games",
    "engine.kit",
    "engine.commands",
    "projections",
    "events",
]
"""From the top down. A module that imports nothing of ours, such as the limits, needs none."""
GAMES = sorted(path.parent.name for path in ROOT.glob("engine/games/*/system.py"))
BUILT_ON = {"fifth": ["d20"]}
START = "from shieldlog.cli.start import start; start()"
HEAVY = {"jinja2", "starlette", "uvicorn", "segno", "prompt_toolkit", "python_calamine", "chardet", "psutil"}


def module_at(parts):
    path = ROOT.joinpath(*parts)
    is_module = path.with_suffix(".py").is_file() or (path / "__init__.py").is_file()
    return ".".join(parts if is_module and parts[-1].islower() else parts[:-1])


def imports_in(node, package):
    """Each module of ours that is imported anywhere in the node."""
    for each in ast.walk(node):
        if isinstance(each, ast.Import):
            assert not any(name.name.startswith("shieldlog") for name in each.names), "ours are imported relatively"
        elif isinstance(each, ast.ImportFrom) and each.level:
            base = (*package[: len(package) - each.level + 1], *filter(None, (each.module or "").split(".")))
            yield from (module_at((*base, name.name)) for name in each.names)
        elif isinstance(each, ast.ImportFrom):
            assert not each.module.startswith("shieldlog"), "ours are imported relatively"


@cache
def import_graph(*, on_loading=False):
    """With `on_loading`, only the imports at the top of each module: not those for types, or inside a function."""
    graph = {}
    for path in (path for top in {layer.split(".")[0] for layer in LAYERS} for path in (ROOT / top).rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        nodes = ast.parse(path.read_text(encoding="utf-8")).body
        nodes = [node for node in nodes if isinstance(node, ast.ImportFrom) or not on_loading]
        graph[".".join(parts).removesuffix(".__init__")] = {
            used for node in nodes for used in imports_in(node, parts[:-1])
        }
    return graph


def depth(module):
    name = "engine.fight" if module == "engine" else module  # which is what the package gives programs
    return next(index for index, layer in enumerate(LAYERS) if f"{name}.".startswith(f"{layer}."))


def test_a_layer_imports_only_itself_and_those_below():
    graph = import_graph()
    assert "engine.kit.scene" in graph["engine.kit.turns"]
    upward = [(name, used) for name in graph for used in graph[name] if graph[used] and depth(used) < depth(name)]
    assert upward == []


def test_no_modules_import_each_other_in_a_circle():
    order = list(TopologicalSorter(import_graph(on_loading=True)).static_order())
    assert order.index("engine.kit.scene") < order.index("engine.fight")


def test_the_table_needs_no_thread_network_or_terminal():
    for path in (ROOT / "engine" / "table").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        used = {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
        used |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level}
        assert not {name.split(".")[0] for name in used} & {*HEAVY, "threading", "asyncio", "socket", "sys", "click"}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_written_with_the_kit_and_any_that_it_builds_on_and_nothing_else_imports_it(game):
    home, graph = f"engine.games.{game}", import_graph()
    inside = {name for name in graph if f"{name}.".startswith(f"{home}.")}
    used = {".".join(used.split(".")[:3]) for name in inside for used in graph[name]} - {home}
    users = {
        name.split(".")[2] if name.startswith("engine.games.") else name
        for name in graph.keys() - inside
        if graph[name] & inside
    }
    assert used == {"engine.kit", *[f"engine.games.{base}" for base in BUILT_ON.get(game, ())]}
    assert users == {other for other, bases in BUILT_ON.items() if game in bases}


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


def test_a_command_that_uses_no_ability_loads_none(shell, start):
    start("pf2e", "add Ann", "add Orc", "trip Ann Orc").save_as(shell.folder / "duel.fight")
    command = [sys.executable, "-X", "importtime", "-c", START, "-f", "duel.fight", "attack", "Ann", "Orc"]
    report = subprocess.run(command, cwd=shell.folder, capture_output=True, text=True, check=True).stderr

    assert "games.pathfinder.attack" in report
    assert [name for name in ("kit.abilities", "simpleeval", "tomllib") if name in report] == []


@pytest.mark.parametrize("words", ["attack Ann Ogre", "status", "add Troll"])
def test_a_5e_command_that_no_ability_bears_on_compiles_none(shell, start, words):
    start("5e", "add Ann class=rogue level=5 spell=shield", "add Ogre").save_as(shell.folder / "duel.fight")
    command = [sys.executable, "-X", "importtime", "-c", START, "-f", "duel.fight", *words.split()]
    report = subprocess.run(command, cwd=shell.folder, capture_output=True, text=True, check=True).stderr

    assert "games.fifth.attack" in report
    assert [name for name in ("stat_blocks", "simpleeval", "tomllib") if name in report] == []
