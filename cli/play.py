"""`play`."""

from .options import own_command
from .session import Session


@own_command("play", "play")
def command(session: Session) -> None:
    """Type commands at a prompt that completes words, asks for dice and waits for reactions."""
    from .prompt import play

    play(session)
