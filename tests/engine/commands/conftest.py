import pytest


@pytest.fixture
def camp(start):
    return start(
        "dq-book",
        "add Ann side=party",
        "add Onyx side=party",
        "add Gob --count 3",
        "add Wolf --count 2 side=wild",
        "condition Gob3 dead",
    )
