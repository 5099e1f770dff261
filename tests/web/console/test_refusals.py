"""A refusal on the console has a button wherever the shell's would quote a command."""

import re
from html import unescape

import pytest

CAST = 'add Ann hp=20 strike="axe +5 1d8 slashing"', "add Orc hp=20"
ATTACK = {"verb": "attack", "who": "Ann", "target": "Orc"}


def buttons(answer):
    return [(kind, unescape(value), unescape(label)) for kind, value, label in BUTTON.findall(answer["refusal"])]


BUTTON = re.compile(r'<button[^>]*? data-(runs|opens|move)="([^"]*)"[^>]*>([^<]*)')


@pytest.mark.parametrize(
    ("book", "line", "form", "button"),
    [
        ("5e", "condition Ann stunned", ATTACK, ("runs", "condition Ann stunned --end", "End stunned")),
        ("d20", "leave Ann", ATTACK, ("runs", "leave Ann --back", "Bring back Ann")),
        ("d20", "condition Ann unconscious", ATTACK, ("opens", "form", "Heal")),
        ("d20", "condition Ann dead", ATTACK, ("runs", "undo", "Undo")),
        ("pf2e", "drop Ann axe", ATTACK, ("move", "ready", "Draw or pick up")),
        (
            "pf2e",
            "next Ann",
            {"verb": "cast", "who": "Ann", "spell": "fear", "targets": "Orc"},
            ("opens", "edit", "Edit Ann's sheet"),
        ),
    ],
)
def test_a_command_becomes_a_button(site, start, book, line, form, button):
    answer = site(start(book, *CAST, line)).send(form)

    assert buttons(answer) == [button]
    assert not re.search("`|--", answer["message"])


def test_whoever_types_is_told_what_to_type(site, start):
    assert "`leave Ann --back`" in site(start("d20", *CAST, "leave Ann")).send("attack Ann Orc")["message"]


@pytest.mark.parametrize("spell", ["zorch", "misty-step"])
def test_a_spell_that_would_do_nothing_is_cast_only_on_purpose(site, start, spell):
    web = site(start("5e", *CAST))
    form = {"verb": "cast", "who": "Ann", "spell": spell, "targets": "Orc"}

    assert "do not say what" in web.send(form | {"needs-effect": "on"})["message"]
    assert web.fight.head == 3
    for more in ({"needs-effect": "on", "damage": "4"}, {"needs-effect": "on", "spell": "fire-bolt"}, {}):
        assert web.send(form | more)["kind"] == "done"
