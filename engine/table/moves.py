"""What someone can do, as the buttons of their sheet. The console and a seat draw the same ones."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice, product
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Act, Cast, Command
from ...events.refusal import Refusal
from ...projections.state import Combatant, Item
from ...projections.text import capital, titled
from ..commands.abilities import actions_of, is_a_spell
from ..commands.candidates import Candidates
from ..commands.declarations import Verb, Word
from ..commands.forms import Filled, first, request_from, title_of
from ..commands.notation import NONE
from ..kit.abilities.summary import summary_of
from ..kit.judge import idle_scene, rehearse
from ..kit.rules import Rules

ABILITY_FIELDS = {"cast": "spell", "act": "text"}
UNARMED = "unarmed"
TRIES = 6
"""Of its targets and items, before an action is taken to be impossible."""


class Move(Struct, frozen=True):
    """A verb with its `preset` fields filled in. One with no preset is the verb in general.

    It `has` what `Layout.switches` ask for, and `reads` the fields that are its user's to choose. `slots` are how
    many are left at each level that could pay for it. Of one that is `by_hand`, whoever makes it says what it does.
    """

    label: str
    verb: str
    preset: dict[str, str] = {}
    has: frozenset[str] = frozenset()
    numbers: str = ""
    cost: str = ""
    left: str = ""
    is_spent: bool = False
    says: str = ""
    slots: dict[int, int] = {}
    needs_target: bool = False
    is_for_allies: bool = False
    by_hand: bool = False
    is_only_told: bool = False
    reads: frozenset[str] = frozenset()

    @property
    def key(self) -> str:
        return ":".join([self.verb, *self.preset.values()])


class Sheet:
    """One combatant's moves, as far as the `candidates` know the fight."""

    def __init__(self, rules: Rules[Any], candidates: Candidates, who: Combatant) -> None:
        self.rules, self.candidates, self.who = rules, candidates, who
        self._scene, self._layout = idle_scene(rules, candidates.state), rules.system.layout
        self.verbs = {
            name: verb
            for name, verb in rules.grammar.verbs.items()
            if verb.group == "Fight" and verb.args and verb.args[0].field == "who"
        }

    @property
    def turn_left(self) -> str:
        return self._layout.turn_left(self._scene, self.who)

    @cached_property
    def own(self) -> dict[str, list[Move]]:
        """Their strikes, spells and abilities, under the headings that have any."""
        spells, abilities = list[Move](), list[Move]()
        for move in self._abilities():
            (spells if move.verb == "cast" else abilities).append(move)
        spells.sort(key=lambda move: (move.is_spent, min(move.slots, default=0)))
        groups = {"Strikes": self.strikes(), "Abilities": abilities, "Spells": spells}
        if not self.who.weapon:
            groups["Strikes"] = groups.pop("Strikes")  # A caster's fists come last.
        return {heading: moves for heading, moves in groups.items() if moves}

    @cached_property
    def common(self) -> list[Move]:
        """The game's few, of those that the rules would now allow."""
        return [move for move in self._common() if self.is_possible(move)]

    @cached_property
    def more(self) -> list[Move]:
        """All else: what everyone can try, and each verb in general."""
        shown = {move.key for move in self.common}
        anyones = [self._ability("act", name) for name in self.rules.system.common_abilities]
        verbs = [self._general(verb) for verb in self.verbs.values()]
        return [move for move in (*anyones, *verbs) if move.key not in shown]

    def find(self, key: str) -> Move:
        if move := next((move for move in self._all() if move.key == key), None):
            return move
        raise Refusal(f"{self.who.name} cannot do that now.", "Pick another.")

    def meant(self, verb: Verb, filled: Filled) -> Move:
        """The move whose form this is."""
        fitting = (
            move
            for move in self._all()
            if move.verb == verb.name and all(first(filled, field) == text for field, text in move.preset.items())
        )
        return next(fitting)

    def strikes(self) -> list[Move]:
        verb = self.verbs.get("attack")
        if not verb or not (word := next((word for word in verb.flags if word.field == "weapon"), None)):
            return []
        names = self.candidates.items(verb, word, self.who)
        items = {item.name: item for item in (*self.who.items.values(), *self.who.holding) if item.name in names}
        moves = [self._strike(name, items[name]) for name in names]
        return moves or ([self._strike(UNARMED, None)] if UNARMED in word.choices else [])

    def options(self, verb: Verb, word: Word) -> list[str]:
        """What a word could be before any target is picked. Only what reaches several can be aimed at oneself."""
        everyone = {name: self.candidates.combatants[name] for name in self.candidates.names(verb)}
        others = {name: who for name, who in everyone.items() if who.id != self.who.id}
        match word.kind:
            case "who":
                return list(everyone if word.many else others)
            case "stat":
                return [f"{name}.{stat}" for name in others for stat in word.choices]
            case "item":
                owners = [self.who] if word.owner == "who" else others.values()
                items = [name for owner in owners for name in self.candidates.items(verb, word, owner)]
                return list(dict.fromkeys([*items, *word.choices]))
            case _:
                return list(self.candidates.of_word(verb, word, {"who": self.who.name}))

    def is_possible(self, move: Move) -> bool:
        """Whether the rules allow it on any of its first few targets or items."""
        verb, everyone = self.verbs[move.verb], self.candidates.combatants
        needed = [word for word in verb.args[1:] if not word.optional and word.field not in move.preset]
        if move.needs_target or any(word.kind in ("text", "choice") for word in needed):
            return True
        for picked in islice(product(*[self.options(verb, word) for word in needed]), TRIES):
            filled = {field: [text] for field, text in (move.preset | {"who": self.who.id}).items()}
            for word, text in zip(needed, picked, strict=True):
                filled[word.field] = [everyone[text].id if word.kind == "who" else text]
            try:
                command = request_from(self.rules.grammar, verb, filled).command
                rehearse(self.rules, self.candidates.state, command, forced=False)
            except Refusal:
                continue
            return True
        return False

    def require_an_effect(self, command: Command) -> None:
        """Refuse a bound spell that would only spend its cost."""
        if not isinstance(command, Cast) or command.damage or command.heal or getattr(command, "save", ""):
            return
        ability = None if command.ability in ("", NONE) else self._scene.ability(command.ability, self.who)
        if not ability or ability.written.is_left_to_gm:
            cause = f"The rules here do not say what {command.spell.replace('-', ' ')} does."
            raise Refusal(cause, "Give its damage or its healing, or cast it with neither.", field="damage")

    def _all(self) -> Iterator[Move]:
        yield from self.strikes()
        yield from self._abilities()
        yield from self._common()
        yield from (self._ability("act", name) for name in self.rules.system.common_abilities)
        yield from map(self._general, self.verbs.values())

    def _strike(self, name: str, item: Item | None) -> Move:
        summary = self._layout.strike(self._scene, self.who, item)
        is_broken = bool(item and item.broken)
        has = frozenset(["attack", "strike", *summary.traits])
        left = "broken" if is_broken else ""
        return Move(capital(name), "attack", {"weapon": name}, has, summary.numbers, left=left, is_spent=is_broken)

    def _abilities(self) -> Iterator[Move]:
        """A spell that nothing defines is only a name on the sheet, and is cast by hand."""
        grammar, state, who = self.rules.grammar, self.candidates.state, self.who
        for name, ability in actions_of(grammar, state, who).items():
            if name in who.abilities or ability.cost:
                yield self._ability("cast" if is_a_spell(who, name, ability) else "act", name)
        for name in who.listed("spell"):
            if name != NONE and not grammar.ability(state, "abilities", name, who):
                yield replace(self._general(self.verbs["cast"]), label=titled(name), preset={"spell": name})

    def _ability(self, verb: str, name: str) -> Move:
        kind, ability = self.verbs[verb].command, self._scene.ability(name, self.who)
        assert kind and issubclass(kind, (Act, Cast))
        if not ability:  # The game has a rule of its own for it.
            return Move(titled(name), verb, {ABILITY_FIELDS[verb]: name}, frozenset([verb, "check"]), needs_target=True)
        summary = summary_of(self._scene, ability, kind(self.who.id, name))
        verb = "act" if summary.is_kept_up else verb
        return Move(
            titled(name) + (", again" if summary.is_kept_up else ""),
            verb,
            {ABILITY_FIELDS[verb]: name},
            has=summary.has | {verb},
            numbers=summary.numbers,
            cost=summary.cost,
            left=summary.left,
            is_spent=summary.is_spent,
            says=ability.written.says,
            slots=summary.slots,
            needs_target=summary.needs_target,
            is_for_allies=summary.is_for_allies and not ability.written.is_left_to_gm,
            by_hand=ability.written.is_left_to_gm and verb == "cast",
            reads=summary.reads,
        )

    def _common(self) -> Iterator[Move]:
        system = self.rules.system
        if self._layout.moves is None:
            deeds = [verb for verb in self.verbs.values() if verb.name in system.verbs and verb.name != "cast"]
            yield from (self._general(verb) for verb in deeds if verb.name != "attack" or not self.strikes())
        for label, words in (self._layout.moves or {}).items():
            verb, _, text = words.partition(" ")
            if text in system.common_abilities:
                yield replace(self._ability(verb, text), label=label)
            elif text:
                yield Move(label, verb, {ABILITY_FIELDS[verb]: text}, is_only_told=True)
            else:
                yield replace(self._general(self.verbs[verb]), label=label)

    def _general(self, verb: Verb) -> Move:
        return Move(title_of(verb), verb.name, has=frozenset([verb.name]), by_hand=verb.name == "cast")
