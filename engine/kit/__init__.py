"""All that a game is written with, the commands and events too. It is public: see docs/adding-a-game.md."""

from ... import events
from ...events import *  # noqa: F403
from ...events.event_types import Band, ItemKind, Manner, Term, Terms
from ...events.refusal import Misuse, Refusal
from ...events.rulebook import Wording
from ...projections.state import PARTY, Combatant, Held, Item, Pool, State
from ...projections.status import Figures
from ...projections.text import listed
from .. import limits
from ..commands.given_dice import AGAIN
from ..commands.lines import quote
from ..commands.names import exact, nearest
from ..commands.notation import NONE, Amount, amount, modifier, number, ranked
from ..commands.verbs import ACTOR, SPELL_FLAGS, SUBJECTS, TARGET, VERBS
from ..commands.words import Key, Verb, Word, option, switch
from .damage import afflict, deal_by_hand, harm, heal_by_hand, kill, restore, sufferers, wear_down, wound
from .dice import Roll
from .items import (
    carried,
    drop,
    hold_first,
    item_to_take,
    listed_in,
    owned,
    put_away,
    put_on,
    require_down,
    take_up,
    within_reach,
)
from .scene import Impossible, Offer, Scene
from .spells import begin_spell, work_spell
from .strikes import Part, Parts, checked_strike, read_damage, read_strike
from .system import Deed, NoTables, Reaction, Roster, System, Tactic, nothing
from .textfiles import Upload, as_text
from .turns import allowance, end_turn, opponents, pass_on, require_able, spend, take_turn

__all__ = [
    "ACTOR",
    "AGAIN",
    "NONE",
    "PARTY",
    "SPELL_FLAGS",
    "SUBJECTS",
    "TARGET",
    "VERBS",
    "Amount",
    "Band",
    "Combatant",
    "Deed",
    "Figures",
    "Held",
    "Impossible",
    "Item",
    "ItemKind",
    "Key",
    "Manner",
    "Misuse",
    "NoTables",
    "Offer",
    "Part",
    "Parts",
    "Pool",
    "Reaction",
    "Refusal",
    "Roll",
    "Roster",
    "Scene",
    "State",
    "System",
    "Tactic",
    "Term",
    "Terms",
    "Upload",
    "Verb",
    "Word",
    "Wording",
    "afflict",
    "allowance",
    "amount",
    "as_text",
    "begin_spell",
    "carried",
    "checked_strike",
    "deal_by_hand",
    "drop",
    "end_turn",
    "exact",
    "harm",
    "heal_by_hand",
    "hold_first",
    "item_to_take",
    "kill",
    "limits",
    "listed",
    "listed_in",
    "modifier",
    "nearest",
    "nothing",
    "number",
    "opponents",
    "option",
    "owned",
    "pass_on",
    "put_away",
    "put_on",
    "quote",
    "ranked",
    "read_damage",
    "read_strike",
    "require_able",
    "require_down",
    "restore",
    "spend",
    "sufferers",
    "switch",
    "take_turn",
    "take_up",
    "wear_down",
    "within_reach",
    "work_spell",
    "wound",
]
__all__ += events.__all__
