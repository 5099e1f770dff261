import pytest

from shieldlog.engine import Fight, Refusal
from shieldlog.engine.files.exports import save
from shieldlog.events import logfile


@pytest.fixture(autouse=True)
def windows(monkeypatch, tmp_path):
    monkeypatch.setattr(logfile, "WINDOWS", True)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("con", "con for a device"), ("LPT1.old", "LPT1 for a device"), ("what?", "no [?]"), ("act 1: ford", "no :")],
)
def test_a_name_that_windows_forbids_is_refused_by_its_cause(name, cause, tmp_path):
    with pytest.raises(Refusal, match=cause):
        Fight.new(f"{name}.fight", "d20")
    with pytest.raises(Refusal, match=cause):
        save(f"{name}.md", "story")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["conan", "com10", "the con"])
def test_a_name_that_is_only_like_a_devices_is_allowed(name, tmp_path):
    Fight.new(f"{name}.fight", "d20").close()
    assert (tmp_path / f"{name}.fight").is_file()
