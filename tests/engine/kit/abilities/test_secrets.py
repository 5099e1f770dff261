"""The players learn nothing from a house rule but what it does."""

import msgspec
import pytest

from shieldlog.engine import Upload
from shieldlog.engine.files.rulebooks import load_book


@pytest.fixture
def house(start):
    def house(do, *lines):
        book = f'extends = "d20"\n[rules.moon-curse]\nsays = "By moonlight"\nwhen = "wounded"\ndo = "{do}"'
        cast = ("add Ann hp=7319 side=party", "add Troll hp=4242")
        return start(load_book(Upload("ours.toml", book.encode())), *cast, *lines)

    return house


def seen(fight):
    copies = [fight.export(format, players=True) for format in ("md", "html", "text", "discord", "csv")]
    told = "".join(copies) + msgspec.json.encode(fight.players_status()).decode()
    return told + told.lower() + told.lower().replace(" ", "-")  # An ability's name is told as a title.


@pytest.mark.parametrize(
    ("blank", "line", "public"),
    [
        ("{who.hp.now}", "damage Troll 1", False),
        ("{event.amount * 2}", "damage Troll 1", False),
        ("{actor.ac}", "damage Ann 1 --by Troll", False),
        ("{event.by.hp.max}", "damage Ann 1 --by Troll", False),
        ("{who.conditions.cursed}", "damage Ann 1", False),
        ("{who} in round {round}", "damage Troll 1", True),
        ("{who.hp.now} {event.amount} {actor}", "damage Ann 1 --by Troll", True),
    ],
)
def test_a_note_is_secret_if_it_reads_what_the_players_may_not(house, blank, line, public):
    fight = house(f"note Behold {blank}", line)

    assert ("Behold" in fight.export(), "Behold" in seen(fight)) == (True, public)


@pytest.mark.parametrize("do", ["note {who} howls", "condition Ann 'hunted by {who}'"])
def test_a_rule_does_not_name_someone_who_has_an_alias(house, do):
    fight = house(do.replace("Ann", "party"), "set Troll alias=Beast", "damage Troll 1")

    assert "troll" not in seen(fight).casefold()


def test_nor_does_a_note_that_it_made_before_the_alias_was_given(house):
    assert "Troll" not in seen(house("note {who} howls", "damage Troll 1", "set Troll alias=Beast"))


def test_its_name_and_its_words_are_in_the_gms_copy_alone(house):
    fight = house("heal {who} 1d4", "damage Ann 9", "rule moon-curse=off")

    assert "moon-curse" in fight.export()
    assert "Ann regains" in seen(fight)
    assert "moon" not in seen(fight)


def test_a_foes_condition_does_not_show_its_numbers_as_a_level(house):
    fight = house("condition {who} bloodied {who.hp.now}", "damage Troll 1", "damage Ann 1")

    assert ("4241" in seen(fight), "bloodied 7318" in seen(fight)) == (False, True)


HIDDEN_POWERS = """
[abilities.death-gaze]
cost = "action"
recharge = "6"
do = "damage {target} 1"

[abilities.stone-skin]
on = "damage-taken"
add = -1
uses = "2/day"

[abilities.spite]
when = "wounded"
optional = true
do = "damage {actor} 1"
"""


def test_a_foes_abilities_are_secret_until_they_are_seen_used_and_their_uses_always(ours):
    fight = ours("d20", HIDDEN_POWERS, "add Ann side=party", "add Troll hp=40 ability=death-gaze,stone-skin,spite")
    fight.do("damage Troll 5 --by Ann")
    assert [word for word in ("gaze", "skin", "spite") if word in seen(fight)] == []

    for line in (
        "act Troll death-gaze --at Ann",
        "damage Troll 5 --by Ann --with spite",
        "round",
        "round death-gaze=6",
    ):
        fight.do(line)
    assert [word for word in ("uses death gaze", "uses spite") if word not in seen(fight)] == []
    assert [word for word in ("skin", "recharge", "spends") if word in seen(fight)] == []


def test_a_secret_condition_is_not_named_when_it_is_used(ours):
    book = '[conditions.lucky]\non = "attack"\nadd = 5\noptional = true'
    fight = ours("d20", book, "add Ann side=party", "add Troll", "condition Troll lucky --secret")
    fight.do("attack Troll Ann --with lucky")

    assert ("with Lucky" in fight.export(), "lucky" in seen(fight)) == (True, False)
