"""An optional ability as the table is asked about it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ...commands.abilities import written_with
from ..scene import Scene
from ..system import Reaction
from ..uses import slots_of
from .commands import lines_of
from .compiled import Compiled, Part
from .costs import actions_taken, cost_in_words
from .variables import Context


def choices(scene: Scene[Any], ability: Compiled, part: Part, context: Context) -> Iterator[Reaction]:
    """With the lowest slot that can pay for it, and with each higher one if that would make a difference."""
    command, who = scene.command, scene[context.owner]
    higher = [level for level in slots_of(who) if level > context.slot] if context.slot else []
    for level in [context.slot, *higher]:
        priced = replace(context, slot=level)
        if actions_taken(scene, ability, priced) is not None:
            slot = None if level == context.slot else level
            word = written_with("", ability.name, slot)
            words = (word,) if who.id in (command.actor, *command.all_targets) else (word, who.name)
            using = (*command.using, written_with(who.id, ability.name, slot))
            says = f"costs {cost_in_words(scene, ability, priced)}: {_change(ability, part, priced)}"
            yield Reaction(words, who, replace(command, using=using), says=says)
            if not ability.grows:
                return


def _change(ability: Compiled, part: Part, context: Context) -> str:
    """In its author's words. A player may be asked, so its owner stands in for everyone whom it reads."""
    written, owner = ability.written, context.owner
    own = replace(context, actor=owner, target=owner, who=owner, source=owner, event=None, rolls={}, facts={})
    if written.says or not part.sums:
        return written.says.rstrip(".") or "; ".join([line.shown(own) for _, line in lines_of(part.step)])
    add = part.add.shown(own) if part.add else "its effect"
    return f"{'+' if add[:1].isdigit() else ''}{add} on {' and '.join(written.sums)}"
