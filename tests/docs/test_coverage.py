"""The manual lists every event and every page, and links to nothing that is not there."""

import re
from pathlib import Path
from typing import get_args

from shieldlog.events.event_types import AnyEvent

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


def links(path):
    """Each as the file that it leads to, and its anchor."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8"))
    return [((path.parent / target).resolve() if target else path, anchor) for target, anchor in found]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_event_is_documented():
    page = (DOCS / "developers" / "file-format.md").read_text(encoding="utf-8")
    tags = [event.__struct_config__.tag for event in get_args(AnyEvent)]
    assert [tag for tag in tags if f"`{tag}`" not in page] == []


def test_every_link_leads_somewhere():
    broken = [
        f"{path.relative_to(ROOT)}: {linked.name}#{anchor}"
        for path in [*ROOT.glob("*.md"), *DOCS.rglob("*.md")]
        for linked, anchor in links(path)
        if not linked.exists() or (anchor and anchor not in anchors(linked))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page_itself_or_by_the_index_of_its_folder():
    listed = {linked for linked, _ in links(ROOT / "README.md")}
    for index in [path for path in listed if path.name == "README.md"]:
        listed |= {linked for linked, _ in links(index) if linked.parent == index.parent}
    assert [path.relative_to(ROOT).as_posix() for path in DOCS.rglob("*.md") if path.resolve() not in listed] == []
