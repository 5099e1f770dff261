"""`play`."""

import sys
from contextlib import suppress

from ...events.refusal import Refusal
from ..session import Session
from .options import own_command


@own_command("play", "play")
def command(session: Session) -> None:
    """Play at a prompt that completes words and asks for dice."""
    session.at_prompt = True
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from ..prompt.loop import Prompt

        with suppress(EOFError):
            Prompt(session).run()
    else:
        _play_piped(session)


def _play_piped(session: Session) -> None:
    """Each line as it comes, with no prompt. It may count on those before it, so the first that fails is the last."""
    from ..prompt.commands import do_line

    for number, typed in enumerate(sys.stdin.buffer if sys.stdin else (), 1):
        stopped = f"Stopped at line {number}: those before it are done, and none after it."
        try:
            do_line(session, typed.decode("utf-8-sig", "surrogateescape"))
        except EOFError:
            return
        except Refusal as refusal:
            raise Refusal(str(refusal), stopped) from None
        except OSError as error:
            cause = f"{error.filename or 'The output'} cannot be used: {error.strerror}."
            raise Refusal(cause, f"{stopped} `audit` shows whether that line was written.") from None
