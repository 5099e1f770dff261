"""All that a game is written with, the commands and events too. It is public: see docs/developers/adding-a-game.md.

A module that is imported here with * lists its public names in its own `__all__`.
"""
# ruff: noqa: F403

from ... import events
from ...events import *
from ...events.ability import Ability
from ...events.commands import FactValue
from ...events.event_types import Band, ItemKind, Manner, Origin, Term, Terms
from ...events.refusal import Misuse, Refusal
from ...events.rulebook import Wording
from ...projections.evolve import gaining
from ...projections.state import PARTY, Combatant, Held, Item, Pool, State
from ...projections.status import Figures
from ...projections.text import listed, shortened
from .. import limits
from ..commands.declarations import Key, Verb, Word, option, switch
from ..commands.given_dice import AGAIN
from ..commands.name_matching import NEAR_MISS, exact, nearest
from ..commands.notation import NONE, Amount, amount, modifier, number, ranked
from ..commands.quoting import quote
from ..commands.verbs import ABILITY_KEYS, ACTOR, GM_KEY, HALF, OWN_KEY, SLOT, SPELL_FLAGS, SUBJECTS, TARGET, VERBS
from . import ability_defaults, actions, bestiary, conditions, damage, items, layout, strikes, system, traits, turns
from .ability_defaults import *
from .actions import *
from .bestiary import *
from .by_hand import rest
from .conditions import *
from .damage import *
from .dice import Roll
from .items import *
from .layout import *
from .libraries import library_in
from .scene import Addition, Impossible, Offer, Scene, sum_of
from .strikes import *
from .system import *
from .textfiles import Upload, as_text
from .traits import *
from .turns import *
from .uses import slots_of, spent_uses

__all__ = [
    "Addition",
    "Impossible",
    "Misuse",
    "Offer",
    "Refusal",
    "Roll",
    "Scene",
    "Upload",
    "as_text",
    "limits",
    "sum_of",
]
__all__ += ["PARTY", "Combatant", "Figures", "Held", "Item", "ItemKind", "Pool", "State"]
__all__ += ["Ability", "Band", "FactValue", "Manner", "Origin", "Term", "Terms", "Wording", "listed", "shortened"]
__all__ += ["ACTOR", "HALF", "SLOT", "SPELL_FLAGS", "SUBJECTS", "TARGET", "VERBS"]
__all__ += ["Key", "Verb", "Word", "option", "switch"]
__all__ += ["AGAIN", "NONE", "Amount", "amount", "modifier", "number", "quote", "ranked"]
__all__ += ["NEAR_MISS", "exact", "nearest"]
__all__ += ["ABILITY_KEYS", "GM_KEY", "OWN_KEY", "gaining", "library_in", "rest", "slots_of", "spent_uses"]
__all__ += bestiary.__all__
__all__ += events.__all__
__all__ += ability_defaults.__all__
__all__ += actions.__all__
__all__ += conditions.__all__
__all__ += damage.__all__
__all__ += items.__all__
__all__ += layout.__all__
__all__ += strikes.__all__
__all__ += system.__all__
__all__ += traits.__all__
__all__ += turns.__all__
