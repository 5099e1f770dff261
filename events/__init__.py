"""The facts, the commands that led to them, and the file that keeps both."""

from .combatants import Wounded
from .commands import (
    Add,
    AddMany,
    Attack,
    Bash,
    Cast,
    Command,
    Condition,
    Damage,
    Define,
    Disarm,
    Drop,
    Evade,
    Heal,
    Leave,
    Next,
    Note,
    Ready,
    Recover,
    Round,
    Rule,
    Set,
    Stand,
)
from .conditions import KnockedProne, Staggered, Stunned
from .entries import Action
from .event import Event
from .items import ItemDropped
from .shields import BlockAttempted, DurabilityLost, ShieldBroken, ShieldStruck
from .working import Rolled

__all__ = [
    "Action",
    "Add",
    "AddMany",
    "Attack",
    "Bash",
    "BlockAttempted",
    "Cast",
    "Command",
    "Condition",
    "Damage",
    "Define",
    "Disarm",
    "Drop",
    "DurabilityLost",
    "Evade",
    "Event",
    "Heal",
    "ItemDropped",
    "KnockedProne",
    "Leave",
    "Next",
    "Note",
    "Ready",
    "Recover",
    "Rolled",
    "Round",
    "Rule",
    "Set",
    "ShieldBroken",
    "ShieldStruck",
    "Staggered",
    "Stand",
    "Stunned",
    "Wounded",
]
