import pytest

from shieldlog.engine import Refusal
from shieldlog.engine.kit.textfiles import Upload, filled_lines, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["", "é", "Name\r\nZoë\r\n", "note ½\n", "note \u201c5 €\u201d", "add José ps=1\nadd xJosé\n", "add Þór\n" * 900],
    ids=lambda text: ascii(text[:20]),
)
def test_a_short_file_is_read_in_the_encoding_that_it_was_saved_in(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a", "script", 10**6) == text.replace("\r", "")


@pytest.mark.parametrize("data", [b"PK\x03\x04\x14\x00\x06\x00", b"add\0\0\0\1", b"\x81\x8d\x90"])
def test_a_file_that_is_not_text_is_refused(tmp_path, data):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(Refusal, match="is not plain text"):
        read_text(tmp_path / "a", "script", 10**6)


def test_a_file_is_read_up_to_its_limit_and_refused_past_it(tmp_path):
    (tmp_path / "a").write_bytes(b"next\n" * 200_000)
    assert read_text(tmp_path / "a", "script", 10**6).count("\n") == 200_000

    (tmp_path / "a").write_bytes(b"next\n" * 200_000 + b"\n")
    with pytest.raises(Refusal, match="over the limit of 1 MB"):
        read_text(tmp_path / "a", "script", 10**6)


@pytest.mark.parametrize(("encoding", "assumed"), [("utf-8", 0), ("utf-16", 0), ("utf-16-le", 0), ("cp1251", 1)])
def test_an_encoding_that_had_to_be_assumed_is_named(encoding, assumed):
    warnings = []
    read_text(Upload("a", "add Ivan\nadd Жук".encode(encoding)), "script", 10**6, warnings.append)

    assert ["Windows-1252 was assumed" in text and "save it as UTF-8" in text for text in warnings] == [True] * assumed


def test_filled_lines_keep_their_numbers():
    assert list(filled_lines("a b\n\n \t\n  c\u2028d \n\ne")) == [(1, "a b"), (4, "c\u2028d "), (6, "e")]
