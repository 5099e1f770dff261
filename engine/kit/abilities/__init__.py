"""Abilities, house rules and conditions that are data. A command that uses none imports none of this.

`tables` reads one from TOML, and `compiled` checks it, with its `expressions` and `templates`. Once on a sheet
(`handing_out`), it is used as an action (`actions`), or waits for one of its `moments` (`passives`). Either way it pays
its `costs`, and `effects` makes its roll and carries out its `commands`.
"""
