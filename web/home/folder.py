"""A folder's fights. They are the only files that the home page reads or makes."""

import os
from itertools import count
from urllib.parse import quote

from msgspec import Struct

from ...engine import Fight, limits
from ...events.refusal import Refusal
from ...projections.state import PARTY
from ...projections.text import printable

ENDING = ".fight"
NOT_IN_FILES = '/\\:*?"<>|'


class FightSummary(Struct, frozen=True):
    """`played` is the time of the last entry. A fight that cannot be opened has only its `trouble`."""

    file: str
    game: str = ""
    rulebook: str = ""
    party: list[str] = []
    others: int = 0
    clock: str = ""
    entries: int = 0
    played: str = ""
    trouble: str = ""

    @property
    def title(self) -> str:
        return self.file.removesuffix(ENDING)

    @property
    def link(self) -> str:
        return console_path(self.file)


def console_path(file: str) -> str:
    """From the home page."""
    return f"fights/{quote(file, safe='')}/"


def summary_of(fight: Fight, file: str) -> FightSummary:
    status, wording = fight.status(), fight.rules.system.wording
    present = [card for card in status.combatants if not card.left]
    party = [card.name for card in present if card.side == PARTY]
    clock, played = f"{wording.round} {status.round}", fight.timeline.entries[-1].at
    return FightSummary(
        file, wording.game, status.rulebook, party, len(present) - len(party), clock, fight.head, played
    )


class Folder:
    def __init__(self, path: str = os.curdir) -> None:
        self.path = path
        self._summaries: dict[str, tuple[object, FightSummary]] = {}

    def files(self) -> list[str]:
        try:
            names = [name for name in os.listdir(self.path) if name.endswith(ENDING) and printable(name) == name]
        except OSError:
            return []
        return sorted(name for name in names if os.path.isfile(self._path_of(name)))

    def file_at(self, path: str) -> str | None:
        """Which of the fights here is at this path."""
        return next((file for file in self.files() if os.path.samefile(self._path_of(file), path)), None)

    def existing(self, file: str) -> str:
        """A fight's path. What a page sends is only ever looked for in the list."""
        if file not in self.files():
            raise Refusal(f"There is no fight {file} in this folder.", "The home page lists them.")
        return self._path_of(file)

    def summaries(self) -> list[FightSummary]:
        """The last played first."""
        return sorted(map(self._summary, self.files()), key=lambda summary: summary.played, reverse=True)

    def free_name(self, stem: str) -> str:
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(name for name in names if not os.path.lexists(self._path_of(name + ENDING)))

    def keep(self, fight: Fight, name: str) -> str:
        """Save a fight under a name that the GM typed. Returns its file."""
        if len(name) > limits.NAME:
            raise Refusal(f"A name has at most {limits.NAME} characters.", "Shorten it.")
        if name[:1] in ("", ".") or printable(name) != name or any(mark in name for mark in NOT_IN_FILES):
            raise Refusal(f'"{name}" cannot name a file.', f"Use no {' '.join(NOT_IN_FILES)} and no dot at the start.")
        fight.save_as(self._path_of(name + ENDING))
        return name + ENDING

    def _path_of(self, file: str) -> str:
        return os.path.normpath(os.path.join(self.path, file))

    def _summary(self, file: str) -> FightSummary:
        """A fight is opened again only once its file has changed."""
        try:
            stat = os.stat(self._path_of(file))
            version = stat.st_mtime_ns, stat.st_size
            if self._summaries.get(file, (None,))[0] != version:
                with Fight.open(self._path_of(file)) as fight:
                    self._summaries[file] = version, summary_of(fight, file)
        except (OSError, Refusal) as trouble:
            return FightSummary(file, trouble=str(trouble))
        return self._summaries[file][1]
