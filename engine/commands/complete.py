"""What could be typed next, from each verb's one declaration. Completion never refuses, and never writes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from unicodedata import category

from msgspec import Struct

from ...events.commands import Command
from ...events.entries import Action
from ...events.refusal import Refusal
from ...projections.state import State
from ...projections.text import listed_briefly
from .candidates import Candidates
from .declarations import Key, Verb, Word
from .grammar import Grammar
from .lookup import departed, find_anyone
from .name_matching import exact, matches, normalised
from .parse_flags import END_OF_FLAGS, is_flag
from .quoting import quote
from .rulings import rulings_in_force
from .table_columns import LIKE
from .verbs import NUMBER, SUBJECT

RECENT = 20
"""How many actions are offered where a number is wanted."""


class Completion(Struct, frozen=True):
    """`text` is the whole word. One that ends in = waits for its value."""

    text: str
    help: str = ""


def fitting(incomplete: str, offered: Iterable[Completion]) -> list[Completion]:
    """Those that the grammar could take `incomplete` to begin."""
    offered, begun = list(offered), normalised(incomplete)
    short = matches(incomplete, [each.text for each in offered])
    return [each for each in offered if each.text in short or _begins(each.text, begun)]


def ruling_completions(grammar: Grammar, state: State, incomplete: str) -> list[Completion]:
    name, equals, value = incomplete.partition("=")
    rulings, chosen = grammar.book.rulings, rulings_in_force(grammar.book, state)
    if not equals:
        return fitting(name, [Completion(f"{key}=", ruling.reason) for key, ruling in rulings.items()])
    if not (key := _only(name, rulings)):
        return []
    choices = [Completion(choice, "in force" if choice == chosen[key] else "") for choice in rulings[key].choices]
    return _after(f"{key}=", fitting(value, choices))


class Typed:
    """A half-made line, sorted leniently: its flags' values, its plain words, and the flag that awaits a value."""

    def __init__(self, verb: Verb, words: Sequence[str]) -> None:
        self.flags: dict[str, str] = {}
        self.others: list[str] = []
        self.awaiting: Word | None = None
        for text in words:
            name, equals, value = text.partition("=")
            if self.awaiting:
                self.flags[self.awaiting.field], self.awaiting = text, None
            elif is_flag(text) and (word := verb.flag_named(name)):
                self.flags[word.field] = value
                self.awaiting = None if equals or word.kind == "switch" else word
            elif text != END_OF_FLAGS:
                self.others.append(text)
        self.args = [text for text in self.others if "=" not in text and not is_flag(text)]
        self.named = [text.partition("=")[0] for text in self.others if "=" in text]


class LineCompleter:
    """`actions` are those in force, and `books` finds the rulebooks' names, which is slow and seldom needed."""

    def __init__(self, candidates: Candidates, actions: Sequence[Action], books: Callable[[], list[str]]) -> None:
        self.candidates, self.actions, self.books = candidates, actions, books
        self.grammar, self.state = candidates.grammar, candidates.state

    def line(self, words: Sequence[str], incomplete: str, only: Callable[[Verb], object] = bool) -> list[Completion]:
        """The words that could stand for `incomplete`, after `words`."""
        verbs = {word: verb for word, verb in self.grammar.verb_words.items() if only(verb)}
        if not words:
            return fitting(incomplete, dict.fromkeys(Completion(verb.name, verb.summary) for verb in verbs.values()))
        name = _only(words[0], verbs)
        return list(dict.fromkeys(self.within(verbs[name], words[1:], incomplete))) if name else []

    def within(
        self, verb: Verb, words: Sequence[str], incomplete: str, over: Command | None = None
    ) -> list[Completion]:
        """The same, for the words that follow a verb, or that are laid `over` a command."""
        typed = Typed(verb, words)
        if typed.awaiting:
            return self._values(verb, typed.awaiting, typed, incomplete, over)
        name, equals, value = incomplete.partition("=")
        if is_flag(incomplete) and equals and (word := verb.flag_named(name)):
            return _after(f"{word.flag}=", self._values(verb, word, typed, value, over))
        unused = [word for word in verb.flags if word.many or word.field not in typed.flags]
        flags = fitting(incomplete, [Completion(word.flag, word.help) for word in unused])
        found = self._tail(verb, typed, incomplete) if verb.tail else self._plain(verb, typed, incomplete, over)
        if incomplete.startswith("-"):
            return [each for each in found if is_flag(each.text)] + ([] if equals else flags)
        return found if incomplete or found else flags

    def _tail(self, verb: Verb, typed: Typed, incomplete: str) -> list[Completion]:
        words = typed.others
        if verb.name == "odds":
            return self.line(words, incomplete, lambda action: action.has_odds)
        if verb.name == "insert" and words:
            return self.line(words[1:], incomplete, lambda action: action.command)
        found = [] if words else self._values(verb, NUMBER, typed, incomplete)
        if verb.name == "insert":
            return found
        if not words:
            found += self._values(verb, SUBJECT, typed, incomplete)
        if incomplete and not words:
            gone = [name for name in departed(self.state) if not exact(name, self.candidates.combatants)]
            found += fitting(incomplete, [Completion(word_for(name), "of an earlier encounter") for name in gone])
        aim, *rest = words if words and words[0] in typed.args else ["", *words]
        if (words or incomplete) and (command := self._amended(aim)):
            found += self.within(self.grammar.verb_of(command), rest, incomplete, command)
        return found

    def _amended(self, aim: str) -> Command | None:
        """The command that `amend AIM` would lay words over."""
        if aim and not aim.removeprefix("#").isdigit():
            with suppress(Refusal):
                aim = find_anyone(aim, self.state).partition(".")[0]
        wanted = [action for action in self.actions if not aim or str(action.number) == aim.removeprefix("#")]
        return wanted[-1].command if wanted else None

    def _plain(self, verb: Verb, typed: Typed, incomplete: str, over: Command | None) -> list[Completion]:
        if "=" in incomplete and verb.takes_keys:
            return self._key_values(verb, typed, incomplete)
        named = [] if "=" in incomplete else fitting(incomplete, self._named(verb, typed))
        args = _next_args(verb, len(typed.args))
        found = [each for word in args for each in self._values(verb, word, typed, incomplete, over)]
        if over:
            return named + found if incomplete else named
        needed = len([word for word in verb.args if not word.optional])
        return found if len(typed.args) < needed or (found and not incomplete) else found + named

    def _named(self, verb: Verb, typed: Typed) -> list[Completion]:
        """The keys, or else the dice, that can still be given."""
        if verb.takes_keys:
            keys = [key for key in self._keys(verb, typed) if key.many or not exact(key.name, typed.named)]
            return [Completion(f"{key.name}=", key.help) for key in keys]
        dice = {name: sides for name, sides in self.candidates.of_dice(verb).items() if not exact(name, typed.named)}
        return [Completion(f"{name}=", f"d{sides}" if sides else "dice") for name, sides in dice.items()]

    def _keys(self, verb: Verb, typed: Typed) -> Sequence[Key]:
        if verb.name != "define":
            return verb.keys
        kind = _only(typed.args[0], self.grammar.rows) if typed.args else None
        return self.candidates.columns(kind) if kind else ()

    def _key_values(self, verb: Verb, typed: Typed, incomplete: str) -> list[Completion]:
        text, _, value = incomplete.partition("=")
        keys = {key.name: key for key in self._keys(verb, typed)}
        earlier, comma, last = value.rpartition(",")
        if not (name := _only(text, keys)) or ":" in last:
            return []
        values = self.candidates.of_key(keys[name])
        if keys[name].kind in ("catalogue", "names") or name == LIKE:
            values = map(word_for, values)
        offered = [Completion(each) for each in values if each == quote(each)]
        return _after(f"{name}={earlier}{comma}", fitting(last, offered))

    def _values(
        self, verb: Verb, word: Word, typed: Typed, incomplete: str, over: Command | None = None
    ) -> list[Completion]:
        if word.kind == "ruling":
            return ruling_completions(self.grammar, self.state, incomplete)
        if "=" in incomplete or (over and (verb.name, word.field) == ("add", "name")):
            return []
        offered = self._offered(verb, word, typed, over).items()
        spelled = _dotted_word if word.kind in ("stat", "ability") else word_for
        return fitting(incomplete, [Completion(spelled(text), about) for text, about in offered])

    def _offered(self, verb: Verb, word: Word, typed: Typed, over: Command | None) -> Mapping[str, str]:
        if word.kind == "book":
            return dict.fromkeys(self.books(), "")
        if word.field in ("number", "at") and word.kind == "number":
            return {str(action.number): action.said for action in self.actions[: -RECENT - 1 : -1]}
        if word.field == "encounter":
            return {str(each.encounter): each.encounter_name for each in (*self.state.earlier, self.state)}
        if word.field == "without":
            command = self._amended(typed.args[0] if typed.args else "")
            return dict.fromkeys(_removable(self.grammar.verb_of(command), command) if command else (), "")
        offered = self.candidates.of_word(verb, word, self._given(verb, typed, over))
        for name, members in self.candidates.groups().items() if word.takes_groups else ():
            if not _only(name, self.candidates.combatants):  # or it would be taken for that one's name
                offered[name] = listed_briefly(members)
        return offered

    def _given(self, verb: Verb, typed: Typed, over: Command | None) -> dict[str, str]:
        """Who fills each argument so far: as typed, as the amended action has it, or whoever's turn it is."""
        fields = [word.field for word in verb.args if word.kind == "who"]
        ids = {"who": over.actor, "target": over.sole_target} if over else {"who": self.state.turn}
        given = {field: self.state.combatants[id].name for field, id in ids.items() if id in self.state.combatants}
        named = [name for text in typed.args[: len(fields)] if (name := _only(text, self.candidates.combatants))]
        return given | dict(zip(fields[len(fields) - len(named) :], named, strict=True))


def word_for(name: str) -> str:
    """A name as one word that needs no quotes. The grammar ignores what is left out."""
    kept = "".join(letter for letter in name if letter.isalnum() or letter in " -+" or _is_mark(letter))
    return "-".join(kept.split()).strip("-+").replace("-+", "+")


def _dotted_word(text: str) -> str:
    who, dot, rest = text.rpartition(".")
    return word_for(who) + dot + rest


def _is_mark(letter: str) -> bool:
    return category(letter).startswith("M")


def _next_args(verb: Verb, count: int) -> list[Word]:
    """The arguments that the next plain word could fill: two, where the actor may have been left out."""
    args = verb.args
    if many := [word for word in args[: count + 1] if word.many and not word.single]:
        return many + [word for word in args[1:] if word.rest and count]
    return list(args[count : count + 1 + (len(args) > 1 and args[0].optional)])


def _removable(verb: Verb, command: Command) -> list[str]:
    keys: Sequence[str] = getattr(command, "keys", ())
    flags = [word.flag[2:] for word in verb.flags if getattr(command, word.field, None)]
    return flags + [key.partition("=")[0] for key in keys]


def _begins(text: str, begun: str) -> bool:
    # "armor" and "defense" are folded only once they are whole.
    return normalised(text).startswith(begun) or normalised(text).replace("defence", "defens").startswith(begun)


def _only(text: str, names: Iterable[str]) -> str | None:
    found = matches(text, names)
    return found[0] if len(found) == 1 else None


def _after(lead: str, offered: Iterable[Completion]) -> list[Completion]:
    return [Completion(lead + each.text, each.help) for each in offered]
