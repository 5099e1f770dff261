"""The fifth edition, as in the SRD 5.2.1. It builds on the d20 game, and most of it is data."""
