"""Lines into words and back, for the prompt, scripts and the page."""

import re
from collections.abc import Sequence

import msgspec

from ...events.refusal import Misuse, Refusal
from ...projections.text import printable
from .. import limits
from .typos import DASHES, check_secrecy

OPENERS = "\"'\u201c\u201d\u201e\u2018\u2019"

LONGEST_ESCAPE = len("\\u0000")

_QUOTED = r"""
    (?: \$(?P<escaped>"(?:[^"\\]|\\.)*")
      | "(?P<double>(?:[^"\\]|\\.)*)"
      | '(?P<single>.*?)'(?=\s|$)
      | [\u201c\u201d\u201e](?P<curly>[^\u201c\u201d"]*)[\u201c\u201d"]
      | [\u2018\u2019](?P<curly_single>.*?)[\u2018\u2019](?=\s|$)
    )
"""
# A quote opens only at the start of a word or value, so O'Brien needs none. $"..." holds JSON's escapes.
_WORD = rf"(?P<lead>[^\s={OPENERS}]+=)? {_QUOTED} (?P<tail>\S*) | (?P<plain>\S+)"
_UNCLOSED = rf"(?:[^={OPENERS}]+=)?\$?[{OPENERS}]"

LONG_KEYS = ("own=", "gm=", "printed=")
_FLAG = rf"(?:--|[{DASHES}])"
_SWITCH = rf"{_FLAG}(?i:secret|json|force)"
_WHY = rf"{_FLAG}why (?:=|\s+) (?:{_QUOTED}|[^\s{OPENERS}]\S*)"


def check_length(length: int, most: int = limits.LINE) -> None:
    if length > most:
        raise Refusal(f"A command may have at most {most:,} characters, and this has {length:,}.", "Shorten it.")


def _check_lengths(words: Sequence[str]) -> None:
    """A creature's abilities count apart, or a spellcaster's file could not join, nor its script be run."""
    if (whole := sum(map(len, words)) + len(words) - 1) > limits.LINE:
        check_length(len(" ".join([word for word in words if not word.startswith(LONG_KEYS)])))
        check_length(max(map(len, words)))
        check_length(whole, limits.SHEET)


def check_words(words: Sequence[str]) -> None:
    _check_lengths(words)
    text = " ".join(words)
    if not text.isascii() and any("\ud800" <= letter <= "\udfff" for letter in text):
        raise Refusal("The command holds bytes that are not text.", "Set the terminal to UTF-8 and type it again.")


def split(line: str, *, by_hand: bool = False) -> list[str]:
    """A line's words. A word processor's quotes and dashes count as plain ones, and # starts a comment.

    A note that is typed `by_hand` is refused for a --why amid its text, which a script has always been able to hold.
    """
    line = line.strip()
    verb, *rest = line.split(None, 1) or ["#"]
    if verb.startswith("#"):
        return []
    # The limit is on the words, so that whatever `quote` has lengthened can be read back.
    if len(line) > LONGEST_ESCAPE * (limits.SHEET if verb == "add" else limits.LINE):
        check_length(len(line))
    is_note = rest and len(verb) > 1 and "note".startswith(verb.casefold())
    words = [verb, *_note(rest[0], by_hand)] if is_note else _words(line)
    _check_lengths(words)
    return words


def _words(line: str) -> list[str]:
    if set(line).isdisjoint(f"{OPENERS}{DASHES}#"):  # most are, and are spared compiling the patterns
        return line.split()
    words: list[str] = []
    for found in re.finditer(_WORD, line, re.VERBOSE):
        plain = found["plain"]
        if plain is None:
            words.append(_dashes(found["lead"] or "") + _unquoted(found) + found["tail"])
        elif plain[0] == "#" and not plain[1:].isdigit():
            _check_comment(plain, line[found.end() :])
            break
        elif re.match(_UNCLOSED, plain):
            raise Misuse(f"The quote in {plain[: limits.NAME]} is never closed.", "Close it.")
        else:
            words.append(_dashes(plain))
    return words


def _check_comment(start: str, rest: str) -> None:
    """A # that is joined to a word may be part of a name, so it may not hide keys or flags."""
    if start.strip("#") and (lost := re.search(rf"(?<!\S)(?:[\w.+-]+=\S+|{_FLAG}[a-z]\S*)", rest)):
        raise Misuse(
            f"{start[: limits.NAME]} starts a comment, which would take in {lost[0][: limits.NAME]}.",
            "Put the name in quotes or, for a comment, a space after the #.",
        )


def _unquoted(found: re.Match[str]) -> str:
    if found["escaped"]:
        try:
            return msgspec.json.decode(found["escaped"], type=str)
        except ValueError:
            raise Misuse(
                f"${found['escaped']} has a bad escape.", 'Write it as a JSON string, such as $"a\\nb".'
            ) from None
    if found["double"] is not None:
        return re.sub(r'\\(["\\])', r"\1", found["double"])
    return found["single"] or found["curly"] or found["curly_single"] or ""


def _dashes(word: str) -> str:
    if word.isascii():
        return word
    word = word.translate(dict.fromkeys(map(ord, DASHES), "-"))
    return f"-{word}" if word[0] == "-" and word[1:2].isalpha() else word


def _note(text: str, by_hand: bool) -> list[str]:
    """A note is the rest of its line as it is, but for its own flags at either end, or one quoted string."""
    before, start = _flags_from(text, 0)
    text = text[start:]
    if quoted := re.match(rf"(?:--\s)? {_QUOTED} (?:\s+|$)", text, re.VERBOSE):
        after, end = _flags_from(text, quoted.end())
        if end == len(text) or (after and text[end] == "#"):
            return [*before, *after, "--", _unquoted(quoted)]
    end = _before_switches(text, len(text))
    whys = [found.start() for found in re.finditer(rf"(?<=\s){_FLAG}why[=\s]", text)]
    if whys and re.fullmatch(_WHY, text[whys[-1] : end].rstrip(), re.VERBOSE):
        end = _before_switches(text, whys[-1])
    flags, text = before + _words(text[end:]), text[:end].rstrip()
    if "--secret" not in map(str.casefold, flags):
        check_secrecy(text.split(), prose=True)
    if by_hand and (stray := re.search(rf"(?<!\S){_FLAG}why\b[=\s]*(.*)", text)):
        raise Misuse(
            "--why and what follows would be read as the note's text.",
            f"End the line with --why {quote(stray[1] or 'TEXT')}. If it is text, put all the text in quotes.",
        )
    return [*flags, *(["--", text] if text or not flags else [])]


def _flags_from(text: str, start: int) -> tuple[list[str], int]:
    """The words of a note's flags that stand here, and where they end."""
    flag, end = re.compile(rf"(?:{_SWITCH}|{_WHY})(?:\s+|$)", re.VERBOSE), start
    while found := flag.match(text, end):
        end = found.end()
    return _words(text[start:end]), end


def _before_switches(text: str, end: int) -> int:
    for word in reversed(list(re.finditer(r"\S+", text[:end]))):
        if not re.fullmatch(_SWITCH, word[0]):
            break
        end = word.start()
    return end


def quote(word: str) -> str:
    """The word as `split` will read it back."""
    if word.isascii() and word.isprintable() and word and not any(mark in word for mark in " \"'\\#$"):
        return word
    if word.isalnum():
        return word
    if printable(word) == word:
        return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'
    escaped = msgspec.json.encode(word).decode()
    return "$" + "".join(letter if printable(letter) == letter else f"\\u{ord(letter):04x}" for letter in escaped)


def join(words: Sequence[str]) -> str:
    return " ".join(map(quote, words))
