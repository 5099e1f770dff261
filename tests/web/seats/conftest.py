import asyncio
import re
from html import unescape

import pytest

from forms import text_of

MOVE = re.compile(r'data-move="([^"]*)"|name="verb" value="([^"]*)"')


class Phone:
    """A seat, as a player's page uses it."""

    def __init__(self, site, name):
        self.site = site
        self.path = site.pages.seat_links()[name].removeprefix("http://127.0.0.1:8146")
        self.seat = next(seat for seat in site.pages.seating.seats.values() if seat.name == name)
        self.seat.rate_limit.allows = lambda: True
        assert site.get(self.path).status_code == 200

    @property
    def frame(self):
        """What its stream last sent, once the server has looked at the file."""
        asyncio.run(self.site.live.refresh())
        return self.seat.channel.frame.parts

    @property
    def call(self):
        return text_of(self.frame["call"])

    @property
    def question(self):
        return re.search(r'name="question" value="(\w+)"', self.frame["call"])[1]

    @property
    def moves(self):
        """The key of each that has a form, and the verb of each that needs none."""
        return [unescape(one or other) for one, other in MOVE.findall(self.frame["call"])]

    def form(self, move):
        return self.site.raw_post(self.path + "move", json={"move": [move]}).json()["html"]

    def offered(self, field, move=None):
        html = self.form(move) if move else self.frame["call"]
        return list(dict.fromkeys(map(unescape, re.findall(rf'name="{field}" value="([^"]*)"', html))))

    def post(self, fields):
        fields = {"version": self.frame["version"], **fields}
        values = {name: value if isinstance(value, list) else [str(value)] for name, value in fields.items()}
        return self.site.raw_post(self.path + "do", json=values)

    def send(self, fields):
        reply = self.post(fields)
        assert (reply.status_code, reply.json()) == (200, {"kind": "done"})

    def answer(self, **fields):
        self.send({"question": self.question, **fields})

    def refusal(self, fields):
        """The message of a request that must be refused, and change nothing."""
        before = self.site.fight.head, self.frame, self.site.live.gm.frame.parts
        reply = self.post(fields)
        assert reply.status_code == 422
        assert (self.site.fight.head, self.frame, self.site.live.gm.frame.parts) == before
        return reply.json()["message"]


@pytest.fixture
def phone():
    return Phone


@pytest.fixture
def ford(start, site):
    """Bran has the turn, then Glug, then Ulf. The party rolls its own dice."""
    fight = start(
        "dq-try146",
        "add Glug ps=20 md=18 en=30 ft=30 weapon=battle-axe:3 weapon=dagger init=20",
        "add Bran md=16 ag=16 en=18 ft=20 weapon=broadsword:3 shield=small-round:3 armour=leather side=party init=30",
        "add Ulf weapon=mace:1 side=party init=10",
        "next",
        dice="party",
        by="gm",
    )
    return site(fight)


@pytest.fixture
def bran(ford):
    return Phone(ford, "Bran")


@pytest.fixture
def ulf(ford):
    return Phone(ford, "Ulf")


@pytest.fixture
def cave(start, site):
    """NewEra, with the ogre to act, and every die the table's."""
    fight = start(
        "newera",
        "add Ogre weapon=club hp=40 init=20",
        "add Mira weapon=shortsword shield=wooden-kite hp=30 side=party init=10",
        "add Tor shield=targe side=party init=5",
        "next",
        dice="table",
        by="gm",
    )
    return site(fight)
