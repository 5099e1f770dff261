"""The cast and the closing table in words, for the formats that have no chart."""

from .fortunes import Fortune

HEADS = ("Name", "Blocks made", "Damage stopped", "Damage taken", "At the end")
UNKNOWN = "?"
STOPPED = "Damage stopped is what shields and armour kept off, of the blows whose damage was rolled."


def side_of(fortune: Fortune) -> str:
    return fortune.side + ", hidden" * fortune.hidden


def ending_of(fortune: Fortune) -> str:
    shields = [f"{shield.name} {shield.reading}" for shield in fortune.shields.values()]
    return "; ".join([", ".join(dict.fromkeys([fortune.health.reading, *fortune.conditions])), *shields])


def closing_row(fortune: Fortune) -> list[str]:
    figures = [UNKNOWN if figure is None else str(figure) for figure in (fortune.stopped, fortune.taken)]
    return [fortune.name, str(fortune.blocks), *figures, ending_of(fortune)]
