import pytest

from shieldlog.engine import Fight

BOOKS = ["5e", "pf2e", "d20", "osr", "newera", "dq-book", "dq-try146", "dq-revised3"]


def test_by_default_it_is_a_short_5e_story_that_leads_to_the_browser(shell):
    lines = shell("demo").splitlines()

    assert len(lines) <= 80
    assert [line for line in lines if len(line) > 100 and shell.program not in line] == []
    assert " serve " in lines[-4]
    with Fight.open(shell.folder / "demo.fight") as fight:
        assert fight.rules.book.name == "5e"
        outcomes = [action.outcome for action in fight.log() if action.said.startswith("attack")]
        assert outcomes == ["miss", "hit", "hit", "critical-hit"]
        assert "dead" in fight["Owlbear"].conditions
        assert (fight["Ilsa"].pools["hp"].now, fight["Ilsa"].pools["slot1"].now) == (5 + 4, 3)
        assert fight.export("text", brief=True).split()[-5:] == " ".join(lines[:-6]).split()[-5:]


@pytest.mark.parametrize("book", BOOKS)
def test_every_books_demo_has_a_correction_and_an_ending(shell, book):
    printed = shell(f"demo --rules {book}")

    assert "> undo" in printed or "> amend" in printed
    with Fight.open(shell.folder / "demo.fight") as fight:
        assert {who.side for who in fight.state.combatants.values() if who.in_the_fight} == {"party"}
        assert fight.verify().drift == []


def test_a_second_run_overwrites_nothing(shell):
    shell("demo")
    shell("demo")
    assert {"demo.fight", "demo.md", "demo-2.fight", "demo-2.md"} < {path.name for path in shell.folder.iterdir()}


def test_under_uv_it_suggests_commands_that_the_users_shell_will_find(shell):
    shell.env["UV"] = "uv"
    assert "   uv run shieldlog serve " in shell("demo")
