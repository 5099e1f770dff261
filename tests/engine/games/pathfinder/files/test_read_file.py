import pytest

from shieldlog.engine import Refusal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "broken"),
        ('{"type": "npc",\n"name": ', "broken at line 2"),
        ("[" * 200_000, "nested too deeply"),
        ('{"a": ' + "9" * 9_000 + "}", "broken"),
        (" " * 5_000_001, "over the limit"),
        ("[1, 2]", "neither"),
        ('{"name": "a package"}', "neither"),
        ('{"type": "hazard", "system": {"a": 1}}', 'a Foundry "hazard"'),
        ('{"type": "npc", "name": "Imp"}', r"Imp.*missing required field system"),
        ('{"build": {"level": "\\ud800"}}', "cannot be read"),
        ('{"success": false}', "export failed"),
        ('{"success": true, "build": 3}', "cannot be read"),
    ],
    ids=lambda text: text[:20],
)
def test_any_other_file_is_refused_clearly(joined, text, cause):
    with pytest.raises(Refusal, match=cause):
        joined(text)
