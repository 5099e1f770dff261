"""All that the shell can do to a fight, by taps. In the duel, Glug's strike of 52 at Bran is blocked."""

import re

import pytest
from playwright.sync_api import expect

from clicks import (
    button,
    card,
    drop,
    fill,
    more,
    newest,
    result,
    said,
    unfold,
)
from shieldlog.engine.games.registry import all_systems
from shieldlog.web.home.new_fight import played_demo


def shortcut(page, name, label, fields=None):
    card(page, name).click()
    fill(page.get_by_role("dialog"), fields or {})
    button(page.get_by_role("dialog"), label).click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_card_deals_damage_heals_starts_and_ends_a_condition_and_moves_in_the_order(console, duel):
    page = console(duel, width=375)

    card(page, "Glug").click()
    expect(page.get_by_label("How much")).to_be_focused()
    page.keyboard.type("3\n")
    expect(card(page, "Glug")).to_contain_text("17/20")
    shortcut(page, "Glug", "Heal", {"How much": 2})
    card(page, "Bran").click()
    unfold(page.get_by_role("dialog"), "Where it goes")
    fill(page.get_by_role("dialog"), {"To the shield": True, "How much": 1})
    button(page, "Damage").click()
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


def test_an_earlier_encounter_can_be_looked_back_at(console, duel):
    for line in ("attack Glug Bran 52", "encounter the cave", "add Bat"):
        duel.do(line)
    page = console(duel)
    expect(page.locator("#story > li")).to_have_count(2)

    page.get_by_label("Encounter on show").select_option("Encounter 1")
    expect(card(page, "Glug")).to_be_visible()
    expect(newest(page)).to_contain_text("52, needing 40 or less, blocked")
    duel.do("note drums")
    page.get_by_label("Look back").press("ArrowLeft")
    expect(card(page, "Bran").locator(".guard")).to_contain_text("5/5")

    button(page, "Now").click()
    expect(card(page, "Bat")).to_be_visible()
    expect(page.locator("#story > li")).to_have_count(3)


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
    expect(page.locator("#verdict")).to_contain_text("intact from entry 1 to 4")


def test_from_the_home_page_a_dropped_rulebook_starts_a_fight_that_the_players_link_follows(serve, visit, duel):
    served = serve(duel)
    home, players = visit(served.home), visit(served.site.invitation().link)

    drop(home, {"ours.toml": 'extends = "dq-try146"\nrulings.shield-md = "raw"'})
    expect(home.locator("#house-book")).to_contain_text("shield-md=raw")
    fill(home, {"Title": "cave"})
    button(home, "Start the fight").click()
    expect(home.locator("#line")).to_have_text("Live")
    button(home, "Title and rules").click()
    expect(button(home, "Rules: ours")).to_be_visible()
    button(home, "Close").click()
    home.get_by_role("link", name="All fights").click()
    button(home, "Show to players: cave").click()
    expect(players.locator("#name")).to_have_text("cave")

    drop(home, {"duel.jsonl": duel.export("jsonl")})
    expect(home.get_by_role("dialog")).to_contain_text(duel.seal)
    button(home, "Import").click()
    expect(card(home, "Glug")).to_be_visible()


def test_an_evening_has_groups_rolls_a_rest_and_a_new_encounter(console, duel):
    duel.do("add Gob --count 3 ft=9")
    page = console(duel)
    dialog = page.get_by_role("dialog")

    def send(title, fields):
        more(page, title)
        fill(dialog, fields)
        if title == "Damage":
            button(dialog, "Every Gob").first.click()
        button(dialog, title).click()
        expect(dialog).to_be_hidden()

    send("Damage", {"Amount": 2})
    expect(card(page, "Gob3")).to_contain_text("7/9")
    send("Roll", {"Dice": "d100", "What for": "climb", "By": "Bran", "Succeeds at or under": 100})
    expect(result(page)).to_contain_text("a success")
    send("Next encounter", {"Name": "the cave"})
    send("Rest", {})

    assert said(duel, 5)[0] == "damage Gob1 Gob2 Gob3 2"
    expect(page.locator(".card h3")).to_have_text(["Bran"])


def test_a_definition_has_its_tables_columns_and_a_ruling_is_changed_where_it_is_explained(console, duel):
    page = console(duel)
    dialog = page.get_by_role("dialog")

    more(page, "Define equipment")
    fill(dialog, {"Kind": "shield", "Name": "kite"})
    expect(page.get_by_label("Weight")).to_have_attribute("placeholder", "15")
    fill(dialog, {"Weight": 8})
    button(dialog, "Define equipment").click()
    button(page, "Title and rules").click()
    button(page, "Rules: dq-try146").click()
    fill(dialog, {"block-spent": "contact"})
    button(page, "Change").click()

    expect(newest(page)).to_contain_text("block-spent")
    assert said(duel, 4) == ["define shield kite weight=8", "rule block-spent=contact"]


@pytest.mark.parametrize("game", [system.name for system in all_systems()])
def test_in_every_game_an_attack_is_two_taps_and_damage_two_and_the_digits(console, game):
    fight = played_demo(game, "demo")
    fight.do("fight --dice engine")
    fight.do("rest all")
    armed = next(who for who in fight.state.combatants.values() if who.weapon and who.in_the_fight and who.in_party)
    fight.do("round")
    fight.do(["next", armed.name])
    fight.do("add Post side=posts")
    page, head = console(fight), fight.head

    page.locator("#sheet .move").first.click()
    card(page, "Post").click()
    expect(result(page).or_(page.locator(".question")).filter(visible=True)).to_contain_text(
        re.compile(f"{armed.name} .* Post")
    )
    if page.locator(".question").count():
        button(page, "No, go on").click()
    card(page, armed.name).click()
    expect(page.get_by_label("How much")).to_be_focused()
    page.keyboard.type("1")
    button(page, "Damage").click()

    expect(page.get_by_role("dialog")).to_be_hidden()
    assert [line.split()[0] for line in said(fight, head + 1)] == ["attack", "damage"]
