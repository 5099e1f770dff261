import json


def test_the_samples_are_written_and_the_party_can_fight(shell):
    printed = shell("samples")
    written = sorted(path.name for path in (shell.folder / "samples").iterdir())
    assert "5e-party.csv" in written
    assert [name for name in written if name not in printed or name.startswith("_")] == []

    shell("new --rules 5e")
    joined = shell.run("add --from samples/5e-party.csv")
    assert (joined.returncode, joined.stderr) == (0, "")
    party = json.loads(shell("status --json"))["combatants"]
    assert sorted(card["stats"]["class"] for card in party) == ["cleric", "fighter", "rogue", "wizard"]


def test_a_changed_sample_is_kept_and_a_missing_one_is_written_again(shell):
    shell("samples")
    assert "already" in shell("samples")
    (shell.folder / "samples/5e-party.csv").write_text("Name\nMine\n")
    (shell.folder / "samples/ambush.txt").unlink()

    reply = json.loads(shell("samples --json"))

    assert (reply["written"], reply["kept"]) == (["samples/ambush.txt"], ["samples/5e-party.csv"])
    assert "samples/house-rules.toml" in reply["unchanged"]
    assert (shell.folder / "samples/5e-party.csv").read_text() == "Name\nMine\n"


def test_a_file_in_the_folders_place_is_left_alone(shell):
    (shell.folder / "samples").write_text("mine")
    assert "another folder" in shell.refusal("samples")
    assert (shell.folder / "samples").read_text() == "mine"
