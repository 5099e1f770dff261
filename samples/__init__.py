"""The manual's sample files. This makes them a package, so that an installed `shieldlog samples` can write them out."""
