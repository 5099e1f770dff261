"""How will this go?"""

from playwright.sync_api import expect

from clicks import button, newest, run


def test_it_shows_progress_lets_play_go_on_and_can_be_cancelled(console, start):
    page = console(start("d20", "add Ann --count 9 side=party", "add Orc --count 9"))  # every fight is a long draw

    button(page, "How will this go?").click()
    expect(page.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    run(page, "note it rains")
    expect(newest(page)).to_contain_text("it rains")
    button(page, "Cancel").click()

    expect(page.get_by_role("progressbar")).to_have_count(0)
    expect(button(page, "How will this go?")).to_be_focused()


def test_the_verdict_outlasts_a_reload_until_it_is_put_away(console, start):
    page = console(start("d20", 'add Ann strike="sword +99 99" side=party', "add Orc"))

    button(page, "How will this go?").click()
    expect(page.locator("#simulation")).to_contain_text("The party wins all 1,000 fights", timeout=60_000)
    page.reload()
    expect(page.locator("#simulation")).to_contain_text("Orc could do nothing")
    button(page, "Put away").click()

    expect(page.locator("#simulation")).to_have_text("How will this go?")


def test_an_encounter_that_is_over_is_not_played_out(console, start):
    page = console(start("d20", "add Ann side=party", "add Orc hp=5", "damage Orc 5"))

    button(page, "How will this go?").click()

    expect(page.get_by_text("already over").first).to_be_visible()
    expect(page.locator("#simulation")).not_to_contain_text("wins")
