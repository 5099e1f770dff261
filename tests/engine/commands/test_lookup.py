import pytest

from shieldlog.engine import Refusal
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.completions import completions
from shieldlog.events import Condition, Set, Warned

NAMES = ("Ann", "Onyx", "Gob1", "Gob2", "Gob3", "Wolf1", "Wolf2")


def having(fight, condition):
    return [name for name in NAMES if condition in fight[name].conditions]


def warnings(action):
    return [event.text for event in action.events if isinstance(event, Warned)]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("all", "Ann Onyx Gob1 Gob2 Wolf1 Wolf2"),
        ("party", "Ann Onyx"),
        ("foes", "Gob1 Gob2"),
        ("wild", "Wolf1 Wolf2"),
        ("gob", "Gob1 Gob2"),
        ("Gobs g1 ann", "Ann Gob1 Gob2"),
        ("wolves", "Wolf1 Wolf2"),
        ("g1,w2", "Gob1 Wolf2"),
    ],
)
def test_a_group_is_those_of_it_who_are_alive(camp, words, meant):
    camp.do(f"damage {words} 3")
    assert {name: camp[name].pools["fatigue"].now for name in NAMES} == {
        name: 17 if name in meant.split() else 20 for name in NAMES
    }


@pytest.mark.parametrize("word", ["par", "al", "go", "foe1"])
def test_a_group_is_spelled_in_full(camp, word):
    with pytest.raises(Refusal):
        camp.do(f"damage {word} 3")


def test_a_word_that_finds_a_combatant_still_does_with_a_warning(camp):
    camp.do("add Allan")
    action = camp.do("damage all 3")
    assert action.command.targets == (camp["Allan"].id,)
    assert "also a group" in warnings(action)[0]
    assert not warnings(camp.do("damage allan 3"))


def test_a_group_is_fixed_when_it_is_typed(camp):
    number = camp.do("damage gobs 3").number
    camp.insert(number, "add Gob9")
    assert camp["Gob9"].pools["fatigue"].now == 20


@pytest.mark.parametrize(
    ("words", "condition", "meant"),
    [
        ("Gob1 Gob2 stunned", "stunned", "Gob1 Gob2"),
        ("an g2 wolfs on fire", "on fire", "Ann Gob2 Wolf1 Wolf2"),
        ("Gob 1 and Gob2 stunned", "stunned", "Gob1 Gob2"),
        ("Ann on fire", "on fire", "Ann"),
        ("Ann wolf bite", "wolf bite", "Ann"),
        ("Ann all ears", "all ears", "Ann"),
        ("Ann held by Gob1", "held by gob1", "Ann"),
        ("party Gob1 shaken 2", "shaken", "Ann Onyx Gob1"),
    ],
)
def test_before_free_text_a_later_word_is_a_name_only_if_it_is_whole_or_short(camp, words, condition, meant):
    camp.do(f"condition {words}")
    assert having(camp, condition) == meant.split()


def test_a_condition_ends_for_those_of_a_group_who_have_it(camp):
    camp.do("condition Gob2 blessed")
    camp.do("condition gobs blessed --end")
    assert having(camp, "blessed") == []
    with pytest.raises(Refusal, match="not blessed"):
        camp.do("condition gobs blessed --end")


def test_an_amendment_replaces_the_whole_list(camp):
    camp.do("condition gobs blessed")
    camp.amend(None, "Ann blessed")
    assert having(camp, "blessed") == ["Ann"]


def test_a_group_leaves_and_comes_back(camp):
    assert camp.do("leave gobs run away").said == 'leave Gob1,Gob2 "run away"'
    assert [name for name in NAMES if camp[name].left] == ["Gob1", "Gob2"]
    camp.do("leave gobs --back")
    assert not any(camp[name].left for name in NAMES)


def test_each_of_several_gets_an_item_of_their_own(camp):
    camp.do("set gobs weapon=dagger")
    camp.do("drop Gob2 dagger")
    assert (camp["Gob1"].holding, camp["Gob2"].holding) == (["dagger"], [])


def test_the_library_takes_groups_and_others(camp):
    camp.do(Condition("Ann", "blessed", others=("gobs",)))
    assert having(camp, "blessed") == ["Ann", "Gob1", "Gob2"]
    with pytest.raises(Refusal):
        camp.do(Set("", ("ag=3",)))


def test_half_is_rounded_down_before_armour(start):
    fight = start("dq-book", "add Ann armour=1", "add Gob --count 2", "damage all 5 --half Ann --half g2")
    assert [fight[name].pools["fatigue"].now for name in ("Ann", "Gob1", "Gob2")] == [19, 15, 18]
    with pytest.raises(Refusal, match="no damage to halve"):
        fight.do("damage gobs 5 --half Ann")


def test_an_exported_script_does_the_same(camp, start):
    for line in (
        "set gobs weapon=dagger ag-=2",
        "condition party wolves on fire --rounds 2",
        "damage all D + 2 --half party",
        "cast Ann 'bolt 2' --at gobs --at Wolf1 --chance 100 --damage 1d4+1d2",
        "roll 4d6kh3 '+5' --by Ann --over 9",
        "leave gobs flee",
    ):
        camp.do(line)
    lines = [words for line in camp.export("script").splitlines() if (words := split(line))]
    assert start("dq-book", *lines[1:], seed=99).state == camp.state


@pytest.mark.parametrize(
    ("line", "offered"),
    [("damage Ann pa", ["party"]), ("cast Ann bolt --at go", ["Gob1", "Gob2", "gobs"]), ("attack Ann foe", [])],
)
def test_a_group_is_completed_where_one_is_taken(camp, line, offered):
    *words, begun = line.split()
    assert [each.text for each in completions(camp, words, begun)] == offered
