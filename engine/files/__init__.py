"""What goes in and out: the open log, rulebooks, rosters, scripts, imports and exports."""
