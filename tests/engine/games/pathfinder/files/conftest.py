import json

import pytest


@pytest.fixture
def joined(start, tmp_path):
    """Add a document from a file, and give the newcomer's card and the reply's warnings."""

    def joined(document, encoding="utf-8"):
        text = document if isinstance(document, str) else json.dumps(document, ensure_ascii=False)
        (tmp_path / "someone.json").write_text(text, encoding=encoding)
        fight = start("pf2e")
        _, warnings = fight.add_roster(tmp_path / "someone.json")
        return fight.status().combatants[0], " ".join(warnings)

    return joined


@pytest.fixture
def against(table, tmp_path):
    """The usual table, with the one in this document as Foe, whose turn comes first."""

    def against(document):
        (tmp_path / "foe.json").write_text(json.dumps(document), encoding="utf-8")
        played = table()
        _, warnings = played.fight.add_roster(tmp_path / "foe.json", name="Foe", keys=["init=30"])
        played.warnings = " ".join(warnings)
        return played

    return against
