"""All that the shell can do to a fight, by taps. In the duel, Glug's strike of 52 at Bran is blocked."""

import pytest
from playwright.sync_api import expect

from clicks import act, button, card, compose, fill, newest, said
from shieldlog.engine.games.registry import all_systems
from shieldlog.web.home.new_fight import played_demo

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def shortcut(page, name, label, fields=None):
    card(page, name).click()
    fill(page.get_by_role("dialog"), fields or {})
    button(page.get_by_role("dialog"), label).click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_card_deals_damage_heals_starts_and_ends_a_condition_and_moves_in_the_order(console, duel):
    page = console(duel, width=375)

    card(page, "Glug").click()
    expect(page.get_by_label("Points or dice")).to_be_focused()
    page.keyboard.type("3\n")
    expect(card(page, "Glug")).to_contain_text("17/20")
    shortcut(page, "Glug", "Heal", {"Points or dice": 2})
    shortcut(page, "Bran", "Damage", {"Points or dice": 1, "To the shield": True})
    shortcut(page, "Bran", "prone", {"Rounds": 2})
    expect(card(page, "Bran").locator(".marks")).to_have_text("prone 2 pulses left")
    shortcut(page, "Bran", "End prone")
    first, second = (each.name for each in duel.status().combatants)
    shortcut(page, second, f"Move before {first}")

    assert said(duel, 4) == [
        "damage Glug 3",
        "heal Glug 2",
        "damage Bran 1 --shield",
        "condition Bran prone --rounds 2",
        "condition Bran prone --end",
        f"order {second} before {first}",
    ]


def test_an_attack_is_two_taps_and_a_die_whatever_the_form_was_doing(console, duel):
    duel.do("add Ulf side=party")
    duel.do("next Glug")
    page = console(duel)
    compose(page, "Note", {})

    button(page, "Aim at Ulf").click()
    expect(page.get_by_label("Glug's strike", exact=True)).to_be_focused()
    page.keyboard.type("99")
    button(page, "Attack").click()

    expect(newest(page)).to_contain_text("at Ulf: 99")
    assert said(duel, 6) == ["attack Glug Ulf strike=99"]


def test_the_next_turn_brings_back_the_attack_unless_another_form_is_begun(console, duel):
    page = console(duel)
    compose(page, "Note", {})
    button(page, "Next turn").click()
    expect(page.get_by_role("radio", name="Attack")).to_be_checked()

    compose(page, "Note", {"Text": "rain"})
    button(page, "Next pulse").click()
    expect(page.locator("#clock")).to_contain_text("Pulse 2")
    expect(page.get_by_label("Text")).to_have_value("rain")


def test_an_evening_has_waves_groups_rolls_a_rest_and_a_new_encounter(console, duel):
    duel.do("add Gob --count 2 ft=9")
    page = console(duel)

    act(page, "Add", {"Name": "Gob", "Count": 1}, "Gob3")
    expect(card(page, "Gob3")).to_contain_text("9/9")
    compose(page, "Damage", {"Amount": 2})
    button(page, "Gobs").first.click()
    button(page, "Damage").click()
    expect(card(page, "Gob3")).to_contain_text("7/9")
    act(page, "Roll", {"Dice": "d100", "What for": "climb", "By": "Bran", "Under": 100}, "success")
    act(page, "Encounter", {"Name": "the cave"}, "the cave")
    act(page, "Rest", {}, "rest")

    assert said(duel, 6)[0] == "damage Gob1 Gob2 Gob3 2"
    expect(page.locator(".card h3")).to_have_text(["Bran"])


def test_an_earlier_encounter_can_be_looked_back_at(console, duel):
    for line in ("attack Glug Bran 52", "encounter the cave", "add Bat"):
        duel.do(line)
    page = console(duel)
    expect(page.locator("#story > li")).to_have_count(2)

    page.get_by_label("Encounter on show").select_option("Encounter 1")
    expect(card(page, "Glug")).to_be_visible()
    expect(newest(page)).to_contain_text("52, blocked")
    duel.do("note drums")
    page.get_by_label("Look back").press("ArrowLeft")
    expect(card(page, "Bran").locator(".guard")).to_contain_text("5/5")

    button(page, "Now").click()
    expect(card(page, "Bat")).to_be_visible()
    expect(page.locator("#story > li")).to_have_count(3)


def test_a_definition_has_its_tables_columns_and_a_ruling_is_changed_where_it_is_explained(console, duel):
    page = console(duel)

    compose(page, "Define", {"Kind": "shield", "Name": "kite"})
    expect(page.get_by_label("Weight")).to_have_attribute("placeholder", "15")
    fill(page, {"Weight": 8})
    button(page, "Define").click()
    expect(page.locator("#reply")).to_contain_text("kite")
    button(page, "Rules: dq-try146").click()
    fill(page.get_by_role("dialog"), {"block-spent": "contact"})
    button(page, "Change").click()

    expect(newest(page)).to_contain_text("block-spent")
    assert said(duel, 4) == ["define shield kite weight=8", "rule block-spent=contact"]


def test_the_recap_is_copied_and_the_audit_verified(console, duel):
    duel.do("note the bridge is a trap --secret")
    page = console(duel)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])

    button(page, "Recap").click()
    expect(page.get_by_label("To copy")).not_to_contain_text("a trap")
    fill(page.get_by_role("dialog"), {"For": "gm"})
    expect(page.get_by_label("To copy")).to_contain_text("a trap")
    button(page, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == duel.export("discord", players=False, brief=True).strip()

    button(page, "Close").click()
    button(page, "Audit").click()
    button(page, "Verify").click()
    expect(page.locator("#verdict")).to_contain_text("sound from entry 1 to 4")


def test_a_roster_that_is_dropped_or_chosen_is_previewed_and_then_joins(console, duel):
    page = console(duel)

    page.evaluate(DROP, ["foes.csv", "Name,PS\nWolf,strong\n"])
    expect(page.locator("#notice")).to_contain_text("foes.csv, row 2")
    compose(page, "Add", {})
    with page.expect_file_chooser() as chooser:
        button(page, "Or choose a file").click()
    chooser.value.set_files({"name": "foes.csv", "mimeType": "text/csv", "buffer": b"Name,PS\nWolf,17\nBear,24\n"})
    fill(page.get_by_role("dialog"), {"Who joins": "Wolf", "How many, if only one row": "2"})
    assert duel.head == 3
    button(page, "Add to the fight").click()

    expect(card(page, "Wolf2")).to_be_visible()
    assert sorted(each.name for each in duel.status().combatants) == ["Bran", "Glug", "Wolf1", "Wolf2"]


def test_from_the_home_page_a_dropped_rulebook_starts_a_fight_that_the_players_link_follows(serve, visit, duel):
    served = serve(duel)
    home, players = visit(served.home), visit(served.site.invitation().link)

    home.evaluate(DROP, ["ours.toml", 'extends = "dq-try146"\nrulings.shield-md = "raw"'])
    expect(home.locator("#house-book")).to_contain_text("shield-md=raw")
    fill(home, {"Name": "cave"})
    button(home, "Start the fight").click()
    expect(button(home, "Rules: ours")).to_be_visible()
    home.get_by_role("link", name="All fights").click()
    button(home, "Show to players: cave").click()
    expect(players.locator("#name")).to_have_text("cave")

    home.evaluate(DROP, ["duel.jsonl", duel.export("jsonl")])
    expect(home.get_by_role("dialog")).to_contain_text(duel.seal)
    button(home, "Import").click()
    expect(card(home, "Glug")).to_be_visible()


@pytest.mark.parametrize("game", [system.name for system in all_systems()])
def test_in_every_game_a_card_heals_and_aims(console, game):
    fight = played_demo(game, "demo")
    page, status = console(fight), fight.status()
    name = next(each.name for each in status.combatants if each.name != status.turn and "dead" not in each.conditions)

    shortcut(page, name, "Heal", {"Points or dice": 1})
    button(page, f"Aim at {name}").click()

    expect(page.get_by_label("Target", exact=True)).to_have_value(name)
    expect(page.locator("#fields .commit input").first).to_be_focused()
    assert fight.log()[-1].said == f"heal {name} 1"
