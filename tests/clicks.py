"""What a GM does on the console, in a real browser, and what poor Wi-Fi does to it."""

import re

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, name):
    return page.locator("#board .card").filter(has=page.get_by_role("heading", name=name, exact=True))


def newest(page):
    return page.locator("#story > li").first


def fill(form, fields):
    for label, value in fields.items():
        control = form.get_by_label(label, exact=True).filter(visible=True)
        if value is True:
            control.check()
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(str(value))
        else:
            control.fill(str(value))


def result(page):
    return page.locator("#result")


def choose(place, label):
    """Tap the button whose words begin so."""
    place.get_by_role("button", name=re.compile(f"^{re.escape(label)}( |$)")).first.click()


def pick(page, move, fields=None):
    """Open a move's form, and fill it in."""
    choose(page.locator("#sheet"), move)
    expect(page.locator("#move form")).to_be_visible()
    fill(page.locator("#move"), fields or {})


def more(page, label):
    page.locator("#more").evaluate("more => more.open = true")
    choose(page.locator("#more"), label)


def answer(page, *faces):
    for face in faces:
        box = page.locator("[name=face]").first
        expect(box).to_have_value("")
        question = page.locator("[data-question]").get_attribute("data-question")
        box.fill(str(face))
        box.press("Enter")
        expect(page.locator(f"[data-question='{question}']")).to_have_count(0)


def attack(page, strike, target, *faces):
    """With any faces, the GM rolls this one whoever usually does."""
    pick(page, strike)
    if faces and page.get_by_label("Ask me for the dice").count():
        page.get_by_label("Ask me for the dice").check()
    card(page, target).click()
    answer(page, *faces)


def run(page, line):
    page.locator("#typing").evaluate("typing => typing.open = true")
    page.get_by_role("combobox", name="Command").fill(line)
    page.keyboard.press("Enter")


def drop(page, files):
    """Drop files on the page, given the text of each by its name."""
    page.evaluate(
        """files => {
          const dataTransfer = new DataTransfer();
          for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        files,
    )


def scrolls_sideways(page):
    wide = "part => part.scrollWidth > part.clientWidth"
    return page.evaluate(f"[...document.querySelectorAll('html, dialog[open]')].some({wide})")


def unfold(form, title):
    form.locator("summary", has_text=title).click()


def said(fight, since):
    """The words of the actions in force, from that entry on."""
    return [action.said for action in fight.log() if action.number >= since]


def lose_reply(page, times=2):
    """The server gets the next request, and the page never hears of it. A console tries twice."""
    page.route("**/do", lambda route: (route.fetch(), route.abort()), times=times)


class Delay:
    """Holds back the page's next request to this path, until `end`."""

    def __init__(self, page, path="do"):
        self._page, self._held = page, []
        page.route(f"**/{path}", lambda route: self._held.append(route), times=1)

    def end(self, *, losing_reply=False):
        while not self._held:
            self._page.evaluate("0")  # Playwright hears of a request only during a call.
        if losing_reply:
            self._held[0].fetch()
            self._held[0].abort()
        else:
            self._held[0].continue_()


def stop_time(page):
    """From here the page's clock moves only by `page.clock.run_for`, however slow the machine."""
    page.clock.install()
    page.clock.pause_at("2100-01-01")
