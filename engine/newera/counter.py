"""Counter."""

from ...events.deeds import Reacted
from ...projections.state import Combatant
from .blow import Blow
from .checks import Degree, against_roll, conclude
from .fighter import made_of
from .reactions import FIELDS, defense_terms, react, require_reaction
from .tables import Frame
from .wounds import hurt, knock_prone, stun

PENALTY = -5


def require_counter(scene: Frame, defender: Combatant, *, ranged: bool) -> None:
    require_reaction(scene, defender)
    if ranged:
        scene.forbid(
            "melee-only", "Only a melee attack can be countered.", "Choose another reaction.", falls_away=FIELDS
        )


def counter(scene: Frame, blow: Blow) -> None:
    attacker, defender = blow.attacker, blow.target
    scene.record(Reacted(defender.id, attacker.id, "counter"))
    slashing = blow.item is not None and "slashing" in made_of(scene, blow.item)[0].types
    terms = [
        *defense_terms(defender, "counter"),
        ("against a slashing weapon", PENALTY * slashing),
        ("hands not free", PENALTY * bool(defender.hands)),
    ]
    check = react(scene, blow.command, defender, "defense", terms)
    match conclude(scene, against_roll(scene, check, blow.check, reaction=True)):
        case Degree.CRITICAL_SUCCESS:
            knock_prone(scene, attacker)
            stun(scene, attacker)
            hurt(scene, attacker, blow.damage(), defender.id)
        case Degree.SUCCESS:
            knock_prone(scene, attacker)
            hurt(scene, attacker, blow.damage() // 2, defender.id)
        case Degree.FAILURE:
            blow.land(defender, False)
        case Degree.CRITICAL_FAILURE:
            blow.land(defender, True)
