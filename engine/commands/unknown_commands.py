"""What to tell someone who types a word that is not a command."""

from collections.abc import Collection, Iterable

from ...events.refusal import Misuse
from ...projections.text import listed
from .name_matching import matches, nearest, normalised
from .notation import is_amount

SLIP = 0.75
"""The cutoff of `nearest` for a command. Any lower, and `move` would be taken for a slip of `shove`."""

INSTEAD = (
    ("init initiative", "set WHO init=15", "sets someone's initiative"),
    ("init initiative ls list show look who sheet stats party", "status", "shows everyone, in order of initiative"),
    ("init initiative start begin go", "next", "starts the turns"),
    ("end endturn done pass skip turn wait", "next", "ends the turn"),
    ("end finish", "encounter", "ends the encounter"),
    ("hit strike shoot stab swing miss attacks", "attack WHO TARGET", "makes an attack"),
    ("hit dmg hurt harm wound hp health", "damage WHO 5", "deals damage"),
    ("hp health cure revive potion drink", "heal WHO 5", "heals"),
    ("hp health show look sheet stats", "status WHO", "shows one sheet"),
    ("kill die dies death slay", "condition WHO dead", "records a death"),
    ("death deathsave", "next death=14", "gives a death save as the turn starts"),
    ("save saving skill", "check WHO STAT --dc 15", "rolls a save or a check"),
    ("move walk dash stride step disengage drink", "act WHO TEXT", "records what someone does (there is no map)"),
    ("block parry protect counter react reaction", "attack --help", "shows how a reaction goes with its attack"),
    ("short long sleep", "rest", "gives the party a rest"),
    ("fix edit change correct", "amend N", "corrects action N"),
    ("edit change", "set WHO KEY=VALUE", "changes a sheet"),
    ("rename", "set WHO name=NEW", "renames someone"),
    ("delete del remove rm", "retract N", "takes out action N"),
    ("delete del remove rm flee", "leave WHO", "takes someone out of the fight"),
    ("back cancel oops revert", "undo", "takes back the last action"),
    ("spawn create join monster monsters", "add NAME", "brings someone in"),
    ("monster monsters bestiary spell spells lookup", "rules BOOK NAME", "looks up a monster or a spell"),
    ("history story recap summary", "log", "tells the fight so far"),
    ("recap summary", "shieldlog export --brief", "prints a recap"),
    ("story transcript save", "shieldlog export", "prints the story (the fight saves itself)"),
    ("load open switch", "shieldlog use NAME", "chooses a fight"),
    ("simulate", "shieldlog simulate", "plays the encounter out, as the console's How will this go? does"),
    ("browser web gui", "shieldlog serve", "opens the fight in a browser"),
)
"""Words that people expect to be commands, what to type instead, and what that does."""


def instead_of(text: str, commands: Collection[str]) -> str:
    """The hints for a word, leaving out any whose command is not to be had here."""
    return " ".join(
        f"`{command}` {does}."
        for words, command, does in INSTEAD
        if normalised(text) in words.split() and command.split()[0] in ("shieldlog", *commands)
    )


def no_such_command(text: str, commands: Collection[str], uses: Iterable[tuple[str, str]] = ()) -> Misuse:
    """`uses` are the game's other words, such as its conditions, each with the line that uses it."""
    lines = [line for word, line in uses if len(text) > 2 and matches(text, [word])]
    if is_amount(text) and "d" in text.lower():
        lines.append(f"roll {text}")
    hint = instead_of(text, commands)
    if not hint and lines:
        hint = f"Write `{lines[0]}`."
    if not hint and (near := nearest(text, commands, SLIP)):
        hint = f"Did you mean {listed(near, 'or')}?"
    hint = hint or "The command comes first, as in `attack WHO TARGET`, and `help` lists them all."
    return Misuse(f'There is no command "{text}".', hint)
