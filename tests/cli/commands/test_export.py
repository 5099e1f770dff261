import json
import os
import subprocess

import pytest

from shieldlog.engine import Fight, Refusal
from shieldlog.engine.files.exports import format_of, save
from terminal import Terminal
from unix import limited, need_unix


@pytest.fixture
def fight(shell):
    with Fight.new(shell.folder / "ford.fight", "dq-try146") as fight:
        fight.do("add Zoë shield=buckler side=party")
        fight.do('note "a trap" --secret')
        shell.env["SHIELDLOG_FIGHT"] = "ford.fight"
        yield fight


def test_export_prints_markdown_unless_told(shell, fight):
    assert shell("export") == fight.export("md")


@pytest.mark.parametrize(
    ("name", "format"),
    [
        *[("a.md", "md"), ("a.HTML", "html"), ("a.htm", "html"), ("a.txt", "text"), ("a.b.csv", "csv")],
        *[("a.jsonl", "jsonl"), ("a.script", "script"), ("csv", "md")],
    ],
)
def test_a_files_ending_picks_its_format(name, format):
    assert format_of(name) == format


def test_the_file_holds_the_format_that_its_ending_or_the_flag_asks_for(shell, fight):
    assert shell("export --players -o ford.html") == "Wrote the players' copy to ford.html, as html.\n"
    shell("export --format script -o ford.txt")

    assert (shell.folder / "ford.html").read_bytes() == fight.export("html", players=True).encode()
    assert (shell.folder / "ford.txt").read_bytes() == fight.export("script").encode()


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_a_pipe_gets_utf_8_byte_for_byte_whatever_the_locale(shell, fight, format):
    env = shell.env | {"PYTHONIOENCODING": "ascii"}

    done = subprocess.run([shell.program, "export", "--format", format], cwd=shell.folder, env=env, capture_output=True)

    assert done.stdout == fight.export(format).encode()


def test_with_json_the_transcript_is_one_object_on_one_line(shell, fight):
    (line,) = shell("export --format text --players --json").splitlines()

    text = fight.export("text", players=True)
    assert json.loads(line) == {"format": "text", "players": True, "seal": fight.seal, "text": text}


def test_a_script_can_print_a_transcript(shell, fight):
    (shell.folder / "end.txt").write_text("note dawn\nexport --format text\n")

    assert shell("run end.txt").endswith(fight.export("text"))


def test_the_shell_and_a_script_tell_a_part_in_brief_for_discord(shell, fight):
    for line in ["encounter the ford", "note rain", "round", "note hail"]:
        fight.do(line)
    words = "export --format discord --players --brief --encounter 2 --rounds 2-3"
    (shell.folder / "a.script").write_text(f"{words} -o a.md\n")

    printed = shell(words)
    shell("run a.script")

    assert ("**Pulse 2:** hail" in printed, "rain" in printed) == (True, False)
    assert (shell.folder / "a.md").read_text(encoding="utf-8") == printed


def test_a_refused_export_writes_no_file(shell, fight):
    assert "no players' copy" in shell.refusal("export --players -o ford.jsonl")
    assert not (shell.folder / "ford.jsonl").exists()


@pytest.mark.parametrize("name", ["ford.fight", "link.md", "twin.md", "unmade.fight"])
def test_a_fight_file_is_never_overwritten(tmp_path, fight, name):
    need_unix("symbolic links for every user")
    (tmp_path / "link.md").symlink_to("ford.fight")
    (tmp_path / "twin.md").hardlink_to(tmp_path / "ford.fight")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}

    with pytest.raises(Refusal, match="never overwritten"):
        save(str(tmp_path / name), "a transcript")

    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_write_that_fails_half_way_leaves_the_old_file_and_no_other(shell, fight):
    (shell.folder / "ford.html").write_text("the old one")
    shell.env["PYTHONDONTWRITEBYTECODE"] = "1"  # or Python would cache half a module

    done = shell.run("export -o ford.html --force", preexec_fn=limited("RLIMIT_FSIZE", 999))

    assert (done.returncode, "ford.html cannot be written" in done.stderr) == (1, True)
    assert (shell.folder / "ford.html").read_text() == "the old one"
    assert sorted(os.listdir(shell.folder)) == ["ford.fight", "ford.html"]


@pytest.mark.parametrize(("name", "cause"), [("nowhere/a.md", "No such file"), (".", "is a folder")])
def test_a_place_that_cannot_hold_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(Refusal, match=cause):
        save(str(tmp_path / name), "a transcript")


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    need_unix("named pipes among its files")
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(str(tmp_path / "pipe"), "a transcript")

        assert reader.read() == b"a transcript"


def test_an_older_export_is_replaced_through_its_link_and_stays_private(tmp_path):
    need_unix("symbolic links for every user")
    (tmp_path / "old.md").touch(0o600)
    (tmp_path / "link.md").symlink_to("old.md")

    save(str(tmp_path / "link.md"), "new", force=True)

    assert (tmp_path / "old.md").read_text() == "new"
    assert (tmp_path / "old.md").stat().st_mode & 0o777 == 0o600


def test_a_script_that_is_refused_exports_nothing(shell, fight):
    (shell.folder / "script.txt").write_text("round\nexport -o story.md\nattack Nobody Zoë\n", encoding="utf-8")
    assert "Nothing was written" in shell.refusal("run script.txt")
    assert not (shell.folder / "story.md").exists()


@pytest.mark.parametrize("name", ["x.pdf", "x.DOCX", "x.doc", "x.odt", "x.rtf", "x.xlsx"])
def test_the_ending_of_a_document_that_it_cannot_write_is_refused_with_the_choices(name):
    with pytest.raises(Refusal, match=r"cannot write .* Choose from \.md, \.html"):
        format_of(name)


def test_a_format_that_is_named_goes_under_any_ending(shell, fight):
    shell("export --format html -o ford.doc")
    assert (shell.folder / "ford.doc").read_bytes() == fight.export("html").encode()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("./end.txt", "holds this script"),
        (".shieldlog", "choice of fight"),
        ("ford.fight-journal", "journal"),
        ("nowhere/a.md", "No such file"),
        (".", "is a folder"),
        ("x" * 300, "cannot be written"),
    ],
)
def test_a_script_whose_export_cannot_or_may_not_be_written_stores_nothing(shell, fight, name, cause):
    (shell.folder / "end.txt").write_text(f"round\nexport -o good.md\n\nexport -o {name}\n")
    before = {file: file.read_bytes() for file in shell.folder.iterdir()}

    told = shell.refusal("run end.txt")

    assert "line 4" in told and cause in told
    assert {file: file.read_bytes() for file in shell.folder.iterdir()} == before


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_an_export_that_fails_only_once_its_script_is_stored_has_a_status_of_its_own(shell, fight):
    (shell.folder / "end.txt").write_text("round\nexport -o /dev/full\nexport -o good.md\n")

    assert "All of end.txt is stored, but /dev/full cannot be written" in shell.refusal("run end.txt", status=3)
    assert (fight.head, (shell.folder / "good.md").exists()) == (4, True)


WRITERS = ["export", "export --players", "simulate --fights 2 --jobs 1"]


@pytest.mark.parametrize("words", WRITERS)
def test_a_file_is_replaced_only_with_force(shell, fight, words):
    fight.do("add Orc")
    page = shell.folder / "story.html"
    shell("export -o story.html")
    edited = page.read_bytes() + b"My own ending."
    page.write_bytes(edited)

    assert "--force" in shell.refusal(f"{words} -o story.html")
    assert page.read_bytes() == edited
    shell(f"{words} -o story.html --force")
    assert b"My own ending." not in page.read_bytes()


@pytest.mark.parametrize("words", WRITERS)
def test_or_with_a_yes_on_a_terminal(shell, fight, words):
    fight.do("add Orc")
    page = shell.folder / "story.html"
    page.write_bytes(b"mine")

    def asked(keys):
        terminal = Terminal(shell, shell.program, *words.split(), "-o", "story.html")
        terminal.until("Replace it? [y/N] ")
        return terminal.finish(keys)[1], page.read_bytes() == b"mine"

    assert asked("\r") == (1, True)
    assert asked("y\r") == (0, False)


def test_a_script_does_not_put_the_gms_copy_over_the_players_one(shell, fight):
    (shell.folder / "end.txt").write_text("export --players -o story.md\nexport -o ./story.md\n")

    assert "line 2" in shell.refusal("run end.txt")
    assert not (shell.folder / "story.md").exists()


def test_force_never_replaces_a_fight(shell, fight):
    assert "never overwritten" in shell.refusal("export -o ford.fight --force")


def test_posts_are_the_players_copy_unless_the_gms_is_asked_for(shell, fight):
    fight.do("note the duke did it --secret")
    shell("export -o posts.discord")

    assert "duke" not in shell("export --format discord") + fight.export("discord")
    assert "duke" not in (shell.folder / "posts.discord").read_text(encoding="utf-8")
    assert "duke" in shell("export --format discord --gm")
    assert "duke" in fight.export("discord", players=False)
    assert "Give one" in shell.refusal("export --players --gm", status=2)
