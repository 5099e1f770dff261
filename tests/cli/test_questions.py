"""Questions and answers, with a list of answers in place of a terminal."""

import pytest

from shieldlog.cli.questions import ask_until_done
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.replies.reply import RunOptions
from shieldlog.engine.table.sitting import Sitting
from shieldlog.events.refusal import Refusal, Stale

AMBUSH = (
    "add Ogre str=18 hp=40 weapon=axe shield=iron-targe init=20",
    "add Mira hp=24 defense=3 weapon=club shield=iron-kite init=10 side=party",
    "add Tor hp=24 shield=iron-kite feat=party-protector init=5 side=party",
    "add Ulf hp=24 init=1 side=party",
)


def play(fight, line, *answers, **options):
    """The questions that were asked. An answer may be a function, to act while the question waits."""
    asked, left = [], list(answers)

    def ask(label, _):
        asked.append(label.strip(" :"))
        return left.pop(0)() if callable(left[0]) else left.pop(0)

    sitting = Sitting(fight)
    ask_until_done(sitting, sitting.enter(split(line), RunOptions(offers=True)), ask, **options)
    assert not left
    return asked


def rolls(fight):
    events = fight.timeline.actions[-1].events
    return [(event.name, *event.faces, event.by) for event in events if type(event).__name__ == "Rolled"]


def test_under_party_dice_only_the_partys_are_asked_for(start):
    fight = start("newera", *AMBUSH, dice="party")

    asked = play(fight, "attack Ogre Mira 12", "block", "2")

    assert asked == ["reaction", "Mira's defense (d20)"]
    assert [roll[-1] for roll in rolls(fight)] == ["table", "table", "engine"]


def test_dice_that_were_answered_and_the_reason_outlast_the_pause(start):
    fight = start("newera", *AMBUSH, dice="table")

    asked = play(fight, 'attack Ogre Mira --adv damage=2 --why "from above"', "4", "9", "b t17")

    assert asked == ["Ogre's attack (2d20)", "Ogre's attack (one more d20)", "reaction"]
    assert rolls(fight) == [("attack", 4, 9, "table"), ("defense", 14, "table"), ("damage", 2, "table")]
    assert fight.timeline.entries[-1].why == "from above"


@pytest.mark.parametrize("verb", ["attack", "bash"])
@pytest.mark.parametrize("reaction", ["", "block 14", "parry 3"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_engines_attack_die_is_the_one_shown_at_the_pause(start, capsys, verb, reaction, seed):
    fight = start("newera", *AMBUSH, seed=seed)

    play(fight, f"{verb} Ogre Mira", reaction)

    _, face, by = rolls(fight)[0]
    assert by == "engine"
    assert f": {face} on the die" in capsys.readouterr().err


def test_a_die_left_to_the_engine_is_not_asked_for_again_after_the_pause(start, capsys):
    fight = start("newera", *AMBUSH, dice="table")

    asked = play(fight, "bash Ogre Mira bash-damage=1 durability=1", "", "block 20")

    assert asked == ["Ogre's defense (d20)", "reaction"]
    assert rolls(fight)[0][::2] == ("attack", "engine")
    assert f": {rolls(fight)[0][1]} on the die" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "attack=12"),
        ("none", "attack=12"),
        ("b 14", "--block attack=12 defense=14"),
        ("BASH 14", "--bash attack=12 defense=14"),
        ("bash tor 14", "--bash --by Tor attack=12 defense=14"),
        ("p 14", "--parry attack=12 defense=14"),
        ("p t t15", "--protect Tor attack=12 protect=t15"),
        ("protect Tor 15 --helper Ulf helper1=9", "--protect Tor --helper Ulf attack=12 protect=15 helper1=9"),
        ("block Mira roll damage=3", "--block attack=12 defense=roll damage=3"),
        ("block 2 --protect Tor --distance 5", "--block --protect Tor --distance 5 attack=12 defense=2"),
        ('block 14 --defense-mod "+1 cover"', '--block --defense-mod "+1 cover" attack=12 defense=14'),
        ("disarm 14 --item targe", '--disarm --item "iron targe" attack=12 defense=14'),
        ("--block-with club defense=9", "--block-with iron-club attack=12 defense=9"),
    ],
)
def test_a_reaction_is_read_by_its_beginning(start, typed, said):
    fight = start("newera", *AMBUSH)

    play(fight, "attack Ogre Mira 12", typed)

    assert fight.timeline.actions[-1].said.replace('"iron club"', "iron-club") == f"attack Ogre Mira {said}"


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("14", "not a reaction that is open"),
        ("dodge 14", "not a reaction that is open"),
        ("protect 15", "protect Tor or protect Ulf"),
        ("protect Mira 15", "Choose from Tor or Ulf"),
        ("protect Tor 15 --protect Ulf", "says who reacts, and so does --protect"),
        ("block 21", "has no 21"),
        ("block --frob", "no flag --frob"),
        ('block "14', "never closed"),
    ],
)
def test_a_bad_reaction_is_asked_for_again(start, capsys, typed, complaint):
    fight = start("newera", *AMBUSH)

    assert play(fight, "attack Ogre Mira 12", typed, "block 20") == ["reaction", "reaction"]
    assert complaint in capsys.readouterr().err
    assert fight.timeline.actions[-1].outcome == "critical-success"


@pytest.mark.parametrize("typed", ["11", "x", "3 4", "t99", "t7 2", "-1", "3.5", "\x00"])
def test_a_bad_face_is_asked_for_again(start, typed):
    fight = start("dq-book", "add Glug weapon=mace", "add Bran", dice="table")

    assert play(fight, "attack Glug Bran 20", typed, "1") == ["Glug's damage (d10)"] * 2
    assert rolls(fight)[1] == ("damage", 1, "table")


@pytest.mark.parametrize(
    "line", ["attack Mira Ogre 2", "attack Ogre Mira --block attack=2 defense=20", "attack Ogre Mira 2 --outcome miss"]
)
def test_nothing_waits_where_no_player_has_a_choice(start, line):
    assert play(start("newera", *AMBUSH), line) == []


def test_the_outcome_is_told_once_before_the_dice_that_follow_from_it(start, capsys):
    fight = start("newera", *AMBUSH, dice="table")

    asked = play(fight, "attack Ogre Mira --block", "12", "14", "8", "1")

    assert asked[2:] == ["Ogre's damage (d8)", "Mira's durability (d20)"]
    assert capsys.readouterr().err.count("a successful block") == 1


def test_a_revision_asks_for_the_dice_that_it_newly_needs(start):
    lines = ("add Glug weapon=mace", "add Bran", "attack Glug Bran 50", "attack Glug Bran 51")
    fight = start("dq-book", *lines, dice="table")

    asked = play(fight, "amend Bran ag=0 --why slower", "30", "2")

    assert asked == ["Glug's damage (d10) in #4, `attack Glug Bran strike=50`"] * 2
    assert fight["Bran"].pools["fatigue"].now == 20 - (2 + 4 - 1)


def test_an_overtaken_revision_is_handed_back_with_its_answers(start):
    fight = start("dq-book", "add Glug weapon=mace", "add Bran", "attack Glug Bran 50", dice="table")

    with pytest.raises(Stale) as overtaken:
        play(fight, "amend Bran ag=0", lambda: fight.do("note rain") and "2")

    assert fight.head == 5
    assert play(fight, overtaken.value.mend.partition("enter: ")[2]) == []
    assert fight["Bran"].pools["fatigue"].now == 15


def test_the_question_lists_what_may_go_with_a_reaction(start, capsys):
    play(start("newera", *AMBUSH), "attack Ogre Mira 12", "")

    offer = capsys.readouterr().err.partition("After it")[2]
    for flag in ("--helper WHO", "--distance FEET", "--item ITEM", "--defense-mod", "--protect WHO", "--block-with"):
        assert flag in offer


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_overtaken_action_that_still_stands_keeps_the_die_that_the_table_was_told(start, capsys, seed):
    fight = start("newera", *AMBUSH, seed=seed)

    asked = play(fight, "attack Ogre Mira", lambda: fight.do("note rain") and "block 14", "", renews=True)

    assert asked == ["reaction", "attack Ogre Mira --block defense=14"]
    assert f": {rolls(fight)[0][1]} on the die" in capsys.readouterr().err


def test_an_overtaken_action_is_dropped_by_any_answer_but_yes(start):
    fight = start("newera", *AMBUSH)

    with pytest.raises(Refusal, match="Dropped"):
        play(fight, "attack Ogre Mira", lambda: fight.do("note rain") and "block 14", "no", renews=True)

    assert fight.log()[-1].said == 'note "rain"'


def test_a_refusal_that_no_answer_caused_ends_the_action(start):
    fight = start("newera", *AMBUSH, dice="table")

    with pytest.raises(Refusal, match="cannot total 99"):
        play(fight, "attack Ogre Mira 19 damage=t99", "")
