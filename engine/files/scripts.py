"""The timeline as a script: each action as it would be typed today, with every die, so that it needs no seed."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from ...events.commands import (
    Add,
    AnyCommand,
    Correct,
    GameCommand,
    Next,
    Note,
    Ready,
    RollDice,
    Rolling,
    Round,
    Rule,
    Set,
)
from ...events.entries import Action, Began, Die, TurnChange
from ...events.event_types import FellAway, RuleWaived
from ...events.refusal import Refusal
from ...projections.evolve import advance
from ...projections.progress import Progress
from ...projections.state import State
from ...projections.text import capital, printable
from ...projections.timeline import Timeline
from .. import limits
from ..commands.declarations import family_of
from ..commands.lookup import DIGITS, find_item
from ..commands.newcomers import members_of, newcomer_ids, newcomers, series_named
from ..commands.parse_flags import END_OF_FLAGS
from ..commands.quoting import join, quote, split
from ..commands.verbs import VERBS
from ..commands.write import dice_words, names_in, write
from ..kit.dice import as_called
from ..kit.judge import next_for, without
from ..kit.rules import Rules
from ..revisions.correct import TimelineJudge
from .rulebook_diff import diff_from_built_in

ONLY_JSONL = "Install the game, or export --format jsonl."


def to_script(timeline: Timeline, rules: Rules[Any], seal: str, progress: Progress) -> str:
    script = _Script(rules, timeline)
    script.comment(f"{timeline.began.name}: the GM's copy, with its secrets. Seal {seal}")
    script.begin(timeline.began)
    for action in progress(timeline.actions, "Writing the script"):
        script.add(action, timeline.entries[action.number - 1].why)
    return "\n".join([*script.lines, ""])


class _Script:
    def __init__(self, rules: Rules[Any], timeline: Timeline) -> None:
        self.rules, self.timeline = rules, timeline
        self.corrected = {each.command.action for each in timeline.actions if type(each.command) is Correct}
        self.numbers: dict[int, int] = {}
        """Each action's number in the script's fight."""
        self.openings: dict[int, int] = {}
        """The number of the first line that each action is written with, which may be a `next` before it."""
        self.lines: list[str] = []
        self.state = State()
        self.entries = 1
        self.item_words = {
            verb.command: [word for word in verb.words if word.kind == "item"] for verb in rules.grammar.verbs.values()
        }
        self.stems: dict[str, str] = {}
        """What the ids made by each action begin with in the script's fight, whose entries have other numbers."""

    def comment(self, text: str) -> None:
        self.lines.append(f"# {printable(text)}")

    def begin(self, began: Began) -> None:
        """`new`, under a built-in book with `define` lines wherever that gives the very same rules."""
        book = self.rules.book
        if self.rules.system.absence:
            self.comment(f"The game is not installed, so this leaves out any house rules that {book.name} adds to it.")
            rulings = [f"{name}={ruling.choice}" for name, ruling in book.rulings.items()]
            self._new(began, _file_name(book.name, "house"), rulings)
            return
        house = diff_from_built_in(book)
        definitions, source = house.definitions(), house.base.name
        if definitions is None:
            source = f"{_file_name(book.name, 'house')}.toml"
            self.comment(
                f"No command can make these house rules. Unless you have {source}, save the indented lines as it."
            )
            for text in house.toml():
                self.comment(f"  {text}")
        elif definitions or book.name != source:
            self.comment(f"The rulebook {book.name} is {source} with the rulings and definitions below.")
        if house.base.rulings.keys() - book.rulings.keys():
            self.comment(f"Today's {house.base.name} has other rulings than this fight's, so results may differ.")
        self._new(began, source, house.rulings)
        for definition in definitions or ():
            self._write(definition, [], {}, "")

    def _new(self, began: Began, source: str, rulings: list[str]) -> None:
        words = ["new", _file_name(began.name, "fight"), "--rules", source]
        words += [word for ruling in rulings for word in ("--rule", ruling)]
        if began.dice != "engine":
            words += ["--dice", began.dice]
        self.lines.append(join([*words, *_why(began.why)]))

    def add(self, action: Action, why: str) -> None:
        self.openings[action.number] = self.entries + 1
        goes_before_itself = action.command == Correct("insert", action.number)
        if action.number in self.corrected and (action.void or goes_before_itself):
            self.numbers[action.number] = self.entries + 1
            self._write(RollDice("1d20", "a place for a correction", secret=True), [Die("roll", 1)], {}, "")
        if action.void:
            self.comment(f"Void: {action.said}. {action.void}")
            return
        self._change_turns(action, action.turns_before)
        first = self.entries + 1
        if type(action.command) is Correct:
            self._correct(action, action.command, why)
        elif self.rules.system.absence and not _is_the_cores(self.rules, action.command):
            self._repeat(action, why)
        else:
            self._rewrite(action, why)
        self.numbers[action.number] = first
        round_was = self.state.round
        advance(self.state, action)
        if self.state.round != round_was:
            self.lines.insert(-1, f"\n# {capital(self.rules.system.wording.round)} {self.state.round}")
        self._change_turns(action, action.turns_after)

    def _change_turns(self, action: Action, changes: Sequence[TurnChange]) -> None:
        """Each is a `next`, with every die that a turn's start or end may have rolled."""
        for change in changes:
            self._write(next_for(change), self._turn_dice(action), {}, "")

    def _turn_dice(self, action: Action) -> list[Die]:
        names = self.rules.grammar.verbs["next"].dice | self.rules.grammar.ability_dice(self.state)
        return [die for die in as_called(action) if die.name in names or family_of(die.name, names)]

    def _correct(self, action: Action, command: Correct, why: str) -> None:
        """In the words and names of the moment that it corrects, with every die of the new judgments."""
        if self.rules.system.absence:
            raise Refusal(f"Only its game can word the correction in #{action.number}.", ONLY_JSONL)
        grammar, (new, *others), today = self.rules.grammar, action.instead, self.state
        played = TimelineJudge(self.rules, self.timeline).past_of(action).corrected_by(action)
        names = {id: who.name for id, who in (today.everyone() | played.met.combatants).items()}
        flags, number = ["--now", *_why(why)], str(self.numbers[command.action])
        if command.kind == "insert":
            number = str(self.openings.get(command.action, number))
        if command.kind == "retract":
            lines = [["retract", number, *flags]]
        elif joined := newcomers(grammar, played.met, new.command, new.number):
            rolls = [
                f"--roll={self.numbers[each.number]}.{word}"
                for each in others
                for word in dice_words(as_called(each), names)
            ] + [
                f"--roll={line}.{word}"
                for each in others
                for line in range(self.openings[each.number], self.numbers[each.number])
                for word in dice_words(self._turn_dice(each), names)
            ]
            was = newcomers(grammar, played.met, played.action.command, new.number)
            lines = [
                ["amend", *flags, names[id], "--as", write(member, grammar, played.met, dice), *rolls]
                for id, member in joined.items()
                for dice in [dice_words([die for die in as_called(new) if die.of == id], {id: member.name})]
                if id in today.combatants and (member != was[id] or joined == was)
            ]
        else:
            self.state = played.met
            judged, dice = self._closed_up(new, self._as_judged(new), self._dice(new))
            words = write(judged, grammar, self._naming_items(judged), dice_words(dice, names))
            self.state = today
            lines = [[command.kind, *flags, number, *(["--as", words] if command.kind == "amend" else split(words))]]
        self.lines += map(join, lines)
        self.entries += len(lines)

    def _repeat(self, action: Action, why: str) -> None:
        """Only the game can put its command into words, so take those that were said, while they are still true."""
        names = {who.id: who.name for who in self.state.combatants.values()}
        dice = dice_words(as_called(action), names)
        keys = tuple(word.partition("=")[0] + "=" for word in dice)
        verb, *words = [word for word in split(action.said) if not word.startswith(keys)]
        unread = iter(words)
        named_as_now = all(name in unread for name in names_in(action.command, self.state))
        if not named_as_now or self._as_judged(action) != action.command:
            raise Refusal(
                f"A correction has changed what #{action.number} means, and writing it out needs its game.",
                ONLY_JSONL,
            )
        end = words.index(END_OF_FLAGS) if END_OF_FLAGS in words else len(words)
        self.lines.append(join([verb, *words[:end], *dice, *_why(why), *words[end:]]))
        self.entries += 1

    def _rewrite(self, action: Action, why: str) -> None:
        command, dice = self._closed_up(action, self._as_judged(action), self._dice(action))
        singles = newcomers(self.rules.grammar, self.state, command, action.number)
        joining, ids = {id: member.name for id, member in singles.items()}, iter(singles)
        for part in self._parts(command, iter(singles.values())):
            own = [next(ids) for _ in newcomer_ids(part, 0)]
            sheets = len(command.targets) if isinstance(command, Set) else 1
            for index, id in enumerate(own or [f"{action.number}.{place + 1}" for place in range(sheets)], 1):
                self.stems[id] = f"{self.entries + 1}.{index}"
            mine = [die for die in dice if die.of in own] if len(own) < len(singles) else dice
            self._write(replace(part, force=command.force), mine, joining, why)

    def _parts(self, command: AnyCommand, singles: Iterator[Add]) -> list[AnyCommand]:
        """A line for each row of a roster, with all its keys, and for each combatant of a later wave."""
        parts: list[AnyCommand] = []
        for member in members_of(command):
            wave = list(islice(singles, member.count or 1))
            parts += wave if series_named(self.state, member.name) else [Add(member.name, wave[0].keys, member.count)]
        return parts or [command]

    def _as_judged(self, action: Action) -> AnyCommand:
        """The command that, typed afresh, does what the stored one did after all its revisions."""
        command = action.command
        for event in action.events:
            if type(event) is not FellAway:
                break
            command = without(command, event.fields)
        if command.force != any(type(event) is RuleWaived for event in action.events):
            command = replace(command, force=not command.force)
        if isinstance(command, Next) and not command.target and (action.turns_before or not self.state.waiting()):
            return replace(command, same_round=True)
        if isinstance(command, Rule):
            known = self.rules.book.rulings
            return replace(command, rulings=tuple(text for text in command.rulings if text.partition("=")[0] in known))
        return command

    def _closed_up(self, action: Action, command: AnyCommand, dice: list[Die]) -> tuple[AnyCommand, list[Die]]:
        """Without any single values of a flag that fell away. Dice that are numbered for the others move up."""
        fallen = {field for event in action.events if type(event) is FellAway for field in event.fields}
        grammar = self.rules.grammar
        for word in grammar.verb_of(command).flags if fallen else ():
            values = dict(enumerate(word.values_in(grammar.typed(command)), 1))
            kept = [number for number in values if f"{word.field}:{number}" not in fallen]
            if len(kept) < len(values):
                stem = word.flag[2:]
                names = {f"{stem}{old}": f"{stem}{new}" for new, old in enumerate(kept, 1)}
                dice = [die for die in dice if die.name in names or die.name.rstrip(DIGITS) != stem]
                dice = [replace(die, name=names.get(die.name, die.name)) for die in dice]
                command = grammar.stored(replace(grammar.typed(command), **{word.field: tuple(map(values.get, kept))}))
        return command, dice

    def _dice(self, action: Action) -> list[Die]:
        """The faces that were used, and any spare ones that the verb is sure to accept."""
        used = as_called(action)
        if not action.spare or not isinstance(action.command, Rolling):
            return used
        sides, names = self.rules.grammar.verb_of(action.command).dice, {die.name for die in used}
        return used + [
            die
            for die in action.spare
            if die.name not in names and 0 < die.face <= sides.get(die.name, 0) and not die.of
        ]

    def _write(self, command: AnyCommand, dice: list[Die], joining: dict[str, str], why: str) -> None:
        grammar, state = self.rules.grammar, self._naming_items(command)
        names = {die.of: state.combatants[die.of].name for die in dice if die.of and die.of not in joining}
        words = dice_words(dice, names | joining)
        line = write(command, grammar, state, words)
        if why and len(line) + len(why) + len(" --why ") > limits.LINE:
            self.comment(f"Why: {why}")
        elif why and isinstance(command, Note):
            line += f" --why={quote(why)}" if why.startswith("-") else f" --why {quote(why)}"
        elif why:
            line = write(command, grammar, state, [*words, *_why(why)])
        self.lines.append(line)
        self.entries += 1

    def _naming_items(self, command: AnyCommand) -> State:
        """The state to take names from. An item whose name would find another of that name goes by its id."""
        state, typed = self.state, self.rules.grammar.typed(command)
        for word in self.item_words.get(type(typed), ()):
            id: str = getattr(typed, word.field)
            if id and (found := state.item(id)):
                owner, item = found
                whose = state.combatants[getattr(typed, word.owner)]
                try:
                    named = find_item(state, whose, item.name, to_ready=isinstance(typed, Ready))
                except Refusal:
                    named = ""
                if named != id:
                    stem, _, label = id.rpartition(".")
                    state = state.copy()
                    by_id = replace(item, name=f"{self.stems[stem]}.{label}")
                    state.combatants[owner.id].items = {**owner.items, id: by_id}
        return state


def _is_the_cores(rules: Rules[Any], command: AnyCommand) -> bool:
    by_hand = type(command) is not GameCommand and VERBS[rules.grammar.verb_name(command)].group != "Fight"
    return by_hand or isinstance(command, Next | Round)


def _why(why: str) -> list[str]:
    if not why:
        return []
    return [f"--why={why}"] if why.startswith("-") else ["--why", why]


def _file_name(name: str, otherwise: str) -> str:
    """The script makes or reads a file of this name, so it must be one in the folder where the script is run."""
    return name if re.fullmatch(r"\w[\w .,'()&+-]{0,59}", name) else otherwise
