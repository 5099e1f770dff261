"""The rules that a house rulebook adds, made ready to judge by. A plain book never imports this."""
