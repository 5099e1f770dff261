"""The manual's examples run, in order, in one folder for each page."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(language, file, text) for language, file, text in blocks if file or language in ("console", "python")]


def pattern(shown):
    """A line of three dots stands for any lines, and an ellipsis for any text within a line."""
    lines = shown.splitlines()
    return "".join(
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("…"))) + "\n" for line in lines
    )


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_print_what_the_page_shows(page, shell):
    for language, file, text in examples(page):
        if file:
            (shell.folder / file).write_text(text, encoding="utf-8")
        elif language == "python":
            subprocess.run([sys.executable, "-c", text], cwd=shell.folder, check=True)
        else:
            commands = re.findall(r"^\$ shieldlog (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
            assert len(commands) == len(re.findall(r"^\$ ", text, re.MULTILINE)) > 0, text
            for command, shown in commands:
                done = shell.run(command)
                printed = done.stdout + done.stderr
                assert re.fullmatch(pattern(shown.rstrip("\n")), printed), f"$ shieldlog {command}\n{printed}"


def test_quoted_code_is_as_its_file_has_it():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    quotes = re.findall(r"^```\w+ from=(\S+)\n(.*?)^```$", manual, re.MULTILINE | re.DOTALL)
    assert quotes
    assert [file for file, text in quotes if text not in (ROOT / file).read_text(encoding="utf-8")] == []
