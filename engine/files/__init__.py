"""Ways in and out of a fight: exports, imports, rosters and sequels."""
