"""Other processes play fights just as this one does."""

import subprocess
import sys

import pytest

from shieldlog.engine.simulation import workers
from shieldlog.engine.simulation.simulator import Simulator, Tally
from shieldlog.engine.simulation.variants import variants_of
from shieldlog.projections.progress import no_progress

SCRIPT = """
import multiprocessing
from shieldlog.engine import Fight
from shieldlog.engine.simulation import workers

multiprocessing.set_start_method("spawn")
workers.WORTH_A_WORKER = 1e-9
with Fight.open("duel.fight") as fight:
    fight.do("note once")
    print(fight.simulate(200, jobs=2) == fight.simulate(200, jobs=1), fight.head)
"""


@pytest.fixture
def simulator(duel):
    return Simulator(variants_of(duel.timeline, duel.rules, duel.state, ["dq-book"], [], no_progress), "1", 2)


def test_a_worker_counts_just_what_this_process_does(simulator):
    shares = workers.Shares(range(12), 5)
    worker = workers.Worker(simulator, shares)
    returned = [shares.returned.get(timeout=60) for _ in range(3)]
    worker.dismiss()
    assert sum(reversed(returned), Tally.empty()) == simulator.tally(range(12))


def test_a_choice_does_not_depend_on_which_fights_came_before(start):
    wizard = "add Wren class=wizard level=5 hp=30 spell=fireball,fire-bolt,hold-person,shield side=party"
    fight = start(
        "5e", wizard, "add Ilsa class=cleric level=3 spell=bless,healing-word side=party", "add Bandit --count 5"
    )
    variants = variants_of(fight.timeline, fight.rules, fight.state, [], [], no_progress)

    apart = [Simulator(variants, "1", 2).tally([number]) for number in range(4)]

    assert sum(apart, Tally.empty()) == Simulator(variants, "1", 2).tally(reversed(range(4)))


def test_a_worker_that_dies_gives_its_fights_back(simulator):
    shares = workers.Shares(range(100_000), 10)
    worker = workers.Worker(simulator, shares)
    returned = [shares.returned.get(timeout=60)]
    worker.dismiss()
    returned += [shares.returned.get() for _ in range(shares.returned.qsize())]

    assert isinstance(returned[-1], range)
    assert sum(len(each) if isinstance(each, range) else each.fights for each in returned) == shares.take().start


def test_with_no_worker_to_be_had_every_fight_is_played_here(simulator, monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    monkeypatch.setattr(workers, "WORTH_A_WORKER", 1e-9)
    assert sum(workers.tallies(simulator, 9, 2), Tally.empty()) == simulator.tally(range(9))


def test_a_script_with_no_main_guard_is_run_once(duel, tmp_path):
    duel.save_as(tmp_path / "duel.fight")
    (tmp_path / "mine.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "mine.py"], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("True 4\n", "")
