"""Make the 5e bestiary and its page from the SRD 5.2.1 in Markdown: python scripts/make_bestiary.py FOLDER

FOLDER holds monsters-A-Z.md and animals.md, as downfallx/dnd-5e-srd-markdown has them. Only numbers and names are kept.
"""

import json
import re
import sys
from pathlib import Path

from shieldlog.engine.games.fifth.stat_blocks import read_file
from shieldlog.engine.games.registry import library_of
from shieldlog.engine.kit import Add, Upload

ROOT = Path(__file__).parents[1]
SOURCES = ("monsters-A-Z.md", "animals.md")
SLIPS = {
    "DEX DEX 10 +0 +7 CON 29 CON 29 +9 +9 INT INT 18 +4 +4 WIS WIS 15 +2 +9 CHA 27 CHA 27 +8 +8 +8 +8": (
        "DEX 10 +0 +7 CON 29 +9 +9 INT 18 +4 +4 WIS 15 +2 +9 CHA 27 +8 +8"  # Ancient Red Dragon
    ),
    "DEX DEX 13 +1 +1 CON 21 CON 21 +5 +5 INT INT 4 -3 -3 WIS WIS 10 +0 +0 CHA 5 CHA 5 -3 -3 -3 -3": (
        "DEX 13 +1 +1 CON 21 +5 +5 INT 4 -3 -3 WIS 10 +0 +0 CHA 5 -3 -3"  # Remorhaz
    ),
    "STR -5 -5 DEX DEX": "STR 1 -5 -5 DEX",  # Will-o'-Wisp
    "INT 6 -2 2 ": "INT 6 -2 -2 ",  # Young White Dragon
    "Long-strider": "Longstrider",
    "spell-casting": "spellcasting",
}

NOT_COUNTED = {
    "Movement": (
        "Abduct, Aberrant Ground, Agile, Air Form, Amorphous, Aquatic Charge, Bubble Dash, Charge, Compression, "
        "Cunning Action, Deathless Agility, Earth Glide, Ethereal Jaunt, Ethereal Stride, Etherealness, Flyby, "
        "Freeze, Hasten, Ice Walk, Incorporeal Movement, Jumper, Leap, Nimble Escape, Prowl, Pursuit, Reel, Running "
        "Leap, Spider Climb, Standing Leap, Swarm, Swoop, Teleport, Tree Stride, Tunneler, Water Form, Web Walker"
    ),
    "Senses, light and hiding": (
        "Darkness Aura, Divine Awareness, Ethereal Sight, Ignited Illumination, Illumination, Ink Cloud, Iron Scent, "
        "Light Sensitivity, Sense Magic, Shadow Stealth, Shriek, Sunlight Sensitivity, Sunlight Weakness, "
        "Transparent, Treasure Sense"
    ),
    "Breathing": ("Amphibious, Hold Breath, Limited Amphibiousness, Water Breathing"),
    "Outside a fight": (
        "Beast of Burden, Celestial Restoration, Coven Magic, Demonic Restoration, Diabolical Restoration, Eldritch "
        "Restoration, Elemental Restoration, Ephemeral, Exalted Restoration, Fiendish Restoration, Heart Sight, "
        "Hellish Restoration, Illusory Appearance, Immutable Form, Incubus Form, Inscrutable, Mimicry, Nightmare "
        "Haunting, Probing Telepathy, Shape-Shift, Shark Telepathy, Shielded Mind, Siege Monster, Soul Bag, Speak "
        "with Beasts and Plants, Spirit Jar, Succubus Form, Telepathic Bond, Training, Troll Spawn, Undead "
        "Restoration, Vampiric Connection, Wishes"
    ),
}
"""Entries that are the GM's, and that need nothing in a fight but the map's facts."""
FIGHTING_SPELLS = (
    *("animal-shapes", "animate-objects", "antilife-shell", "antimagic-field", "dispel-magic", "gate", "giant-insect"),
    *("globe-of-invulnerability", "shapechange", "summon-dragon", "time-stop", "wall-of-force", "wish"),
)
"""Of the spells whose effect is not built, those that would change a fight's numbers."""

PAGE = """\
# The 5e bestiary

`add Troll` or `add Snik monster=goblin-warrior` brings in any of the {total} creatures of the SRD 5.2.1, with its
average hit points. In the browser, search under **+ Monsters**. `status Troll` shows its attacks and abilities, and
names whatever is left to you. Look those up in the SRD, since the bestiary holds only numbers and names.

**shieldlog runs {free} of the {total} in full, apart from what every monster leaves to you.**

## What every monster leaves to you

- **The map.** You say who is in reach or in an area, who moved far enough to charge, and where a push leaves them.
  A slowed creature gets a condition that says so, and you move it.
- **Whom it may target.** The reply reminds you that a Trample needs a prone target, or that an earlier save made
  someone immune to a gaze, but does not stop you.
- **When an aura, a stench or a death burst happens.** Type `act Hezrou stench --at Ann`.
- **How a Multiattack mixes in a breath or a spell.** Use it with `act` or `cast`, and it takes no second action.
- **Small things.** Limbs are not counted. A swarm cannot be healed, but can be given temporary hit points.
- **Spells that move, light, hide or inform,** and any detail of a spell that the reply says is yours.

These traits are yours too, since they depend on the map or seldom matter in a fight:

| Kind | Traits |
|---|---|
{not_counted}

## Monsters that leave you more

shieldlog applies most of these in part. For a Swallow, say, it rolls the save and gives the conditions, and leaves you
the acid and the way out.

| Creature | Left to you |
|---|---|
{rows}

`python scripts/make_bestiary.py FOLDER` makes the bestiary and this page, with the reader that `add --from` uses.
"""


def corrected(text: str) -> str:
    """With each table on one line, and the transcription's slips mended."""
    text = re.sub(r"(?s)<table>.*?</table>", lambda table: " ".join(re.sub("<[^>]*>", " ", table[0]).split()), text)
    text = text.replace("\N{MINUS SIGN}", "-")
    for slip, right in SLIPS.items():
        if text.count(slip) != 1:
            sys.exit(f'The slip "{slip}" is there {text.count(slip)} times. Is this another transcription?')
        text = text.replace(slip, right)
    return text


def without_text(member: Add) -> list[str]:
    """Its keys, with only the names of what is left to the GM."""
    keys = [key for key in member.keys if key != "monster=none"]
    for index, key in enumerate(keys):
        if key.startswith("gm="):
            keys[index] = re.sub(r" \((?![^()]*Form).*", "", key.partition(": ")[0])
    return list(dict.fromkeys(keys))


def left_in_a_fight(keys: list[str]) -> list[str]:
    library = library_of("fifth", "abilities")
    passed_over = ", ".join(NOT_COUNTED.values()).split(", ")
    names = [re.split(r":| \(", key.removeprefix("gm="))[0] for key in keys if key.startswith("gm=")]
    # Under a spell's name stands a remark on how it is cast.
    spells = re.findall(r'^spell=(.*)|"like":"([\w-]+)"', "\n".join(keys), re.MULTILINE)
    unbuilt = [name for name in map("".join, spells) if name in FIGHTING_SPELLS and not _is_built(library[name])]
    idle = [name.replace("-", " ").title() for name in map("".join, spells) if not _is_built(library[name])]
    names = [name for name in names if name not in passed_over and name not in idle]
    return list(dict.fromkeys([*names, *[name.replace("-", " ").title() for name in unbuilt]]))


def _is_built(spell: dict[str, object]) -> bool:
    return "unbuilt" not in str(spell.get("traits")) and not spell.keys() <= {"cost", "traits", "says"}


def page(bestiary: dict[str, list[str]]) -> str:
    left = {name: entries for name, keys in bestiary.items() if (entries := left_in_a_fight(keys))}
    return PAGE.format(
        total=len(bestiary),
        free=len(bestiary) - len(left),
        not_counted="\n".join(f"| {kind} | {names} |" for kind, names in NOT_COUNTED.items()),
        rows="\n".join(f"| {name} | {', '.join(entries)} |" for name, entries in left.items()),
    )


def main(folder: Path) -> None:
    text = corrected("\n".join((folder / name).read_text(encoding="utf-8") for name in SOURCES))
    roster = read_file(Upload("the SRD", text.encode()), library_of("fifth", "abilities"))
    assert roster
    print(*roster.warnings, sep="\n")
    bestiary = {member.name: without_text(member) for member in sorted(roster.members, key=lambda each: each.name)}
    lines = [f"{json.dumps(name)}: {json.dumps(keys)}" for name, keys in bestiary.items()]
    (ROOT / "engine/games/fifth/monsters.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    (ROOT / "docs/rules/bestiary.md").write_text(page(bestiary), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
