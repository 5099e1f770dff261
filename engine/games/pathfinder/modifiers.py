"""Modifiers by type: of each, only the best bonus and the worst penalty count."""

from collections.abc import Iterable, Sequence

from ...kit import Term, nearest
from .tables import Scene

STATUS, CIRCUMSTANCE, ITEM, UNTYPED = "status", "circumstance", "item", ""
TYPES = (STATUS, CIRCUMSTANCE, ITEM)

Modifier = tuple[str, str, int]
"""Its name, its type and its size."""


def stacked(modifiers: Iterable[Modifier]) -> tuple[list[Modifier], list[Modifier]]:
    """Those that count, and those that do not."""
    counted: list[Modifier] = []
    passed_over: list[Modifier] = []
    taken: set[tuple[str, bool]] = set()
    for modifier in sorted(modifiers, key=lambda modifier: -abs(modifier[2])):
        _, kind, size = modifier
        if size:
            (passed_over if kind and (kind, size > 0) in taken else counted).append(modifier)
            taken.add((kind, size > 0))
    return counted, passed_over


def total(modifiers: Sequence[Modifier]) -> int:
    return sum([size for _, _, size in stacked(modifiers)[0]]) if modifiers else 0


def reckon(scene: Scene, what: str, base: Sequence[Term], modifiers: Sequence[Modifier]) -> int:
    """The sum, on the record, with what did not stack."""
    counted, passed_over = stacked(modifiers)
    result = scene.reckon(what, [*base, *map(_term, counted)])
    if passed_over:
        terms = ", ".join(f"{name} {size:+}" for name, size in map(_term, passed_over))
        scene.remark(f"does not stack in the {what}: {terms}")
    return result


def _term(modifier: Modifier) -> Term:
    name, kind, size = modifier
    return f"{name} ({kind})" if kind else name, size


def given(scene: Scene) -> list[Modifier]:
    """Those of `--mod`, whose second word may be a type."""
    return by_type(scene, scene.mods())


def by_type(scene: Scene, terms: Iterable[Term]) -> list[Modifier]:
    modifiers: list[Modifier] = []
    for reason, size in terms:
        kind, _, name = reason.partition(" ")
        typed = kind.casefold() in TYPES
        if not typed and (meant := _type_meant(reason)):
            scene.warn(f'"{size:+} {reason}" has no type, so it stacks. Did you mean "{size:+} {meant}"?')
        modifiers.append((name or "modifier", kind.casefold(), size) if typed else (reason, UNTYPED, size))
    return modifiers


def _type_meant(reason: str) -> str:
    """A type that is misspelt, cut short, or not the first word."""
    for word in reason.casefold().split():
        if found := [kind for kind in TYPES if len(word) > 3 and kind.startswith(word)] or nearest(word, TYPES, 0.75):
            return found[0]
    return ""


def untyped(terms: Iterable[Term]) -> list[Modifier]:
    return [(name, UNTYPED, size) for name, size in terms]
