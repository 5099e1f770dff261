"""Words that would pass for part of a name or of free text, but were probably meant as something else.

Each `check_` is one rule, which refuses such a word and says how to write it. A word with a space in it was quoted,
and is never doubted.
"""

import re
from collections.abc import Iterator, Sequence

from ...events.commands import Add, Command, Set
from ...events.event_types import Warned
from ...events.refusal import Misuse
from ...projections.state import State
from .declarations import Verb
from .grammar import Grammar
from .lookup import find_several, group_named, ids_by_name, members_for
from .name_matching import NEAR_MISS, exact, nearest, normalised
from .notation import is_amount

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d"
SECRECY = ("secret", "secretly", "hidden", "hide", "private", "privately", "unseen", "invisible")
SYNONYMS = {"x": "count", "party": "side=party", **dict.fromkeys(SECRECY, "hidden=yes")}
"""Other words for a flag or a key of `add` and `set`."""
FLAG_SYNONYMS = {
    "advantage": "adv",
    "disadvantage": "dis",
    "level": "slot",
    **dict.fromkeys(("flank", "flanked", "flanking", "flatfooted"), "off-guard"),
    **dict.fromkeys(("on", "target", "targets"), "at"),
    **dict.fromkeys(("crit", "critical", "hit", "miss"), "outcome"),
}
OR_QUOTE = "If it is text, put all the text in quotes."
_DASH = f"[-{DASHES}]"
_LIKE_A_FLAG = rf"(?:(?<!\S)[(\[]?(?:{_DASH}+|/)|--)([a-z]+)"
_SET_APART = (
    r"(?<!\S)([a-z]+)=",  # like a key
    rf'(?:[{DASHES}] ?|[-"\u201d] |(?<!\S)[(\[])([a-z]+)\W*$',  # at the end, after a dash or a quote, or in brackets
    r"^[(\[]?(secret)(?:[^\w\s'-]| (?:the|an?|he|she|they|it)\b)",  # like a heading
    r"^(?-i:(SECRET(?= )|secret(?= [^a-z])))",  # likewise, by its case
)
_ENDINGS = (r"\b(secret(?:ly)?)$", r" (hidden|private(?:ly)?)$")
_SAID_BY_A_FLAG = {
    "condition": (r" (for$|until (?:the )?(?:start|end|next)\b)", "--rounds N and --until end a condition"),
    "roll": (
        r"^\w+(?<!k[hl]\d) .*\b((?:dis)?adv(?:antage)?|dis)$",
        "2d20kh1 keeps the higher die, and 2d20kl1 the lower",
    ),
    "note": (r" (--why) ", "a reason of several words needs quotes"),
}


def check_secrecy(words: Sequence[str], *, prose: bool) -> None:
    """A word like `secret` that stands apart from the text may be meant as --secret. In `prose` it may end the text."""
    text = " ".join('"' if " " in word else word for word in words)
    doubted = [found for found in re.finditer(_LIKE_A_FLAG, text, re.IGNORECASE) if _is_near_secret(found[1])]
    for pattern in _SET_APART if prose else _SET_APART + _ENDINGS:
        doubted += [found for found in re.finditer(pattern, text, re.IGNORECASE) if found[1].casefold() in SECRECY]
    if doubted:
        cause = f"{doubted[0][0].strip()} would be read as text, which the players see."
        raise Misuse(cause, f"To keep it from them, end the line with --secret. {OR_QUOTE}")


def _is_near_secret(word: str) -> bool:
    word = word.casefold()
    return word in (*SECRECY, "gm") or "secret".startswith(word) or bool(nearest(word, ["secret", "hidden"], 0.7))


def check_spelling(verb: Verb, words: Sequence[str], *, even_plain: bool = False) -> None:
    """A flag or a key in the wrong form, as -end or rounds=3; and where no text is due, even as a plain word."""
    for word in words:
        marked = word[:1] in f"-{DASHES}" or "=" in word
        if " " not in word and (marked or even_plain) and (spelled := spelling(verb, word)):
            raise cannot_read(verb, word, f"Write {spelled}. {or_quote(verb)}".strip())


def cannot_read(verb: Verb, word: str, hint: str) -> Misuse:
    return Misuse(f'{verb.name} cannot read "{word}" as it is.', hint)


def or_quote(verb: Verb) -> str:
    if verb.command is Add:
        return "If it is part of the name, put the name in quotes."
    return OR_QUOTE if any(arg.is_free_text for arg in verb.args) else ""


def spelling(verb: Verb, word: str) -> str:
    """How to write the flag or key that a word stands for, if it does: --count 3 for x3, and ps=20 for ps:20."""
    name, value = re.split(r"[=:]|(?=[0-9])|$", re.sub(r"^([0-9]+)([a-z]+)$", r"\2\1", word), maxsplit=1)
    if verb.keys and _is_near_hidden(name):
        name = "hidden"
    if verb.keys and normalised(name) in SYNONYMS and (value or name != "x"):
        name, _, fixed = SYNONYMS[normalised(name)].partition("=")
        value = fixed or value
    if flag := verb.flag_named(name) or verb.flag_named(FLAG_SYNONYMS.get(normalised(name), name)):
        return flag.flag if flag.kind == "switch" else f"{flag.flag} {value or flag.label}"
    for key in verb.keys:
        if normalised(key.name) == normalised(name):
            return f"{key.name}={value or ('yes' if key.kind == 'yes-no' else 'VALUE')}"
    return ""


def _is_near_hidden(word: str) -> bool:
    return bool(nearest(word, ["hidden"], 0.85))


def check_numbers(verb: Verb, text: Sequence[str]) -> None:
    """A number, a die or a K=V in free text, where the verb has other places for those."""
    for mend in [arg.numbers_go for arg in verb.args if arg.numbers_go]:
        for word in text:
            if " " not in word and ("=" in word or (is_amount(word) and not word.isalpha())):
                cause = f"{word} would be read as {'part of the name' if verb.command is Add else 'text'}."
                raise Misuse(cause, f"{mend.format(number=word)} {or_quote(verb)}")


def check_new_name(verb: Verb, words: Sequence[str]) -> None:
    """In a name of several words: a key with its value or one that needs none, or a number at either end."""
    if len(words) < 2:
        return
    alone = [*SYNONYMS, "alias", *[key.name for key in verb.keys if key.kind == "yes-no"]]
    doubted = [
        word
        for word in words[1:]
        if word.islower() and (not word.isalpha() or exact(word, alone) or _is_near_hidden(word))
    ]
    # A capital makes a word part of the name, unless it may be meant to hide someone.
    doubted += [
        word
        for place, word in enumerate(words)
        if normalised(word) == "hidden" or (place and normalised(word) == "secret")
    ]
    check_spelling(verb, doubted, even_plain=True)
    check_numbers(verb, [words[0], words[-1]])


def check_leftovers(grammar: Grammar, state: State, verb: Verb, words: Sequence[str]) -> None:
    """Words that follow the names and the amount, and would be taken for a name or for a type of damage."""
    check_spelling(verb, [word for word in words if word != "force"], even_plain=True)  # which is a type of damage too
    pools = [*grammar.wording.pools, *grammar.wording.pools.values()]
    pools += state.pool_names()
    for word in words:
        if verb.flag_named("pool") and exact(word, pools):
            raise cannot_read(verb, word, f"Write --pool {word}.")
        if verb.args[-1].kind == "amount":
            mend = (
                f"The number on the die is written {verb.name}={word}"
                if word[:1].isdigit()
                else f"Usage: {verb.usage}; --why gives a reason"
            )
            raise Misuse(f'{verb.name} has no use for "{word}".', f"{mend}.")


def check_key(grammar: Grammar, verb: Verb, name: str, value: str) -> None:
    """A K=V that is a flag, or a near miss of a key that keeps a secret. A game may keep any key, and so not notice."""
    if exact(name, [each for key in verb.keys for each in (key.name, *key.aliases)]):
        return
    flag, hides = verb.flag_named(name), normalised(name) in SECRECY and normalised(value) in ("yes", "y", "true", "1")
    if hides or (flag and flag.kind != "switch"):
        raise Misuse(f"{name} is not a key of {verb.name}.", f"Write {spelling(verb, f'{name}={value}')}.")
    if grammar.other_keys and (key := secret_key_meant(name)):
        typed = f'"{value}"' if " " in value else value
        raise Misuse(f"{name} would only be kept on the sheet, and hides nothing.", f"Write {key}={typed}.")


def secret_key_meant(name: str) -> str:
    """The key that keeps something from the players, if this other name may have been meant as it."""
    word = normalised(name)
    if word in ("secret", "secrets", "private") or word.endswith(("note", "notes")):
        return "notes"
    return next((key for key in nearest(word, ("hidden", "alias", "notes"), NEAR_MISS) if key[0] == word[0]), "")


def check_condition(grammar: Grammar, state: State, text: Sequence[str]) -> None:
    """A known condition among other words, as in `not stunned`, would make a new one that has no effect."""
    known = grammar.known_conditions(state)
    among = [name for word in text if (name := exact(word, known))]
    if len(text) > 1 and among and not exact(" ".join(text), known):
        raise Misuse(
            f'"{" ".join(text)}" would be a new condition, and not {among[0]}.',
            f"Give {among[0]} a command of its own, with the names first; {among[0]} --end ends it. {OR_QUOTE}",
        )


def typo_warnings(verb: Verb, command: Command, state: State) -> tuple[Warned, ...]:
    """For a command that binds, as it was typed: words that have a meaning, but perhaps not the one that was meant."""
    doubts = (*_groups_missed(verb, command, state), *_doubtful_text(verb, command, state), *_bonus_or_total(command))
    return tuple(map(Warned, doubts))


def _bonus_or_total(command: Command) -> Iterator[str]:
    for key in command.keys if isinstance(command, Set) else ():
        name, _, value = key.partition("=")
        if normalised(name) == "initiative" and value.isdigit() and len(value) > 1:  # high for a bonus
            yield f"{key} sets the bonus to the roll. For a place in the order, write init={value}."


def _groups_missed(verb: Verb, command: Command, state: State) -> Iterator[str]:
    for word in verb.words:
        for text in word.values_in(command) if word.takes_groups else ():
            if group := group_named(text, state):
                meant = find_several(text, state, command)
                if set(members_for(group, command)) - set(meant):
                    yield f'"{text}" is taken for {state.combatants[meant[0]].name} alone, though it is also a group.'


def _doubtful_text(verb: Verb, command: Command, state: State) -> Iterator[str]:
    """A name at an edge of the text, where the verb has room for one more; or a phrase that a flag would say."""
    if verb.name in _SAID_BY_A_FLAG and not (verb.name == "note" and command.is_secret):
        pattern, flag_says = _SAID_BY_A_FLAG[verb.name]
        texts = [str(text) for word in verb.args if word.kind in ("text", "amount") for text in word.values_in(command)]
        if found := re.search(pattern, " ".join(texts)):
            yield f'"{found[1]}" is taken for text: {flag_says}.'
    free = [str(text) for word in verb.args if word.is_free_text for text in word.values_in(command)]
    room = [word for word in verb.words if word.kind == "who" and (word.many or not word.values_in(command))]
    if not free or not room or not (words := free[0].split()):
        return
    where = f"{room[0].flag} takes a name" if room[0].flag else "names come before it"
    if room[0].single:
        where += ", with commas between them"
    names = ids_by_name(state)
    near = nearest(words[0], names, 0.75) if len(words) > 1 and words[0][:1].isupper() else []
    doubted = {free[0]: exact(free[0], names), words[0]: exact(words[0], names) or next(iter(near), None)}
    if room[0].many and not room[0].single and (not command.all_targets or len(words) == 2):
        doubted[words[-1]] = exact(words[-1], names)
    for word, name in doubted.items():
        if name:
            yield f'"{word}" is taken for text, so it does not name {name}: {where}.'
