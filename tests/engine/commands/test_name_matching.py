import pytest

from shieldlog.engine import Refusal


@pytest.fixture
def crowd(start):
    return start(
        "dq-try146",
        "add Goblin --count 3 weapon=dagger",
        "add Troll --count 2",
        'add Bran Weapon=Broadsword:3 "shield=Small Round:3" armor=leather side=party',
        "add Brandt",
        'add "Éowyn the Bold"',
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("g3", "Goblin3"), ("GOBLIN-2", "Goblin2"), ("bran", "Bran"), ("brand", "Brandt"), ("eo", "Éowyn the Bold")],
)
def test_an_exact_name_wins_then_a_unique_beginning(crowd, typed, meant):
    assert crowd[typed].name == meant


def test_initials_find_a_name_of_several_words_unless_another_begins_so(start):
    fight = start("d20", 'add "Goblin Warrior" --count 12', 'add "Goblin Commando"', 'add "Giant Rat"', "add Grim")
    assert [fight[typed].name for typed in ("gw2", "gw12", "GC", "gr")] == [
        "Goblin Warrior2",
        "Goblin Warrior12",
        "Goblin Commando",
        "Grim",
    ]
    assert len(fight.do("damage gw1 gc 2").command.targets) == 2
    with pytest.raises(Refusal, match="could be Goblin Warrior1, "):
        fight.do("attack Grim gw")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("damage gob 2", "Goblin1, Goblin2 or Goblin3"),
        ("damage Barn 2", "Did you mean Bran"),
        ("add bran", "in use"),
        ("set Brandt name=BRAN", "in use"),
        ("add Ulf weapon=brodsword", "Did you mean broadsword"),
        ("add Ulf sheild=kite", "Did you mean shield"),
        ("add Ulf ps=3 ps=4", "twice"),
        ("add Ulf ps=strong", "whole number"),
        ("add Ulf hp=10", "key of 5e, NewEra"),
        ("add 12", "needs a letter"),
        ("attack Bran goblin 2", "Write Goblin2, or strike=2"),
        ("attack Bran g1 --block", "flag of NewEra"),
        ("attack Bran g1 --cleeve", "Did you mean --cleave"),
        ("attack Bran g1 strke=4", "Did you mean strike"),
        ("drop Bran dagger", "no item of Bran's"),
    ],
)
def test_what_is_unclear_is_refused_with_the_mend(crowd, line, message):
    head = crowd.head
    with pytest.raises(Refusal, match=message):
        crowd.do(line)
    assert crowd.head == head


def test_a_name_and_a_number_are_not_read_as_a_name_and_a_die(crowd):
    crowd.do("add Goblin")
    with pytest.raises(Refusal, match="could be Goblin2"):
        crowd.do("attack Bran Goblin 2")
    assert crowd.do("attack Bran Goblin 97").outcome == "miss"


def test_t2_is_a_troll_where_a_name_can_stand_and_otherwise_a_total(crowd):
    assert crowd.do("attack Bran t2 t97").said == "attack Bran Troll2 strike=t97"


def test_another_games_key_is_not_taken_for_a_beginning(start):
    with pytest.raises(Refusal, match="key of DragonQuest"):
        start("newera", "add Mira en=5")


def test_numbered_combatants_keep_their_names(crowd):
    crowd.do("leave g1")
    assert crowd["g2"].name == "Goblin2"


def test_a_name_may_hold_a_joiner_but_no_control_character(crowd):
    crowd.do(["add", "Ali\u200cReza"])
    assert crowd["alireza"].name == "Ali\u200cReza"
    with pytest.raises(Refusal, match="cannot be a name"):
        crowd.do(["add", "Ali\x1b[2J"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("add Glug ps=20 weapon=battle axe:3", 'weapon="battle axe:3"'),
        ("add party.csv", "add --from party.csv"),
        ("add Wolf 3", "--count 3"),
        ("attack Bran g1 cleave", "Write --cleave"),
        ("remove Bran", "leave WHO"),
    ],
)
def test_a_stray_word_never_becomes_part_of_a_name(crowd, line, message):
    with pytest.raises(Refusal, match=message):
        crowd.do(line)


def test_a_stray_word_in_an_amendment_renames_nobody(crowd):
    with pytest.raises(Refusal, match="KEY=VALUE"):
        crowd.amend("Bran", "battle-axe")


@pytest.mark.parametrize(("side", "warned"), [("pary", True), ("PC", True), ("Party", False), ("pack", False)])
def test_a_side_that_is_nearly_the_party_gets_a_warning(crowd, side, warned):
    assert (
        any("side=party" in getattr(event, "text", "") for event in crowd.do(f"add Ann side={side}").events) == warned
    )
