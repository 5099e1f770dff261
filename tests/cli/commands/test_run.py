"""`run`, and the script export that it plays back."""

import io
import json
import os
import re
from contextlib import chdir, redirect_stderr, suppress
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fights import SCRIPTS, play, played, save_its_rulebook, standing
from shieldlog.cli.commands.run import run_script
from shieldlog.cli.session import Session
from shieldlog.engine import Fight, Refusal
from shieldlog.events.commands import Add, AddMany, Attack, Condition, Damage, Leave, Note, Set
from shieldlog.events.event_types import Rolled

SAMPLES = Path(__file__).parents[3] / "samples"
AWKWARD = [*"\"'\\#$=;,.: \n\r-a1té\u201c\u2019\u2013\u2028\x1b", "--secret", "--why", "--json", "-h", "--", "t3"]
HOSTILE = st.text(max_size=12) | st.lists(st.sampled_from(AWKWARD), max_size=5).map("".join)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("scripts")


@pytest.fixture(scope="module")
def replayed(folder):
    """Run a fight's script where the table must give every die, and check that it ends the same."""

    def replayed(fight):
        script = fight.export("script")
        lines = re.sub(r"(?m)^(new .*)", r"\1 --dice table", script)
        session = Session("copy.fight")
        with chdir(folder), redirect_stderr(io.StringIO()):
            if fight.rules.book.abilities:
                save_its_rulebook(fight, script)
            run_script(session, "script", lines)
            copy = Fight.of_rows(None, list(session.fight.rows()))
            session.close()
            os.remove("copy.fight")
        with copy:
            assert standing(copy) | {"rulebook": ""} == standing(fight) | {"rulebook": ""}, script
            assert faces(copy) == faces(fight), script
            assert copy.rules.tables(copy.state) == fight.rules.tables(fight.state)
            return script, copy.timeline

    return replayed


def faces(fight):
    actions = [action for action in fight.timeline.actions if "a place for a correction" not in action.said]
    events = [event for action in actions for event in action.events]
    return [(event.name, face) for event in events if isinstance(event, Rolled) for face in event.faces]


@given(SCRIPTS)
def test_any_fights_script_plays_to_the_same_state_without_its_seed(replayed, script):
    with played(*script) as fight:
        assert fight.timeline.began.seed not in replayed(fight)[0]


@given(st.sampled_from(["dq-book", "newera"]), HOSTILE, HOSTILE, HOSTILE)
@example("dq-book", "t3", "a trap", "-1 for the dark")
def test_what_people_type_stays_text_in_a_script(replayed, book, name, text, why):
    with Fight.new(None, book, name=text, why=why) as fight:
        fight.do("add Glug weapon=dagger")
        for command in (
            Add(name),
            Note(text, secret=True),
            Attack("Glug", name, mods=(f"-1 {text}",)),
            Damage((name,), "9"),
            Condition(name, text),
            Set("Glug", (f"name={text}",)),
            Leave(name, text),
        ):
            with suppress(Refusal):
                fight.do(command, why=why)
        copy = replayed(fight)[1]
        for theirs, ours in zip(copy.entries[1:], fight.timeline.entries[1:], strict=True):
            assert (theirs.action.command, theirs.why) == (ours.action.command, ours.why)
        assert copy.began.why == why


def test_a_script_is_the_timeline_with_every_die(replayed, duel):
    for line in ("attack Glug Bran 15 3", "undo", "round", "attack Glug Bran 52 7 --force --why 'he roared'"):
        assert play(duel, line)

    assert replayed(duel)[0].splitlines()[4:] == [
        "",
        "# Pulse 2",
        "round",
        'attack Glug Bran strike=52 damage=7 --why "he roared"',
    ]


def test_a_void_action_is_a_comment_and_force_stays_where_it_waived_a_rule(replayed, duel):
    for line in ("attack Glug Bran 99", "attack Bran Glug 98", "insert 4 leave Bran", "heal Glug 1"):
        assert play(duel, line)
    duel.do("attack Glug Bran 97 --force")

    script = replayed(duel)[0]
    assert "\n# Void: attack Bran Glug strike=98. Bran has left the fight.\n" in script
    assert script.endswith("attack Glug Bran --force strike=97\n")


def test_a_reaction_that_fell_away_is_left_out(replayed, start):
    fight = start(
        "newera", "add Ogre weapon=club", "add Mira shield=kite", "attack Ogre Mira --block attack=3 defense=19"
    )
    fight.amend("Mira", "shield=none")

    assert "--block" not in replayed(fight)[0]


def test_a_next_that_found_nobody_starts_no_round(replayed, duel):
    for line in ("next", "insert 4 leave Glug", "insert 4 leave Bran --why fled"):
        assert play(duel, line)

    assert "next --same-round" in replayed(duel)[0]


def test_each_row_of_a_roster_is_a_line_with_its_own_dice(replayed, start):
    fight = start("newera")
    fight.do(AddMany((Add("Old Tom"), Add("Rat", count=2))), {"oldtom.init": 4, "rat1.init": 5, "rat2.init": 6})

    assert replayed(fight)[0].splitlines()[2:] == [
        'add "Old Tom" oldtom.init=4',
        "add Rat --count 2 rat1.init=5 rat2.init=6",
    ]


def test_two_death_rolls_of_one_combatant_in_one_action_play_again(replayed, start):
    fight = start("newera", "add Ogre init=1", "add Pip hp=0/9 lp=30 init=20", "next Ogre", "round pip.death=2")
    fight.amend("Ogre", "str=12")

    replayed(fight)


def test_a_name_that_could_take_the_amount_for_its_number_plays_again(replayed, start):
    replayed(start("dq-book", "add Orc", "add Orc3", "damage Orc +3"))


def test_an_item_whose_name_would_find_another_goes_by_its_id(replayed, start):
    fight = start("newera", "note rain", "add A weapon=club weapon-condition=1", "add B weapon=club", "add C")
    for line in ("drop B club", "ready C club", "insert 6 drop A club", "retract 2"):
        assert play(fight, line)

    assert "ready C 3.1.w1" in replayed(fight)[0]


def test_a_block_against_someone_who_was_retracted_plays_again(replayed, duel):
    for line in ("add Wolf", "set Bran block=Wolf", "retract 4"):
        assert play(duel, line)

    replayed(duel)


def test_rulings_are_those_of_the_rulebook_now_in_force(replayed, start):
    fight = start("dq-try146", "rule horseback=front-only shield-md=raw", rulings=["stun-recovery=1"])
    assert "new fight --rules dq-try146 --rule stun-recovery=1\n" in replayed(fight)[0]

    fight.replay(rules="dq-revised3", rulings=["outweigh=armour"], adopt=True)
    assert "--rules dq-revised3 --rule outweigh=armour\nrule shield-md=raw\n" in replayed(fight)[0]


def test_a_house_rulebook_becomes_a_built_in_one_with_definitions(replayed, start):
    script = replayed(start(SAMPLES / "house-rules.toml", "add Bran shield=heater weapon=wolf-bite"))[0]

    assert "--rules dq-try146 --rule block-spent=contact\ndefine shield buckler weight=3\n" in script


@pytest.mark.parametrize(
    "text",
    [
        'extends = "newera"\n[materials."élan wood"]\ndurability = 30\n[shields.kite]\nrating = 1',
        'extends = "dq-try146"\n[shield-rules]\nblocks = [2, 3]\nwear = false',
        'extends = "dq-revised3"\n[shields.main-gauche]\nonly-against = ["battle axe"]',
    ],
)
def test_house_rules_that_no_command_can_make_are_written_out_to_be_saved(replayed, start, folder, tmp_path, text):
    (tmp_path / "ours.toml").write_text(text, encoding="utf-8")
    fight = start(tmp_path / "ours.toml", "add Bran shield=kite")
    script = fight.export("script")

    assert "Unless you have ours.toml, save the indented lines as it" in script
    (folder / "ours.toml").write_text("\n".join(re.findall(r"(?m)^#   (.*)", script)), encoding="utf-8")
    replayed(fight)


def test_a_fights_name_never_sends_its_script_to_another_folder(start):
    assert "\nnew fight --rules" in start("dq-book", name="../elsewhere").export("script")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_sample_script_plays_as_a_word_processor_on_windows_saves_it(shell, encoding):
    text = re.sub('"(.*?)"', "\u201c\\1\u201d", (SAMPLES / "ambush.txt").read_text(encoding="utf-8"))
    text = text.replace(" --", " \u2013").replace("'", "\u2019").replace("\n", "\r\n")
    (shell.folder / "ambush.txt").write_bytes(text.encode(encoding))

    shell("run ambush.txt")

    with Fight.open(shell.folder / "ambush.fight") as fight:
        assert (fight["Old Zoë"].name, fight["Bran"].shield.now, fight.status().round) == ("Old Zoë", 3, 2)
        assert "reeds" not in fight.export("text", players=True)


def test_a_refused_line_is_named_and_nothing_is_written(shell):
    (shell.folder / "a.txt").write_text("new a --rules dq-book\n\nadd Bran\nattack Bran Nobody\n")

    assert "a.txt, line 4: There is no combatant" in shell.refusal("run a.txt")
    assert os.listdir(shell.folder) == ["a.txt"]


def test_import_makes_a_new_fight_current_and_never_overwrites_one(shell, duel):
    (shell.folder / "duel.jsonl").write_bytes(duel.export("jsonl").encode())

    assert json.loads(shell("import duel.jsonl --json"))["seal"] == duel.seal
    assert "Bran" in shell("status")
    assert "duel.fight already exists" in shell.refusal("import duel.jsonl")
