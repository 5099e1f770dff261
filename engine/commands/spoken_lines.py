"""Lines typed as one would say them, such as `add Bob hp 12`. Each is refused with the way to write it."""

from collections.abc import Sequence
from itertools import takewhile

from ...events.commands import Set
from ...events.refusal import Misuse
from ...projections.state import PARTY, State
from .abilities import optional_abilities
from .declarations import Verb
from .grammar import Grammar
from .lookup import FOES, stands_for_someone, weapon_named
from .name_matching import exact
from .notation import is_amount
from .quoting import quote
from .typos import cannot_read, check_spelling, or_quote, spelling

FILLER_WORDS = ("with", "using", "for", "to", "at", "on", "the", "a", "an", "his", "her", "their")
"""What a sentence has, and a command has not."""
IDLE_ENDINGS = ("up", "shield", "turn", "long")
"""As in stand up, raise shield, next turn and rest long."""
_JOINTS = ("=", ":", "+=", "-=")


def check_pairs(verb: Verb, words: Sequence[str], state: State) -> None:
    """A key or a die that stands apart from its value, as in hp 12, hp: 12, hp = 12 or 12 hp."""
    if all("=" in word.strip("=") for word in words):
        return
    names = _pair_names(verb)
    if len(words) > 1 and words[-2].isdigit() and exact(words[-1], names):
        words = words[::-1]
    pairs: list[str] = []
    for place, word in enumerate(words):
        bare = word.rstrip("=:+-")
        later = [each for each in words[place + 1 : place + 3] if each not in _JOINTS]
        if not later or "=" in bare or not (typed := exact(bare, names)):
            continue
        name, value = names[typed], later[0].lstrip("=:").rstrip(",")
        if not value or "=" in value:
            continue
        joint = "".join(words[place : place + 3]).removeprefix(bare).partition(value)[0]
        is_a_name = bare.istitle() or stands_for_someone(bare, state)
        if joint or (_could_be_a_value(verb, name, value) and not is_a_name):
            pairs.append(f"{name}{joint.strip('=:')}={quote(value)}")
    if pairs:
        hint = f"Write {' '.join(pairs)}. {or_quote(verb)}"
        raise Misuse("A value goes after an =, with no spaces.", hint.strip())


def _pair_names(verb: Verb) -> dict[str, str]:
    """The verb's keys, or else its dice, by each word for them. Whoever says "initiative 15" means the total."""
    if verb.keys:
        return {name: key.name for key in verb.keys for name in (key.name, *key.aliases)} | {"initiative": "init"}
    return {} if any(arg.rest for arg in verb.args) else {die: die for die in verb.dice}


def _could_be_a_value(verb: Verb, name: str, value: str) -> bool:
    """In a new name, a key may be just a word, as in orc shield bearer."""
    if verb.command is Set or " " in value or is_amount(value.partition("/")[0]):
        return True
    choices = [choice for key in verb.keys if key.name == name for choice in key.choices]
    return exact(value, (PARTY, FOES) if name == "side" else choices) is not None


def check_sentence(grammar: Grammar, state: State, verb: Verb, args: Sequence[str]) -> None:
    """Where only names and numbers are due, a sentence: attack Ogre with longsword, heal Ann for 5, set Ann prone."""
    if not all(arg.kind == "who" or arg.field == "amount" for arg in verb.args):
        return
    names = takewhile(lambda word: not is_amount(word.partition(" ")[0]), args)
    strays = [word for word in names if not stands_for_someone(word, state)]
    for word in strays:
        if word not in FILLER_WORDS and not spelling(verb, word) and (hint := _way_to_say(grammar, state, verb, word)):
            raise cannot_read(verb, word, hint)
    check_spelling(verb, strays[::-1], even_plain=True)
    if idle := next((word for word in strays if word in FILLER_WORDS + IDLE_ENDINGS), ""):
        dice = f" A die can go by its name, as in {verb.bare[-1]}=7." if verb.bare and idle == "for" else ""
        raise Misuse(f'{verb.name} has no use for "{idle}".', f"Leave it out.{dice}")


def _way_to_say(grammar: Grammar, state: State, verb: Verb, word: str) -> str:
    if verb.has_odds and (ability := exact(word, optional_abilities(grammar, state, state.combatants.values()))):
        return f"Write --with {ability}."
    if verb.flag_named("weapon") and (weapon := weapon_named(word, state)):
        return f"Write --weapon {quote(weapon)}."
    if condition := exact(word, grammar.known_conditions(state)):
        return f"`condition WHO {quote(condition)}` gives that condition."
    return f"`{word}` is a command of its own." if word in grammar.verbs else ""
