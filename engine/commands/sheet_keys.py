"""Reading the K=V of `add` and `set`."""

import re
from collections.abc import Iterable, Mapping

from ...events.refusal import Refusal
from ...projections.state import State
from .. import limits
from .abilities import sheet_name
from .declarations import Key
from .grammar import Grammar
from .lookup import find_combatant, ids_by_name
from .name_matching import NEAR_MISS, exact, find, fit_name, matches, nearest, normalised
from .notation import NONE, amount, is_amount, is_number, number, yes_or_no
from .quoting import check_words
from .typos import DASHES
from .verbs import GM_KEY, OWN_KEY


def find_key(grammar: Grammar, state: State, text: str, value: str = "", verb: str = "add") -> Key:
    """A key by any of its names, or a unique beginning. Another game's key is never taken for a beginning.

    A pool of one's own is given as NOW/MAX, unless someone has it already or an ability gives it.
    """
    text = text.rstrip(f"+-{DASHES}")
    keys = {key.name: key for key in grammar.verbs[verb].keys}
    other_names = {name: key for key in keys.values() for name in (key.pool, *key.aliases) if name}
    if name := exact(text, keys):
        return keys[name]
    if name := exact(text, other_names):
        return other_names[name]
    if pool := exact(text, [*state.pool_names(), *grammar.book.abilities]):
        return Key(pool, "other", "N, or NOW/MAX")
    if not grammar.other_keys:
        if refusal := grammar.foreign_key(text, as_pool=is_pool(value)):
            raise refusal
        if not is_pool(value) or matches(text, keys) or nearest(text, [*keys, *other_names], NEAR_MISS):
            return keys[find(text, keys, "key")]
    return Key(fit_name(text).casefold(), "other", "anything, or NOW/MAX for a pool")


def is_pool(value: str) -> bool:
    return bool(re.fullmatch(" *[0-9]+ */ *[0-9]+ *", value))


def bind_keys(grammar: Grammar, state: State, texts: Iterable[str], verb: str) -> tuple[str, ...]:
    """Each K=V with the catalogue's spelling, and with ids for names."""
    bound: list[str] = []
    seen: set[str] = set()
    texts = list(texts)
    own = {text.partition("=")[2].partition(" ")[0] for text in texts if text.startswith(f"{OWN_KEY.name}=")}
    for text in texts:
        name, _, value = text.partition("=")
        sign = _sign(name)
        key = find_key(grammar, state, name, value, verb)
        if key.name in seen and not key.many:
            raise Refusal(f"{key.name} is given twice.", "Give it once.", field=key.name)
        seen.add(key.name)
        try:
            if sign:
                bound.append(_change(key, sign, value, verb))
            elif key.kind == "ability" and value in own:
                bound.append(f"{key.name}={value}")
            else:
                _check_unsigned(state, key, value.strip(), verb)
                bound += [f"{key.name}={each}" for each in bind_value(grammar, state, key, value)]
        except Refusal as refusal:
            raise refusal.about(key.name, value) from None
        most = limits.ABILITIES if key.kind == "ability" or key in (OWN_KEY, GM_KEY) else limits.REPEATS
        if key.many and key.kind != "names" and sum([each.startswith(f"{key.name}=") for each in bound]) > most:
            raise Refusal(f"{key.name} has more than {most} values.", "Leave some out.", field=key.name)
    return tuple(bound)


def _sign(name: str) -> str:
    """The + of ft+=3, or the - of ft-=3."""
    if name.endswith(("*", "/")):
        raise Refusal(f"{name}= is no way to change a value.", "Write K=N, K+=N or K-=N.")
    if name.endswith(("-", *DASHES)):
        return "-"
    return "+" if name.endswith("+") else ""


def _change(key: Key, sign: str, text: str, verb: str) -> str:
    if verb != "set":
        raise Refusal(f"{key.name}{sign}= changes a value, and only set does that.", f"Write {key.name}=N.")
    if not key.counts:
        raise Refusal(f"{key.name} is not a number, so it takes no {sign}=.", f"Write {key.name}={text}.")
    return f"{key.name}{sign}={number(text.strip(), f'{key.name}{sign}=', 0)}"


def _check_unsigned(state: State, key: Key, text: str, verb: str) -> None:
    """A sign on a pool or a score may have been meant as a change, or as the score's modifier."""
    if not text.startswith(("+", "-")) or not text[1:2].isdigit():
        return
    pool = key.kind == "pool" or key.name in state.pool_names()
    modifier = key.least < 0 and not key.assumed
    score = key.counts and key.kind != "other" and not modifier
    if key.kind == "other" and text[0] == "+":
        score = any(who.stat(key.name) > 0 for who in state.combatants.values())
    if (pool or score) and (verb == "set" or (key.assumed and key.least >= 0)):
        lead = "" if verb == "set" else "set WHO "
        raise Refusal(
            f"{key.name}={text} could be a new value or a change.",
            f"Write {key.name}={text[1:]} for the value, or {lead}{key.name}{text[0]}={text[1:]} for the change.",
        )


def bind_value(grammar: Grammar, state: State, key: Key, text: str) -> list[str]:
    text = text.strip()
    if not text:
        raise Refusal(f"{key.name} has no value.", f"Give one ({key.help}), or leave the key out.")
    if key.kind == "ability":
        return [",".join([_value(grammar, state, key, part.strip()) for part in text.strip(",").split(",")])]
    if key.split:
        return [_value(grammar, state, key, part) for part in key.split(text)]
    whole = (
        not key.many
        or key.read
        or (key.kind == "names" and (text in state.combatants or exact(text, ids_by_name(state))))
    )
    return [_value(grammar, state, key, part.strip()) for part in ([text] if whole else text.split(","))]


def _value(grammar: Grammar, state: State, key: Key, text: str) -> str:
    if key.read:
        check_words([text])
        return key.read(text)
    if key.pool and is_amount(text.replace(" ", "")) and "d" in text.lower():
        return str(amount(text, key.name, grammar.plain_die))
    match key.kind:
        case "number":
            return str(number(text, key.name, key.least, key.most))
        case "pool":
            now, slash, most = (part.strip() for part in text.partition("/"))
            full = number(most, key.name, key.least) if slash else None
            return str(number(now, key.name, 0)) if full is None else f"{number(now, key.name, 0, full)}/{full}"
        case "other":
            check_words([text])
            return _value(grammar, state, Key(key.name, "pool", ""), text) if is_pool(text) else text
        case "ability":
            return sheet_name(grammar, text, key.name)
        case "yes-no":
            return "yes" if yes_or_no(text, key.name) else "no"
        case "amount":
            return exact(text, key.choices) or str(amount(text, key.name))
        case "text" if key.choices:
            return find(text, key.choices, f"choice for {key.name} called")
        case "text":
            return (
                fit_name(text) if key.name == "name" else fit_name(text).casefold() if not text.isdigit() else text[:9]
            )
        case "names":
            return exact(text, key.choices) or find_combatant(text, ids_by_name(state))
        case "catalogue":
            return _catalogued(grammar, state, key, text)


def _catalogued(grammar: Grammar, state: State, key: Key, text: str) -> str:
    """NAME[:RANK]. Armour may be a number of points instead."""
    if key.name == "armour" and is_number(text):
        return str(number(text, key.name, 0))
    name, colon, rank = (part.strip() for part in text.partition(":"))
    names = list(grammar.catalogue(grammar.tables(state), key.name))
    found = exact(name, names) or exact(normalised(name).removesuffix(key.name), names)
    if not found and (name == "-" or normalised(name) in (NONE, "unarmed")):
        return NONE
    found = found or find(name, names, key.name, f"`define {key.name}` adds one." if key.name in grammar.rows else "")
    if colon and not key.most:
        raise Refusal(f"{key.name} takes no rank here.", f"Write {key.name}={found.replace(' ', '-')}.")
    return f"{found}:{number(rank, f'The rank of {found}', key.least, key.most)}" if colon else found


def grouped(keys: Iterable[str]) -> Mapping[str, list[str]]:
    values: dict[str, list[str]] = {}
    for key in keys:
        name, _, value = key.partition("=")
        values.setdefault(name, []).append(value)
    return values
