"""What could be typed next, from each verb's one declaration. Completion never refuses, and never writes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile
from typing import Any
from unicodedata import category

from msgspec import Struct

from ...events.commands import Command
from ...events.entries import Action
from ...events.refusal import Refusal
from ...projections.state import Combatant, State
from ...projections.telling.layout import conditions_of
from ...projections.wording import roll_call
from ..fight import Fight
from ..files.rulebooks import built_in_names
from ..kit.dice import ENGINE_ROLLS
from ..kit.rules import Rules
from ..odds.chances import has_odds
from ..table.waiting import WaitingForChoice
from .columns import LIKE, keys_of_row
from .grammar import keys_of, verb_of, verbs_of
from .lines import quote
from .lookup import cast_of, departed, find_anyone
from .names import bare, exact, matches
from .options import cast_for, conditions_for, groups_for, items_for, stats_for, values_for
from .reading import END_OF_FLAGS, flag_of, is_flag
from .verbs import NUMBER, SUBJECT, VERBS
from .words import Key, Verb, Word, is_family, members_of

RECENT = 20
"""How many actions are offered where a number is wanted."""


class Completion(Struct, frozen=True):
    """`text` is the whole word. One that ends in = waits for its value."""

    text: str
    help: str = ""


def completions(fight: Fight | None, words: Sequence[str], incomplete: str) -> list[Completion]:
    """The words that could stand for `incomplete`, after `words`. With no fight, only what every game shares."""
    return list(dict.fromkeys(Menu(fight).line(words, incomplete)))


def reaction_completions(asked: WaitingForChoice, words: Sequence[str], incomplete: str) -> list[Completion]:
    """The same, for the answer to an action that waits for a reaction."""
    choices, order = asked.question.choices, asked.order
    if not words and not incomplete.startswith("-"):
        return fitting(incomplete, _worded(dict.fromkeys(choice.words[0] for choice in choices)))
    begun = [choice for choice in choices if len(words) == 1 and matches(words[0], choice.words[:1])]
    allies = [choice.who.name for choice in begun if len(choice.words) > 1]
    named = [] if incomplete.startswith("-") else fitting(incomplete, _worded(dict.fromkeys(allies)))
    details = list(dropwhile(lambda word: not is_flag(word) and "=" not in word, words))
    found = named or Menu(order.fight).within(order.verb, details, incomplete, order.answers.command)
    return [
        each for each in found if named or "=" in each.text or is_flag(each.text) or Typed(order.verb, details).awaiting
    ]


def fitting(incomplete: str, offered: Iterable[Completion]) -> list[Completion]:
    """Those that the grammar could take `incomplete` to begin."""
    offered, begun = list(offered), bare(incomplete)
    short = matches(incomplete, [each.text for each in offered])
    return [each for each in offered if each.text in short or _begins(each.text, begun)]


def ruling_completions(rules: Rules[Any], state: State, incomplete: str) -> list[Completion]:
    name, equals, value = incomplete.partition("=")
    rulings, chosen = rules.book.rulings, rules.rulings(state)
    if not equals:
        return fitting(name, [Completion(f"{key}=", ruling.reason) for key, ruling in rulings.items()])
    if not (key := _only(name, rulings)):
        return []
    choices = [Completion(choice, "in force" * (choice == chosen[key])) for choice in rulings[key].choices]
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
            elif is_flag(text) and (word := flag_of(verb, name)):
                self.flags[word.field] = value
                self.awaiting = None if equals or word.kind == "switch" else word
            elif text != END_OF_FLAGS:
                self.others.append(text)
        self.args = [text for text in self.others if "=" not in text and not is_flag(text)]
        self.named = [text.partition("=")[0] for text in self.others if "=" in text]


class Menu:
    """The words that one fight offers, as it stands."""

    def __init__(self, fight: Fight | None) -> None:
        self.fight = fight
        self.state = fight.state if fight else State()
        self.rules = fight.rules if fight else None
        self.verbs = verbs_of(self.rules.system) if self.rules else VERBS

    def line(self, words: Sequence[str], incomplete: str, only: Callable[[Verb], object] = bool) -> list[Completion]:
        verbs = {name: verb for name, verb in self.verbs.items() if only(verb)}
        if not words:
            return fitting(incomplete, [Completion(name, verb.summary) for name, verb in verbs.items()])
        verbs |= {alias: verb for verb in verbs.values() for alias in verb.aliases}
        names = matches(words[0], verbs)
        return self.within(verbs[names[0]], words[1:], incomplete) if len(names) == 1 else []

    def within(
        self, verb: Verb, words: Sequence[str], incomplete: str, over: Command | None = None
    ) -> list[Completion]:
        typed = Typed(verb, words)
        if typed.awaiting:
            return self._values(verb, typed.awaiting, typed, incomplete, over)
        name, equals, value = incomplete.partition("=")
        if is_flag(incomplete) and equals and (word := flag_of(verb, name)):
            return _after(f"{word.flag}=", self._values(verb, word, typed, value, over))
        unused = [word for word in verb.flags if word.many or word.field not in typed.flags]
        flags = fitting(incomplete, [Completion(word.flag, word.help) for word in unused])
        found = self._tail(verb, typed, incomplete) if verb.tail else self._plain(verb, typed, incomplete, over)
        if incomplete.startswith("-"):
            return [each for each in found if is_flag(each.text)] + flags * (not equals)
        return found if incomplete or found else flags

    def _tail(self, verb: Verb, typed: Typed, incomplete: str) -> list[Completion]:
        words = typed.others
        if verb.name == "odds":
            return self.line(words, incomplete, has_odds)
        if verb.name == "insert":
            if words:
                return self.line(words[1:], incomplete, lambda action: action.command)
            return self._values(verb, NUMBER, typed, incomplete)
        aimed = bool(words) and words[0] in typed.args
        aims = (
            []
            if words
            else [each for word in (NUMBER, SUBJECT) for each in self._values(verb, word, typed, incomplete)]
        )
        if incomplete and not words:
            gone = [name for name in departed(self.state) if not exact(name, cast_of(self.state))]
            aims += fitting(incomplete, [Completion(word_for(name), "of an earlier encounter") for name in gone])
        if not (amended := self._amended(words[0] if aimed else "")):
            return aims
        return aims + self.within(amended[0], words[aimed:], incomplete, amended[1]) * bool(words or incomplete)

    def _amended(self, aim: str) -> tuple[Verb, Command] | None:
        """The verb and the command that `amend AIM` would lay words over."""
        actions = self._actions()
        if aim and not aim.removeprefix("#").isdigit():
            with suppress(Refusal):
                aim = find_anyone(aim, self.state).partition(".")[0]
        wanted = [action for action in actions if not aim or str(action.number) == aim.removeprefix("#")]
        return (verb_of(self.rules.system, wanted[-1].command), wanted[-1].command) if wanted and self.rules else None

    def _plain(self, verb: Verb, typed: Typed, incomplete: str, over: Command | None) -> list[Completion]:
        if "=" in incomplete and verb.takes_keys:
            return self._key_values(verb, typed, incomplete)
        args = _next_args(verb, len(typed.args))
        found = [each for word in args for each in self._values(verb, word, typed, incomplete, over)]
        needed = len([word for word in verb.args if not word.optional])
        if over is None and (len(typed.args) < needed or (found and not incomplete)):
            return found
        named = [each for each in self._keys_and_dice(verb, typed) if "=" not in incomplete]
        return fitting(incomplete, named) + found * bool(incomplete) if over else found + fitting(incomplete, named)

    def _keys_and_dice(self, verb: Verb, typed: Typed) -> Iterator[Completion]:
        if not self.rules:
            return
        system = self.rules.system
        if verb.name == "define":
            if typed.args and (kind := _only(typed.args[0], system.rows)):
                columns = keys_of_row(system.rows[kind][1])
                yield from (Completion(f"{name}=") for name in columns if not exact(name, typed.named))
        elif verb.takes_keys:
            for key in keys_of(system, verb.name):
                if key.many or not exact(key.name, typed.named):
                    yield Completion(f"{key.name}=", key.help)
        else:
            held = [each for who in self.state.combatants.values() for each in who.conditions]
            for die, sides in verb.dice.items():
                for name in members_of(die, held) if is_family(die) else [die]:
                    if not exact(name, typed.named):
                        yield Completion(f"{name}=", f"d{sides}" if sides else "dice")

    def _key_values(self, verb: Verb, typed: Typed, incomplete: str) -> list[Completion]:
        if not self.rules:
            return []
        text, _, value = incomplete.partition("=")
        if verb.name == "define":
            rows = self.rules.system.rows
            if text != LIKE or not typed.args or not (kind := _only(typed.args[0], rows)):
                return []
            return _after(f"{LIKE}=", fitting(value, _worded(getattr(self.rules.tables(self.state), rows[kind][0]))))
        keys = {key.name: key for key in keys_of(self.rules.system, verb.name)}
        if not (name := _only(text, keys)) or ":" in value.rpartition(",")[2]:
            return []
        earlier, comma, last = value.rpartition(",")
        return _after(f"{name}={earlier}{comma}", fitting(last, self._of_key(self.rules, keys[name])))

    def _of_key(self, rules: Rules[Any], key: Key) -> list[Completion]:
        values = values_for(rules, self.state, key)
        if key.kind in ("catalogue", "names"):
            return _worded(values) + (self._cast() if key.kind == "names" else [])
        values += [ENGINE_ROLLS] * (key.name == "init" and key.name in rules.system.join_dice)
        return [Completion(text) for text in values if text == quote(text)]

    def _values(
        self, verb: Verb, word: Word, typed: Typed, incomplete: str, over: Command | None = None
    ) -> list[Completion]:
        if word.kind == "ruling":
            return ruling_completions(self.rules, self.state, incomplete) if self.rules else []
        return [] if "=" in incomplete else fitting(incomplete, self._offered(verb, word, typed, over))

    def _offered(self, verb: Verb, word: Word, typed: Typed, over: Command | None) -> list[Completion]:
        if word.kind == "who":
            return self._cast(verb) + self._groups() * word.takes_groups
        if word.kind == "stat":
            return [Completion(text) for text in stats_for(word, [each.text for each in self._cast(verb)])]
        if word.kind == "item":
            items = items_for(self.state, verb, word, self._owner(verb, word.owner, typed, over))
            return [Completion(word_for(name), where) for name, where in items.items()] + _worded(word.choices)
        if (verb.name, word.field) == ("add", "name") and self.rules and not over:
            waves = [Completion(word_for(first.name), "another wave, with --count") for first in self.state.series]
            return _worded(self.rules.book.monsters) + waves
        if word.kind == "book":
            return _worded(built_in_names())
        if word.field in ("number", "at") and word.kind == "number":
            return [Completion(str(action.number), action.said) for action in self._actions()[: -RECENT - 1 : -1]]
        if word.field == "encounter":
            return [Completion(str(each.encounter), each.encounter_name) for each in (*self.state.earlier, self.state)]
        if word.field == "without":
            amended = self._amended(typed.args[0] if typed.args else "")
            return _worded(_removable(*amended)) if amended else []
        if (verb.name, word.field) == ("condition", "name") and self.rules:
            who = self._named(typed.args[0]) if typed.args else None
            return _worded([*(who.conditions if who else ()), *conditions_for(self.rules, self.state)])
        return _worded(word.choices)

    def _cast(self, verb: Verb | None = None) -> list[Completion]:
        if not self.rules:
            return []
        wording = self.rules.system.wording
        return [
            Completion(word_for(card.name), ", ".join(filter(None, [card.side, conditions_of(card, wording)])))
            for card in cast_for(self.rules, self.state, verb)
        ]

    def _groups(self) -> list[Completion]:
        """But for one whose name would be taken for a combatant's."""
        cast, groups = cast_of(self.state), groups_for(self.state).items()
        return [Completion(word_for(name), roll_call(names)) for name, names in groups if len(matches(name, cast)) != 1]

    def _owner(self, verb: Verb, field: str, typed: Typed, over: Command | None) -> Combatant | None:
        """Who fills a field so far: as typed, as the amended action has it, or whoever's turn it is."""
        fields = [word.field for word in verb.args if word.kind == "who"]
        named = [who for text in typed.args[: len(fields)] if (who := self._named(text))]
        filled = dict(zip(fields[len(fields) - len(named) :], named, strict=True))
        return filled.get(field) or self.state.combatants.get(getattr(over, field, self.state.turn * (field == "who")))

    def _named(self, text: str) -> Combatant | None:
        cast = cast_of(self.state)
        name = _only(text, cast)
        return self.state.combatants[cast[name]] if name else None

    def _actions(self) -> list[Action]:
        return self.fight.timeline.actions if self.fight else []


def word_for(name: str) -> str:
    """A name as one word that needs no quotes. The grammar ignores what is left out."""
    kept = "".join(letter for letter in name if letter.isalnum() or letter in " -+" or _is_mark(letter))
    return "-".join(kept.split()).strip("-+").replace("-+", "+")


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
    return bare(text).startswith(begun) or bare(text).replace("defence", "defens").startswith(begun)


def _only(text: str, names: Iterable[str]) -> str | None:
    found = matches(text, names)
    return found[0] if len(found) == 1 else None


def _worded(names: Iterable[str]) -> list[Completion]:
    return [Completion(word_for(name)) for name in names]


def _after(lead: str, offered: Iterable[Completion]) -> list[Completion]:
    return [Completion(lead + each.text, each.help) for each in offered]
