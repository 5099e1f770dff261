"""What a correction asks the table: which way, the reactions that it opens, and its new dice."""

import pytest

from fights import CELLAR
from replies import said
from shieldlog.cli.questions import ask_until_done
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.replies.reply import RunOptions
from shieldlog.engine.table.sitting import Sitting
from shieldlog.events.refusal import Refusal
from terminal import READY, Terminal

DRASTIC = "amend 4 --mod +2 damage=6"
WHICH = "rewind, now or cancel"
MILL = (
    "add Ilsa hp=24 ac=18 init=20 side=party shield=steel feat=shield-block",
    'add Ogre hp=45 init=10 strike="axe +12 1d12+4 slashing"',
    "raise Ilsa",
    "attack Ogre Ilsa 7",
)
"""The ogre's 19 misses the raised shield by 1."""


def play(fight, line, *answers):
    """As at the prompt. Returns the questions that were asked."""
    asked, left = [], list(answers)

    def ask(label, _):
        asked.append(label.strip(" :"))
        return left.pop(0)

    sitting = Sitting(fight)
    ask_until_done(sitting, sitting.enter(split(line), RunOptions(offers=True, compares=True)), ask)
    assert not left
    return asked


def hp(fight, *names):
    return [fight[name].pools["hp"].now for name in names]


@pytest.mark.parametrize(("typed", "left"), [("rewind", [10, 30]), ("r", [10, 30]), ("n", [6, 22]), ("--now", [6, 22])])
def test_a_drastic_rewind_shows_both_results_and_asks(start, capsys, typed, left):
    fight = start("d20", *CELLAR)

    assert play(fight, f"{DRASTIC} --why flanking", typed) == [WHICH]

    shown = capsys.readouterr().err
    assert "rewind:  Ann now falls in round 1 and cannot act in #6." in shown
    assert "now:     Ann loses 9 HP (6/20)." in shown
    assert (hp(fight, "Ann", "Orc"), fight.timeline.entries[-1].why) == (left, "flanking")


def test_enter_alone_chooses_nothing_and_cancel_writes_nothing(start):
    fight = start("d20", *CELLAR)

    with pytest.raises(Refusal, match="Nothing was written"):
        play(fight, DRASTIC, "", "cancel")

    assert fight.head == 7


@pytest.mark.parametrize("line", [f"{DRASTIC} --rewind", f"{DRASTIC} --now", "amend 5 damage=11"])
def test_nothing_is_asked_if_the_way_is_named_or_the_rewind_is_mild(start, line):
    fight = start("d20", *CELLAR)

    assert (play(fight, line), fight.head) == ([], 8)


def test_where_it_cannot_be_applied_now_the_question_says_why(start, capsys):
    fight = start("d20", *CELLAR)

    assert play(fight, "retract 3", "rewind") == ["rewind or cancel"]
    assert "it changes who joined the fight" in capsys.readouterr().err


def test_the_tables_dice_for_a_rewind_are_not_asked_for_until_it_is_chosen(start):
    lines = (*CELLAR[:4], "round")

    assert play(start("d20", *lines, dice="table"), DRASTIC, "now") == [WHICH]
    assert play(start("d20", *lines, dice="table"), DRASTIC, "rewind", "12") == [
        WHICH,
        "Ann's death (d20) in #6, `round`",
    ]


@pytest.mark.parametrize("way", ["", "--rewind", "--now"])
def test_a_miss_that_becomes_a_hit_offers_shield_block_and_asks_for_its_die_once(start, way):
    fight = start("pf2e", *MILL, dice="table")

    die, reaction = play(fight, f"amend 5 --mod +1 {way}", "7", "block")

    assert (die.startswith("Ogre's damage (d12) in #5"), reaction) == (True, "reaction")
    assert (hp(fight, "Ilsa"), fight["Ilsa"].shield.now) == ([24 - 6], 20 - 6)


def test_a_later_action_that_now_hits_offers_it_too(start):
    fight = start("pf2e", *MILL)

    assert play(fight, "amend Ilsa ac=17 --roll 5.damage=7 --rewind", "block") == ["reaction"]
    assert fight["Ilsa"].shield.now == 14


def test_a_reaction_that_was_declined_in_a_later_action_is_not_offered_again(start):
    fight = start("pf2e", *MILL, "attack Ogre Ilsa 15 1")

    assert play(fight, "amend Ilsa hp=30 perception=3") == []


@pytest.mark.parametrize("way", ["", " --now"])
def test_a_script_gets_the_line_that_would_have_reacted(start, way):
    fight = start("pf2e", *MILL)

    reply = said(fight, f"amend 5 --mod +1 damage=7{way}")

    assert f"In #5, Ilsa could have reacted with block: `amend 5 --block{way}`." in reply
    said(fight, f"amend 5 --block{way}")
    assert (hp(fight, "Ilsa"), fight["Ilsa"].shield.now) == ([18], 14)


@pytest.fixture
def cellar(shell):
    (shell.folder / "cellar.txt").write_text("\n".join(["new cellar --rules d20", *CELLAR]), encoding="utf-8")
    shell("run cellar.txt")
    return shell


def test_the_shell_asks_on_a_terminal(cellar):
    terminal = Terminal(cellar, cellar.program, *split(DRASTIC))
    terminal.until(WHICH)

    shown, status = terminal.finish("n\r")

    assert ("#8 Correction" in shown, status) == (True, 0)


def test_the_prompt_asks(cellar):
    prompt = Terminal(cellar, cellar.program, "play")
    prompt.until(READY)
    prompt.enter(DRASTIC, WHICH)

    assert "cannot act in #6" in prompt.enter("r", "Recorded as entry 8")


def test_without_a_terminal_it_rewinds_and_begins_with_what_is_drastic(cellar):
    assert cellar(DRASTIC).startswith("Ann now falls in round 1 and cannot act in #6.\n")


def test_of_many_missed_reactions_a_script_is_told_the_first_few(start):
    fight = start("pf2e", *MILL, *["round", *MILL[2:]] * 5)

    reply = said(fight, "amend Ilsa ac=17 hp=200")

    assert reply.count("could have reacted") == 3
    assert "There are more chances to react, from #14 on." in reply
