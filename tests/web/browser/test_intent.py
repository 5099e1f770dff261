"""What is recorded is what the GM meant: by that actor, with that die, and no more."""

from playwright.sync_api import expect

from clicks import Delay, button, card, compose, fill, newest, run, said, stop_time, unfold

BASHERS = ("add Tor shield=targe bash-damage=1d6 init=14", "add Mira hp=24 shield=iron-kite side=party init=9")


def test_a_waiver_forces_only_the_action_that_was_refused(console, duel):
    for line in ("next Bran", "condition Bran stunned"):
        duel.do(line)
    page = console(duel)
    compose(page, "Attack", {"Who acts": "Bran"})
    button(page, "Attack").click()
    expect(button(page, "Do it anyway")).to_be_visible()

    duel.do("next Glug")
    expect(card(page, "Glug")).to_have_attribute("aria-current", "true")
    button(page, "Do it anyway").click()
    expect(page.get_by_role("dialog")).to_contain_text("attack Bran Glug --force")
    button(page, "It still stands").click()

    expect(newest(page)).to_contain_text("Bran swings")
    assert said(duel, 7) == ["attack Bran Glug --force"]


def test_the_form_follows_the_gms_next_turn_and_is_not_sent_before_it_has(console, duel):
    duel.do("next Bran")
    page = console(duel)
    compose(page, "Drop", {"Item": "small round"})
    slow = Delay(page, "form")

    button(page, "Next turn").click()
    expect(page.locator(".card[aria-current]")).not_to_contain_text("Bran")
    button(page, "Drop").click()
    expect(page.locator("#composer .alert")).to_contain_text("Nothing was sent")
    slow.end()

    expect(page.get_by_label("Who acts")).to_have_value("Glug")
    expect(page.get_by_label("Item").locator("option")).to_have_text(["—", "battle axe"])
    assert said(duel, 5) == ["next"]


def test_an_actor_chosen_during_a_slow_next_turn_stays(console, start):
    page = console(start("dq-try146", "add Ann ag=20", "add Bran ag=15", "add Cole ag=10", "next Ann"))
    slow = Delay(page)

    button(page, "Next turn").click()
    fill(page.locator("#fields"), {"Who acts": "Cole"})
    slow.end()

    expect(card(page, "Bran")).to_have_attribute("aria-current", "true")
    expect(page.locator("#fields")).to_have_attribute("aria-busy", "false")
    expect(page.get_by_label("Cole's strike")).to_be_visible()


def test_a_die_stays_its_owners_when_a_block_renames_it(console, start):
    fight = start("newera", *BASHERS)
    page = console(fight)
    form = page.locator("#fields")
    compose(page, "Bash", {"Who acts": "Tor", "Tor's defense": 20})
    expect(page.locator("#odds")).to_contain_text("Tor\u2019s roll")

    unfold(form, "Reaction")
    fill(form, {"Block": True})

    expect(form.get_by_label("Tor's attack")).to_have_value("20")
    expect(page.locator("#odds")).to_contain_text("Mira\u2019s roll")
    expect(page.locator("#odds")).to_contain_text("expected damage to Mira")
    fill(form, {"Mira's defense": 3})
    button(page, "Bash").click()
    expect(newest(page)).to_contain_text("Tor")
    assert said(fight, 4) == ["bash Tor Mira --block attack=20 defense=3"]


def test_a_die_stays_its_owners_in_a_form_that_is_sent_before_it_is_relabelled(console, start):
    fight = start("newera", *BASHERS)
    page = console(fight)
    compose(page, "Bash", {"Who acts": "Tor", "Tor's defense": 20})
    unfold(page.locator("#fields"), "Reaction")
    slow = Delay(page, "form")

    fill(page.locator("#fields"), {"Block": True})
    button(page, "Bash").click()

    expect(page.locator("#reply")).to_contain_text("Tor")
    assert said(fight, 4) == ["bash Tor Mira --block attack=20"]
    slow.end()


def test_a_rank_with_no_item_is_refused_at_its_box(console, duel):
    page = console(duel)
    compose(page, "Add", {"Name": "Ulf", "Shield rank": 2})

    button(page, "Add").click()

    expect(page.locator("#composer .alert")).to_contain_text("a rank of 2, and no shield")
    expect(page.get_by_label("Shield rank")).to_be_focused()
    assert duel.head == 3


def test_no_answered_die_is_lost_to_a_second_face_or_to_another_writer(console, start):
    fight = start("newera", "add Ogre weapon=axe init=5", "add Orc init=4", dice="table")
    page = console(fight)
    dialog = page.get_by_role("dialog")

    def answer(die, faces):
        dialog.get_by_label(die).fill(faces)
        page.keyboard.press("Enter")

    run(page, "attack Ogre Orc --adv")
    answer("(2d20)", "12")
    answer("one more d20", "12 17")
    expect(dialog.get_by_role("alert")).to_contain_text('"12 17" is not a roll')
    answer("one more d20", "17")
    expect(dialog.locator(".lead")).to_contain_text("hit")
    fight.do("note rain")
    answer("Ogre's damage", "5")
    button(page, "It still stands").click()

    expect(dialog).to_be_hidden()
    assert said(fight, 5) == ["attack Ogre Orc --adv attack=12,17 damage=5"]


def test_an_amend_form_outlives_its_preview_and_keeps_another_writers_change(console, duel):
    duel.do("attack Glug Bran 52")
    page = console(duel)
    dialog = page.get_by_role("dialog")
    newest(page).locator("summary").click()
    button(page, "Amend").click()
    fill(dialog, {"Glug's strike": 82})

    for leave in (button(page, "Cancel").click, lambda: page.keyboard.press("Escape")):
        button(page, "Preview").click()
        expect(button(page, "Rewind")).to_be_visible()
        leave()
        expect(button(page, "Rewind")).to_be_hidden()
        expect(dialog.get_by_label("Glug's strike")).to_have_value("82")

    duel.amend(4, "--arc rear")
    button(page, "Preview").click()
    expect(dialog).to_contain_text("The fight changed")
    button(page, "Preview").click()
    expect(dialog).to_contain_text("the action has become attack Glug Bran --arc rear")
    button(page, "Rewind").click()
    expect(dialog).to_be_hidden()
    assert said(duel, 4) == ["attack Glug Bran --arc rear strike=82"]


def test_a_double_enter_answers_no_question_and_starts_no_action(console, start):
    fight = start("dq-try146", "add Glug weapon=battle-axe", "add Bran side=party", dice="party")
    page = console(fight)
    stop_time(page)
    compose(page, "Attack", {"Who acts": "Bran"})

    page.get_by_label("Bran's strike").press("Enter")
    expect(page.get_by_role("dialog").get_by_label("strike")).to_be_focused()
    page.clock.run_for(1000)
    page.keyboard.press("Enter")
    page.keyboard.type("90\n")
    expect(page.get_by_label("Who acts")).to_have_value("Glug")
    expect(page.locator("#fields")).to_have_attribute("aria-busy", "false")
    page.keyboard.press("Enter")
    run(page, "note rain")

    expect(newest(page)).to_contain_text("rain")
    assert said(fight, 4) == ["attack Bran Glug strike=90", 'note "rain"']


def test_undoing_in_a_text_field_never_undoes_the_fight(console, duel):
    page = console(duel)
    page.get_by_role("combobox", name="Command").press_sequentially("no")

    for _ in range(4):
        page.keyboard.press("Control+z")
    run(page, "note rain")

    expect(newest(page)).to_contain_text("rain")
    assert duel.head == 4
