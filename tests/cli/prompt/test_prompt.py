"""`play`, and the shell's own questions, through a real pseudo-terminal."""

import json

import pytest

from fights import with_abilities
from shieldlog.engine import Fight
from terminal import CTRL_C, CTRL_D, READY, UP, Terminal

DUEL = (
    "add Glug ps=20 md=18 ag=20 weapon=battle-axe:3",
    "add Bran md=16 ag=16 en=18 weapon=broadsword:3 shield=small-round:3 armour=leather side=party",
    "next",
)
AMBUSH = (
    "add Ogre str=18 hp=40 weapon=axe init=20",
    "add Mira hp=24 defense=3 shield=iron-kite init=10 side=party",
    "add Tor hp=24 shield=iron-kite init=5 side=party",
    "next",
)


@pytest.fixture
def fight_file(shell):
    """Start the folder's fight, and keep it open as another program would."""
    fights = []

    def make(book, lines):
        fights.append(Fight.new(shell.folder / "ambush.fight", book, dice="table", seed=1))
        (shell.folder / ".shieldlog").write_text("ambush.fight")
        for line in lines:
            fights[0].do(line)
        return fights[0]

    yield make
    for fight in fights:
        fight.close()


@pytest.fixture
def launch(shell):
    terminals = []

    def launch(*words, until=READY):
        terminals.append(Terminal(shell, shell.program, *words))
        terminals[-1].until(until)
        return terminals[-1]

    yield launch
    for terminal in terminals:
        terminal.child.close(force=True)


def last(fight):
    return fight.timeline.actions[-1].said


def test_a_whole_pulse_is_played_with_few_keys_and_no_mistake_ends_it(fight_file, launch):
    fight = fight_file("dq-try146", DUEL)
    prompt = launch("play", until="Glug>")

    assert "Bran 20+18 ■■■■■" in prompt.until("■■■■■")
    assert "blocked" in prompt.enter("a b 52")
    assert "Bran>" in prompt.until("■■■□□")

    assert 'no combatant "Zed"' in prompt.enter("a Zed")
    assert "`help` lists them" in prompt.enter("52")
    assert "never closed" in prompt.enter('a "Glug')
    assert "No such option" in prompt.enter("verify --frob")
    help = prompt.enter("help a")
    assert ("Example: attack" in help, "--arc" in help, "Pathfinder" in help) == (True, True, False)
    assert "Take back the last action" in prompt.enter("?")
    prompt.press("a g 1 1" + CTRL_C)
    assert fight.head == 5

    prompt.enter("att\tg\t--no-b\t90")
    assert last(fight) == "attack Bran Glug --no-block strike=90"
    prompt.enter("u")
    prompt.enter(UP + UP)
    assert (fight.head, last(fight)) == (8, "attack Bran Glug --no-block strike=90")
    assert prompt.finish(CTRL_D)[1] == 0


def test_each_die_is_asked_for_when_it_is_needed_and_again_if_it_is_wrong(fight_file, launch):
    fight = fight_file("dq-try146", DUEL)
    prompt = launch("play")

    prompt.enter("a b", "Glug's strike (d100):")
    prompt.enter("30", "Glug's damage (d10):")
    prompt.enter("11", "has no 11")
    prompt.until(READY)
    assert "Nothing was written" in prompt.press(CTRL_C)
    assert fight.head == 4

    prompt.enter("a b 30", "Glug's damage (d10):")
    prompt.enter("2")
    assert (fight.head, fight["Bran"].pools["fatigue"].now) == (5, 18)


def test_an_exchange_waits_for_a_reaction_and_is_one_entry(fight_file, launch):
    fight = fight_file("newera", AMBUSH)
    prompt = launch("play")

    shown = prompt.enter("a m 12 --why ambushed")
    assert "12 in all" in shown
    assert "Tor can: protect Tor, bash Tor" in shown
    assert "succeeds" in prompt.enter("odds")
    prompt.enter("pro\t\t15", "Ogre's damage (d8):")
    prompt.enter("3")

    assert (fight.head, fight.timeline.entries[-1].why) == (6, "ambushed")
    assert last(fight) == "attack Ogre Mira --protect Tor attack=12 protect=15 damage=3"
    prompt.enter("undo")
    assert fight["Tor"].conditions == {}


def test_what_another_program_writes_is_shown_and_never_judged_unseen(fight_file, launch):
    fight = fight_file("dq-try146", DUEL)
    prompt = launch("play", until="Glug>")

    fight.do("note rain")
    prompt.until('Meanwhile, #5: note "rain"')
    prompt.until(READY)
    prompt.enter("a b 30", "Glug's damage (d10):")
    fight.do("next")

    assert "nothing was written" in prompt.enter("2")
    assert fight.head == 6
    prompt.enter("")
    assert last(fight) == "attack Glug Bran strike=30 damage=2"


def test_with_no_fight_it_offers_to_start_one_and_a_paste_stops_at_a_refusal(shell, launch):
    prompt = launch("play", until="Name")

    prompt.enter("cellar", "Rulebook")
    prompt.enter("chess", 'no rulebook "chess"')
    prompt.until(READY)
    prompt.enter("new", "Who rolls")
    prompt.enter("p")
    shown = prompt.enter("\x1b[200~$ shieldlog add Rat\radd Rat\radd Bat\x1b[201~")

    assert "Stopped at line 2, with 1 more line not done" in shown
    with Fight.open(shell.folder / "cellar.fight") as fight:
        assert (fight.rules.book.name, fight.timeline.began.dice, fight.head) == ("newera", "party", 2)


def test_a_named_file_does_not_hold_back_new_or_use(shell, fight_file):
    first = fight_file("dq-try146", DUEL)
    (shell.folder / ".shieldlog").unlink()
    lines = "note one\nnew second --rules newera\nnote two\nuse ambush\nnote three\nquit\nnote four\n"

    done = shell.run("-f ambush.fight play", stdin=None, input=lines)

    assert done.returncode == 0
    assert [action.said for action in first.timeline.actions[-2:]] == ['note "one"', 'note "three"']
    with Fight.open(shell.folder / "second.fight") as second:
        assert last(second) == 'note "two"'


def test_a_notes_reason_of_several_words_is_not_published_as_its_text(fight_file, launch):
    fight, prompt = fight_file("dq-try146", DUEL), launch("play")

    assert '--why "bad call"' in prompt.enter("note the die was 5 --why bad call")
    prompt.enter('note "ask --why not me"')

    assert [action.said for action in fight.log() if action.number > 4] == ['note "ask --why not me"']


def test_the_shell_asks_on_standard_error_and_holds_no_lock_meanwhile(shell, fight_file):
    fight = fight_file("dq-try146", DUEL)
    terminal = Terminal(shell, "sh", "-c", '"$0" --json attack Bran > reply.json', shell.program)

    terminal.until("Glug's strike (d100): ")
    with fight.batch():
        terminal.enter("30 7", "is not a roll")
    assert terminal.finish("52\r")[1] == 0

    assert json.loads((shell.folder / "reply.json").read_text())["outcome"] == "blocked"


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_the_shell_drops_an_action_that_gets_no_answer(fight_file, launch, key):
    fight = fight_file("dq-try146", DUEL)

    shown, status = launch("attack", "Bran", "30", until="Glug's damage (d10): ").finish(key)

    assert ("Nothing was written" in shown, status, fight.head) == (True, 1, 4)


def test_an_optional_ability_is_asked_about_at_its_moment_with_its_cost(fight_file, launch):
    cast = 'add Ogre hp=30 ac=10 "strike=club +5 2d8"', "add Mira hp=30 ac=10 ability=flinch side=party"
    fight = fight_file(with_abilities("d20"), [f"{line} init=1" for line in cast])
    prompt = launch("play")

    assert "flinch" not in prompt.enter("attack Ogre Mira 2")
    assert "Mira can: flinch (costs the reaction: half on damage-taken)" in prompt.enter(
        "attack Ogre Mira 15 9", "Enter for none"
    )
    prompt.enter("fl\t", "catch-blade (d100):")
    prompt.enter("99")

    assert fight["Mira"].pools["hp"].now == 26


def test_a_5e_attack_takes_few_keys_and_a_fireball_on_a_group_twenty(shell):
    shell("new lair --rules 5e")
    shell("add Wren class=wizard level=5 spell=fire-bolt,fireball side=party init=9")
    shell("add Gob monster=goblin-warrior hp=99 --count 3 init=1")
    shell("next")
    prompt = Terminal(shell, shell.program, "play")
    prompt.until(READY)
    fireball, attack = "ca fireba --at gobs\r", "a wr\r"

    assert "casts Fireball at Gob1, Gob2 and Gob3" in prompt.press(fireball)
    prompt.enter("n")
    assert "Gob1 attacks Wren with a scimitar" in prompt.press(attack)
    assert (len(fireball), prompt.finish(CTRL_D)[1]) == (20, 0)
