import os
import shutil
from threading import Event, Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from shieldlog.web.home.folder import Folder
from shieldlog.web.server.auth import Keyring
from shieldlog.web.server.listener import Address, listen
from shieldlog.web.server.process import Server
from shieldlog.web.server.site import Site

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--disable-gpu",
]


@pytest.fixture(scope="package")
def browser():
    program, firefox = shutil.which("chromium"), os.environ.get("SHIELDLOG_FIREFOX")
    if not program and not firefox:
        required = os.environ.get("SHIELDLOG_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("There is no chromium on PATH to test the pages in.")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        if firefox:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        else:
            yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser):
    """Open a link and wait until it is live. A script's error, or a breach of the page's policy, fails the test."""
    pages, errors = [], []

    def visit(link, width=1360, height=800, **device):
        page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce", **device)
        pages.append(page)
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Security Policy" in message.text and errors.append(message.text))
        page.goto(link)
        expect(page.locator("body:is(.home, [data-line=live])")).to_be_visible()
        return page

    yield visit
    for page in pages:
        page.close()
    assert errors == []


class Served:
    """A fight's pages, served by a thread. What the test does to the fight is another program's write."""

    def __init__(self, folder, fight):
        listener, self.keyring, started = listen(0, lan=False), Keyring(), Event()
        address = Address(listener.getsockname()[1])
        self.site = Site(Folder(str(folder)), self.keyring, address)
        self.path = str(folder / "served.fight")
        self.pages = self.site.admit(fight, self.path)
        self.gm, self.players = address.gm_link(self.keyring.of(self.path).gm), self.pages.invitation().link
        self.home = address.gm_link(self.keyring.of(str(folder)).gm)
        self._server = Server(self.site, started.set)
        self._thread = Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        assert started.wait(20)

    def stop(self):
        self._server.should_exit = self._server.force_exit = True
        self._thread.join(20)


@pytest.fixture
def serve(tmp_path, start):
    """Much quicker than `server`, which is a process. It takes `start` so as to stop before the fights are closed."""
    running = []

    def serve(fight):
        running.append(Served(tmp_path, fight))
        return running[-1]

    yield serve
    for each in running:
        each.stop()
        each.site.close()


@pytest.fixture
def console(serve, visit):
    return lambda fight, **window: visit(serve(fight).gm, **window)
