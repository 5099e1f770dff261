"""All that the shell can say of an action can be said in a form, in every game."""

from playwright.sync_api import expect

from clicks import (
    answer,
    attack,
    button,
    card,
    fill,
    newest,
    pick,
    run,
    said,
    unfold,
)

PARTY = (
    "add Ogre weapon=axe shield=targe init=18",
    "add Mira hp=24 weapon=shortsword shield=iron-kite side=party init=14",
    "add Tor shield=targe feat=party-protector side=party init=9",
    "add Pip side=party init=6",
)


def test_the_command_box_has_the_prompts_help_and_short_forms(console, duel):
    page = console(duel)

    run(page, "help attack")
    expect(page.get_by_role("dialog")).to_contain_text("--arc")
    page.keyboard.press("Escape")
    run(page, "n Glug")
    run(page, "a br 52")

    expect(newest(page)).to_contain_text("blocked")


def test_a_reaction_takes_helpers_a_distance_modifiers_and_a_protector_with_a_block(console, start):
    fight = start("newera", *PARTY)
    page = console(fight)
    question = page.locator(".question")

    run(page, "attack Ogre Mira 12 3")
    unfold(question, "Details")
    fill(
        question,
        {"Protect": "Tor", "Pip": True, "Distance": 5, "Defense modifier": "+1 cover", "Defense modifier 2": "-2 dark"},
    )
    button(page, "No, go on").click()
    expect(question.get_by_role("alert")).to_contain_text("“Protect” is a reaction")
    button(page, "Mira: Block").click()

    expect(question).to_have_count(0)
    assert said(fight, 6) == [
        'attack Ogre Mira --block --protect Tor --helper Pip --distance 5 --defense-mod "+1 cover" '
        '--defense-mod "-2 dark" attack=12 damage=3'
    ]


def test_a_sheet_takes_several_weapons_and_feats_armour_in_points_a_third_side_and_no_shield(console, start):
    fight = start("newera", *PARTY[:2])
    page = console(fight)
    dialog = page.get_by_role("dialog")

    button(page, "+ Character").click()
    fill(
        dialog,
        {"Name": "Ulf", "Weapon": "axe", "Weapon 2": "dagger", "Feat": "shield-impact", "Feat 2": "perfect-block"},
    )
    unfold(dialog, "More statistics")
    fill(dialog, {"Armour": 3, "Another side": "wolves"})
    button(page, "Add").click()
    expect(dialog).to_contain_text("Ulf has joined")
    button(page, "Back to the fight").click()
    card(page, "Mira").click()
    button(page, "Edit the sheet").click()
    expect(button(page, "Save")).to_be_attached()
    fill(dialog, {"Shield": "none"})
    button(page, "Save").click()
    expect(dialog).to_be_hidden()

    ulf = fight["Ulf"]
    assert (ulf.side, ulf.armour, [item.name for item in ulf.items]) == ("wolves", 3, ["iron axe", "iron dagger"])
    assert said(fight, 4)[0].count("feat=") == 2
    assert fight["Mira"].shield is None


def test_armour_from_a_list_may_be_given_in_points_instead(console, duel):
    page = console(duel)
    card(page, "Bran").click()
    button(page, "Edit the sheet").click()
    unfold(page, "More statistics")
    fill(page, {"Armour in points": 7})
    button(page, "Save").click()

    expect(page.get_by_role("dialog")).to_be_hidden()
    assert duel["Bran"].armour == 7


def test_an_action_with_two_modifiers_and_a_real_die_is_inserted_from_the_sheet(console, duel):
    duel.do("next Glug")
    duel.do("note rain")
    page = console(duel)
    newest(page).locator("summary").click()

    button(page, "Insert before").click()
    pick(page, "Battle axe", {"Ask me for the dice this time": True})
    unfold(page, "More options")
    fill(page.locator("#move"), {"Modifier": "+10 high", "Modifier 2": "-20 dark"})
    card(page, "Bran").click()
    answer(page, 95)
    button(page, "Rewind").click()

    expect(page.locator("#pane")).not_to_contain_text("forgotten")
    assert said(duel, 5) == [
        'attack Glug Bran --weapon "battle axe" --mod "+10 high" --mod "-20 dark" strike=95',
        'note "rain"',
    ]


def test_a_refusal_names_the_forms_field_whose_help_needs_no_mouse(console, start):
    page = console(start("newera", *PARTY, "next"))
    pick(page, "Iron axe")
    unfold(page, "The target reacts")

    button(page, "Explain these").click()
    expect(page.get_by_text("How far the protector has to move.")).to_be_visible()
    fill(page.locator("#move"), {"Distance": 10})
    card(page, "Mira").click()

    expect(page.locator("#refusal")).to_contain_text("“Distance” goes with “Protect”.")


def test_d20_keeps_keys_of_the_tables_own_and_asks_for_the_shield_after_the_damage(console, start):
    fight = start("osr", "add Ann hp=10 ac=10 shield=yes side=party init=1")
    page = console(fight)
    dialog = page.get_by_role("dialog")

    button(page, "+ Character").click()
    fill(dialog, {"Name": "Orc", "Side": "foes", "Hit points": 9, "Strike": "axe +3 1d8", "Initiative total": 20})
    unfold(dialog, "More statistics")
    fill(dialog, {"Something of your own": "morale=8", "Something of your own 2": "slots=2/3"})
    button(page, "Add").click()
    expect(dialog).to_contain_text("Orc has joined")
    button(page, "Back to the fight").click()
    newest(page).locator("summary").click()
    button(page, "Amend").click()
    fill(dialog, {"Hit points": 12})
    button(page, "Preview").click()
    button(page, "Rewind").click()
    expect(card(page, "Orc")).to_contain_text("12/12")
    assert {"morale=8", "slots=2/3"} <= set(said(fight, 3)[0].split())

    button(page, "Start round 1").click()
    attack(page, "Axe", "Ann", 15, 6)
    expect(page.locator(".question")).to_contain_text("6 damage")
    button(page, "Ann: Splinter Ann takes 0").click()
    expect(newest(page)).to_contain_text("breaks")
