"""A request whose reply is lost or slow is carried out once, and nothing that the GM does meanwhile is dropped."""

from playwright.sync_api import expect

from clicks import (
    Delay,
    attack,
    button,
    card,
    choose,
    lose_reply,
    newest,
    pick,
    run,
    said,
    stop_time,
)

OGRE = ("add Ogre weapon=axe", "add Mira hp=24 shield=iron-kite side=party init=9")


def test_a_reply_that_is_lost_once_is_fetched_again_unnoticed(console, duel):
    page = console(duel)
    lose_reply(page, times=1)

    run(page, "damage Glug 7")
    run(page, "note rain")

    expect(newest(page)).to_contain_text("rain")
    expect(page.locator(".alert:not(:empty)")).to_have_count(0)
    assert said(duel, 4) == ["damage Glug 7", 'note "rain"']


def test_what_waited_behind_a_lost_reply_is_done_after_it(console, duel):
    page = console(duel)
    slow = Delay(page)
    run(page, "damage Glug 7")
    run(page, "note rain")

    slow.end(losing_reply=True)

    expect(newest(page)).to_contain_text("rain")
    assert said(duel, 4) == ["damage Glug 7", 'note "rain"']


def test_a_question_that_was_closed_after_its_reply_was_lost_is_asked_again(console, start):
    page = console(start("newera", *OGRE))
    lose_reply(page)
    run(page, "attack Ogre Mira 12")
    expect(page.locator(".question")).to_contain_text("12 on the die")

    with page.expect_response("**/do"):
        button(page, "Cancel").click()
    button(page, "Run").click()

    expect(page.locator(".question")).to_contain_text("12 on the die")


def test_what_is_sent_or_typed_during_a_slow_reply_is_shown_waiting_and_kept(console, duel):
    page = console(duel)
    box, slow = page.get_by_role("combobox", name="Command"), Delay(page)

    run(page, "damage Glug 7")
    run(page, "heal Glug 2")
    button(page, "Start pulse 1").click()
    box.fill("note ra")
    expect(page.locator("#unanswered")).to_have_text("Not answered yet: damage Glug 7; heal Glug 2; Start pulse 1")
    slow.end()

    expect(page.locator(".acting")).to_be_visible()
    expect(page.locator("#unanswered")).to_be_empty()
    expect(box).to_have_value("note ra")
    assert said(duel, 4) == ["damage Glug 7", "heal Glug 2", "next"]


def test_a_refusal_that_comes_as_the_next_line_is_typed_is_there_to_be_read_after_it(console, duel):
    page = console(duel)
    slow = Delay(page)
    run(page, "damage Nobody 7")
    page.keyboard.type("note rain")
    slow.end()
    expect(page.locator("#command .alert")).to_contain_text("damage Nobody 7: ")

    page.keyboard.press("Enter")

    expect(newest(page)).to_contain_text("rain")
    expect(page.locator("#command .alert")).to_contain_text("damage Nobody 7: ")


def test_a_slow_question_waits_for_the_line_that_is_being_typed(console, start):
    fight = start("newera", *OGRE)
    page = console(fight)
    stop_time(page)
    slow = Delay(page)
    run(page, "attack Ogre Mira 12 3")

    page.keyboard.type("damage Ogre ")
    slow.end()
    expect(page.locator("#unanswered")).to_be_empty()
    page.keyboard.type("7\n")
    button(page, "No, go on").click()

    expect(card(page, "Ogre")).to_contain_text("3/10")
    assert said(fight, 4) == ["attack Ogre Mira attack=12 damage=3", "damage Ogre 7"]


def test_five_quick_undos_are_five_and_a_double_tap_is_one(console, duel):
    for number in range(7):
        duel.do(f"note omen {number}")
    page = console(duel)
    stop_time(page)
    slow, box = Delay(page), button(page, "Undo").bounding_box()

    for pause in (330, 330, 330, 100, 330, 330):
        page.mouse.click(box["x"] + 20, box["y"] + 10)
        page.clock.run_for(pause)
    slow.end()

    expect(page.locator("#reply")).to_contain_text("omen 2")
    expect(page.locator("#unanswered")).to_be_empty()
    assert said(duel, 4) == ['note "omen 0"', 'note "omen 1"']


def test_a_line_a_tap_and_a_move_whose_replies_are_lost_are_each_recorded_once(console, start):
    fight = start("5e", "add Ogre init=9", "add Ann hp=99 init=1 side=party", "next")
    page = console(fight)

    def send_twice(send):
        lose_reply(page)
        send()
        expect(page.get_by_text("The server did not answer")).to_be_visible()
        page.wait_for_timeout(450)
        send()
        expect(page.locator("#notice")).to_contain_text("recorded already")

    send_twice(lambda: run(page, "damage Ogre 2"))
    pick(page, "Greatclub")
    send_twice(card(page, "Ann").click)
    send_twice(lambda: choose(page, "End turn"))

    assert said(fight, 5) == ["damage Ogre 2", "attack Ogre Ann --weapon greatclub", "next"]


def test_a_tap_that_never_arrived_is_still_named_after_the_next_request(console, duel):
    page = console(duel)
    page.route("**/do", lambda route: route.abort(), times=2)

    button(page, "Start pulse 1").click()
    expect(page.locator("#refusal")).to_contain_text("did not answer")
    run(page, "note rain")

    expect(newest(page)).to_contain_text("rain")
    expect(page.locator("#refusal")).to_contain_text("Start pulse 1: The server did not answer")
    button(page, "Start pulse 1").click()
    expect(page.locator("#refusal")).to_be_empty()
    expect(page.locator(".acting")).to_be_visible()


def test_a_forced_action_whose_reply_is_lost_is_not_forced_twice(console, start):
    fight = start(
        "dq-try146", "add Glug weapon=mace ag=26", "add Bran en=99 side=party", "next", "condition Glug stunned"
    )
    page = console(fight)
    attack(page, "Mace", "Bran")
    expect(button(page, "Do it anyway")).to_be_visible()
    lose_reply(page)

    button(page, "Do it anyway").click()
    expect(page.get_by_text("The server did not answer")).to_be_visible()
    card(page, "Bran").click()

    expect(page.locator("#notice")).to_contain_text("recorded already")
    assert said(fight, 6) == ["attack Glug Bran --weapon mace --force"]
