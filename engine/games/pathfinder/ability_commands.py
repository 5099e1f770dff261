"""The commands `act` and `cast`, and what they tell the ability that they use."""

from typing import TYPE_CHECKING

from ... import kit
from ...kit import FactValue, Misuse
from .tables import Scene

USUAL_ACTIONS = 2


class AbilityFlags:
    """What both say of an ability. A struct takes fields from one base only, so each lists its own."""

    __slots__ = ()
    if TYPE_CHECKING:
        actions: int | None
        dc: int | None
        choice: str

        @property
        def all_targets(self) -> tuple[str, ...]: ...

    @property
    def cost_given(self) -> str:
        return "" if self.actions is None else f"{self.actions} actions"

    @property
    def facts(self) -> dict[str, FactValue]:
        actions = USUAL_ACTIONS if self.actions is None else self.actions
        return {"actions": actions, "dc": self.dc or 0, "choice": self.choice, "targets": len(set(self.all_targets))}


class Cast(AbilityFlags, kit.Cast, frozen=True):
    save: str = ""
    area: bool = False
    actions: int | None = None
    dc: int | None = None
    choice: str = ""
    reroll: bool = False
    off_guard: bool = False
    cover: str = ""
    block: bool = False
    blockers: tuple[str, ...] = ()


class Act(AbilityFlags, kit.Act, frozen=True):
    reaction: bool = False
    actions: int | None = None
    dc: int | None = None
    choice: str = ""
    reroll: bool = False
    off_guard: bool = False
    cover: str = ""
    block: bool = False
    blockers: tuple[str, ...] = ()

    @property
    def cost_given(self) -> str:
        if self.reaction and self.actions is not None:
            raise Misuse("A reaction costs no actions.", "Leave out --actions.", field="actions")
        return "reaction" if self.reaction else super().cost_given


def typed_use(scene: Scene) -> Act | Cast | None:
    """The GM's `act` or `cast`, unless it is some other ability that is at work, which its flags are not meant for."""
    is_theirs = not scene.acting or scene.acting.is_action
    return scene.command if is_theirs and isinstance(scene.command, (Act, Cast)) else None
