"""The guide's first fight, step by step, as a new GM would follow it."""

import re
from pathlib import Path

from playwright.sync_api import expect

from clicks import answer, card, fill

GUIDE = (Path(__file__).parents[3] / "docs" / "first-fight.md").read_text(encoding="utf-8")


class Reader:
    """Uses controls by the names that the guide gives them, and remembers which."""

    def __init__(self, page):
        self.page, self.used = page, set()

    def find(self, name, role="button"):
        self.used.add(name)
        dialog = self.page.locator("dialog[open]")
        place = dialog if dialog.count() else self.page.locator("#pane, #new, #steps, #story")
        return place.get_by_role(role, name=re.compile(f"^{re.escape(name)}( |$)")).first

    def tap(self, *names):
        for name in names:
            self.find(name).click()

    def fill(self, fields, place=None):
        self.used |= set(fields)
        fill(place or self.page, fields)

    def expect_ogre(self, hit_points):
        expect(card(self.page, "Ogre")).to_contain_text(f"{hit_points}/68")


def characters():
    rows = re.findall(r"^\| \*\*(.+)\*\* \|(.*)\|(.*)\|$", GUIDE, re.MULTILINE)
    return [{row[0]: row[column].strip() for row in rows if row[column].strip()} for column in (1, 2)]


def set_up(gm):
    page = gm.page
    expect(gm.find("5e", "radio")).to_be_checked()
    gm.find("We roll them all", "radio").check()
    gm.fill({"Title": "The ford"})
    gm.tap("Start the fight")
    expect(page.locator("#line")).to_have_text("Live")

    gm.tap("Add a character")
    dialog = page.get_by_role("dialog")
    for character in characters():
        gm.fill(character, dialog)
        dialog.get_by_role("button", name="Add", exact=True).click()
        expect(dialog).to_contain_text(f"{character['Name']} has joined")
    gm.used.add("Add")

    gm.tap("Monsters, or a file")
    for search, monster in (("ogre", "Ogre"), ("goblin", "Goblin Warrior")):
        gm.fill({"Search the bestiary": search})
        gm.tap(monster)
        expect(dialog.get_by_role("group", name=monster)).to_be_visible()
    gm.fill({"How many": 2}, dialog.get_by_role("group", name="Goblin Warrior"))
    gm.tap("Add to the fight")
    gm.fill({"On the die": 16})
    gm.tap("Enter")
    expect(dialog).to_contain_text("Goblin Warrior1's initiative")
    answer(page, 5, 5)
    expect(dialog).to_be_hidden()


def play_round_one(gm):
    gm.tap("Start round 1")
    for dice, left in (((12, 3), 61), ((10, 6), 51)):
        gm.tap("Longsword", "Ogre")
        answer(gm.page, *dice)
        gm.expect_ogre(left)
    gm.tap("End turn", "Greatclub", "Wren")
    answer(gm.page, 9)
    gm.tap("Wren: Shield")
    expect(card(gm.page, "Wren")).to_contain_text("3/4")
    gm.tap("End turn", "Fireball", "All foes", "Cast Fireball")
    answer(gm.page, 7, 7, 7, 28)
    gm.expect_ogre(23)


def correct_the_first_attack(gm):
    expect(gm.find("Undo")).to_be_enabled()
    attack = gm.page.locator("[data-number='6'] summary")
    attack.evaluate("summary => summary.scrollIntoView({block: 'end'})")
    attack.click()
    expect(gm.find("Amend")).to_be_in_viewport(ratio=0.9)
    gm.tap("Amend")
    expect(gm.page.get_by_role("dialog")).to_contain_text("before any bonus")
    gm.fill({"Brakka's damage": 8})
    gm.tap("Preview")
    expect(gm.find("Rewind")).to_be_in_viewport(ratio=0.9)
    gm.expect_ogre(23)
    gm.tap("Rewind")
    gm.expect_ogre(18)
    expect(gm.page.get_by_role("dialog")).to_be_hidden()


def test_the_guide_leads_from_an_empty_folder_to_a_corrected_fight_and_its_recap(server, visit):
    del server.shell.env["SHIELDLOG_FIGHT"]
    gm = Reader(visit(server.start().home, width=1280, height=720))

    set_up(gm)
    play_round_one(gm)
    correct_the_first_attack(gm)
    gm.tap("End turn", "Start round 2", "Longsword", "Ogre")
    answer(gm.page, 20, 7, 7)
    expect(card(gm.page, "Ogre")).to_contain_text("dead")
    gm.tap("Recap")

    recap = gm.page.get_by_role("dialog").locator("textarea")
    expect(recap).to_have_value(re.compile(r"The ford.*Wren.*fireball.*Brakka", re.DOTALL | re.IGNORECASE))
    expect(gm.find("Copy")).to_be_visible()
    expect(gm.find("As", "combobox")).to_contain_text("Plain text")
    assert (server.shell.folder / "The ford.fight").exists()
    assert set(re.findall(r"\*\*(.+?)\*\*", GUIDE)) <= gm.used
