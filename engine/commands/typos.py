"""Words that were meant as flags or keys, and would otherwise pass for part of a name or of free text."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from ...events.refusal import Misuse
from .names import bare, exact, nearest
from .notation import is_amount
from .words import Key

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d"
SECRET = "secret"
UNSEEN = (SECRET, "secretly", "hidden", "hide", "private", "unseen", "invisible")

_DASH = f"[-{DASHES}]"


def file_too_late(command: str) -> Misuse:
    return Misuse("-f stands after the command.", f"Put it first: shieldlog -f FILE {command}")


def check_flags(words: Sequence[str], flags: Collection[str]) -> None:
    """Refuse a plain word that is one of these flags with the wrong dashes."""
    for word in words:
        if not word[:1].isalnum() and (found := re.fullmatch(rf"{_DASH}+([\w-]+)(?:=.*)?", word)):
            for flag in flags:
                if bare(flag) == bare(found[1]):
                    raise Misuse(f"{word} is not quite the flag {flag}.", f"Write {flag}, with two plain hyphens.")


def check_secrecy(words: Sequence[str], *, prose: bool) -> None:
    """Refuse plain words that may have been meant as --secret. In `prose`, the bare word may well end a sentence."""
    doubtful = [word for word in words if _nearly_secret(word)]
    if len(words) > 1 and words[-1].strip("()[]").casefold() in UNSEEN:
        before = words[-2]
        set_apart = " " in before or before[-1:] in f'-{DASHES}"\u201d' or not words[-1].isalpha()
        if set_apart or (not prose and bare(words[-1]).startswith(SECRET)):
            doubtful.append(words[-1])
    doubtful += [word for word, after in pairwise(words[: 2 if prose else 3]) if _is_a_heading(word, after)]
    if doubtful:
        raise _would_be_seen(doubtful[0])


def check_ending(words: Sequence[str]) -> None:
    """Refuse a condition's name or a roll's text that ends as `cursed hidden` does. The word alone is a name."""
    if len(words) > 1 and words[-1] in ("hidden", "private", "privately"):
        raise _would_be_seen(words[-1])


def _would_be_seen(word: str) -> Misuse:
    return Misuse(
        f"{word} would be read as text, which the players see.",
        "To keep it from them, end the line with --secret. If it is text, put all the text in quotes.",
    )


def _is_a_heading(word: str, after: str) -> bool:
    """As in `secret: the duke did it`, and not in `secret door`."""
    plain = bare(word) == SECRET and " " not in word
    opens_text = not (after.isalpha() and after.islower()) or after in ("the", "a", "an", "he", "she", "they", "it")
    return plain and (not word.isalpha() or word.isupper() or (word.islower() and opens_text))


def _nearly_secret(word: str) -> bool:
    if word.isalnum() or " " in word:
        return False
    found = re.fullmatch(rf"(?:\S*--|[(\[]?{_DASH}+|/)([a-z]+)\W*(?:=.*)?|([a-z]+)=.*", word.casefold())
    if not found:
        return False
    if found[2]:
        return found[2] in UNSEEN
    return SECRET.startswith(found[1]) or found[1] in (*UNSEEN, "gm") or bool(nearest(found[1], [SECRET], 0.7))


def check_newcomer(words: Sequence[str], keys: Sequence[Key]) -> None:
    """Refuse a name of several unquoted words, of which one may have been meant as a key."""
    if len(words) < 2:
        return
    if words[0].isdigit():
        raise Misuse(
            f"{words[0]} would be read as part of a name.",
            f"Write add {' '.join(words[1:])} --count {words[0]}, or put the whole name in quotes.",
        )
    for index, word in enumerate(words):
        plain, typed_as_key = bare(word), index > 0 and word.islower()
        valued = re.fullmatch(r"([a-z-]+)(?::(\S+)|([0-9]+))", word)
        if (
            plain == "hidden"
            or (index and plain == SECRET)
            or (typed_as_key and (plain in UNSEEN or nearest(plain, ["hidden"], 0.85)))
        ):
            key = "hidden=yes"
        elif typed_as_key and (count := re.fullmatch("x([0-9]+)|([0-9]+)x", word)):
            key = f"--count {count[1] or count[2]}"
        elif typed_as_key and valued and exact(valued[1], [key.name for key in keys]):
            key = f"{valued[1]}={valued[2] or valued[3]}"
        elif typed_as_key and exact(word, [key.name for key in keys if key.kind == "yes-no"]):
            key = f"{word}=yes"
        elif index and plain == "alias":
            key = "alias=NAME"
        elif typed_as_key and plain == "party":
            key = "side=party"
        else:
            continue
        raise Misuse(f'"{word}" would be read as part of a name.', f"Write {key}, or put the whole name in quotes.")


def secret_key_meant(name: str) -> str:
    """The key that keeps something from the players, if this other name may have been meant as it."""
    word = bare(name)
    if word in (SECRET, "secrets", "private") or word.endswith(("note", "notes")):
        return "notes"
    return next((key for key in nearest(word, ("hidden", "alias", "notes"), 0.8) if key[0] == word[0]), "")


def check_caption(words: Sequence[str], mend: str) -> None:
    """Refuse a die or a K=V among the unquoted words that name a spell or a roll."""
    for word in words:
        if " " not in word and ("=" in word or (is_amount(word) and not word.isalpha())):
            raise Misuse(f"{word} would be read as text.", f"{mend} If it is text, put all the text in quotes.")
