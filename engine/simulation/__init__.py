"""What usually happens: a fight played on many times, by tactics, under the rules that judge it at the table."""
