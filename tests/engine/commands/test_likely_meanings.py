"""A GM who has not read the manual is told how to write what they meant, in every game."""

import pytest

from shieldlog.engine import Refusal
from shieldlog.engine.commands.unknown_commands import INSTEAD
from shieldlog.engine.table.sitting import answer
from shieldlog.events import Warned

HEALTH = {"5e": "hp", "pf2e": "hp", "d20": "hp", "newera": "hp", "dq-book": "ft"}
D20_BOOKS = [book for book in HEALTH if book != "dq-book"]


@pytest.fixture(params=HEALTH)
def book(request):
    return request.param


@pytest.fixture
def fight(start, book):
    health = f"{HEALTH[book]}=20"
    return start(book, f"add Ilsa side=party {health}", f"add Brute {health}", f"add Goblin --count 3 {health}")


def refusal(fight, line):
    with pytest.raises(Refusal) as refused:
        fight.do(line)
    return str(refused.value)


@pytest.mark.parametrize("command", ["add Bob", "add Bob side=party", "set Ilsa", "set gobs"])
@pytest.mark.parametrize("pair", ["{} 12", "{}: 12", "{} = 12", "{}= 12", "{} =12", "12 {}"])
def test_a_key_apart_from_its_value(fight, book, command, pair):
    assert f"Write {HEALTH[book]}=12." in refusal(fight, f"{command} {pair.format(HEALTH[book])}")


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("add Bob HP 12, AC 15", "hp=12 ac=15"),
        ("add Bob class wizard level 5 side party", "class=wizard level=5 side=party"),
        ("add Bob 12hp", "hp=12"),
        ("set Ilsa hp += 3", "hp+=3"),
        ("set Ilsa initiative 15", "init=15"),
        ('set Ilsa strike "axe +5 1d8"', 'strike="axe +5 1d8"'),
        ("attack Ogre Ilsa 15 damage 7", "damage=7"),
        ("next death 14", "death=14"),
        ("attack Ilsa with greatclub", "--weapon greatclub"),
        ("attack Ogre Ilsa with his greatclub 15", "--weapon greatclub"),
        ("attack Ogre Ilsa with advantage", "--adv"),
        ("attack Ogre Ilsa --disadvantage", "--dis"),
        ("attack Ilsa advantage", "--adv"),
        ("attack Ogre Ilsa with shield", "--with shield"),
        ("cast Ilsa fireball on the ogre", "--at ogre"),
        ("cast Ilsa fireball at Orge", "--at"),
        ("cast Ilsa fireball --at Ogre --level 4", "--slot"),
        ("stand up", '"up". Leave it out'),
        ("next round", "`round` is a command"),
        ("damage 5", "needs WHO"),
        ("rest short", "--short"),
        ("set Ilsa prone", "condition WHO prone"),
        ("heal Ilsa for 5", '"for". Leave it out'),
        ("stun Ogre", "condition WHO stunned"),
        ("dodge Ilsa", "act WHO dodge"),
        ("temp Ilsa 5", "set WHO temp="),
        ("1d20+5", "roll 1d20+5"),
        ("atack Ogre", "Did you mean attack?"),
    ],
)
def test_a_line_typed_as_it_is_said(start, line, written):
    assert written in refusal(start("5e", "add Ilsa hp=20 side=party spell=shield", "add Ogre"), line)


@pytest.mark.parametrize(
    ("line", "hint"),
    [("undo 2", "--steps 2"), ("log 5", "--last 5"), ("log Bran", "--who Bran"), ("retract Bran", "`log`")],
)
def test_a_word_that_lacks_its_flag_or_is_no_number(duel, line, hint):
    with pytest.raises(Refusal, match=hint):
        answer(duel, line.split())


def test_a_correction_is_told_the_same(fight, book):
    with pytest.raises(Refusal, match=f"{HEALTH[book]}=12"):
        fight.amend("Ilsa", f"{HEALTH[book]} 12")


def test_a_name_or_a_type_of_damage_is_not_doubted(start):
    fight = start("5e", "add Conrad hp=9", "add Tower Level 3 Guard hp=9", "condition Conrad fire")
    fight.do("set tower con conrad ac=12")
    fight.do("damage Conrad 2 fire")
    assert (fight["Conrad"].stats["ac"], fight["Conrad"].pools["hp"].now) == (12, 7)


@pytest.mark.parametrize("book", D20_BOOKS)
@pytest.mark.parametrize("die", ["25", "attack=25"])
def test_a_total_given_for_a_d20(fight, die):
    assert "t25" in refusal(fight, f"attack Brute Ilsa {die}")


def test_a_total_for_a_save_or_for_damage_and_the_line_that_is_offered_works(start):
    fight = start("5e", "add Ilsa hp=40 dex-save=5 side=party", "add Ogre")
    assert "t23" in refusal(fight, "damage Ilsa 8 fire --save dex --dc 15 save=23")
    assert "t19" in refusal(fight, "attack Ogre Ilsa 15 19")
    assert "t30" not in refusal(fight, "attack Ogre Ilsa 15 30")
    fight.do("attack Ogre Ilsa t25 t19")
    assert fight["Ilsa"].pools["hp"].now == 40 - 19


def test_percentile_dice_have_no_total(duel):
    assert "t120" not in refusal(duel, "attack Glug Bran 120")


@pytest.mark.parametrize("line", ["init", "init Ilsa 15", "initiative", "roll initiative"])
def test_initiative(fight, line):
    assert "set WHO init=15" in refusal(fight, line)
    fight.do("set Ilsa init=99")
    assert fight.status().combatants[0].name == "Ilsa"


def test_the_bonus_to_initiative_is_not_passed_off_as_the_total(start):
    action = start("5e", "add Ogre").do("set Ogre initiative=15")
    assert any("init=15" in event.text for event in action.events if type(event) is Warned)
    assert "Did you mean init?" in refusal(start("pf2e", "add Ogre"), "set Ogre initiative=15")


@pytest.mark.parametrize("line", ["damage {} 3", "condition Brute {} blessed", "leave {}", "set {} side=wild"])
def test_a_shortened_plural_finds_the_group(fight, line):
    assert fight.draft(line.format("gobs")).action == fight.draft(line.format("Goblins")).action


@pytest.mark.parametrize("line", ["attack Ilsa gobs", "next gobs", "damage gob 3"])
def test_where_one_is_meant_the_group_is_named(fight, line):
    assert "Goblin1, Goblin2 or Goblin3" in refusal(fight, line)


def test_a_shortened_plural_of_two_groups_is_not_guessed(start):
    fight = start("d20", "add Goblin --count 2", "add Gobbler --count 2")
    assert "Gobbler1, Gobbler2, Goblin1 or Goblin2" in refusal(fight, "damage gobs 3")


def test_a_hint_offers_only_what_this_game_has(start):
    assert "`check" in refusal(start("5e"), "save")
    assert "`check" not in refusal(start("dq-book"), "save")


def test_every_hint_is_of_a_real_command(start):
    verbs = start("5e").rules.grammar.verbs
    assert {command.split()[0] for _, command, _ in INSTEAD} - {*verbs} == {"shieldlog"}


def test_the_shell_and_the_prompt_give_the_same_hints(shell):
    shell("new --rules 5e")
    shell("add Wolf --count 2")
    for word, hint in (("kill", "condition WHO dead"), ("init", "init=15"), ("recap", "export --brief")):
        assert hint in shell.refusal(word, 2)
        assert hint in shell.run("play", input=f"{word}\n", stdin=None).stderr
    assert "Did you mean export?" in shell.refusal("exprot", 2)
    assert "Wolf1 or Wolf2" in shell.refusal("status wols")
