"""What the prompt shows of the fight."""

from shieldlog.cli.prompt.toolbar import FightView, toolbar_lines
from shieldlog.cli.session import Session
from shieldlog.projections.styled_text import plain
from unix import rename_over


def toolbar(fight, width=80):
    return [plain(each) for each in toolbar_lines(fight.status(), fight.state, fight.rules.system.wording, width)]


def test_it_shows_the_round_the_order_the_shields_and_the_conditions(duel):
    for line in ("add Rat", "leave Rat", "attack Glug Bran 52", "condition Glug prone", "next Bran"):
        duel.do(line)

    assert toolbar(duel) == ["Pulse 1 FT+EN | Glug 20+15 prone | >Bran 20+18 ■■■□□"]


def test_it_says_what_next_would_do_on_nobodys_turn(duel):
    assert "next starts the turns" in toolbar(duel)[0]

    for line in ("next", "evade Glug", "evade Bran"):
        duel.do(line)

    assert "next starts pulse 2" in toolbar(duel)[0]


def test_it_counts_what_is_left_of_a_turn_where_the_game_does(start):
    fight = start("newera", "add Mira init=9 side=party", "add Ogre init=1", "next", "attack Ogre 2")

    assert toolbar(fight) == ["Round 1 HP+LP (2 frames left) | >Mira 10+10 | Ogre 10+10"]


def test_a_crowd_is_cut_to_four_lines_from_whoever_has_the_turn(start):
    fight = start("dq-book", "add Goblin --count 100", "next Goblin50")

    lines = toolbar(fight)

    assert (len(lines), max(map(len, lines)) < 80) == (4, True)
    assert lines[0].startswith("Pulse 1 FT+EN | >Goblin50 20+15 | Goblin51")
    assert lines[-1].endswith(f"{100 - ''.join(lines).count('Goblin')} more")


def test_the_prompt_says_once_that_its_file_was_replaced_and_shows_the_new_one(start, tmp_path):
    start("dq-book", "add Ann").save_as(tmp_path / "ford.fight")
    start("dq-book", "add Bo").save_as(tmp_path / "other.fight")
    session = Session(str(tmp_path / "ford.fight"))
    view = FightView(session)
    view.look()

    rename_over(tmp_path / "other.fight", tmp_path / "ford.fight")

    assert "ford.fight was replaced by another version" in str(view.news())
    assert (view.news(), "Bo" in str(view.toolbar(80))) == ([], True)
    session.close()
