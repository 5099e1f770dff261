"""The prompt's commands: the shell's, with `help` and `quit`, and the short forms that a fight needs most."""

from click.shell_completion import CompletionItem, ShellComplete

from ...engine.commands.grammar import find_verb
from ...engine.commands.help import EVERYTHING
from ...engine.commands.name_matching import matches
from ...engine.commands.parse_flags import is_flag
from ...engine.commands.quoting import split
from ...engine.commands.short_forms import favourite
from ...events.refusal import Refusal
from ..commands import COMMANDS, OWN_COMMANDS
from ..main import run_line, shieldlog
from ..session import Session

OWN = {"help": "List the commands, or explain one.", "quit": "Leave the prompt. Everything is already saved."}
NAMES = (*COMMANDS, *OWN)


def do_line(session: Session, text: str) -> None:
    """Raises EOFError for `quit`. A line may be copied whole from the shell."""
    words = split(text.strip().removeprefix("$ ").removeprefix("shieldlog "), by_hand=session.ask is not None)
    match [command_meant(session, words[0]), *words[1:]] if words else []:
        case []:
            pass
        case ["quit", *_]:
            raise EOFError
        case ["play", *_]:
            raise Refusal("This is the prompt already.", "`use NAME` changes the fight.")
        case ["help", topic, *rest] if topic != EVERYTHING:
            name = command_meant(session, topic)
            run_line(session, ["help"] if name in OWN else ["help", name, *rest])
        case command:
            with session.staying():
                run_line(session, command)


def command_meant(session: Session, text: str) -> str:
    if name := "quit" if text.casefold() == "exit" else favourite(text, NAMES):
        return name
    names = NAMES if text in NAMES else dict.fromkeys([*NAMES, *session.game_verbs()])
    if not matches(text, names) and session.game_verbs():
        raise session.fight.rules.grammar.no_such_command(text, [*OWN_COMMANDS, *OWN])
    return find_verb(text, names)


def complete_line(session: Session, words: list[str], incomplete: str) -> list[CompletionItem]:
    name = command_meant(session, words[0]) if words else ""
    if name and (name != "help" or len(words) > 1):
        return _complete(session, [name, *words[1:]], incomplete)
    own = [CompletionItem(word, help=summary) for word, summary in OWN.items() if word.startswith(incomplete)]
    commands = [item for item in _complete(session, [], incomplete) if item.value != "play"]
    return commands if name else commands + own


def _complete(session: Session, words: list[str], incomplete: str) -> list[CompletionItem]:
    flag, equals, value = incomplete.partition("=")
    if not (is_flag(flag) and equals):
        return ShellComplete(shieldlog, {"obj": session}, "shieldlog", "").get_completions(words, incomplete)
    found = _complete(session, [*words, flag], value)
    return [CompletionItem(f"{flag}={item.value}", help=item.help) for item in found if item.type == "plain"]
