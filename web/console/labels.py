"""What a form calls the words, keys and dice of the grammar."""

import re
from collections.abc import Iterable

from ...engine.commands.words import Verb, Word
from ...projections.wording import capital

LABELS = {"who": "who acts", "mods": "modifier", "rulings": "ruling", "half": "half damage to", "of": "of whose turn"}
INITIALS = ("ac", "dc", "hp", "map")


def spelled(name: str) -> str:
    """So shield-hp is "shield HP", and damage2 "damage 2"."""
    return " ".join([part.upper() if part in INITIALS else part for part in re.findall(r"\d+|[^\d\s-]+", name)])


def label_of(word: Word) -> str:
    if word.field in ("target", "targets") and word.label == "WHO":
        return "who"
    if word.field == "text" and word.optional:
        return "what for"
    return LABELS.get(word.field) or spelled(word.flag or word.field)


def hint_of(word: Word) -> str:
    """An example of what its box takes, or what it means when it is left blank."""
    if word.field == "weapon":
        return "the usual"
    if example := re.search(r'as in "([^"]+)"', word.help):
        return example[1]
    return {"amount": "5, or 2d6+1", "mod": "+2 high ground"}.get(word.kind, "")


def stat_captions(options: Iterable[str]) -> dict[str, str]:
    return {text: f"{who}'s {spelled(stat)}" for text in options for who, _, stat in [text.rpartition(".")]}


def in_form_words(text: str, verb: Verb | None) -> str:
    """With each of the verb's flags called by its field's label, but in a command that is quoted to be typed."""
    words = {word.flag: word for word in verb.flags} if verb else {}

    def labelled(found: re.Match[str]) -> str:
        if not (word := words.get(found[1])):
            return found[0]
        return f"“{capital(label_of(word))}”" + ("" if found[2] in (None, f" {word.label}") else found[2])

    return re.sub(r"`[^`]*`|(?<![\w\"-])(--[a-z][a-z-]*)( [A-Z]+(?:\.[A-Z]+)?\b)?", labelled, text).strip()
