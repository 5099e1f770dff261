"""From an empty folder to a fight: the home page, characters and monsters."""

import json

from playwright.sync_api import expect

from clicks import answer, attack, button, card, choose, drop, fill, result
from shieldlog.engine import Fight

PARTY = {
    "Brakka": ("fighter", 44, 18, "longsword +7 1d8+4 slashing", ""),
    "Wren": ("wizard", 27, 12, "", "fireball, fire bolt"),
    "Ilsa": ("cleric", 38, 18, "mace +5 1d6+2 bludgeoning", "cure wounds"),
    "Vex": ("rogue", 33, 15, "rapier +7 1d8+4 piercing", ""),
}
BOGLING = """Bogling
Small Fey, Neutral
AC 12 Initiative +1 (11)
HP 9 (2d6 + 2)
Speed 30 ft.
STR 8 DEX 12 CON 12 INT 6 WIS 10 CHA 6
CR 1/8 (XP 25; PB +2)
Actions
Claw. Melee Attack Roll: +3, reach 5 ft. Hit: 3 (1d4 + 1) Slashing damage.
"""


def test_from_an_empty_folder_to_four_characters_and_five_monsters(serve, visit, duel, tmp_path):
    page = visit(serve(duel).home)
    dialog = page.get_by_role("dialog")
    expect(page.get_by_role("radio", name="5e")).to_be_checked()
    fill(page, {"Title": "Session 3: the ford"})
    button(page, "Start the fight").click()
    expect(page.locator("#line")).to_have_text("Live")

    button(page, "Add a character").click()
    for name, (kind, hp, ac, strike, spells) in PARTY.items():
        expect(dialog.get_by_label("Name", exact=True)).to_be_focused()
        fill(
            dialog,
            {"Name": name, "Class": kind, "Level": 5, "Hit points": hp, "AC": ac, "Strike": strike, "Spell": spells},
        )
        page.keyboard.press("Enter")
        expect(dialog).to_contain_text(f"{name} has joined")
    button(page, "Monsters, or a file").click()
    for search, row, count in (("gob war", "Goblin Warrior", 4), ("troll", "Troll", 1)):
        page.get_by_label("Search the bestiary").fill(search)
        choose(dialog, row)
        expect(dialog.get_by_role("group", name=row).get_by_label("How many")).to_be_focused()
        page.keyboard.type(str(count))
    page.keyboard.press("Enter")
    button(page, "Start round 1").click()

    expect(page.locator(".acting")).to_be_visible()
    with Fight.open(tmp_path / "Session 3 - the ford.fight") as fight:
        assert sorted(card.side for card in fight.status().combatants) == ["foes"] * 5 + ["party"] * 4
        assert fight["Wren"].listed("spell") == ("fireball", "fire-bolt")


def test_a_pasted_stat_block_is_previewed_and_joins_hidden_under_an_alias(console, start):
    page = console(fight := start("5e"))
    button(page, "Add monsters").click()

    page.get_by_label("Or paste").fill(BOGLING)
    button(page, "Read it").click()
    expect(page.locator(".stat-block")).to_contain_text("Claw. +3, 1d4+1 slashing")
    fill(page.get_by_role("dialog"), {"Hidden from the players": True, "The players know them as": "Ripple"})
    button(page, "Add to the fight").click()

    expect(card(page, "Bogling")).to_contain_text("9/9")
    assert (fight["Bogling"].hidden, fight["Bogling"].alias) == (True, "Ripple")


def creature(name, hp):
    system = {"attributes": {"hp": {"max": hp}, "ac": {"value": 14}}, "details": {"level": {"value": 1}}}
    system |= {"perception": {"mod": 6}, "saves": {save: {"value": 4} for save in ("fortitude", "reflex", "will")}}
    return json.dumps({"name": name, "type": "npc", "system": system, "items": []})


def test_several_files_join_at_once_a_bad_one_is_named_and_a_sheet_from_one_can_be_edited(console, start):
    page = console(fight := start("pf2e"))
    dialog = page.get_by_role("dialog")

    drop(page, {"heron.json": creature("Heron", 12), "bad.json": "{", "eel.json": creature("Eel", 20)})
    eel = dialog.get_by_role("group", name="Eel")
    fill(eel, {"Elite or weak": "elite"})
    expect(eel.locator(".stat-block")).to_contain_text("HP30")
    expect(dialog.get_by_role("alert")).to_contain_text("bad.json")
    button(page, "Add to the fight").click()
    expect(card(page, "Eel")).to_contain_text("30/30")
    assert fight.head == 2

    card(page, "Heron").click()
    button(page, "Edit the sheet").click()
    fill(dialog, {"AC": 19})
    button(page, "Save").click()
    expect(card(page, "Heron")).to_contain_text("AC19")


def test_a_bonus_typed_as_the_initiative_is_refused_at_its_box(console, start):
    page = console(start("5e"))
    button(page, "Add a character").click()
    fill(page.get_by_role("dialog"), {"Name": "Ann", "Initiative total": "+2"})

    page.keyboard.press("Enter")

    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("looks like a bonus")
    expect(page.get_by_role("dialog").get_by_role("alert")).not_to_contain_text("=")
    expect(page.get_by_label("Initiative total")).to_be_focused()


def test_the_dice_and_the_title_are_changed_during_a_fight(console, start):
    page = console(start("5e", "add Ogre init=9", "add Ann hp=99 init=1 side=party", "next"))

    button(page, "Dice: shieldlog rolls").click()
    page.get_by_role("radio", name="We roll them all").check()
    fill(page.get_by_role("dialog"), {"Title": "Act 2: the den"})
    button(page, "Save").click()
    expect(page.locator("#name")).to_have_text("Act 2: the den")
    attack(page, "Greatclub", "Ann")
    answer(page, 2)

    expect(result(page)).to_contain_text("8 against AC 10, a miss")


def test_on_the_home_page_a_fight_is_renamed_and_put_away(serve, visit, duel, tmp_path):
    duel.save_as(tmp_path / "ford.fight")
    page = visit(serve(duel).home, width=375)

    page.get_by_text("Rename").click()
    fill(page, {"New title": "Old: the ford"})
    button(page, "Save").click()
    button(page, "Put away: Old: the ford").click()

    expect(page.get_by_text("Put away (1)")).to_be_visible()
    expect(page.get_by_role("link", name="the ford")).to_have_count(0)
