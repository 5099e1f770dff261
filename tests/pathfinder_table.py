"""A Pathfinder fight, with short ways to ask what its tests ask most."""

import shlex

import pytest

from shieldlog.engine import Refusal
from shieldlog.engine.table.sitting import answer
from shieldlog.events import Checked, Reckoned, Remarked, Warned


class Table:
    def __init__(self, fight):
        self.fight = fight

    def __getitem__(self, name):
        return self.fight[name]

    def do(self, *lines):
        for line in lines:
            self.fight.do(line)
        return self

    def answer(self, line):
        """The reply to any command, such as an amendment."""
        return answer(self.fight, shlex.split(line))

    def refuses(self, line, cause):
        with pytest.raises(Refusal, match=cause):
            self.fight.do(line)

    def hp(self, name):
        return self[name].pools["hp"].now

    def lost(self, name):
        return self[name].pools["hp"].max - self.hp(name)

    def has(self, name):
        return self[name].conditions

    def figure(self, name, figure):
        return self[name].figures[figure]

    @property
    def turn(self):
        return self.fight.status().turn

    @property
    def order(self):
        return [card.name for card in self.fight.status().combatants]

    @property
    def outcome(self):
        return self.fight.log()[-1].outcome

    def events(self, kind):
        return [event for event in self.fight.log()[-1].events if type(event) is kind]

    @property
    def check(self):
        """The total and the DC of the last action's last check."""
        check = self.events(Checked)[-1]
        return check.total, check.target

    def terms(self, what):
        return dict(next(event.terms for event in self.events(Reckoned) if event.what == what))

    @property
    def remarks(self):
        return [event.text for event in (*self.events(Remarked), *self.events(Warned))]
