"""`stand`, `ready` and `drop`."""

from ...events.commands import Drop, Ready, Stand
from ...events.conditions import ConditionGained
from ...events.refusal import Refusal
from .. import handling
from ..turns import require_able
from .fighter import conscious, free_hands, hands_for
from .frames import OPPORTUNITY, let_opportunities_pass, pay
from .tables import Frame


def stand(scene: Frame, command: Stand) -> None:
    who = scene[command.who]
    require_able(scene, who)
    handling.require_down(who, "prone")
    pay(scene, who, 1)
    scene.end(who, "prone")


def ready(scene: Frame, command: Ready) -> None:
    who = scene[command.who]
    require_able(scene, who)
    owner, item = handling.within_reach(scene, who, command.item)
    if hands_for(scene, item) > free_hands(scene, who):
        held = " and ".join(each.title for each in who.holding)
        cause = f"{who.name} has too few hands free for the {item.title}, holding the {held}."
        if len(who.hands) > 1:
            raise Refusal(cause, "`drop` something first.")
        scene.forbid("two-hands", cause, "`drop` it first.")
    pay(scene, who, 1)
    disarmer = who.disarmed_by.get(item.id) if item.on_ground and owner is who else None
    handling.take_up(scene, who, owner, item)
    if disarmer and conscious(scene[disarmer]) and not scene[disarmer].left:
        scene.record(ConditionGained(disarmer, OPPORTUNITY, against=who.id))


def drop(scene: Frame, command: Drop) -> None:
    handling.drop(scene, command)
    let_opportunities_pass(scene)
