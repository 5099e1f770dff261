"""How shieldlog says no. Whatever raises one of these has written nothing."""


class Refusal(Exception):
    """Something cannot be done: the cause, and the mend if there is one."""

    def __init__(self, cause: str, mend: str = "") -> None:
        super().__init__(f"{cause} {mend}".strip())
        self.cause = cause
        self.mend = mend


class Misuse(Refusal):
    """The words do not fit the command."""


class Stale(Refusal):
    """The log has moved since a preview or a form was made."""


class Damaged(Refusal):
    """A stored entry is missing, unreadable or altered."""

    def __init__(self, file: str, entry: int, fault: str) -> None:
        mend = (
            f"`verify --salvage NEW` copies entries 1 to {entry - 1} to a new file."
            if entry > 1
            else "Restore it from a copy."
        )
        super().__init__(f"{file} is damaged: entry {entry} {fault}.", mend)
        self.entry = entry
