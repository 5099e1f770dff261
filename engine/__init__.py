"""The library. Programs begin at `Fight`, and docs/developers/library.md lists what is public."""

from ..events.refusal import Refusal, Stale
from .fight import Fight
from .kit.dice import DieNeeded
from .kit.textfiles import Upload

__all__ = ["DieNeeded", "Fight", "Refusal", "Stale", "Upload"]
