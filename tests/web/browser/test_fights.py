"""The pages in a real browser. In the duel, Glug's bands against Bran are hit to 40, shield to 60 and skill to 75."""

from playwright.sync_api import expect

from clicks import (
    answer,
    attack,
    button,
    card,
    choose,
    fill,
    more,
    newest,
    pick,
    result,
    run,
    scrolls_sideways,
    stop_time,
    unfold,
)

STRIKE = "Glug's strike"
MARKUP = "<img src=x onerror=alert(1)>"


def test_the_past_is_revised_only_after_a_preview_and_can_be_looked_at(server, visit):
    server.new().fight.do("attack Glug Bran 52")
    page = visit(server.start().gm)
    shield, dialog = card(page, "Bran").locator(".guard"), page.get_by_role("dialog")

    newest(page).locator("summary").click()
    expect(newest(page)).to_contain_text("hit 1-40 | shield 41-60 | skill 61-75 | miss 76+")
    button(page, "Amend").click()
    fill(dialog, {STRIKE: 82})
    button(page, "Preview").click()
    expect(dialog.locator(".old")).to_contain_text("blocked")
    expect(dialog.locator(".new")).to_contain_text("82, needing")
    expect(dialog.locator(".differences")).to_contain_text("3/5 → 5/5")
    assert server.fight.head == 4
    dialog.get_by_label("Reason, for the record").fill("the die said 82")
    button(page, "Rewind").click()
    expect(dialog).to_be_hidden()
    expect(shield).to_contain_text("5/5")
    revision = server.fight.timeline.entries[-1]
    assert (revision.said, revision.why) == ("amend 4 strike=82", "the die said 82")

    page.keyboard.press("Control+z")
    expect(page.locator("#reply")).to_contain_text("Undid #5")
    expect(shield).to_contain_text("3/5")
    page.keyboard.press("Control+Shift+z")
    expect(shield).to_contain_text("5/5")
    button(page, "Undo").click()
    expect(shield).to_contain_text("3/5")

    page.get_by_label("Look back").press("ArrowLeft")
    expect(shield).to_contain_text("5/5")
    button(page, "Now").click()
    expect(shield).to_contain_text("3/5")

    newest(page).locator("summary").click()
    button(page, "What if").click()
    fill(dialog, {"Play it under": "dq-book"})
    button(page, "Preview").click()
    expect(dialog.locator(".old").last).to_contain_text("blocked")
    button(page, "Close").click()
    button(page, "Retract").click()
    expect(dialog.locator(".new")).to_have_text("Retracted.")
    assert server.fight.head == 8
    button(page, "Rewind").click()
    expect(newest(page)).to_contain_text("Bran joins")


def test_both_pages_follow_every_writer_and_find_a_restarted_server(server, visit):
    server.new().start()
    gm, players = visit(server.gm), visit(server.players, width=375)

    run(gm, "attack Glug Bran 52")
    expect(card(players, "Bran").locator(".guard")).to_contain_text("3/5")
    server.shell("undo")
    expect(card(players, "Bran").locator(".guard")).to_contain_text("5/5")
    expect(newest(players)).to_contain_text("Bran joins")

    assert server.stop() == (0, "")
    expect(players.locator("#line")).to_have_text("Reconnecting")
    for number in range(40):
        server.fight.do(f"note omen {number}")
    server.start()

    for page in (gm, players):
        expect(newest(page)).to_contain_text("omen 39")
    button(players, "Show earlier").click()
    expect(players.locator("#story > li")).to_have_count(42)
    expect(button(players, "Show earlier")).to_be_hidden()


def add_character(page, fields):
    dialog = page.get_by_role("dialog")
    fill(dialog, fields)
    button(dialog, "Add").click()
    expect(dialog).to_contain_text(f"{fields['Name']} has joined")


def test_a_dragonquest_fight_is_run_by_clicks_alone(server, visit):
    page = visit(server.new(lines=()).start().gm)

    button(page, "Add a character").click()
    bran = {"Name": "Bran", "MD": 16, "AG": 16, "Shield": "small round", "Shield rank": 3}
    add_character(page, bran | {"Weapon": "broadsword", "Weapon rank": 3, "Armour": "leather"})
    add_character(
        page, {"Name": "Glug", "Side": "foes", "PS": 20, "MD": 18, "AG": 9, "Weapon": "battle axe", "Weapon rank": 3}
    )
    expect(page.get_by_label("Side", exact=True)).to_have_value("foes")
    button(page, "Back to the fight").click()
    button(page, "Start pulse 1").click()
    choose(page, "Evade")
    pick(page, "Battle axe")
    unfold(page, "Odds")
    expect(page.locator(".chances > div").first).to_contain_text("hit")
    page.get_by_label("Ask me for the dice").check()
    card(page, "Bran").click()
    answer(page, 30)
    expect(result(page)).to_contain_text("blocked")
    expect(card(page, "Bran").locator(".guard")).to_contain_text("3/5")
    button(page, "Start pulse 2").click()
    attack(page, "Broadsword", "Glug")
    expect(result(page)).to_contain_text("Bran swings a broadsword at Glug")

    assert server.said[2:] == [
        "next",
        "evade Bran",
        'attack Glug Bran --weapon "battle axe" strike=30',
        "round",
        "attack Bran Glug --weapon broadsword",
    ]
    button(page, "Share").click()
    with page.expect_download() as download:
        page.get_by_role("list", name="GM\u2019s transcript").get_by_role("link", name="Markdown").click()
    assert download.value.suggested_filename == "bridge-gm.md"
    assert "Bran (30). Bran's" in download.value.path().read_text(encoding="utf-8")


def test_a_newera_fight_is_run_on_a_phone_with_the_tables_dice_and_a_reaction(server, visit):
    page = visit(server.new("newera", ["add Ogre hp=40 weapon=axe init=30"], dice="party").start().gm, width=375)

    button(page, "Add a character").click()
    fill(page.get_by_role("dialog"), {"Name": "Mira", "Hit points": 24, "Shield": "iron kite"})
    button(page, "Add").click()
    expect(page.locator(".question")).to_contain_text("Mira's initiative: d20")
    answer(page, 14)
    button(page, "Back to the fight").click()
    button(page, "Start round 1").click()

    attack(page, "Iron axe", "Mira", 12)
    expect(page.locator(".question")).to_contain_text("12 on the die")
    assert (len(server.said), scrolls_sideways(page)) == (3, False)
    button(page, "Mira: Block").click()
    answer(page, 5, 5)

    expect(result(page)).to_contain_text("12, a failed block, 5 slashing")
    expect(result(page)).to_be_in_viewport()
    expect(card(page, "Mira")).to_contain_text("19/24")


def test_a_double_tap_records_once_and_a_stale_form_is_refused_and_kept(server, visit):
    page = visit(server.new().start().gm)
    stop_time(page)  # However slow the machine, both taps fall in one moment.
    box = button(page, "Start pulse 1").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 10)
    expect(page.locator(".acting")).to_be_visible()
    page.mouse.click(box["x"] + 22, box["y"] + 11)
    page.clock.resume()

    more(page, "Note")
    fill(page.get_by_role("dialog"), {"Text": "rain"})
    server.fight.do("damage Bran 3 --pool ft")
    expect(card(page, "Bran")).to_contain_text("17/20")
    button(page.get_by_role("dialog"), "Note").click()
    expect(page.get_by_role("dialog")).to_contain_text("The fight changed")
    button(page.get_by_role("dialog"), "Note").click()

    expect(newest(page)).to_contain_text("rain")
    assert server.said[2:] == ["next", "damage Bran 3 --pool fatigue", 'note "rain"']


def test_a_phone_shows_long_names_and_markup_as_text_in_labelled_controls(server, visit):
    server.new()
    server.fight.do(["add", "W" * 60, "side=party", "shield=kite", "weapon=mace"])
    server.fight.do(["note", MARKUP + "x" * 200])
    server.fight.do(["next", "W" * 60])
    server.start()
    gm, players, seat = (visit(link, width=375) for link in (server.gm, server.players, server.seats["W" * 60]))

    for page in (gm, players, seat):
        expect(page.locator("#story")).to_contain_text(MARKUP)
        assert page.locator("main img").count() == 0
        assert not scrolls_sideways(page)
    name, clock = (seat.locator(part).bounding_box() for part in ("#name", "#clock"))
    assert name["x"] + name["width"] <= clock["x"]
    pick(gm, "Mace")
    button(gm, "+ Character").click()
    gm.get_by_role("dialog").get_by_label("Name", exact=True).wait_for()
    gm.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert not scrolls_sideways(gm)
    assert gm.evaluate(
        "[...document.querySelectorAll('input:not([type=hidden], [hidden]), select')]"
        ".every(control => control.labels.length || control.ariaLabel)"
    )
    button(gm, "Close").click()

    gm.keyboard.press("/")
    gm.keyboard.type("stat")
    expect(gm.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    gm.keyboard.press("Tab")
    expect(gm.get_by_role("combobox", name="Command")).to_have_value("status ")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("dialog")).to_contain_text("battle axe")
    assert not scrolls_sideways(gm)
