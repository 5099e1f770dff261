"""`rules` is a page, and all else in a rulebook is asked for by name."""

import pytest

from replies import answer, said
from shieldlog.engine.files.rulebooks import built_in_names
from shieldlog.events.refusal import Refusal


@pytest.mark.parametrize("book", built_in_names())
def test_a_book_is_one_page_that_names_its_rulings_and_leads_to_its_lists(start, book):
    fight = start(book)
    for page in (said(fight, "rules"), said(fight, f"rules {book}")):
        assert len(page.splitlines()) <= 50
        assert max(map(len, page.splitlines())) <= 80
        assert all(f"{name}={ruling.choice}" in page for name, ruling in fight.rules.book.rulings.items())
        for row in page.partition("\nLists\n")[2].partition("\n\n")[0].splitlines():
            kind, count, *first = row.split()
            assert count == "what" or first[0].strip(",") in said(fight, f"rules {kind}")


def test_the_page_keeps_every_key_for_programs(start):
    data = answer(start("dq-book"), ["rules"]).data

    assert data.keys() == {
        *("name", "system", "rulings", "tables", "monsters", "rules", "abilities", "conditions"),
        *("sums", "events", "readable", "warnings"),
    }
    assert data["tables"]["weapons"]["broadsword"]["base"] == 55


@pytest.mark.parametrize(
    ("book", "name", "has", "lacks"),
    [
        ("5e", "troll", "hp=94", "Ogre"),
        ("5e", "monsters", "Troll", "fireball"),
        ("5e", "spells", "fireball", "second-wind"),
        ("5e", "abilities", "second-wind", "fireball"),
        ("5e", "prone", "condition WHO prone", "blinded"),
        ("5e", "critical", "double", "death-saves"),
        ("5e", "fireba", "d6 fire", "acid"),
        ("pf2e", "steel", "20", "buckler"),
        ("pf2e", "shields", "buckler", "longsword"),
        ("pf2e", "vocabulary", "turn_started", "buckler"),
        ("dq-book", "battle axe", "60", "broadsword"),
        ("dq-book", "weapons", "broadsword", "leather"),
        ("d20", "spells", "none", "NAME"),
    ],
)
def test_a_list_or_one_thing_is_asked_for_by_name(start, book, name, has, lacks):
    for shown in (said(start(book), f"rules {name}"), said(start("osr"), f"rules {book} {name}")):
        assert (has in shown, lacks in shown) == (True, False)


def test_what_the_fight_has_changed_is_shown(start):
    fight = start("dq-book", "define weapon claw like=dagger base=35", "rule stun-recovery=3")

    assert "35" in said(fight, "rules claw")
    assert "stun-recovery=3" in said(fight, "rules stun-recovery")


def test_a_slip_is_told_the_nearest_name(start):
    with pytest.raises(Refusal, match="fireball"):
        said(start("5e"), "rules firebal1")
    with pytest.raises(Refusal, match="no rulebook"):
        said(start("5e"), "rules gurps")
