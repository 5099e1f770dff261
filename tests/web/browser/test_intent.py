"""What is recorded is what the GM meant: by that actor, with that die, and no more."""

from playwright.sync_api import expect

from clicks import (
    Delay,
    answer,
    attack,
    button,
    card,
    choose,
    drop,
    fill,
    more,
    newest,
    pick,
    result,
    run,
    said,
    stop_time,
)

BASHERS = ("add Tor shield=targe bash-damage=1d6 init=14", "add Mira hp=24 shield=iron-kite side=party init=9")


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


def test_undoing_in_a_text_field_never_undoes_the_fight(console, duel):
    page = console(duel)
    page.keyboard.press("/")
    page.keyboard.type("no")

    for _ in range(4):
        page.keyboard.press("Control+z")
    run(page, "note rain")

    expect(newest(page)).to_contain_text("rain")
    assert duel.head == 4


def test_a_waiver_forces_only_the_action_that_was_refused(console, duel):
    for line in ("next Bran", "condition Bran stunned"):
        duel.do(line)
    page = console(duel)
    attack(page, "Broadsword", "Glug")
    expect(page.locator("#refusal button")).to_have_text(["Recover", "Do it anyway"])

    duel.do("next Glug")
    expect(card(page, "Glug")).to_have_attribute("aria-current", "true")
    button(page, "Do it anyway").click()
    expect(page.locator(".question")).to_contain_text("Bran: attack Glug, weapon broadsword, do it anyway")
    expect(page.get_by_role("list", name="What changed")).to_have_text("#6 Bran waits. It is Glug's turn.")
    button(page, "It stands").click()

    expect(newest(page)).to_contain_text("Bran swings")
    assert said(duel, 7) == ["attack Bran Glug --weapon broadsword --force"]


def test_a_refusals_button_does_what_the_shell_would_have_typed(console, start):
    fight = start("5e", "add Ogre init=9", "add Wolf init=1", "next", "condition Ogre stunned")
    page = console(fight)
    card(page, "Ogre").click()
    button(page, "Act out of turn").click()
    expect(page.locator(".acting")).to_contain_text("out of turn")

    more(page, "Something else")
    fill(page.locator("#move"), {"What": "runs"})
    button(page, "Do it").click()
    button(page.locator("#refusal"), "End stunned").click()

    expect(card(page, "Ogre")).not_to_contain_text("stunned")
    expect(page.get_by_label("What", exact=True)).to_have_value("runs")


def test_when_the_last_action_is_spent_the_round_ends_in_a_large_button_and_no_strike_is_offered(console, start):
    fight = start(
        "pf2e",
        'add Orc init=1 strike="axe +5 1"',
        "add Ann hp=99 init=9 side=party",
        "next",
        "next",
        "act Orc a",
        "act Orc b",
    )
    page = console(fight, width=375, height=667)

    attack(page, "Axe", "Ann")

    expect(page.locator("#pane")).to_contain_text("Round 1 is over")
    expect(button(page, "Start round 2")).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("button", name="Axe")).to_have_count(0)
    expect(result(page)).to_contain_text("Orc attacks Ann")


def test_what_was_ticked_for_one_does_not_pass_to_the_next(console, start):
    fight = start("5e", "add Ogre --count 2 init=9", "add Ann hp=99 side=party init=1", "next")
    page = console(fight)
    pick(page, "Greatclub", {"Advantage": True, "Ask me for the dice this time": True})

    choose(page, "End turn")
    expect(page.locator(".acting")).to_contain_text("Ogre2")
    attack(page, "Greatclub", "Ann")

    expect(result(page)).to_contain_text("Ogre2 attacks")
    assert said(fight, 6) == ["attack Ogre2 Ann --weapon greatclub"]


def test_a_card_that_is_tapped_before_the_form_has_come_is_still_the_target(console, duel):
    duel.do("next Glug")
    page = console(duel)
    slow = Delay(page, "move")

    choose(page, "Battle axe")
    card(page, "Bran").click()
    slow.end()

    expect(result(page)).to_contain_text("Glug swings a battle axe at Bran")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_spell_with_nothing_filled_in_spends_nothing(console, start):
    fight = start("pf2e", "add Ann side=party init=9", "add Orc init=1", "next")
    page = console(fight)
    more(page, "Another spell")
    fill(page.locator("#move"), {"Spell": "zap"})
    card(page, "Orc").click()

    button(page, "Cast").click()

    expect(page.locator("#refusal")).to_contain_text("do not say what zap does")
    expect(page.get_by_label("Damage", exact=True)).to_be_focused()
    assert fight.head == 4


def test_a_file_that_is_dropped_during_an_insert_joins_at_that_moment(console, duel):
    duel.do("note rain")
    page = console(duel, width=375, height=667)
    newest(page).locator("summary").click()

    button(page, "Insert before").click()
    expect(page.get_by_text("forgotten before #4")).to_be_in_viewport()
    drop(page, {"foes.csv": "Name,PS\nWolf,17\n"})
    button(page, "Add to the fight").click()
    button(page, "Rewind").click()

    expect(page.locator("#pane")).not_to_contain_text("forgotten")
    assert said(duel, 4) == ["add Wolf ps=17", 'note "rain"']


def test_a_rank_with_no_item_is_refused_at_its_box(console, duel):
    page = console(duel)
    button(page, "+ Character").click()
    fill(page.get_by_role("dialog"), {"Name": "Ulf", "Shield rank": 2})

    button(page, "Add").click()

    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("a rank of 2, and no shield")
    expect(page.get_by_label("Shield rank")).to_be_focused()
    assert duel.head == 3


def test_no_answered_die_is_lost_to_a_second_face_or_to_another_writer(console, start):
    fight = start("newera", "add Ogre weapon=axe init=5", "add Orc init=4", dice="table")
    page = console(fight)
    question = page.locator(".question")

    run(page, "attack Ogre Orc --adv")
    expect(question).to_contain_text("the higher of 2d20")
    answer(page, 12)
    expect(question).to_contain_text("one more d20")
    question.get_by_label("On the die").fill("12 17")
    page.keyboard.press("Enter")
    expect(question.get_by_role("alert")).to_contain_text('"12 17" is not a roll')
    question.get_by_label("On the die").fill("")
    answer(page, 17)
    expect(question).to_contain_text("a hit")
    fight.do("note rain")
    answer(page, 5)
    button(page, "It stands").click()

    expect(question).to_have_count(0)
    assert said(fight, 5) == ["attack Ogre Orc --adv attack=12,17 damage=5"]


def test_a_double_enter_answers_no_question_and_starts_no_action(console, start):
    fight = start("dq-try146", "add Glug weapon=battle-axe", "add Bran side=party", "next Bran", dice="party")
    page = console(fight)
    pick(page, "Unarmed")
    stop_time(page)

    page.locator("#move [data-target]").press("Enter")
    expect(page.get_by_label("On the die")).to_be_focused()
    page.clock.run_for(1000)
    page.keyboard.press("Enter")
    page.keyboard.type("90\n")
    expect(page.locator(".acting")).to_contain_text("Glug")
    page.clock.run_for(1000)
    page.keyboard.press("Enter")
    run(page, "note rain")

    expect(newest(page)).to_contain_text("rain")
    assert said(fight, 5) == ["attack Bran Glug --weapon unarmed strike=90", 'note "rain"']
