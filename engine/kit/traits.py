"""The traits of an ability that tell `simulate` what only a GM, or a map, would know."""

__all__: list[str] = ["NEEDS_ALLY", "NEEDS_GM", "NEEDS_RUN_UP", "ONLY_AT"]

NEEDS_GM = "needs-gm"
"""Its numbers alone would make it better than it is."""
NEEDS_ALLY, NEEDS_RUN_UP = "needs-ally", "needs-run-up"
USED_UP = "used-up"
"""It is a thing that is carried, and nobody is taken to have a second."""
ONLY_AT = "only-at-"
"""Before a condition that its target must have. With several, any one will do."""
