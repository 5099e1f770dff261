import json

from shieldlog.engine import limits

PARTY = b"Name,PS,Mood\nUlf,17,grim\n<i>Ada,12,\n"


def upload(web, name, data):
    return web.raw_post(web.gm + "upload/preview", params={"file": name}, content=data).json()


def test_a_roster_is_shown_with_its_warnings_and_joins_only_when_told(site, duel):
    web = site(duel)

    html = upload(web, "-party.csv", PARTY)["html"]

    assert [text for text in ("Ulf", "<dt>ps</dt><dd>17</dd>", "&lt;i&gt;Ada", "Mood") if text not in html] == []
    assert duel.head == 3
    web.send({"word": ["add", "--from=-party.csv"], "more": ["Ulf", "--count=2", "side=party"]})
    assert [(duel[name].side, duel[name].stats["ps"]) for name in ("Ulf1", "Ulf2")] == [("party", 17)] * 2


def test_a_bad_or_long_file_is_refused_as_in_the_shell_and_cannot_be_named(site, duel):
    web = site(duel)

    assert "party.csv, row 2, column" in upload(web, "party.csv", b"Name,PS\nUlf,strong\n")["message"]
    assert "over the limit of 5 MB" in upload(web, "party.csv", b" " * (limits.ROSTER_BYTES + 1))["message"]
    assert "home page" in upload(web, "duel.jsonl", duel.export("jsonl").encode())["message"]
    assert web.send("add --from party.csv")["kind"] == "refused"


def test_a_house_rulebook_can_be_tried_and_adopted(site, duel):
    web = site(duel)

    assert "shield-md=raw" in upload(web, "ours.toml", b'extends = "dq-try146"\nrulings.shield-md = "raw"')["html"]
    web.send("replay --rules=ours.toml --adopt")

    assert (duel.status().rulebook, duel.status().rulings["shield-md"]) == ("ours", "raw")


def test_a_roster_that_cannot_join_as_a_whole_is_offered_a_row_at_a_time(site, duel):
    web = site(duel)

    html = upload(web, "foes.csv", b"Name,PS\nGlug,20\nWolf,17\n")["html"]
    web.send({"word": ["add", "--from=foes.csv"], "more": ["Wolf"]})

    assert ["foes.csv, row 2" in html, "Only Wolf" in html, "All 2" in html] == [True, True, False]
    assert duel["Wolf"].stats["ps"] == 17


def test_a_file_of_the_games_own_is_previewed_and_joins_in_copies(site, start):
    fight = start("pf2e")
    web = site(fight)
    sheet = {
        "attributes": {"ac": {"value": 14}, "hp": {"value": 9, "max": 9}},
        "details": {"level": {"value": 0}},
        "saves": {save: {"value": 3} for save in ("fortitude", "reflex", "will")},
        "perception": {"mod": 4},
    }
    file = json.dumps({"name": "Marsh Imp", "type": "npc", "system": sheet, "items": []}).encode()

    assert "<dt>ac</dt><dd>14</dd>" in upload(web, "imp.json", file)["html"]
    web.send({"word": ["add", "--from=imp.json"], "more": ["--count=2"]})

    assert [fight[name].pools["hp"].max for name in ("Marsh Imp1", "Marsh Imp2")] == [9, 9]
    assert "not whole JSON" in upload(web, "imp.json", file[:-9])["message"]
