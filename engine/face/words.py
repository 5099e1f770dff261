"""What can be said: lines, names, verbs and the game that gives them."""

# pyright: reportUnusedImport=false
from ..binding.verbs import game_verbs, keys_of, verb_in, verb_named, verb_of, verb_words, verbs_of
from ..grammar.columns import keys_of_row
from ..grammar.lines import join, quote, split
from ..grammar.names import bare, exact, find, matches, nearest
from ..grammar.notation import number
from ..grammar.reading import fields_for, find_verb, flag_of, read
from ..grammar.slips import file_too_late
from ..grammar.verbs import FORCE, MOD, OUTCOME, RULE, VERBS, WHY
from ..grammar.words import Key, Verb, Word, family_of, is_family
from ..rules import Rules
from ..system import Reaction, System
from ..version import VERSION
