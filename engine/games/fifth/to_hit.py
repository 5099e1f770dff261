"""The attack roll, of a strike or a spell."""

from msgspec import Struct
from msgspec.structs import replace

from ... import kit
from ...kit import Addition, Combatant, Misuse
from .rolls import ADVANTAGE, COVER, DISADVANTAGE, Circumstances, RolledTest, edges_of, inspired, net_edge, roll_test
from .sheet import armour_class
from .stats import Scene, is_incapacitated
from .strikes import EITHER

OUTCOMES = CRITICAL, HIT, MISS = "critical-hit", "hit", "miss"
ITS_OWN_ATTACKS = {
    "invisible": ADVANTAGE,
    **dict.fromkeys(("blinded", "poisoned", "frightened", "prone", "restrained"), DISADVANTAGE),
}
ATTACKS_AT_IT = {
    **dict.fromkeys(("blinded", "restrained", "stunned", "paralyzed", "unconscious", "petrified"), ADVANTAGE),
    **dict.fromkeys(("invisible", "dodging"), DISADVANTAGE),
}
BEYOND_ANY_GUARD = 9_999
CRITICAL_FROM_NEAR = ("paralyzed", "unconscious")


class Swing(Struct, frozen=True):
    """One attack. A spell's has no `strike`, and `edge` is the advantage or disadvantage that it was rolled with."""

    attacker: Combatant
    target: Combatant
    strike: str
    traits: tuple[str, ...]
    ranged: bool
    near: bool
    reaction: bool
    edge: str = ""
    critical: bool = False
    missed: bool = False

    @classmethod
    def of(cls, scene: Scene, attacker: Combatant, target: Combatant, strike: str, traits: tuple[str, ...]) -> "Swing":
        given = Circumstances.of(scene)
        if given.near and given.far:
            raise Misuse("--near and --far do not go together.", "Give one.", field="far")
        ranged = "ranged" in traits or (EITHER in traits and given.far)
        near = given.near or not (ranged or given.far)
        return cls(attacker, target, strike, traits, ranged, near, getattr(scene.command, "reaction", False))

    @property
    def facts(self) -> dict[str, int | str]:
        """For abilities to read."""
        return {
            "strike": self.strike,
            "melee": not self.ranged,
            "ranged": self.ranged,
            "near": self.near,
            "finesse": "finesse" in self.traits,
            "magical": "magical" in self.traits,
            "reaction": self.reaction,
            "advantage": self.edge == ADVANTAGE,
            "disadvantage": self.edge == DISADVANTAGE,
            "critical": self.critical,
        }


def require_target(scene: Scene, attacker: Combatant, target: Combatant) -> None:
    if any(name == "charmed" and held.source == target.id for name, held in attacker.instances()):
        scene.forbid("charmed", f"{attacker.name} is charmed by {target.name}.", "Name another target.")


def _edges(swing: Swing) -> list[Addition]:
    attacker, target = swing.attacker, swing.target
    at_it = ATTACKS_AT_IT | {"prone": ADVANTAGE if swing.near else DISADVANTAGE}
    edges = edges_of(attacker, ITS_OWN_ATTACKS) + edges_of(target, at_it, "the target being")
    holders = [held.source for name, held in attacker.instances() if name == "grappled"]
    if holders and target.id not in holders:
        edges.append(Addition("being grappled", hook=DISADVANTAGE))
    if swing.ranged and swing.near and not is_incapacitated(target):
        edges.append(Addition("shooting from near", hook=DISADVANTAGE))
    return edges


def roll_to_hit(scene: Scene, swing: Swing, bonus: int) -> tuple[str, Swing]:
    attacker, target, given = swing.attacker, swing.target, Circumstances.of(scene)
    additions = [*given.edges, *_edges(swing), *scene.additions("attack", attacker, target, **swing.facts)]
    swing = replace(swing, edge=net_edge(additions))
    terms = [("bonus", bonus), *kit.attack_conditions(attacker), *scene.mods()]
    check = roll_test(scene, attacker, "attack", "attack", terms, additions)
    ac = scene.reckon("AC", [*armour_class(scene, target, attacker, **swing.facts), ("cover", COVER[given.cover])])

    outcome = _outcome(check, ac)
    if outcome == MISS:
        outcome = _outcome(check := inspired(scene, check), ac)
    if outcome != MISS:
        margin = BEYOND_ANY_GUARD if outcome == CRITICAL else check.shown - ac
        facts = swing.facts | {"known": f"{check.shown} against AC {ac}", "margin": margin}
        if guards := scene.terms_of(scene.additions("defence", attacker, target, True, **facts)):
            outcome = _outcome(check, ac := scene.reckon("AC", [("before", ac), *guards]))
    if outcome == HIT and swing.near and any(name in target.conditions for name in CRITICAL_FROM_NEAR):
        outcome = CRITICAL
    scene.record(kit.Checked(attacker.id, "attack", check.shown, ac, outcome.replace("-", " ")))
    return outcome, swing


def _outcome(test: RolledTest, ac: int) -> str:
    return test.ask(lambda face, total: CRITICAL if face == 20 else HIT if face > 1 and total >= ac else MISS)
