import pytest

ANN = 'add Ann hp=30 ac=14 str=16 init=20 side=party strike="sword +5 1d8+3 slashing" strike="longbow +5 1d8 piercing"'
BRUTE = 'add Brute hp=60 ac=12 init=10 strike="club +5 1d6+2 bludgeoning"'


@pytest.fixture
def fifth(start):
    """Ann hits the Brute on a 7, and is hit on a 9. Neither has a bonus to any save but Ann's Strength, +3."""
    return lambda *lines: start("5e", ANN, BRUTE, *lines)
