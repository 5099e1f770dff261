"""Input past these limits is refused at once. docs/reference/limits.md is made from this file and its comments."""

# Commands and characters
LINE = 10_000  # Characters in a command, in a line of a script, or in a rulebook's monster
SHEET = 1_000_000  # Characters in an `add` with `own`, `gm` or `printed` keys, each of which counts as its own line
NAME = 60  # Characters in a name
NUMBER = 99_999  # Any number, such as hit points, a stat or an amount of damage
DICE = 100  # Dice in one roll
SIDES = 1_000  # Sides on a die
DAMAGE_PARTS = 9  # Parts of one damage roll, joined by `plus`
REPEATS = 100  # Values of a key that can be repeated, such as one character's strikes
COUNT = 100  # Newcomers from one `add --count`
COMBATANTS = 500  # Combatants in one encounter, including those who have left it
HELPERS = 9  # Helpers of one protector

# House rules
RULEBOOK_BYTES = 1_000_000  # The size of a house rulebook
RULEBOOK_DOTS = 100  # Full stops in one line of it
RULEBOOK_DEPTH = 20  # Files in a chain of `extends`
MONSTERS = 5_000  # Monsters in one house rulebook
HOUSE_RULES = 50  # Rules that it adds
ABILITIES = 1_000  # Abilities that it adds, conditions that it adds, or abilities on one sheet

# Abilities
ABILITY_DEPTH = 4  # Sections within sections, in one ability
SAYS = 2_000  # Characters in an ability's `says`
EXPRESSION = 300  # Characters in one of its expressions or commands
EXPRESSION_DEPTH = 30  # Levels of nesting in an expression
RULE_COMMANDS = 10  # Effects in one list, or sections under `also`
RULE_DEPTH = 8  # Abilities in a chain, each set off by the last
RULE_STEPS = 5_000  # Steps in one action (a try, an event or a die is 1, a command 5), plus 100 for each extra target

# Odds and simulation
ODDS_FACES = 200_000  # Sides of all the dice in an action, added up, for `odds`
ODDS_SECONDS = 5  # Seconds of work before `odds` gives up
FIGHTS = 1_000_000  # Fights in `simulate --fights`
VERSUS = 7  # Uses of `simulate --versus` at once

# Files
ROSTER_BYTES = 5_000_000  # The size of a spreadsheet or other file for `add --from`
ROSTER_TEXT_BYTES = 30_000_000  # The text in all its cells
ROSTER_CELLS = 1_000_000  # Its cells, up to the last row and column with a value
WORKBOOK_BYTES = 400_000_000  # Memory for reading a workbook
WORKBOOK_SECONDS = 10  # Seconds of work for reading a workbook
SCRIPT_BYTES = 50_000_000  # The size of a script
IMPORT_BYTES = 500_000_000  # The size of a file for `import`

# The browser and phones
REQUEST = 100_000  # Bytes in a request to `serve`, other than the GM's upload
SEAT_BURST = 30  # Requests from one player's seat in a burst
SEAT_RATE = 3  # Requests from it in each second after that
SEAT_PAGES = 4  # Pages open on one seat at once; the oldest is closed
