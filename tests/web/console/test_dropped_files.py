import json
import re

from forms import form_in, text_of
from shieldlog.engine import Upload, limits
from shieldlog.engine.files.rulebooks import load_book

PARTY = b"Name,PS,Mood\nUlf,17,grim\n<i>Ada,12,\n"


def upload(web, name, data):
    return web.raw_post(web.gm + "upload/preview", params={"file": name}, content=data).json()


def join(web, *previews, **changes):
    """Send the previews' form, with a list of values for each field that is changed."""
    form = form_in("".join(previews)) | {"verb": "add", "previewed": "on"}
    for name, values in changes.items():
        form |= {f"{name}.{token}": value for token, value in zip(form["newcomer"], values, strict=True)}
    return web.send(form)


def test_a_roster_is_shown_with_its_warnings_and_joins_only_when_told(site, duel):
    web = site(duel)

    html = upload(web, "-party.csv", PARTY)["newcomers"]

    assert [text for text in ("Ulf", "<dt>PS</dt><dd>17</dd>", "&lt;i&gt;Ada", "Mood") if text not in html] == []
    assert duel.head == 3
    join(web, html, count=["2", "0"], side=["party", ""])
    assert [(duel[name].side, duel[name].stats["ps"]) for name in ("Ulf1", "Ulf2")] == [("party", 17)] * 2
    assert len(duel.state.combatants) == 4


def test_the_bestiary_is_searched_and_a_monster_joins_under_another_name_and_again(site, start):
    fight = start("5e")
    web = site(fight)

    assert re.findall('data-row="(.*?)"', web.post("bestiary", {"search": "war gob"})["html"])[0] == "Goblin Warrior"
    assert 'data-row="Troll"' in web.post("bestiary", {"search": "trol"})["html"]
    troll, ogre = (web.post("monster", {"row": name})["html"] for name in ("Troll", "Ogre"))
    assert "HP 94 AC 15" in text_of(troll)
    assert "Rend. +7, 2d6+4 slashing" in text_of(troll)
    join(web, troll, ogre, name=["Grendel", "Ogre"], hidden=["on", ""], alias=["Shape", ""])
    join(web, ogre)
    join(web, ogre, count=["2"])

    assert [card.name for card in sorted(fight.status().combatants, key=lambda card: card.id)] == [
        "Grendel",
        "Ogre",
        "Ogre1",
        "Ogre2",
        "Ogre3",
    ]
    assert (fight["Grendel"].pools["hp"].max, fight["Grendel"].hidden, fight["Grendel"].alias) == (94, True, "Shape")


def test_a_monster_that_is_picked_twice_joins_twice(site, start):
    web = site(fight := start("5e"))

    join(web, *[web.post("monster", {"row": "Wolf"})["html"] for _ in range(3)])

    assert len(fight.state.combatants) == 3


def test_a_rulebooks_own_monster_is_in_the_bestiary(site, start):
    book = load_book(Upload("ours.toml", b'extends = "d20"\n[monsters.bogling]\nhp = 7\nac = 12'))
    web = site(fight := start(book))

    join(web, web.post("monster", {"row": "bogling"})["html"], name=["Nib"])

    assert fight["Nib"].pools["hp"].max == 7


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


def test_one_whose_name_is_taken_is_previewed_all_the_same_and_numbered(site, duel):
    web = site(duel)

    join(web, upload(web, "foes.csv", b"Name,PS\nGlug,21\nWolf,17\n")["newcomers"])

    assert [duel[name].stats["ps"] for name in ("Glug", "Glug1", "Wolf")] == [20, 21, 17]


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

    html = upload(web, "imp.json", file)["newcomers"]
    assert "HP 9 AC 14" in text_of(html)
    [token] = form_in(html)["newcomer"]
    assert "HP 19 AC 16" in text_of(web.post("stat_block", {"about": token, f"adjust.{token}": "elite"})["html"])
    join(web, html, count=["2"], adjust=["elite"])

    assert [fight[name].pools["hp"].max for name in ("Marsh Imp1", "Marsh Imp2")] == [19, 19]
    assert "not whole JSON" in upload(web, "imp.json", file[:-9])["message"]
