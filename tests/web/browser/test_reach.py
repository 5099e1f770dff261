"""All that the shell can say of an action can be said in a form, in every game."""

from playwright.sync_api import expect

from clicks import act, button, card, compose, fill, newest, run, said, unfold

PARTY = (
    "add Ogre weapon=axe shield=targe init=18",
    "add Mira hp=24 weapon=shortsword shield=iron-kite side=party init=14",
    "add Tor shield=targe feat=party-protector side=party init=9",
    "add Pip side=party init=6",
)


def test_a_reaction_takes_helpers_a_distance_modifiers_an_item_and_a_protector_with_a_block(console, start):
    fight = start("newera", *PARTY)
    page = console(fight)
    dialog = page.get_by_role("dialog")

    run(page, "attack Ogre Mira 12 3")
    unfold(dialog, "Details")
    fill(dialog, {"The reaction\u2019s die": 2, "Protect": "Tor", "Pip": True, "Distance": 5})
    fill(dialog, {"Defense mod": "+1 cover", "Defense mod 2": "-2 dark"})
    button(page, "No reaction").click()
    expect(dialog.get_by_role("alert")).to_contain_text("“Protect” is a reaction")
    button(page, "Block").click()
    expect(dialog).to_be_hidden()
    assert said(fight, 6) == [
        'attack Ogre Mira --block --protect Tor --helper Pip --distance 5 --defense-mod "+1 cover" '
        '--defense-mod "-2 dark" attack=12 damage=3 defense=2'
    ]

    fight.undo()
    expect(newest(page)).to_contain_text("Pip joins")
    run(page, "attack Ogre Mira 12 3")
    unfold(dialog, "Details")
    fill(dialog, {"Item": "iron targe"})
    button(page, "Disarm").click()
    expect(dialog).to_be_hidden()
    assert said(fight, 6) == ['attack Ogre Mira --disarm --item "iron targe" attack=12 damage=3']


def test_a_sheet_takes_several_weapons_and_feats_armour_in_points_a_third_side_and_no_shield(console, start):
    fight = start("newera", *PARTY[:2])
    page = console(fight)
    form = page.locator("#fields")

    compose(page, "Add", {"Name": "Ulf", "Weapon": "axe", "Weapon 2": "dagger"})
    unfold(form, "More statistics")
    fill(form, {"Armour": 3, "Another side": "wolves", "Feat": "shield-impact", "Feat 2": "perfect-block"})
    button(page, "Add").click()
    expect(card(page, "Ulf")).to_be_visible()
    act(page, "Set", {"Mira": True, "Shield": "none"}, "Mira")

    ulf = fight["Ulf"]
    assert (ulf.side, ulf.armour, [item.name for item in ulf.items]) == ("wolves", 3, ["iron axe", "iron dagger"])
    assert said(fight, 4)[0].count("feat=") == 2
    assert fight["Mira"].shield is None


def test_armour_from_a_list_may_be_given_in_points_instead(console, duel):
    page = console(duel)
    compose(page, "Set", {"Bran": True})
    unfold(page, "More statistics")
    fill(page, {"Armour in points": 7})
    button(page, "Set").click()

    expect(page.locator("#reply")).to_contain_text("Bran")
    assert duel["Bran"].armour == 7


def test_an_action_with_two_modifiers_is_inserted_from_the_form(console, duel):
    duel.do("note rain")
    page = console(duel)
    form = page.locator("#fields")
    newest(page).locator("summary").click()

    button(page, "Insert before").click()
    expect(form).to_contain_text("This goes before #4")
    fill(form, {"Who acts": "Glug", "Glug's strike": 95})
    unfold(form, "Options")
    fill(form, {"Modifier": "+10 high", "Modifier 2": "-20 dark"})
    button(page, "Preview").click()
    button(page, "Rewind").click()

    expect(form).not_to_contain_text("This goes before")
    assert said(duel, 4) == ['attack Glug Bran --mod "+10 high" --mod "-20 dark" strike=95', 'note "rain"']


def test_the_command_box_has_the_prompts_help_and_short_forms(console, duel):
    page = console(duel)

    run(page, "help attack")
    expect(page.get_by_role("dialog")).to_contain_text("--arc")
    page.keyboard.press("Escape")
    run(page, "n Glug")
    run(page, "a br 52")

    expect(newest(page)).to_contain_text("52, blocked")


def test_a_refusal_names_the_forms_field_whose_help_needs_no_mouse(console, start):
    page = console(start("newera", *PARTY))
    form = page.locator("#fields")
    compose(page, "Attack", {"Who acts": "Ogre"})
    unfold(form, "Reaction")

    button(page, "Explain the fields").click()
    expect(form.get_by_text("How far the protector must go.")).to_be_visible()
    fill(form, {"Distance": 10})
    button(page, "Attack").click()

    expect(page.locator("#composer .alert")).to_contain_text("“Distance” goes with “Protect”.")


def test_d20_keeps_keys_of_the_tables_own_and_asks_for_the_shield_after_the_damage(console, start):
    fight = start("osr", "add Ann hp=10 ac=10 shield=yes side=party")
    page = console(fight)
    dialog = page.get_by_role("dialog")

    compose(page, "Add", {"Name": "Orc", "HP": 9, "Strike": "axe +3 1d8"})
    unfold(page.locator("#fields"), "More statistics")
    fill(page.locator("#fields"), {"Other key": "morale=8", "Other key 2": "slots=2/3"})
    button(page, "Add").click()
    expect(card(page, "Orc")).to_be_visible()
    newest(page).locator("summary").click()
    button(page, "Amend").click()
    fill(dialog, {"HP": 12})
    button(page, "Preview").click()
    button(page, "Rewind").click()
    expect(card(page, "Orc")).to_contain_text("12/12")
    assert {"morale=8", "slots=2/3"} <= set(said(fight, 3)[0].split())

    compose(page, "Attack", {"Who acts": "Orc", "Orc's attack": 15, "Orc's damage": 6})
    button(page, "Attack").click()
    expect(dialog.locator(".lead")).to_contain_text("6 damage")
    dialog.get_by_role("button", name="Splinter Ann takes 0").click()
    expect(newest(page)).to_contain_text("breaks")
