"""One sitting at the table, for every front end: commands, their questions and their replies."""
