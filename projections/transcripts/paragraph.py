"""A paragraph of a story: one action, or a run of attacks told in one sentence."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from ..rolls import Total
from ..text import listed
from ..voice import Sentence

ANSWERED = "attacks"
"""The verb of an attack that the target's answer decides. The answer must come next, so it is joined to no other."""
TIMES = ("", "", " twice", " three times", " four times", " five times", " six times")
LONGEST_RUN = len(TIMES) - 1


class Attack(Struct, frozen=True, gc=False):
    """In words: `who`, the `verb`, the `target`, the `total`, for what `damage`, with what `weapon` and `abilities`.

    The `ending` names any reaction that met it. `health` is the word for the target before it and after it, where there
    may be no numbers.
    """

    who: str
    verb: str
    target: str
    total: Total | None = None
    damage: str = ""
    weapon: str = ""
    abilities: tuple[str, ...] = ()
    ending: str = ""
    health: tuple[str, str] = ("", "")


class Paragraph(Struct, gc=False):
    """It opens with its `attacks` or else with its `deed`, and `effects` are what came of that.

    `numbers` are its actions', which the players are not given. `weight` is the damage or healing that it accounts for.
    A `lead` goes before it. After it come its `why`, its `asides`, such as warnings, and its `working`.
    """

    numbers: list[int]
    turn: str | None
    attacks: list[Attack] = []
    deed: Sentence | None = None
    effects: list[Sentence] = []
    weight: int = 0
    is_fighting: bool = False
    is_corrected: bool = False
    is_correction: bool = False
    lead: str = ""
    why: str = ""
    asides: list[str] = []
    dice: list[str] = []
    working: list[str] = []

    @property
    def number(self) -> str:
        return "-".join(map(str, dict.fromkeys(self.numbers[:1] + self.numbers[-1:])))

    @property
    def is_blank(self) -> bool:
        return not (self.attacks or self.deed or self.effects)

    @property
    def opening(self) -> list[Sentence]:
        if self.attacks:
            return [attacks_in_words(self.attacks)]
        return [self.deed] if self.deed else []

    @property
    def sentences(self) -> list[Sentence]:
        return [*self.opening, *_changes_of_health(self.attacks), *self.effects]

    def take_in(self, following: "Paragraph") -> bool:
        """Make it one with the next, if both are attacks by the same combatant. Returns whether it did."""
        if not (self.attacks and following.attacks) or self.why or following.why:
            return False
        if ANSWERED in (self.attacks[0].verb, following.attacks[0].verb):
            return False
        if self.attacks[0].who != following.attacks[0].who or len(self.attacks) >= LONGEST_RUN:
            return False
        self.numbers += following.numbers
        self.attacks += following.attacks
        self.effects += following.effects
        self.asides += following.asides
        self.is_corrected |= following.is_corrected
        self.weight += following.weight
        self.dice += following.dice
        self.working += following.working
        return True


def attacks_in_words(attacks: Sequence[Attack]) -> Sentence:
    """So "Brakka hits the troll (17) for 11, again (22) for 9, then misses the ogre twice (8, 10)."."""
    clauses: list[str] = []
    last: Attack | None = None
    for run in _runs(attacks):
        attack, totals = run[0], ", ".join([str(each.total.points) for each in run if each.total])
        if not last or last.target != attack.target:
            clause = f"{attack.verb} {attack.target}"
        else:
            clause = "again" if last.verb == attack.verb and len(run) == 1 else attack.verb
        clause += TIMES[len(run)] if len(run) < len(TIMES) else f" {len(run)} times"
        if totals:
            clause += f" ({totals})"
        if attack.damage:
            clause += f" for {attack.damage}"
        is_another_weapon = attack.weapon and not (last and last.weapon == attack.weapon)
        if means := [attack.weapon, *attack.abilities] if is_another_weapon else attack.abilities:
            clause += f" with {listed(means)}"
        clause += attack.ending
        clauses.append(clause)
        last = attack
    *earlier, final = clauses
    joint = " and " if final.startswith("again") else ", then "
    told = f"{', '.join(earlier)}{joint}{final}" if earlier else final
    return Sentence(f"{attacks[0].who} {told}.", subject=attacks[0].who)


def _runs(attacks: Sequence[Attack]) -> Iterator[list[Attack]]:
    """Those that deal nothing are told together, if they are alike."""
    for _, run in groupby(
        attacks,
        lambda each: object() if each.damage or each.ending else (each.verb, each.target, each.weapon, each.abilities),
    ):
        yield list(run)


def _changes_of_health(attacks: Sequence[Attack]) -> Iterator[Sentence]:
    before = {each.target: each.health[0] for each in reversed(attacks)}
    for target, word in {each.target: each.health[1] for each in attacks}.items():
        if word and word != before[target]:
            yield Sentence(f"{target} is {word}.", subject=target)
