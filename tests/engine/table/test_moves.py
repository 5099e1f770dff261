"""The buttons of a sheet, and the form that each opens."""

import pytest

from fights import BOOKS, game_of, played, script
from shieldlog.engine.games.registry import all_systems
from shieldlog.engine.kit.judge import candidates_in
from shieldlog.engine.table.move_forms import move_form
from shieldlog.engine.table.moves import Sheet

WREN = "add Wren class=wizard level=5 int=18 side=party spell=fireball,fire-bolt,magic-missile,shield,zorch"


def sheet_of(fight, name):
    candidates = candidates_in(fight.rules, fight.state)
    return Sheet(fight.rules, candidates, candidates.combatants[name])


def buttons(fight, name):
    moves = [move for group in sheet_of(fight, name).own.values() for move in group]
    return {move.label: (move.numbers, move.left) for move in moves}


def form(fight, name, key):
    sheet = sheet_of(fight, name)
    move = sheet.find(key)
    return move_form(sheet, move, sheet.verbs[move.verb], {})


def test_a_spell_shows_its_numbers_for_its_caster_and_the_slots_that_are_left(start):
    fight = start("5e", WREN, "add Orc hp=999")
    assert buttons(fight, "Wren") == {
        "Fire Bolt": ("+7, 2d10 fire", ""),
        "Zorch": ("", ""),
        "Magic Missile": ("1d4+1 force", "level 1, 4 left"),
        "Fireball": ("Dex DC 15, 8d6 fire", "level 3, 2 left"),
        "Unarmed": ("+3, 1 bludgeoning", ""),
    }

    fight.do("set Wren slot3=0/2 slot4=1/1")
    assert buttons(fight, "Wren")["Fireball"] == ("Dex DC 15, 9d6 fire", "level 4, 1 left")
    fight.do("cast Wren fireball --at Orc --slot 4")
    assert sheet_of(fight, "Wren").find("cast:fireball").is_spent


def test_a_breath_says_when_it_is_recharging(start):
    fight = start("5e", "add Dragon monster=adult-red-dragon", "add Ann hp=999")
    assert buttons(fight, "Dragon")["Fire Breath"] == ("Dex DC 21, 17d6 fire", "ready")

    fight.do("act Dragon fire-breath --at Ann")

    assert buttons(fight, "Dragon")["Fire Breath"][1] == "recharging"


def test_a_spell_that_is_kept_up_is_used_again_with_no_slot(start):
    fight = start("5e", "add Ann class=cleric level=5 wis=16 spell=spiritual-weapon", "add Orc hp=99")
    fight.do("cast Ann spiritual-weapon --at Orc")

    [move] = sheet_of(fight, "Ann").own["Abilities"][-1:]

    assert (move.label, move.verb, move.slots) == ("Spiritual Weapon, again", "act", {})


@pytest.mark.parametrize(
    ("book", "lines", "numbers"),
    [
        ("pf2e", ['add Ann strike="axe +9 (agile) 1d6 slashing"', "add Orc", "attack Ann Orc 1"], "+5, 1d6 slashing"),
        ("dq-try146", ["add Ann ps=20 md=18 weapon=battle-axe:3"], "90%, D+4"),
        ("newera", ["add Ann str=14 one-handed=2 weapon=axe"], "+2, d8+2 slashing"),
    ],
)
def test_a_strike_shows_what_it_would_roll_now(start, book, lines, numbers):
    assert sheet_of(start(book, *lines), "Ann").strikes()[0].numbers == numbers


def test_a_common_move_is_there_only_while_it_could_be_made(start):
    fight = start("pf2e", "add Ann side=party", "add Orc")

    def offered():
        return {move.label for move in sheet_of(fight, "Ann").common} & {"Raise shield", "Stand up", "Escape"}

    assert offered() == set()
    fight.do("set Ann shield=steel")
    fight.do("condition Ann prone")
    assert offered() == {"Raise shield", "Stand up"}


@pytest.mark.parametrize(
    ("key", "aim", "beside"),
    [
        ("attack:sword", "one", ["damage_type", "off_guard", "cover"]),
        ("attack:dagger", "one", ["thrown", "off_guard", "cover"]),
        ("cast:fireball", "several", ["slot"]),
        ("cast:heal", "several", ["slot", "actions"]),
        ("cast:force-barrage", "each", ["slot", "actions"]),
        ("act:strides", "", []),
    ],
)
def test_a_switch_is_there_only_where_it_could_apply(start, key, aim, beside):
    strikes = 'strike="sword +9 (versatile p) 1d8 slashing" strike="dagger +9 (thrown 10) 1d4 piercing"'
    fight = start("pf2e", f"add Ann side=party dc=18 slot3=2/2 spell=fireball,heal,force-barrage {strikes}", "add Orc")

    made = form(fight, "Ann", key)

    assert (made.aim, [field.name for field in made.fields]) == (aim, beside)
    assert made.targets[:1] == ([] if not aim else ["Ann"] if key == "cast:heal" else ["Orc"])


@pytest.mark.parametrize("system", all_systems(), ids=lambda system: system.name)
def test_a_layout_names_only_what_its_game_has(system):
    layout, verbs = system.layout, system.grammar.verbs
    flags = {word.flag for verb in verbs.values() for word in verb.flags}
    keys = {key.name for key in verbs["add"].keys}

    assert {*(layout.switches or ()), *layout.titles, *layout.character, *layout.monster} <= flags | keys
    assert {words.split()[0] for words in (layout.moves or {}).values()} <= verbs.keys()


@pytest.mark.parametrize("book", BOOKS, ids=game_of)
def test_every_move_of_everyone_in_a_random_fight_has_a_form(book):
    with played(*script(book, 3, 60)) as fight:
        for who in fight.state.combatants.values():
            sheet = sheet_of(fight, who.name)
            for move in (*[move for group in sheet.own.values() for move in group], *sheet.common, *sheet.more):
                assert form(fight, who.name, move.key).move.verb == move.verb


def test_every_spell_of_the_libraries_can_be_a_button(start):
    for book in ("5e", "pf2e"):
        fight = start(book, "add Ann hp=9 level=9 dc=15 slot9=1/1")
        spells = [
            name
            for name, table in fight.rules.grammar.library("abilities").items()
            if "spell" in table.get("traits", ())
        ]
        fight.do(["set", "Ann", f"spell={','.join(spells)}"])

        numbers = [move.numbers for move in sheet_of(fight, "Ann").own["Spells"]]

        sheet = sheet_of(fight, "Ann")
        assert [
            move.key
            for move in sheet.own["Spells"]
            if move.needs_target and not move_form(sheet, move, sheet.verbs["cast"], {}).aim
        ] == []
        assert len(numbers) > 0.8 * len(spells)
        assert [text for text in numbers if "{" in text or "--" in text] == []


def test_an_ability_that_needs_a_number_has_a_box_for_it(start):
    fight = start("5e", "add Ann class=paladin level=5 side=party")

    assert [field.name for field in form(fight, "Ann", "act:lay-on-hands").fields] == ["points"]


def test_an_elite_creatures_dc_is_on_its_button(start):
    spit = 'own=spit {"cost": "action", "save": "ref 20", "failure": "damage {target} 2d6 acid"}'
    fight = start("pf2e", ["add", "Grub", spit, "adjust=elite"])

    assert buttons(fight, "Grub")["Spit"][0].startswith("Reflex DC 22")
