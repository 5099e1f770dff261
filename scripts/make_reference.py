"""Write docs/reference/ and the published schema from the declarations: make reference"""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from shieldlog.cli.commands import COMMANDS, GROUPS, OWN_COMMANDS, own_command_named
from shieldlog.cli.help import JSON, own_topic
from shieldlog.engine import limits
from shieldlog.engine.commands.declarations import Verb
from shieldlog.engine.commands.grammar import Grammar
from shieldlog.engine.commands.help import Entry, Topic, dice_in_words, flag_entry, key_entries, shared_verb, verb_topic
from shieldlog.engine.commands.table_columns import keys_of_row
from shieldlog.engine.commands.verbs import FORCE, MOD, NAME_KEY, OUTCOME, RULE, VERBS, WHY, WITH
from shieldlog.engine.files.jsonl import schema
from shieldlog.engine.files.rulebooks import about_book, built_in_books
from shieldlog.engine.games.registry import book_files, system_named
from shieldlog.engine.kit import System
from shieldlog.events.logfile import PATIENCE
from shieldlog.projections.text import listed

ROOT = Path(__file__).parents[1]
NOTICE = "<!-- Made by `make reference` from the declarations in the code. Change those, not this page. -->"
SYSTEMS: list[System[Any]] = sorted(
    (system_named(folder) for folder in {Path(path).parents[1].name for path in book_files(packaged=False).values()}),
    key=lambda system: system.wording.game.casefold(),
)
GRAMMARS = [system.grammar for system in SYSTEMS]
EVERYWHERE = {
    WHY: "Any command that changes the fight",
    FORCE: "Any action",
    WITH: "Any action but `note`, `rule`, `fight` and `define`",
    MOD: "Actions that roll",
    OUTCOME: "Actions that roll",
    RULE: "Actions that roll",
}
"""The flags that are said once, and not under each command."""
SHARED = {
    name: shared_verb(verb, GRAMMARS) for name, verb in VERBS.items() if all(name in each.verbs for each in GRAMMARS)
}


def page(title: str, blocks: Iterable[str]) -> str:
    return "\n\n".join([NOTICE, f"# {title}", *filter(None, blocks)]) + "\n"


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return "\n".join([f"| {' | '.join(heads)} |", "|" + "---|" * len(heads), *lines]) if lines else ""


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def link(text: str, heading: str) -> str:
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{text}](#{anchor})"


def prose(text: str) -> str:
    """With the flags that it mentions set as code."""
    return re.sub(r"`[^`]*`|(?<![\w-])(--?[a-z][a-z-]*)", lambda found: f"`{found[1]}`" if found[1] else found[0], text)


def game_links() -> str:
    return ", ".join(link(system.wording.game, system.wording.game) for system in SYSTEMS)


def rules_link(system: System[Any]) -> str:
    return f"[{system.wording.game}](../rules/{system.wording.game.lower()}.md)"


def flag_table(entries: Iterable[Entry]) -> str:
    return table(("Flag", "What it does"), [(f"`{entry.label}`", prose(entry.text)) for entry in entries])


def said_once(entry: Entry) -> bool:
    return any(entry.names == (word.flag,) and entry.text.startswith(word.help) for word in EVERYWHERE)


def introduction(topic: Topic) -> list[str]:
    usage = f"`{topic.usage.removesuffix(' [FLAGS]')}`"
    return [usage, prose(f"{topic.summary} {topic.details}".strip()), f"Example: `shieldlog {topic.example}`"]


def commands_page() -> str:
    topics = {name: own_topic(own_command_named(name)) for name in OWN_COMMANDS}
    topics |= {name: verb_topic(Grammar(), verb) for name, verb in SHARED.items()}
    groups = {group: [name for name in topics if COMMANDS[name] == group] for group in GROUPS}
    index = [(group, ", ".join(link(f"`{name}`", name) for name in names)) for group, names in groups.items()]
    for system in SYSTEMS:
        game, own = system.wording.game, [name for name in system.grammar.verbs if name not in SHARED]
        if own:
            index.append((f"In {game}", ", ".join(link(f"`{name}`", f"{name} in {game}") for name in own)))
    blocks = [
        f"First what all games share, then each game's own: {game_links()}. [Keys](keys.md) has the stats that `add` "
        "and `set` take.",
        table(("Group", "Commands"), index),
        "## Every command",
        "`shieldlog [-f FILE] [--json] COMMAND ...`",
        "The same commands work in the shell, at [the prompt](../prompt.md), in scripts and in the console's command "
        "box. Only the shell needs the word `shieldlog`. Words in capitals are yours to fill in, `[ ]` marks what you "
        "can leave out, and `...` what you can give several of.",
        "`help` lists the commands, and `help COMMAND` (or `COMMAND --help`) explains one for the game that you are "
        "playing. `help COMMAND NAME` explains one flag or key, `help COMMAND dice` names its dice, and "
        "`help COMMAND all` leaves nothing out. For another game, put its rulebook after the command: "
        "`help attack pf2e`. `--version` prints the version.",
        "A command works on the fight that `-f FILE` (`--file`) names; or else the one in the environment variable "
        "`SHIELDLOG_FIGHT`; or else the one last started or chosen in this folder, which the file `.shieldlog` "
        "remembers; or else the folder's only fight. Any path can begin with `~`. "
        "Colour is used only in a terminal, and not if `NO_COLOR` is set.",
        "These flags are not repeated below.",
        table(
            ("Flag", "Goes with", "What it does"),
            [
                *[(f"`{flag_entry(word).label}`", where, flag_entry(word).text) for word, where in EVERYWHERE.items()],
                (f"`{JSON.label}`", "Any command", f"{JSON.text} See [scripts](../developers/scripts.md)."),
            ],
        ),
        'In `--mod`, each signed number starts another modifier: `--mod "+2 high ground -1 dark"`. '
        "To spend a higher spell slot on `--with`, write `--with ABILITY:SLOT`.",
    ]
    for group, names in groups.items():
        blocks.append(f"## {group}" if group.lower() not in topics else f"## {group} commands")
        for name in names:
            flags = [entry for entry in topics[name].entries if entry.section == "Flags" and not said_once(entry)]
            games = [each.wording.game for each in GRAMMARS if name in SHARED and has_section(each.verbs[name])]
            more = ", ".join(link(game, f"{name} in {game}") for game in games)
            blocks += [f"### {name}", *introduction(topics[name]), flag_table(flags), more and f"More in {more}."]
    for system in SYSTEMS:
        blocks += game_blocks(system)
    return page("Commands", blocks)


def game_blocks(system: System[Any]) -> list[str]:
    game, verbs = system.wording.game, system.grammar.verbs.values()
    blocks = [f"## {game}", f"The guide to {rules_link(system)} shows these in play."]
    first_with: dict[Entry, str] = {}
    for verb in verbs:
        if has_section(verb):
            blocks += [f"### {verb.name} in {game}", *verb_blocks(system, verb, first_with)]
    rows = [
        (f"`{verb.name}`", f"`{verb.example}`", dice_facts(system, verb))
        for verb in verbs
        if not has_section(verb) and (dice_facts(system, verb) or verb.example != SHARED[verb.name].example)
    ]
    blocks += [f"### Other commands in {game}", table(("Command", "Example", "Dice"), rows)]
    if system.turn_dice:
        blocks.append(f"Any action that ends a turn can also be given these dice: {dice(system.turn_dice)}.")
    return blocks


def own_flags(verb: Verb) -> list[Entry]:
    """Those of a game's verb that the shared one does not explain."""
    known = [(word.flag, word.help) for word in SHARED[verb.name].flags] if verb.name in SHARED else []
    entries = [flag_entry(word) for word in verb.flags if (word.flag, word.help) not in known]
    return [entry for entry in entries if not said_once(entry)]


def is_reworded(verb: Verb) -> bool:
    shared = SHARED.get(verb.name)
    return not shared or (verb.args, verb.details) != (shared.args, shared.details)


def has_section(verb: Verb) -> bool:
    return is_reworded(verb) or bool(own_flags(verb))


def verb_blocks(system: System[Any], verb: Verb, first_with: dict[Entry, str]) -> list[str]:
    """A flag is explained under the first verb that has it."""
    topic, flags = verb_topic(system.grammar, verb), own_flags(verb)
    blocks = introduction(topic) if is_reworded(verb) else [f"Example: `shieldlog {verb.example}`"]
    blocks.append(flag_table(entry for entry in flags if entry not in first_with))
    for other in dict.fromkeys(first_with[entry] for entry in flags if entry in first_with):
        same = [entry.names[0] for entry in flags if first_with.get(entry) == other]
        blocks.append(f"As for {link(f'`{other}`', f'{other} in {system.wording.game}')}: {code(same)}.")
    first_with |= {entry: verb.name for entry in flags if entry not in first_with}
    return [*blocks, dice_facts(system, verb), f"It is also called {code(verb.aliases)}." if verb.aliases else ""]


def dice_facts(system: System[Any], verb: Verb) -> str:
    is_rolled_here = verb.name in ("act", "cast", "damage")
    own = {
        die: sides
        for die, sides in verb.dice.items()
        if die not in system.turn_dice or die in verb.bare or (is_rolled_here and die in system.hit_dice)
    }
    facts = [
        f"Numbers after the names are {', then '.join(f'`{die}`' for die in verb.bare)}." if verb.bare else "",
        f"Dice by name: {dice(own)}." if own else "",
        f"For `--outcome`: {code(verb.outcomes)}." if verb.outcomes else "",
    ]
    return " ".join(filter(None, facts))


def dice(sides: dict[str, int]) -> str:
    return re.sub(r"(?<![(\w-])(?!to )[a-z][\w-]*", r"`\g<0>`", dice_in_words(sides))


def key_table(entries: Iterable[Entry]) -> str:
    rows = [(code(name.removesuffix("=") for name in entry.names), prose(entry.text)) for entry in entries]
    return table(("Key", "What it is"), rows)


def keys_page() -> str:
    shared = SHARED["add"].keys
    blocks = [
        "A key is one of a character's stats, written `KEY=VALUE`. Give keys to [`add`](commands.md#add) as someone "
        "joins and to [`set`](commands.md#set) later, or use them as the headings of a spreadsheet.",
        '```text\nadd Ann hp=28 ac=18 strike="longsword +5 1d8+3 slashing" side=party\nset Ann hp=9 ac+=1\n```',
        f"First the keys that all games share, then each game's own: {game_links()}.",
        "## Every game",
        key_table(key_entries(shared)),
        f"`set` also takes `{NAME_KEY.name}`, to give someone {NAME_KEY.help}. It refuses `hp=+3`, which could be a "
        "new value or a change: write `hp=3` or `hp+=3`. What someone did while `hidden` stays hidden, unless you "
        "`amend` the action that added them.",
    ]
    for system in SYSTEMS:
        keys = [key for key in system.grammar.keys if key.name not in [each.name for each in shared]]
        blocks += [f"## {system.wording.game}", f"The guide to {rules_link(system)} shows these in use."]
        blocks.append(key_table(key_entries(keys)))
        if aliases := [f"`{key.name}` ({', '.join(key.aliases)})" for key in keys if key.aliases]:
            blocks.append(f"Some keys have other names: {listed(aliases)}.")
        blocks.append(f"For `--pool`, the kinds of points are {code(system.wording.pools)}.")
        if system.other_keys:
            blocks.append("Any other key is kept on the sheet, so keys must be spelled in full.")
        kinds = [kind for kind in system.rows if kind in VERBS["define"].args[0].choices]
        rows = [(f"`define {kind}`", code(keys_of_row(system.rows[kind][1]))) for kind in kinds]
        blocks.append(table(("Equipment", "Keys"), rows))
    return page("Keys", blocks)


def rulings_page() -> str:
    blocks = [
        "A ruling is a named choice where the rules can be read two ways. `rules` shows those of your fight.",
        table(
            ("To choose one", "Type"),
            [
                ("As the fight starts", "`new ambush --rules 5e --rule critical=double`"),
                ("From now on", "`rule critical=double`"),
                ("For one action", "`attack Ann Ogre --rule critical=double`"),
                ("To see what it would have changed", "`replay --rule critical=double`"),
            ],
        ),
        f"To keep a choice for every fight, put it in your [house rules](../house-rules.md). Games: {game_links()}.",
    ]
    for system in SYSTEMS:
        books = built_in_books(system.name)
        blocks += [f"## {system.wording.game}", "\n".join(f"- `{b.name}`: {about_book(b.name)}" for b in books)]
        rows: list[Sequence[str]] = []
        for name, ruling in {name: ruling for book in books for name, ruling in book.rulings.items()}.items():
            defaults = {book.name: book.rulings[name].choice for book in books if name in book.rulings}
            if len(defaults) == len(books) and len(set(defaults.values())) == 1:
                default = f"`{ruling.choice}`"
            else:
                default = "; ".join(
                    f"`{choice}` in {listed([book for book in defaults if defaults[book] == choice])}"
                    for choice in dict.fromkeys(defaults.values())
                )
            choices = code(ruling.choices) + (f", or any {ruling.also}" if ruling.also else "")
            rows.append((f"`{name}`", choices, default, ruling.reason))
        blocks += [table(("Ruling", "Choices", "Default", "What it decides"), rows), f"See also {rules_link(system)}."]
    return page("Rulings", blocks)


def limits_page() -> str:
    blocks = [
        "Anything past one of these limits is refused at once. A fight can be any length, and you can undo all the way "
        "back: [speed](../developers/speed.md) says what a long one costs in time and memory. If two programs write "
        f"to one fight at once, the second waits up to {PATIENCE} seconds before it gives up."
    ]
    for section in Path(limits.__file__).read_text(encoding="utf-8").split("\n\n# ")[1:]:
        title, *lines = section.splitlines()
        rows: list[Sequence[str]] = []
        for line in lines:
            name, (_, what) = line.partition(" ")[0], line.split("  # ")
            value = getattr(limits, name)
            rows.append((what, f"{value // 10**6} MB" if name.endswith("BYTES") else f"{value:,}"))
        blocks += [f"## {title}", table(("What", "At most"), rows)]
    return page("Limits", blocks)


def files() -> dict[str, str]:
    """The text of each, by its path in the repository."""
    return {
        "docs/reference/commands.md": commands_page(),
        "docs/reference/keys.md": keys_page(),
        "docs/reference/rulings.md": rulings_page(),
        "docs/reference/limits.md": limits_page(),
        "docs/developers/entry.schema.json": json.dumps(schema(), indent=1) + "\n",
    }


if __name__ == "__main__":
    for path, text in files().items():
        (ROOT / path).parent.mkdir(exist_ok=True)
        (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
