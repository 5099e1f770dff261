from itertools import product
from random import Random

from shieldlog.engine.games.pathfinder.blow import Impact, ask_the_cost
from shieldlog.engine.games.pathfinder.damage import Blow
from shieldlog.engine.games.pathfinder.shields import block_of
from shieldlog.engine.kit.dice import Dice, Roll
from shieldlog.engine.kit.scene import Scene
from shieldlog.events import Round

DEFENCES = [
    'resist="all 4 double non-magical" weak="cold 3"',
    'resist="physical 6" resist="fire 9" weak="physical 2"',
    'immune=fire resist="slashing 3" weak="all 1"',
    'immune=precision immune=slashing resist="cold 2"',
    'resist="precision 7" resist="all 3 except splash" weak="splash 2"',
]
TYPES = ["slashing", "piercing", "fire", "cold", "slashing-precision", "fire-splash"]


def test_gathering_the_spare_points_of_several_types_changes_no_cost(table):
    rng = Random(1)
    for defences, order, stops in product(DEFENCES, ["after", "before"], ["all", "physical"]):
        fight = table(
            f"set Ilsa shield=sturdy-supreme hardness=5 {defences}", block_order=order, block_stops=stops
        ).fight
        scene = Scene(fight.rules, fight.state, Round(), 0, Dice("", 0, "engine"))
        ilsa = scene[fight["Ilsa"].id]
        for block in [None, block_of(scene, ilsa, magical=False)] * 60:
            totals = {kind: Roll(rng.randint(1, 24)) for kind in rng.sample(TYPES, rng.randint(2, 5))}
            impact = Impact(scene, Blow(totals), ilsa)
            assert ask_the_cost(scene, impact, block)[:2] == impact.cost(impact.rolled, block)
