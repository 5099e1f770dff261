import pytest
from hypothesis import given
from hypothesis import strategies as st

from shieldlog.engine import Fight
from shieldlog.engine.commands.complete import word_for
from shieldlog.engine.commands.name_matching import normalised
from shieldlog.engine.table.completions import completions


@pytest.fixture(scope="module")
def fight():
    with Fight.new(None, "dq-try146", seed=1) as fight:
        for line in (
            "add Glug ps=20 md=18 ag=20 weapon=battle-axe:3 weapon=dagger",
            'add "Bran O\'Dale" shield=small-round:3 side=party',
            "add Goblin --count 3",
            "define weapon claw base=35",
            "damage Goblin2 99 --pool en",
            "attack Glug Bran 98 --arc rear",
            "next Glug",
        ):
            fight.do(line)
        yield fight


def offered(fight, line):
    *words, incomplete = line.split(" ")
    return " ".join(each.text for each in completions(fight, words, incomplete))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("re", "recover ready rest redo retract replay"),
        ("attack b", "Bran-ODale"),
        ("at go", "Goblin1 Goblin3"),
        ("heal go", "Goblin1 Goblin2 Goblin3 goblins"),
        ("attack g3", "Goblin3"),
        ("attack Glug Bran d", "damage= drop="),
        ("attack Glug Bran damage=3 d", "drop="),
        ("attack Glug Bran --cha", "--charge --chance"),
        ("attack Glug Bran --charge --cha", "--chance"),
        ("attack Glug Bran --arc shi", "shield-front shield-rear"),
        ("attack Glug Bran --arc=r", "--arc=rear"),
        ("attack Bran --outcome d", "deflected"),
        ("attack Bran --weapon ", "battle-axe unarmed"),
        ("disarm Bran Glug --item ", "battle-axe"),
        ("drop Bran s", "small-round"),
        ("drop ba", "battle-axe"),
        ("ready Glug ", "dagger"),
        ("damage Glug 3 --pool f", "fatigue"),
        ("condition Glug k", "kneeling"),
        ("add Ulf armo", "armour="),
        ("add Ulf armor", "armour="),
        ("add Ulf weap=cla", "weapon=claymore weapon=claw"),
        ("add Ulf weapon=mace:3,dag", "weapon=mace:3,dagger"),
        ("add Ulf side=p", "side=party"),
        ("set Bran block=Glug,g1", "block=Glug,Goblin1"),
        ("set Bran na", "name="),
        ("define armour hide p", "protection="),
        ("rule blo", "block-spent="),
        ("replay --rule block-spent=", "block-spent=declared block-spent=contact"),
        ("replay --rules dq-r", "dq-revised3"),
        ("explain ", "8 7 6 5 4 3 2"),
        ("odds at", "attack"),
        ("odds ", "attack bash disarm recover act cast damage roll"),
        ("odds attack Glug Bran --arc r", "rear"),
        ("insert 4 bash b", "Bran-ODale"),
        ("insert 4 attack Glug Bran --dr", "--dry-run"),
        ("amend 7 st", "strike="),
        ("amend 7 --weapon b", "battle-axe"),
        ("amend 7 --without ", "arc"),
        ("amend Bran shield=bu", "shield=buckler"),
        ("amend --sa", "--same-round"),
        ("frob ", ""),
    ],
)
def test_the_next_word_comes_from_the_declaration_and_the_fight(fight, line, expected):
    assert offered(fight, line) == expected


def test_a_game_offers_only_its_own_words(start):
    fight = start("newera", "add Mira", "add Ogre", "add Mab")

    assert offered(fight, "ev") == ""
    assert offered(fight, "attack Ogre Mira --protect m") == "Mab"
    assert offered(fight, "add Tor shield=wooden-k") == "shield=wooden-kite"
    assert offered(fight, "add Tor shield=ki") == "shield=kite"
    assert offered(fight, "add Tor defens") == "defense="


def test_with_no_fight_the_shared_words_are_still_offered():
    assert offered(None, "rules new") == "newera"
    assert offered(None, "undo --s") == "--steps"


def test_every_flag_of_every_verb_is_offered(fight):
    for name, verb in fight.rules.grammar.verbs.items():
        assert {word.flag for word in verb.flags} <= set(offered(fight, f"{name} --").split())


WORDS = [
    "amend",
    "insert",
    "odds",
    "add",
    "set",
    "define",
    "attack",
    "drop",
    "rule",
    "7",
    "#7",
    "Glug",
    "--",
    "--arc",
    "--without",
    "--rule",
    "=",
    "weapon=",
    "-",
    "²",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), min_size=1, max_size=6))
def test_any_words_get_an_answer_and_write_nothing(fight, words):
    assert all(each.text for each in completions(fight, words[:-1], words[-1]))
    assert fight.head == 8


@pytest.mark.parametrize("name", ["Bran O'Dale", 'Ulf "the Red"', "$(rm) x", "Þórr, son", "राम", "兽人 2"])
def test_a_name_becomes_one_plain_word_that_still_finds_it(name):
    assert normalised(word_for(name)) == normalised(name)
    assert not set(word_for(name)) & set(" '\"$(),")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("define weapon sting like=kn", ["like=knife", "like=knife+1"]),
        ("set Ann init=", ["init=roll"]),
        ("ready Ann ", ["iron-kite"]),
    ],
)
def test_variants_initiative_and_the_things_of_the_fallen_are_completed(start, typed, offered):
    lines = ['define weapon "knife +1" like=knife', "add Ann", "add Orc shield=kite", "condition Orc dead"]
    *words, last = typed.split(" ")

    assert [each.text for each in completions(start("newera", *lines), words, last)] == offered
