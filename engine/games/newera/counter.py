"""Counter."""

from ...kit import Reacted
from .blow import AnyAttack, Blow
from .checks import Degree, against_roll, conclude
from .reactions import defense_terms, react, require_melee, require_reaction
from .stats import damage_types
from .tables import Scene
from .wounds import hurt, knock_prone, stun

PENALTY = -5


def counter(scene: Scene, command: AnyAttack, blow: Blow) -> None:
    attacker, defender = blow.attacker, blow.target
    scene.record(Reacted(defender.id, attacker.id, "counter"))
    terms = defense_terms(defender, "counter")
    if "slashing" in damage_types(scene, blow.weapon):
        terms.append(("against a slashing weapon", PENALTY))
    if defender.hands:
        terms.append(("hands not free", PENALTY))
    check = react(scene, command, defender, "defense", terms)
    match conclude(scene, against_roll(scene, check, blow.check)):
        case Degree.CRITICAL_SUCCESS:
            knock_prone(scene, attacker)
            stun(scene, attacker)
            turned = scene.reckon("bludgeoning damage turned back", [("all", blow.damage(scene))])
            hurt(scene, attacker, turned, defender.id)
        case Degree.SUCCESS:
            knock_prone(scene, attacker)
            turned = scene.reckon("bludgeoning damage turned back", [("half", blow.damage(scene) // 2)])
            hurt(scene, attacker, turned, defender.id)
        case Degree.FAILURE:
            blow.hit(scene, defender)
        case Degree.CRITICAL_FAILURE:
            blow.hit(scene, defender, critical=True)


def require_counter(scene: Scene, command: AnyAttack, *, ranged: bool) -> None:
    require_reaction(scene, scene[command.target])
    require_melee(scene, "countered", ranged=ranged)
