"""Nothing is put down to the table that it did not roll, and nothing that it gave is passed over in silence."""

import pytest

from shieldlog.engine import Refusal
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.kit.questions import DieQuestion
from shieldlog.engine.table.replies.reply import RunOptions
from shieldlog.engine.table.sitting import Sitting, answer
from shieldlog.events import Rolled
from shieldlog.projections.styled_text import plain

CASTS = {
    "d20": (
        'add Ann side=party init=9 strike="sword +5 1d8+3 slashing" strike="maul +5 2d6+3 bludgeoning"'
        ' strike="brand +5 1d8+3 slashing plus 2d6 fire plus 1 cold"',
        "add Troll hp=90 ac=15 init=1",
    ),
    "pf2e": (
        'add Ann side=party init=9 strike="pick +5 (fatal d10) 1d6+3 piercing plus 1d4 fire"',
        "add Troll hp=90 ac=15 init=1",
    ),
    "newera": ("add Ann str=10 side=party init=9 weapon=axe", "add Troll hp=90 init=1"),
    "dq-book": ("add Ann side=party weapon=dagger", "add Troll ft=90"),
}


@pytest.fixture
def duel(start):
    return lambda book="d20", *lines, **settings: start(book, *CASTS[book], *lines, **settings)


def reply(fight, line):
    return "\n".join(map(plain, answer(fight, split(line)).lines))


def lost(fight):
    return 90 - fight["Troll"].pools["hp"].now


def rolls(fight):
    return [event for event in fight.log()[-1].events if type(event) is Rolled]


@pytest.mark.parametrize("dice", ["engine", "table"])
@pytest.mark.parametrize(("words", "outcome"), [("17 4 --dis", "hit"), ("2 --adv", "miss"), ("t22 4 --dis", "hit")])
def test_in_d20_one_face_for_two_is_the_one_that_counts(duel, dice, words, outcome):
    fight = duel("d20", f"attack Ann Troll {words}", dice=dice)

    assert fight.log()[-1].outcome == outcome
    assert [(len(each.faces), each.by) for each in rolls(fight) if each.name == "attack"] == [(1, "sum")]
    assert fight.verify().drift == []


def test_advantage_that_was_forgotten_needs_a_second_die(duel):
    fight = duel("d20", "attack Ann Troll 2")

    assert "New dice: attack" in reply(fight, "amend --adv")


@pytest.mark.parametrize(("ruling", "total"), [("dice", 9), ("dice", 19), ("double", 22), ("max", 12), ("none", 11)])
def test_a_called_total_is_the_whole_of_a_critical_hit(duel, ruling, total):
    fight = duel("d20", f"attack Ann Troll 20 t{total}", rulings={"critical": ruling}, dice="table")

    assert (lost(fight), fight.verify().drift) == (total, [])


@pytest.mark.parametrize(("ruling", "total"), [("dice", 4), ("dice", 20), ("double", 23), ("max", 11), ("none", 12)])
def test_but_not_one_that_the_dice_cannot_make(duel, ruling, total):
    with pytest.raises(Refusal, match=f"cannot total {total}"):
        duel("d20", f"attack Ann Troll 20 t{total}", rulings={"critical": ruling})


@pytest.mark.parametrize(
    ("defence", "dice", "taken"),
    [
        ("ac=15", "15 t16", 16),
        ("ac=15", "20 t40", 40),
        ("immune=cold", "15 t16", 15),
        ("resist=fire", "15 damage=t9 damage2=t7", 9 + 3 + 1),
        ("resist=fire", "20 damage=t19 damage2=t21", 19 + 10 + 1),
    ],
)
def test_it_is_all_the_parts_too_unless_they_are_given_apart(duel, defence, dice, taken):
    fight = duel("d20", f"set Troll {defence}", f"attack Ann Troll --weapon brand {dice}", dice="table")

    assert (lost(fight), fight.verify().drift) == (taken, [])


def test_a_total_is_not_shared_among_types_by_guessing(duel):
    with pytest.raises(Refusal, match="damage2"):
        duel("d20", "set Troll resist=fire", "attack Ann Troll --weapon brand 15 t16")


def test_in_pathfinder_a_called_total_is_the_roll_before_doubling(duel):
    fight = duel("pf2e", 'set Ann strike="axe +5 1d8+3 slashing"', "attack Ann Troll 20 t9")

    assert lost(fight) == 18


PARTS = [
    ("d20", "attack Ann Troll 20 5", "critical"),
    ("d20", "attack Ann Troll 15 5 --weapon brand", "damage2"),
    ("d20", "attack Ann Troll 15 damage2=5 --weapon brand", "damage"),
    ("d20", "damage Troll 3d6 damage=1,2", "damage"),
    ("pf2e", "attack Ann Troll 4 --reroll", "attack"),
    ("pf2e", "attack Ann Troll 20 5 damage2=1", "fatal"),
    ("newera", "attack Ann Troll 12 --adv", "attack"),
    ("dq-book", "damage Troll 2d6 damage=3", "damage"),
]


@pytest.mark.parametrize("lead", ["", "insert 4 "])
@pytest.mark.parametrize(("book", "line", "die"), PARTS)
def test_the_rest_of_a_roll_is_asked_for_where_someone_can_answer(duel, book, line, die, lead):
    asked = Sitting(duel(book, "note later")).enter(split(lead + line), RunOptions(asks_rest=True)).waiting.question

    assert isinstance(asked, DieQuestion) and asked.needed.name == die


@pytest.mark.parametrize(("book", "line", "die"), PARTS)
def test_and_is_otherwise_marked_as_the_engines(duel, book, line, die):
    dice = reply(duel(book), line).partition("dice: ")[2].splitlines()[0].split(", ")

    assert any(each.startswith(f"{die} ") and each.endswith("by shieldlog") for each in dice)
    assert not all(each.endswith("by shieldlog") for each in dice)


def test_a_roll_that_the_table_has_not_begun_is_the_engines(duel):
    fight = duel()
    Sitting(fight).enter(split("attack Ann Troll 15"), RunOptions(asks_rest=True))

    assert [each.by for each in rolls(fight)] == ["table", "engine"]


@pytest.mark.parametrize(
    ("book", "line", "word"),
    [
        ("d20", "attack Ann Troll 15 7 --weapon maul", "damage=7"),
        ("d20", "attack Ann Troll 15 t10 --weapon maul", "damage=t10"),
        ("d20", "attack Ann Troll 15 3,4 --weapon maul", "damage=3,4"),
        ("d20", "attack Ann Troll 17 4 --dis", "attack=17"),
        ("d20", "attack Ann Troll 20 t14", "damage=t14"),
        ("d20", "damage Troll 1d6+1d4 damage=7", "damage=7"),
        ("d20", "roll 4d6kh3 roll=12", "roll=t12"),
        ("newera", "attack Ann Troll t15 3 --adv", "attack=t15"),
        ("dq-book", "damage Troll 2d6+1 damage=t8", "damage=t8"),
    ],
)
def test_a_sum_stays_a_sum_in_a_script_and_after_an_amendment(duel, book, line, word):
    fight = duel(book, line)
    exported = fight.export("script").splitlines()[-1]
    assert word in exported.split()
    assert [each.faces for each in rolls(duel(book, exported))] == [each.faces for each in rolls(fight)]

    fight.amend(None, "--force")
    assert word in fight.log()[-1].said.split()


def test_a_sum_of_unlike_dice_is_told_once(duel):
    assert "dice: damage 7 on 2 dice (1d6+1d4)" in reply(duel(), "damage Troll 1d6+1d4 damage=7").splitlines()[
        -1
    ].strip().split(", ")


@pytest.mark.parametrize(
    ("book", "dice"),
    [
        *[
            ("d20", dice)
            for dice in ("4 17", "4 t20", "4 3,4", "4 critical=9", "15 4 critical=9", "4 13 --weapon maul")
        ],
        *[("pf2e", dice) for dice in ("2 11", "2 damage2=5", "15 3 fatal=11")],
        ("newera", "1 9"),
    ],
)
def test_a_die_that_no_outcome_could_take_is_refused_though_it_is_not_needed(duel, book, dice):
    with pytest.raises(Refusal, match=r"cannot|has no|too many"):
        duel(book, f"attack Ann Troll {dice}")


@pytest.mark.parametrize(
    ("book", "dice", "spare"),
    [("d20", "4 8", "damage=8"), ("d20", "4 t19", "damage=t19"), ("pf2e", "2 10", "damage=10")],
)
def test_one_that_a_critical_hit_could_take_is_kept_and_named(duel, book, dice, spare):
    assert f"kept on record: {spare}" in reply(duel(book), f"attack Ann Troll {dice}")


@pytest.mark.parametrize("book", ["d20", "pf2e"])
@pytest.mark.parametrize(
    "name", ["Poison: wyvern", "recovery", "death", "flat tyre", "acid:2", "St. Elmo's #1", "save"]
)
def test_a_condition_of_any_name_exports_a_script_that_runs(duel, start, book, name):
    fight = duel(book, "set Ann hp=5000/5000", "condition Ann dying")
    fight.do(["condition", "Ann", "--damage", "1d100", "--", name])
    fight.do("round")
    fight.do("round")

    lines = filter(None, map(split, fight.export("script").splitlines()[2:]))
    assert start(book, *lines, dice="table").status() == fight.status()


@pytest.mark.parametrize("dice", ["20 t19", "4 t19"])
def test_a_die_that_stands_in_for_a_total_that_no_longer_fits_is_marked_as_new(duel, dice):
    assert "New dice: damage" in reply(duel("d20", f"attack Ann Troll {dice}"), "amend attack=15")


def test_a_total_that_still_fits_is_not(duel):
    fight = duel("d20", "attack Ann Troll 20 t10 --weapon maul")

    assert ("New dice" in reply(fight, "amend attack=15"), lost(fight)) == (False, 10)
