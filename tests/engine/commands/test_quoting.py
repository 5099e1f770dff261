from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shieldlog.engine import Refusal, limits
from shieldlog.engine.commands.quoting import join, quote, split

AWKWARD = [*"\"'\\#$= \t\n-a1\u201c\u201d\u2018\u2019\u2013\u00a0\x1b", "--secret", "--why", "note ", "-- "]
TEXTS = st.text() | st.lists(st.sampled_from(AWKWARD)).map("".join)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("attack Glug O'Brien 52  # a close one", ["attack", "Glug", "O'Brien", "52"]),
        ("explain #4", ["explain", "#4"]),
        ("add \u201cOld Tom\u201d weapon=\u2018battle axe\u2019", ["add", "Old Tom", "weapon=battle axe"]),
        ("add \u201eOld Tom\u201c\u00a0size=\u22121", ["add", "Old Tom", "size=-1"]),
        ("attack A B \u2013arc rear \u2014no\u2011block", ["attack", "A", "B", "--arc", "rear", "--no-block"]),
        ('note Tom\'s "axe" # 1 --secret', ["note", "--secret", "--", 'Tom\'s "axe" # 1']),
        ('note --secret a trap --why "it\'s late"', ["note", "--secret", "--why", "it's late", "--", "a trap"]),
        ("note a trap --secret --why late --force", ["note", "--secret", "--why", "late", "--force", "--", "a trap"]),
        ("Note \u201ca trap\u201d \u2014secret", ["Note", "--secret", "--", "a trap"]),
        ("note rain \u2013why \u201cit\u2019s late\u201d", ["note", "--why", "it\u2019s late", "--", "rain"]),
        ('note "a trap" --secret  # for later', ["note", "--secret", "--", "a trap"]),
        ('note "ask --why not"', ["note", "--", "ask --why not"]),
        ('note "Run" he said, "now"', ["note", "--", '"Run" he said, "now"']),
        ("note he asked --why not me", ["note", "--", "he asked --why not me"]),
        ("# " + "long " * limits.LINE, []),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_line_is_read_as_people_and_word_processors_write_it(line, words):
    assert split(line) == words


@pytest.mark.parametrize("line", ['add "Old Tom', "add Tom weapon='battle axe", "add Tom weapon=\u201cbattle axe"])
def test_a_quote_that_is_never_closed_is_refused(line):
    with pytest.raises(Refusal, match="never closed"):
        split(line)


def test_a_word_processors_minus_inside_quotes_is_still_a_minus(duel):
    action = duel.do("attack Glug Bran 52 \u2013mod \u201c\u20135 wading\u201d")
    assert action.command.mods == ("-5 wading",)


def test_the_limit_counts_the_words_and_not_their_escapes():
    text = "\x01" * (limits.LINE - len("leave "))
    assert split(join(["leave", text])) == ["leave", text]
    with pytest.raises(Refusal, match="at most 10,000 characters"):
        split(join(["leave", text + "x"]))


@given(st.lists(TEXTS))
def test_any_words_are_read_back_from_one_line(words):
    line = join(["leave", *words])
    assert split(line) == ["leave", *words]
    assert line.splitlines() == [line]


@given(TEXTS, TEXTS)
def test_a_quoted_note_is_read_back_beside_its_flags(text, why):
    words = split(f"note {quote(text + ' ')} --secret --why {quote(why)}")
    assert words == ["note", "--secret", "--why", why, "--", text + " "]


@given(st.sampled_from(["", "note ", "add "]), TEXTS)
def test_any_line_gives_words_or_a_refusal(verb, text):
    with suppress(Refusal):
        assert all(isinstance(word, str) for word in split(verb + text))
