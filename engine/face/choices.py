"""What to put before someone who must type, pick or answer."""

# pyright: reportUnusedImport=false
from ..binding.phrases import fields_of, keys_in, phrase, spell_dice
from ..chances.rollers import Seen, rollers
from ..dice import ENGINE_ROLLS, as_given
from ..grammar.short_forms import HINTS, favourite
from ..judging.sight import Sight, Told
from ..replies.completions import Completion, completions, fitting, reaction_completions, ruling_completions
from ..replies.options import SIDES, cast_for, conditions_for, groups_for, items_for, stats_for, values_for
from ..replies.waiting import NO_REACTION, Waiting, WaitingForChoice, WaitingForDie, waiting
