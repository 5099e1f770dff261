"""The manual names all that there is, and links to nothing that is not."""

import re
from pathlib import Path
from typing import get_args

import pytest

from shieldlog.cli.commands import COMMANDS, OWN_COMMANDS
from shieldlog.cli.main import command_named
from shieldlog.engine import limits
from shieldlog.engine.files.rulebooks import built_in_names, load_book
from shieldlog.engine.games.registry import all_systems
from shieldlog.events.event_types import AnyEvent

ROOT = Path(__file__).parents[2]


def page(name):
    return next(ROOT.glob(f"docs/**/{name}.md")).read_text(encoding="utf-8")


def missing(words, text):
    return [word for word in words if not re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text)]


def test_every_command_is_documented():
    assert missing([f"`{name}" for name in COMMANDS], page("commands")) == []
    flags = [
        max(param.opts, key=len)
        for name in OWN_COMMANDS
        for param in command_named(name).params
        if param.opts[0][0] == "-"
    ]
    assert missing(flags, "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("docs/**/*.md"))) == []


@pytest.mark.parametrize("system", all_systems(), ids=lambda system: system.name)
def test_every_flag_and_key_of_a_game_is_documented(system):
    flags = {word.flag for verb in system.grammar.verbs.values() for word in verb.flags}
    assert (
        missing([*flags, *(key.name for key in system.keys)], page("commands") + page(system.wording.game.lower()))
        == []
    )


@pytest.mark.parametrize("name", built_in_names())
def test_every_ruling_is_documented(name):
    book = load_book(name)
    assert missing([name, *book.rulings], page(book.wording.game.lower())) == []


def test_every_event_is_documented():
    assert missing([f"`{event.__struct_config__.tag}`" for event in get_args(AnyEvent)], page("file-format")) == []


def test_every_limit_is_stated_in_its_own_row():
    values = {name: value for name, value in vars(limits).items() if name.isupper()}
    stated = [f"{value // 10**6} MB" if name.endswith("BYTES") else f"{value:,}" for name, value in values.items()]
    assert re.findall(r"\| ([\d,]+(?: MB)?) \|", page("limits")) == stated


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
            linked = path.parent / target if target else path
            assert linked.exists(), f"{path.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], (
                    path.name
                )
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert missing([path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md")], readme) == []
