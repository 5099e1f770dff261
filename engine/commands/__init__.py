"""A command up to the moment that it is judged: declared, parsed, bound, completed, explained and shown as a form."""
