import re
from html import unescape

from shieldlog.web.console import history


def pieces(answer):
    return [unescape(text) for text in re.findall(r"<textarea[^>]*>(.*?)</textarea>", answer["html"], re.DOTALL)]


def test_posts_are_the_shells_own_in_pieces_and_for_the_players_unless_told(site, duel):
    duel.do("note the bridge is a trap --secret")
    for number in range(30):
        duel.do(["note", f"omen {number} " + "</textarea> " * 8])
    web = site(duel)

    posts = pieces(web.post("posts", {"format": "discord"}))

    assert len(posts) > 1
    assert "\n---\n".join(posts) == duel.export("discord", players=True).strip()
    assert "a trap" not in "".join(posts)
    assert "a trap" in pieces(web.post("posts", {"format": "text", "audience": "gm"}))[0]


def test_a_part_of_the_story_is_copied_or_downloaded_and_a_wrong_one_is_refused(site, duel):
    for line in ("note rain", "encounter the cave", "note bats", "round", "note drums"):
        duel.do(line)
    web = site(duel)

    answer = web.post("posts", {"format": "md", "encounter": 2, "rounds": "1"})
    link = unescape(re.search(r'href="(transcript/players/md[^"]*)"', answer["html"])[1])

    for text in (pieces(answer)[0], web.get(web.gm + link).text):
        assert [word in text for word in ("rain", "bats", "drums")] == [False, True, False]
    assert "Pick which encounter" in web.post("posts", {"format": "md", "rounds": "1"})["message"]
    assert "There is no encounter 3" in web.post("posts", {"format": "md", "encounter": 3})["message"]
    assert web.get(web.gm + "transcript/gm/md?encounter=x").status_code == 422


def test_a_story_too_long_to_copy_is_offered_for_download(site, duel, monkeypatch):
    monkeypatch.setattr(history, "COPIED", 10)

    answer = site(duel).post("posts", {"format": "md"})

    assert (pieces(answer), "download" in answer["html"]) == ([], True)


def test_the_audit_is_read_newest_first_a_page_at_a_time(site, duel, monkeypatch):
    monkeypatch.setattr(history, "AUDITED", 3)
    duel.do("attack Glug Bran 52")
    duel.undo(why="wrong orc")
    web = site(duel)

    newest, earlier = (web.post("audit", fields)["html"] for fields in ({}, {"end": 2}))

    assert [re.findall(r">#(\d+)<", page) for page in (newest, earlier)] == [["5", "4", "3"], ["2", "1"]]
    assert [text for text in ("undone</b>", "Why: wrong orc", 'name="end" value="2"') if text not in newest] == []


def test_a_seal_is_checked(site, duel):
    seal = duel.seal
    duel.do("round")
    web = site(duel)

    assert "nothing up to entry 3 has changed" in web.post("verdict", {"seal": seal})["html"]
    assert "No entry" in web.post("verdict", {"seal": "0" * 16})["message"]


def test_the_rulings_form_sends_only_what_is_changed(site, duel):
    web = site(duel)
    form = {"word": "rule", "rule.block-spent": "", "rule.shield-md": ""}

    assert "No ruling is changed" in web.send(form)["message"]
    web.send(form | {"rule.shield-md": "raw"})

    assert [action.said for action in duel.log()[2:]] == ["rule shield-md=raw"]
