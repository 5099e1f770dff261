"""What was changed in a form that opened filled in. The form sends back how it opened."""

import msgspec

from ...engine.commands.forms import Filled, dice_of, first, given
from ...events.refusal import Refusal


def encoded(filled: Filled) -> str:
    return msgspec.json.encode(filled).decode()


def as_opened(filled: Filled) -> Filled:
    try:
        return msgspec.json.decode(first(filled, "opened"), type=dict[str, list[str]])
    except ValueError:
        raise Refusal("The form could not be read.", "Close it, and open it again.") from None


def changed_controls(old: Filled, new: Filled) -> set[str]:
    return {control_of(name) for name in (*old, *new) if _differs(old, new, name)}


def control_of(name: str) -> str:
    """A key, its rank and the box for another value change as one."""
    kind, _, key = name.partition(".")
    return f"key.{key}" if kind in ("rank", "other") else name


def _differs(old: Filled, new: Filled, name: str) -> bool:
    """Ticks come once each, in the order of turns. Only a key's values have an order that counts."""
    if name.startswith("die."):
        return dice_of({name: old.get(name, ())}) != dice_of({name: new.get(name, ())})
    was, now = given(old, name), given(new, name)
    return name != "verb" and (was != now if "." in name else set(was) != set(now))
