"""A fight as a story: `chapters.py` makes a `Transcript`, and each format lays it out."""
