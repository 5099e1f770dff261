"""The pages in a real browser. In the duel, Glug's bands against Bran are hit to 40, shield to 60 and skill to 75."""

from playwright.sync_api import expect

from clicks import act, button, card, compose, fill, newest, run, scrolls_sideways

STRIKE = "Glug's strike"
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_dragonquest_fight_is_run_by_clicks_alone(server, visit):
    page = visit(server.new(lines=()).start().gm)

    glug = {"Name": "Glug", "PS": 20, "MD": 18, "AG": 9}
    act(page, "Add", glug | {"Weapon": "battle axe", "Weapon rank": 3}, "Glug joins")
    bran = {"Name": "Bran", "Side": "party", "MD": 16, "AG": 16, "Shield": "small round", "Shield rank": 3}
    act(page, "Add", bran | {"Weapon": "broadsword", "Weapon rank": 3, "Armour": "leather"}, "Bran joins")
    compose(page, "Attack", {"Who acts": "Glug", "Target": "Bran"})
    expect(page.locator(".chances > div")).to_have_text(["hit40.0%", "blocked20.0%", "deflected15.0%", "miss25.0%"])
    act(page, "Attack", {STRIKE: 52}, "52, blocked")
    expect(card(page, "Bran").locator(".guard")).to_contain_text("3/5")
    button(page, "Next pulse").click()
    expect(page.locator("#clock")).to_have_text("Pulse 2")
    button(page, "Next turn").click()
    expect(card(page, "Bran")).to_have_attribute("aria-current", "true")
    expect(page.get_by_label("Who acts")).to_have_value("Bran")
    act(page, "Attack", {}, "Bran swings a broadsword at Glug")

    assert server.said[2:] == ["attack Glug Bran strike=52", "round", "next", "attack Bran Glug"]
    button(page, "Share").click()
    with page.expect_download() as download:
        page.get_by_role("list", name="GM\u2019s transcript").get_by_role("link", name="Markdown").click()
    assert download.value.suggested_filename == "bridge-gm.md"
    assert "52, blocked" in download.value.path().read_text(encoding="utf-8")


def test_a_newera_fight_is_run_by_clicks_alone_with_the_tables_dice_and_a_reaction(server, visit):
    page = visit(server.new("newera", (), dice="party").start().gm, width=375)
    dialog = page.get_by_role("dialog")

    def roll(die, face):
        dialog.get_by_label(die).fill(face)
        button(page, "Continue").click()

    act(page, "Add", {"Name": "Ogre", "HP": 40, "Weapon": "axe"}, "Ogre joins")
    compose(page, "Add", {"Name": "Mira", "Side": "party", "HP": 24, "Shield": "iron kite"})
    button(page, "Add").click()
    roll("Mira's init (d20)", "14")
    expect(card(page, "Mira")).to_be_visible()

    compose(page, "Attack", {"Who acts": "Ogre", "Target": "Mira", "Ogre's attack": 12, "Ogre's damage": 5})
    button(page, "Attack").click()
    expect(dialog).to_contain_text("12 on the die")
    assert len(server.said) == 2
    assert not scrolls_sideways(page)
    dialog.get_by_label("The reaction").fill("5")
    dialog.get_by_role("button", name="Block").click()

    expect(newest(page)).to_contain_text("12, block failure")
    expect(card(page, "Mira")).to_contain_text("19/24")
    button(page, "Next round").click()
    expect(page.locator("#clock")).to_have_text("Round 2")
    assert len(server.said) == 4


def test_a_pathfinder_block_is_asked_for_after_the_damage_with_what_it_would_cost(console, start):
    bran = "add Bran hp=24 ac=14 shield=steel feat=shield-block side=party init=20"
    fight = start("pf2e", bran, 'add Ogre hp=50 strike="club +8 1d10+4 bludgeoning" init=5', dice="table")
    page = console(fight)
    dialog = page.get_by_role("dialog")

    act(page, "Raise", {}, "raises")
    button(page, "Next turn").click()
    expect(card(page, "Ogre")).to_have_attribute("aria-current", "true")
    compose(page, "Attack", {"Ogre's attack": 12})
    button(page, "Attack").click()
    expect(dialog.locator(".lead")).to_contain_text("hit")
    dialog.get_by_label("Ogre's damage").fill("7")
    button(page, "Continue").click()
    expect(dialog.locator(".lead")).to_contain_text("11 damage")
    button(page, "Block Bran takes 6, the shield takes 6").click()

    expect(card(page, "Bran")).to_contain_text("18/24")
    expect(card(page, "Bran").locator(".guard")).to_contain_text("14/20")


def test_the_past_is_revised_only_after_a_preview_and_can_be_looked_at(server, visit):
    server.new().fight.do("attack Glug Bran 52")
    page = visit(server.start().gm)
    shield, dialog = card(page, "Bran").locator(".guard"), page.get_by_role("dialog")

    newest(page).locator("summary").click()
    expect(newest(page)).to_contain_text("hit 1-40 | shield 41-60 | skill 61-75 | miss 76+")
    button(page, "Amend").click()
    fill(dialog, {STRIKE: 82})
    button(page, "Preview").click()
    expect(dialog.locator(".old")).to_contain_text("52, blocked")
    expect(dialog.locator(".new")).to_contain_text("82, miss")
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

    button(page, "What if").click()
    fill(dialog, {"Play it under": "dq-book"})
    button(page, "Preview").click()
    expect(dialog.locator(".old").last).to_contain_text("52, blocked")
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


def test_a_double_tap_records_once_and_a_stale_form_is_refused_and_kept(server, visit):
    page = visit(server.new().start().gm)
    page.clock.install()
    page.clock.pause_at("2100-01-01")  # However slow the machine, both taps fall in one moment.
    box = button(page, "Next pulse").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 10)
    expect(page.locator("#clock")).to_have_text("Pulse 2")
    page.mouse.click(box["x"] + 22, box["y"] + 11)
    page.clock.resume()

    compose(page, "Attack", {"Who acts": "Glug", STRIKE: 52})
    server.fight.do("damage Bran 3 --pool ft")
    expect(card(page, "Bran")).to_contain_text("17/20")
    button(page, "Attack").click()
    expect(page.locator("#composer .alert")).to_contain_text("The fight changed")
    expect(page.get_by_label(STRIKE, exact=True).first).to_have_value("52")
    assert server.said[2:] == ["round", "damage Bran 3 --pool fatigue"]

    button(page, "Attack").click()
    expect(newest(page)).to_contain_text("Glug swings a battle axe at Bran: 52, blocked")

    server.fight.do("condition Glug stunned")
    expect(card(page, "Glug")).to_contain_text("stunned")
    compose(page, "Attack", {"Who acts": "Glug", STRIKE: 80})
    button(page, "Attack").click()
    button(page, "Do it anyway").click()
    expect(newest(page)).to_contain_text("80, miss")


def test_a_phone_shows_long_names_and_markup_as_text_in_labelled_controls(server, visit):
    server.new().start()
    server.fight.do(["add", "W" * 60, "side=party", "shield=kite"])
    server.fight.do(["note", MARKUP + "x" * 200])
    server.fight.do(["next", "W" * 60])
    gm, players = visit(server.gm, width=375), visit(server.players, width=375)

    for page in (gm, players):
        expect(page.locator("#story")).to_contain_text(MARKUP)
        assert page.locator("main img").count() == 0
        assert not scrolls_sideways(page)
    for verb in ("Add", "Damage", "Attack"):
        compose(gm, verb, {})
        gm.evaluate("document.querySelectorAll('#fields details').forEach(fold => fold.open = true)")
        assert not scrolls_sideways(gm)
        assert gm.evaluate(
            "[...document.querySelectorAll('input:not([type=hidden]), select')]"
            ".every(control => control.labels.length || control.ariaLabel)"
        )

    gm.keyboard.press("/")
    gm.keyboard.type("stat")
    expect(gm.get_by_role("listbox")).to_contain_text("status")
    expect(gm.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    gm.keyboard.press("Tab")
    expect(gm.get_by_role("combobox", name="Command")).to_have_value("status ")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("dialog")).to_contain_text("battle axe")
    assert not scrolls_sideways(gm)
