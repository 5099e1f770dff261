import asyncio
import json
import os
import subprocess

import httpx
import pytest

from forms import text_of
from shieldlog.engine import Fight
from shieldlog.web.home.folder import Folder
from shieldlog.web.server.auth import Keyring
from shieldlog.web.server.listener import Address
from shieldlog.web.server.process import application
from shieldlog.web.server.site import Site

DUEL = (
    "add Glug ps=20 md=18 weapon=battle-axe:3",
    "add Bran md=16 ag=16 en=18 ft=20 weapon=broadsword:3 shield=small-round:3 armour=leather side=party",
)


class Client:
    """A folder's home page, and both pages of any fight, served in this process."""

    def __init__(self, folder, fight=None, lan=False):
        keyring = Keyring()
        self.site = Site(Folder(str(folder)), keyring, Address(8146, lan=lan))
        self.home, self.screen = f"/gm/{keyring.of(str(folder)).gm}/", f"/players/{keyring.of(str(folder)).players}/"
        if fight:
            self.fight, self.pages, self.secrets = fight, self.site.admit(fight, "a"), keyring.of("a")
            self.live = self.pages.live
            self.gm, self.players = f"/gm/{self.secrets.gm}/", f"/players/{self.secrets.players}/"
        transport = httpx.ASGITransport(application(self.site))
        self._client = httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1:8146")

    def get(self, path, **options):
        return asyncio.run(self._client.get(path, **options))

    def raw_post(self, path, **options):
        return asyncio.run(self._client.post(path, **options))

    def post(self, path, fields):
        values = {name: value if isinstance(value, list) else [str(value)] for name, value in fields.items()}
        return self.raw_post(self.gm + path, json=values).json()

    @property
    def question(self):
        """The words of the one that is open."""
        return text_of(self.live.gm.frame.parts["asking"])

    def answer(self, **fields):
        return self.send({"question": self.live.gm.frame.parts["question"], **fields})

    def send(self, fields):
        """Send a form, or a line, from a page that is up to date."""
        return self.post("do", {"head": self.fight.head, **({"line": fields} if isinstance(fields, str) else fields)})


@pytest.fixture
def site(tmp_path):
    sites = []

    def site(fight=None, **settings):
        sites.append(Client(tmp_path, fight, **settings))
        return sites[-1]

    yield site
    for each in sites:
        each.site.close()


class Server:
    """`shieldlog serve` on a fight file, with a second program's hold on the same file."""

    def __init__(self, shell):
        self.shell, self.path = shell, shell.folder / "bridge.fight"
        shell.env |= {name: str(shell.folder / "home") for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA")}
        shell.env["SHIELDLOG_FIGHT"] = str(self.path)
        self.process = self.fight = None
        self.port = 0

    def new(self, book="dq-try146", lines=DUEL, **settings):
        self.fight = Fight.new(self.path, book, seed="a seed that is secret", **settings)
        with self.fight.batch():
            for line in lines:
                self.fight.do(line)
        return self

    def start(self, *flags):
        words = [self.shell.program, "--json", "serve", "--port", str(self.port), *flags]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(words, env=self.shell.env, cwd=self.shell.folder, encoding="utf-8", **pipes)
        links = json.loads(self.process.stdout.readline() or pytest.fail(self.process.stderr.read()))
        self.gm, self.players, self.home = links["gm"], links["players"], links["home"]
        self.seats = links["seats"]
        self.port = int(self.gm.split("/")[2].partition(":")[2])
        return self

    def stop(self, signal=15):
        """The exit status, and all that was printed after the links."""
        process, self.process = self.process, None
        process.send_signal(signal)
        try:
            printed = "".join(process.communicate(timeout=20))
        finally:
            process.kill()
        return process.returncode, printed

    @property
    def said(self):
        return [action.said for action in self.fight.timeline.actions]


@pytest.fixture
def server(shell):
    server = Server(shell)
    yield server
    if server.fight:
        server.fight.close()
    if server.process:
        assert server.stop() == (0 if os.name == "posix" else 1, "")  # On Windows, stopping is killing.
