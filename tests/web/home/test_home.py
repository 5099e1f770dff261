from urllib.parse import unquote

import pytest

from forms import form_in, text_of
from shieldlog.engine import Fight, limits
from shieldlog.engine.games.registry import all_systems, book_files
from shieldlog.web.home.new_fight import books, demos
from unix import need_unix

HOUSE = b'extends = "dq-try146"\n[rulings]\nblock-spent = "contact"\n'


def post(web, path, data=b"", **fields):
    return web.raw_post(web.home + path, params=fields, content=data).json()


def files_in(folder):
    return sorted(str(file.relative_to(folder)) for file in folder.rglob("*"))


def test_the_page_lists_each_fight_with_its_game_party_and_last_entry_and_names_a_broken_one(site, duel, tmp_path):
    need_unix("file names with <")
    duel.save_as(tmp_path / "<b>ford & #1.fight")
    (tmp_path / "junk.fight").write_text("not a fight")
    web = site()

    page = web.get(web.home).text

    for shown in ("&lt;b&gt;ford &amp; #1", "DragonQuest", "<p>Bran <span", "and 1 other", "is not a fight file"):
        assert shown in page
    assert f'datetime="{duel.timeline.entries[-1].at}"' in page
    assert "Glug" in web.get(web.home + "fights/%3Cb%3Eford%20%26%20%231.fight/").text


def test_the_list_follows_a_write(site, duel, tmp_path):
    duel.save_as(tmp_path / "ford.fight")
    web = site()
    assert "Ulf" not in web.get(web.home).text

    with Fight.open(tmp_path / "ford.fight") as fight:
        fight.do("add Ulf side=party")

    assert "Bran, Ulf" in web.get(web.home).text


def test_every_rulebook_is_explained_and_every_games_demo_plays(site, tmp_path):
    web = site()

    assert {book.name for book in books() if book.about} == set(book_files())
    for system in all_systems():
        file = unquote(post(web, "demo", game=system.name)["go"].split("/")[1])
        with Fight.open(tmp_path / file) as fight:
            assert (fight.rules.book.system, len(fight.log()) > 5) == (system.name, True)
    assert len(files_in(tmp_path)) == len(demos())
    assert list(demos())[:2] == ["fifth", "pathfinder"]


def test_a_new_fight_has_the_rulebook_rulings_and_dice_that_were_chosen(site, tmp_path):
    fields = {"name": " ford ", "rules": "dq-try146", "rule.block-spent": "contact", "dice": "party"}

    assert post(site(), "new", **fields) == {"go": "fights/ford.fight/"}

    with Fight.open(tmp_path / "ford.fight") as fight:
        assert (fight.name, fight.timeline.began.dice) == ("ford", "party")
        assert fight.status().rulings["block-spent"] == "contact"


@pytest.mark.parametrize("name", ["x" * 61, "a\0b", "taken", "taken?", "fight"])
def test_a_name_that_is_no_new_file_of_this_folder_is_refused(site, duel, tmp_path, name):
    (tmp_path / "inner").mkdir()
    duel.save_as(tmp_path / "taken.fight")

    assert "message" in post(site(), "new", name=name, rules="newera")
    assert files_in(tmp_path) == ["inner", "taken.fight"]


@pytest.mark.parametrize(
    ("title", "file"),
    [
        ("Session 3: the ford", "Session 3 - the ford"),
        ("../up", "up"),
        ("a\\b?", "a b"),
        (".hidden", "hidden"),
        ("*", "fight"),
    ],
)
def test_any_title_has_a_file_in_this_folder(site, tmp_path, title, file):
    post(site(), "new", name=title, rules="5e")

    assert files_in(tmp_path) == [f"{file}.fight"]
    with Fight.open(tmp_path / f"{file}.fight") as fight:
        assert fight.name == title


def test_a_fight_is_renamed_put_away_and_brought_back(site, duel, tmp_path):
    duel.save_as(tmp_path / "ford.fight")
    web = site()

    assert "Act 2: Ford ford.fight" in text_of(post(web, "rename", fight="ford.fight", name="Act 2: Ford")["fights"])
    assert "Put away (1)" in post(web, "put-away", fight="ford.fight")["fights"]
    assert "Put away (1)" in web.get(web.home).text
    assert "Put away (1)" not in post(web, "put-away", fight="ford.fight")["fights"]
    assert files_in(tmp_path) == ["ford.fight"]
    assert "no fight" in post(web, "rename", fight="../ford.fight", name="x")["message"]


def test_an_import_beside_its_original_is_called_a_copy_and_keeps_its_seal(site, duel, tmp_path):
    duel.save_as(tmp_path / "fight.fight")
    log, web = duel.export("jsonl").encode(), site()

    [name] = form_in(post(web, "upload/preview", log, file="ford.jsonl")["opened"])["name"]
    post(web, "upload/import", log, file="ford.jsonl", name=name)

    with Fight.open(tmp_path / "fight (copy).fight") as copy:
        assert (copy.name, copy.verify(duel.seal).sealed_at) == ("fight (copy)", duel.head)


def test_no_other_file_can_be_named(site, duel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "inner").mkdir()
    duel.save_as(tmp_path / "inner" / "a.fight")
    (tmp_path / "ours.toml").write_bytes(HOUSE)
    web = site()

    assert "no rulebook" in post(web, "new", rules="ours.toml")["message"]
    assert "no rulebook" in post(web, "upload/preview", b'extends = "ours.toml"', file="more.toml")["message"]
    assert "no fight" in post(web, "show", fight="inner/a.fight")["message"]
    assert web.get(web.home + "fights/inner%2Fa.fight/").status_code == 404


def test_a_house_rulebook_is_previewed_and_then_begins_a_fight(site, tmp_path):
    web = site()

    assert "contact" in post(web, "upload/preview", HOUSE, file="ours.toml")["house-book"]
    assert files_in(tmp_path) == []
    assert "ours.toml: rulings.x" in post(web, "upload/preview", HOUSE + b"x = 1", file="ours.toml")["message"]

    post(web, "upload/new", HOUSE, file="C:\\fakepath\\ours.toml")
    with Fight.open(tmp_path / "fight.fight") as fight:
        assert (fight.status().rulebook, fight.status().rulings["block-spent"]) == ("ours", "contact")


def test_a_long_exported_log_is_previewed_and_imported_with_its_seal(site, duel, tmp_path):
    for _ in range(6):
        duel.do(["note", "x" * 9000])
    log, web = duel.export("jsonl").encode(), site()
    assert len(log) > limits.REQUEST

    assert duel.seal in post(web, "upload/preview", log, file="ford.jsonl")["opened"]
    assert "cut short" in post(web, "upload/import", log[:-500], file="ford.jsonl", name="ford")["message"]
    assert files_in(tmp_path) == []

    post(web, "upload/import", log, file="ford.jsonl", name=duel.name)
    with Fight.open(tmp_path / f"{duel.name}.fight") as fight:
        assert fight.seal == duel.seal


def test_only_the_gms_uploads_may_be_long_and_each_kind_has_the_shells_limit(site, duel):
    web, long = site(duel), b" " * (limits.RULEBOOK_BYTES + 1)
    paths = [web.home + "new", web.players + "upload/preview", web.screen + "upload/preview", "/gm/x/upload/preview"]

    assert [web.raw_post(path, content=long).status_code for path in paths] == [413, 413, 413, 404]
    assert "over the limit of 1 MB" in post(web, "upload/preview", long, file="ours.toml")["message"]


def test_a_fights_own_link_shows_only_that_fight(site, duel, tmp_path):
    duel.save_as(tmp_path / "other.fight")
    web = site(duel)

    assert 'href="../../"' in web.get(web.home + "fights/other.fight/").text
    assert 'href="../../"' not in web.get(web.gm).text
    assert web.home not in web.get(web.gm).text + web.post("share", {})["html"]
    for link in (web.gm, web.players, web.screen):
        assert web.get(link + "fights/other.fight/").status_code == 404
        assert web.raw_post(link + "show?fight=other.fight").status_code == 404


def test_the_players_link_shows_no_fight_but_the_one_that_the_gm_shows(site, duel, tmp_path):
    duel.save_as(tmp_path / "ford.fight")
    web = site()
    web.get(web.home + "fights/ford.fight/")
    assert "Bran" not in web.get(web.screen).text

    post(web, "show", fight="ford.fight")
    assert "Bran" in web.get(web.screen).text

    post(web, "show", fight="")
    assert "not showing a fight" in web.get(web.screen).text


def test_a_party_goes_on_into_a_new_fight_rested_or_not_and_only_from_this_folder(site, duel, tmp_path):
    duel.do("damage Bran 3 --pool ft")
    duel.save_as(tmp_path / "ford.fight")
    web = site()

    assert post(web, "sequel", fight="ford.fight") == {"go": "fights/fight%202.fight/"}
    assert post(web, "sequel", fight="ford.fight", name="cave", rested="on") == {"go": "fights/cave.fight/"}

    for file, fatigue in (("fight 2.fight", 17), ("cave.fight", 20)):
        with Fight.open(tmp_path / file) as fight:
            assert [(card.name, card.pools["fatigue"].now) for card in fight.status().combatants] == [("Bran", fatigue)]
    assert "There is no fight" in post(web, "sequel", fight=str(tmp_path / "ford.fight"))["message"]


def test_a_fight_whose_name_is_newer_than_python_is_listed(site, duel, tmp_path):
    duel.save_as(tmp_path / "den\u3000\U0001faea.fight")
    web = site()

    assert "den\u3000\U0001faea" in web.get(web.home).text
