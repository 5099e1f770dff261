import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from shieldlog.engine import Fight

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("quick"), derandomize=False, max_examples=1000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture
def start():
    """Start a fight in memory, and play its first lines: start("dq-book", "add Bran", rulings=["stun-recovery=1"])."""
    fights = []

    def start(book, *lines, **settings):
        fights.append(Fight.new(None, book, **{"seed": 1, **settings}))
        for line in lines:
            fights[-1].do(line)
        return fights[-1]

    yield start
    for fight in fights:
        fight.close()


@pytest.fixture
def duel(start):
    """The sources' worked example: Glug's chance is 90, and Bran's bands are 40, 60 and 75."""
    return start(
        "dq-try146",
        "add Glug ps=20 md=18 weapon=battle-axe:3",
        "add Bran md=16 ag=16 en=18 ft=20 weapon=broadsword:3 shield=small-round:3 armour=leather side=party",
    )


class Shell:
    """The installed command, run in a folder of its own."""

    program = str(Path(sys.executable).with_name("shieldlog"))

    def __init__(self, folder):
        self.folder = folder
        self.env = {name: value for name, value in os.environ.items() if name not in ("SHIELDLOG_FIGHT", "NO_COLOR")}

    def run(self, line, **options):
        words = shlex.split(line) if isinstance(line, str) else line
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "env": self.env, "timeout": 120, **options}
        done = subprocess.run([self.program, *words], cwd=self.folder, encoding="utf-8", check=False, **options)
        assert "Traceback" not in (done.stderr or ""), done.stderr
        return done

    def __call__(self, line):
        """The output of a command that must succeed."""
        done = self.run(line)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, line, status=1):
        """The message of a command that must be refused."""
        done = self.run(line)
        assert (done.returncode, done.stdout) == (status, ""), done.stderr
        return done.stderr


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)
