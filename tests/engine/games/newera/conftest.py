"""The cast of these fights.

Ogre attacks at +2 with an axe of d8 + 4, and has Passive Agility 10.
Mira defends at +5 behind an iron kite (rating 10, durability 8), holds a shortsword, and has Passive Agility 12.
Tor defends at +5 behind an iron targe (rating 12, durability 10), with one hand free.
Pip defends at +0 with empty hands, and has Passive Agility 10.
"""

import pytest

from shieldlog.engine import Refusal
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.sitting import answer
from shieldlog.projections.styled_text import plain

CAST = (
    "add Ogre str=18 hp=40 one-handed=2 weapon=axe init=20",
    "add Mira str=14 dex=12 hp=24 defense=3 weapon=shortsword shield=kite side=party init=15",
    "add Tor str=16 hp=30 defense=2 shield=targe side=party init=10",
    "add Pip hp=20 side=party init=5",
)


class Table:
    """A fight, and the questions that a table asks of it. The cast are actions 2 to 5."""

    def __init__(self, fight):
        self.fight = fight

    def __getitem__(self, name):
        return self.fight[name]

    def do(self, *lines):
        """The last of the actions."""
        return [self.fight.do(line) for line in lines][-1]

    def reply(self, line):
        return "\n".join(plain(spans) for spans in answer(self.fight, split(line)).lines)

    def refusal(self, line):
        head = self.fight.head
        with pytest.raises(Refusal) as refused:
            answer(self.fight, split(line))
        assert self.fight.head == head
        return str(refused.value)

    def hp(self, name):
        return self[name].pools["hp"].now

    def lp(self, name):
        return self[name].pools["lp"].now

    def wear(self, name, item):
        return next(each.now for each in self[name].items if each.name.endswith(item))

    def frames(self, name):
        return self[name].figures["frames"]

    @property
    def turn(self):
        return self.fight.status().turn

    def events(self, tag):
        """Those of one kind in the timeline's last action."""
        return [event for event in self.fight.timeline.actions[-1].events if event.__struct_config__.tag == tag]


@pytest.fixture
def newera(start):
    """The table owns every die, so a test names each one that is rolled."""
    return Table(start("newera", *CAST, dice="table"))
