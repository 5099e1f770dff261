"""A folder's fights. They are the only files that the home page reads or makes."""

import os
import re
from itertools import count
from urllib.parse import quote

from msgspec import Struct

from ...engine import Fight, limits
from ...engine.commands.name_matching import fit_title
from ...events.commands import ChangeFight
from ...events.refusal import Refusal
from ...projections.state import PARTY
from ...projections.text import printable

ENDING = ".fight"
NOT_IN_FILES = '/\\:*?"<>|'


class FightSummary(Struct, frozen=True):
    """`played` is the time of the last entry. A fight that cannot be opened has only its `trouble`."""

    file: str
    title: str
    game: str = ""
    rulebook: str = ""
    party: list[str] = []
    others: int = 0
    clock: str = ""
    entries: int = 0
    played: str = ""
    trouble: str = ""

    @property
    def shows_file(self) -> bool:
        return not is_named_for(self.file, self.title)

    @property
    def link(self) -> str:
        return console_path(self.file)


def file_stem(title: str) -> str:
    """The title, as far as every system allows it in a file's name."""
    plain = re.sub(f"[{re.escape(NOT_IN_FILES)}]", " ", printable(title).replace(": ", " - "))
    return " ".join(plain.split()).strip(". ") or "fight"


def is_named_for(file: str, title: str) -> bool:
    """Where it is not, the file is shown beside the title. So a copy can be told from its original."""
    return file.removesuffix(ENDING) in (title, file_stem(title))


def rename(fight: Fight, title: str) -> None:
    if (title := fit_title(title)) != fight.name:
        fight.do(ChangeFight(title))


def console_path(file: str) -> str:
    """From the home page."""
    return f"fights/{quote(file, safe='')}/"


def summary_of(fight: Fight, file: str) -> FightSummary:
    status, wording = fight.status(), fight.rules.system.wording
    present = [card for card in status.combatants if not card.left]
    party = [card.name for card in present if card.side == PARTY]
    clock, played = f"{wording.round} {status.round}", fight.timeline.entries[-1].at
    return FightSummary(
        file, fight.name, wording.game, status.rulebook, party, len(present) - len(party), clock, fight.head, played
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

    def free_title(self, title: str) -> str:
        """This one or, if a fight here has it or its file, the first that is free with a number after it."""
        taken = {summary.title for summary in self.summaries()}
        titles = (title if number == 1 else f"{title[: limits.NAME - 5]} {number}" for number in count(1))
        return next(each for each in titles if each not in taken and not os.path.lexists(self._path_for(each)))

    def keep(self, fight: Fight, title: str) -> str:
        """Save a fight under a title that the GM typed. Returns its file."""
        title = fit_title(title)
        if self.free_title(title) != title:
            raise Refusal(f'There is already a fight called "{title}", or its file.', "Give this one another title.")
        rename(fight, title)
        fight.save_as(self._path_for(title))
        return file_stem(title) + ENDING

    def _path_for(self, title: str) -> str:
        return self._path_of(file_stem(title) + ENDING)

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
            return FightSummary(file, file.removesuffix(ENDING), trouble=str(trouble))
        return self._summaries[file][1]
