"""Help is a page about the game in hand, its examples work, and what it leaves out can be asked for."""

import re

import pytest
from click.testing import CliRunner

from shieldlog.cli.commands import COMMANDS, OWN_COMMANDS
from shieldlog.cli.main import shieldlog
from shieldlog.engine import Fight
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.files.rulebooks import built_in_names, load_book
from shieldlog.engine.games.registry import all_grammars

BOOKS = built_in_names()
GAMES = {load_book(book).wording.game for book in BOOKS} - {"d20"}  # which is also a die
FIRST = {
    "stand": ["condition Ann prone"],
    "recover": ["condition Ann stunned"],
    "redo": ["undo"],
    "ready": ["DROP"],
    "escape": ["grapple Ogre Ann --outcome success --force"],
    "cast": ["add Wren side=party spell=fireball dc=15"],
}
"""What must have happened before a command makes sense."""
NOT_RUN_HERE = ("use", "import", "play", "run", "serve")
"""They need a file or a terminal, and are the same in every game."""


def run(*words):
    result = CliRunner().invoke(shieldlog, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def height(text):
    return sum(1 + max(len(line) - 1, 0) // 80 for line in text.splitlines())


def example(*name):
    return split(re.search(r"^Example: shieldlog (.*)", run(*name, "--help"), re.MULTILINE)[1])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SHIELDLOG_FIGHT", raising=False)


def begin(book):
    run("new", book + "-fight", "--rules", book, "--seed", "1")
    with Fight.open(f"{book}-fight.fight") as fight:
        return fight.rules.grammar


@pytest.mark.parametrize("book", BOOKS)
def test_in_a_fight_every_help_is_one_page_about_that_game_alone(book):
    grammar = begin(book)
    others = GAMES - {grammar.wording.game}
    for name in [None, *OWN_COMMANDS, *grammar.verbs]:
        words = [name] if name else []
        page = run(*words, "--help")

        assert page == run("help", *words)
        assert height(page) <= 50, name
        assert page.splitlines()[2].startswith(f"Example: shieldlog {name or 'attack'}")
        assert not re.search(r"(damage|critical)[2-9]", page)
        assert [line for line in page.splitlines() if len(line) > 80 and not line.startswith("Example")] == []
        assert name in ("new", "demo") or not [game for game in others if game in page], name


@pytest.mark.parametrize("book", BOOKS)
def test_every_flag_and_key_is_named_on_the_page_and_explained_when_asked_for(book):
    grammar = begin(book)
    overview = run("--help")
    assert [name for name in (*OWN_COMMANDS, *grammar.verbs) if not re.search(rf"\b{name}\b", overview)] == []
    for verb in grammar.verbs.values():
        page, whole = run("help", verb.name), " ".join(run("help", verb.name, "all").split()).casefold()
        for name, text in [*[(w.flag, w.help) for w in verb.flags], *[(key.name, key.help) for key in verb.keys]]:
            assert name in page or re.fullmatch("slot[2-8]", name)
            assert text.casefold() in whole


@pytest.mark.parametrize("book", BOOKS)
def test_every_example_works_in_its_own_game(book, tmp_path):
    grammar = begin(book)
    run(*example("add"))
    run("add", "Ogre", *[word for word in example("add")[2:] if word != "side=party"])
    run(*example("attack"))
    run("round")
    start = (tmp_path / f"{book}-fight.fight").read_bytes()
    for name in [*grammar.verbs, *[name for name in OWN_COMMANDS if name not in NOT_RUN_HERE]]:
        (tmp_path / f"{name}.fight").write_bytes(start)
        run("use", f"{name}.fight")
        words = example(name)
        if name == "add":
            run("set", "Ann", "name=Bea")
        if name != "cast" or "Wren" in words:
            for line in FIRST.get(name, ()):
                run(*(example("drop") if line == "DROP" else split(line)))
        for needed in re.findall(r"`(set .*)`", run("help", name)):
            run(*split(needed))
        run(*[word if word != "500" else "5" for word in words])


def test_outside_a_fight_help_is_as_short_and_says_how_to_see_a_games_own():
    for name in {*COMMANDS, *[name for grammar in all_grammars() for name in grammar.verbs]}:
        assert height(run(name, "--help")) <= 50
    assert height(run("--help")) <= 50
    assert ("--mod" in run("help", "attack"), "--arc" in run("help", "attack")) == (True, False)
    assert "help attack BOOK" in run("help", "attack")
    assert "--arc" in run("help", "attack", "dq-book")
    assert "Only Pathfinder" in run("help", "trip")


def test_one_flag_key_or_die_is_asked_for_by_name():
    begin("5e")

    assert "actions in a round" not in run("help", "add")
    assert "actions in a round" in run("help", "add", "legendary")
    assert run("help", "attack", "--cover") == run("help", "attack", "cover")
    assert height(run("help", "attack", "cover")) <= 2
    assert "damage2 to damage9" in run("help", "attack", "dice")


def test_help_follows_the_fight_that_is_named(shell):
    shell("new one --rules pf2e")
    shell("new two --rules newera")

    assert ("demoralize" in shell("-f one.fight --help"), "demoralize" in shell("--help")) == (True, False)
    assert "--off-guard" in shell("-f one.fight help attack")
    assert "Pathfinder" in shell.refusal("help trip")
    assert "--power" in shell.refusal("help attack powr", status=2)


def test_the_prompt_has_the_same_help_without_the_programs_name(shell):
    shell("new one --rules pf2e")

    typed = shell.run("play", stdin=None, input="help a\n").stdout
    assert typed == shell.run("play", stdin=None, input="attack --help\n").stdout
    assert typed == shell("attack --help").replace("shieldlog ", "")
    assert height(shell.run("play", stdin=None, input="help\n").stdout) <= 50
