"""`trip`: Athletics against Reflex."""

from ..checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, PASSES
from ..conditions import knock_prone
from ..saves import deal
from ..tables import Scene
from ..traits import parts_of
from .manoeuvre import Manoeuvre, athletics, begin, deed


class Trip(Manoeuvre, frozen=True):
    pass


def trip(scene: Scene, command: Trip) -> None:
    who, target = begin(scene, command)
    result = athletics(scene, command, "trip", "ref")
    if result in PASSES:
        knock_prone(scene, target)
    if result == CRITICAL_SUCCESS:
        deal(scene, who, parts_of("1d6 bludgeoning"), [target.id])
    elif result == CRITICAL_FAILURE:
        knock_prone(scene, who)


DEED = deed(trip, "Knock someone prone: Athletics against Reflex.", dice=("damage",))
