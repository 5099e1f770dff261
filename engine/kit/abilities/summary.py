"""An ability as its button shows it: its numbers for this owner, what it costs, and what is left of it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ....events.commands import Act, Cast
from ....events.refusal import Refusal
from ..scene import Scene
from ..uses import SLOT, slots_of
from .actions import cost_again, needs_target
from .compiled import Compiled, Step
from .costs import ACTION, lowest_slot, prices, spends_a_slot
from .expressions import Absent
from .templates import Template
from .variables import Context, context_in

UNKNOWABLE = (Absent, ArithmeticError, ValueError, Refusal)
"""A number that needs a target, or a key that the sheet lacks, is left off the button."""


class Summary(Struct, frozen=True):
    """`slots` are how many are left at each level that could pay for it. `has` is as for `Layout.switches`.

    It `reads` these fields of its command, which are its user's to choose.
    """

    numbers: str
    cost: str
    left: str
    is_spent: bool
    slots: dict[int, int]
    has: frozenset[str]
    reads: frozenset[str]
    needs_target: bool
    is_for_allies: bool
    is_kept_up: bool


def summary_of(scene: Scene[Any], ability: Compiled, command: Act | Cast) -> Summary:
    who, written, step = scene[command.who], ability.written, ability.parts[0].step
    context = replace(context_in(scene, who.id, who.id, who.id), facts=command.facts | {"again": False})
    again, level, cost = cost_again(who, ability), 0, list[str]()
    with suppress(*UNKNOWABLE):
        level = lowest_slot(scene, ability, context)
        cost = [again.replace("-", " ")] if again else _cost(scene, ability, replace(context, slot=level))
    takes_slot = spends_a_slot(ability, level) and bool(slots_of(who)) and not again
    slots = {each: left for each, left in slots_of(who).items() if takes_slot and each >= level and left}
    context = replace(context, slot=min(slots, default=level))

    uses = None if again else who.pools.get(ability.name)
    if takes_slot:
        left = f"level {context.slot}, {slots[context.slot]} left" if slots else "no slot left"
    elif uses and written.recharge:
        left = "ready" if uses.now else "recharging"
    else:
        left = f"{uses.now} of {uses.max} left" if uses else ""

    parts = list(_parts(step, context))
    rolls = [each.roll for each in (step, *parts) if isinstance(each, Step) and each.roll]
    numbers = [_roll(scene, ability, context, *rolls[0]) if rolls else "", _amount(parts, context)]
    choices = {*command.facts, *[fact for fact in scene.system.facts if fact in command.__struct_fields__]}
    reads = {*step.names, *ability.cost.names, *ability.shots.names} & choices
    features = {SLOT: slots, "shots": written.shots, "area": "area" in written.traits}
    has = {*reads, *[kind for kind, _ in rolls], *[name for name, is_so in features.items() if is_so]}
    heals = any(isinstance(each, Template) and each.sample_words()[0] == "heal" for each in parts)
    return Summary(
        numbers=", ".join(filter(None, numbers)),
        cost=", ".join(cost),
        left=left,
        is_spent=not slots if takes_slot else bool(uses and not uses.now),
        slots=slots,
        has=frozenset(has),
        reads=frozenset(reads),
        needs_target=needs_target(scene, ability),
        is_for_allies=heals or bool(step.at) or ("spell" in written.traits and not any(numbers)),
        is_kept_up=bool(again),
    )


def _cost(scene: Scene[Any], ability: Compiled, context: Context) -> list[str]:
    """But for a slot, and for the one action that most things take."""
    words: list[str] = []
    for what, size in prices(scene.system, ability.cost.text(context)):
        if what == ACTION and size != 1:
            words.append(f"{size} {scene.system.wording.action}s" if size else "free")
        elif what not in (ACTION, SLOT, ability.name):
            is_a_kind = what in scene.system.all_costs and size == 1
            words.append(("" if is_a_kind else f"{size} ") + scene.system.wording.short(what).replace("-", " "))
    return words


def _parts(step: Step, context: Context) -> Iterator[Step | Template]:
    """Its steps and lines that would apply to someone like its owner, with those of a plain outcome first."""
    outcomes = sorted(step.outcomes.items(), key=lambda each: each[0].startswith("critical-"))
    for effect in (*step.do, *[effect for _, (effects, share) in outcomes if not share for effect in effects]):
        with suppress(*UNKNOWABLE):
            if isinstance(effect, Template) or effect.holds(context):
                yield effect
                yield from _parts(effect, context) if isinstance(effect, Step) else ()


def _roll(scene: Scene[Any], ability: Compiled, context: Context, kind: str, words: Template) -> str:
    with suppress(*UNKNOWABLE):
        meant = scene.system.roll_rules[kind].read(words.text(context))
        if kind == "chance":
            return f"{meant}%"
        return scene.system.layout.roll(scene, scene[context.owner], ability.name, kind, meant)
    return ""


def _amount(parts: list[Step | Template], context: Context) -> str:
    """That of the first line that has one, such as "8d6 fire" or "heals 2d8+4"."""
    for line in parts:
        with suppress(*UNKNOWABLE):
            verb, *words = line.words(context) if isinstance(line, Template) else ("",)
            amount = " ".join(takewhile(lambda word: not word.startswith("--"), words[1:])).removesuffix("+0")
            if amount[:1].isdigit() and (verb in ("damage", "heal") or not amount.isdigit()):
                return f"heals {amount}" if verb == "heal" else amount
    return ""
