import pytest

from shieldlog.engine import limits
from shieldlog.web.server.listener import listen

ROUND = {"head": ["3"], "line": ["round"]}


def test_the_players_link_opens_nothing_of_the_gms(site, duel):
    web = site(duel)
    borrowed = f"/gm/{web.secrets.players}/"

    for path in ("/", "/gm/", borrowed, borrowed + "events", web.players + "transcript/gm/jsonl", "/gm/é/"):
        assert web.get(path).status_code == 404
    for link in (borrowed, web.players):
        assert web.raw_post(link + "do", json=ROUND).status_code == 404
    assert duel.head == 3
    assert web.secrets.gm not in web.get(web.players).text


@pytest.mark.parametrize(
    ("host", "alone", "on_a_network"),
    [
        ("localhost:8146", 200, 200),
        ("192.168.1.20:8146", 421, 200),
        ("other.example:8146", 421, 421),
        ("127.0.0.1.other.example", 421, 421),
    ],
)
def test_only_the_servers_own_names_are_answered(site, duel, host, alone, on_a_network):
    for lan, status in ((False, alone), (True, on_a_network)):
        web = site(duel, lan=lan)
        assert web.get(web.players, headers={"Host": host}).status_code == status


def test_it_listens_on_loopback_alone_unless_told():
    with listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:9", "null"])
def test_a_page_of_another_origin_cannot_write(site, duel, origin):
    web = site(duel)

    assert web.raw_post(web.gm + "do", json=ROUND, headers={"Origin": origin}).status_code == 403
    assert duel.head == 3


async def in_pieces():
    yield b"{}"


def test_a_request_that_is_too_long_unmeasured_or_unreadable_is_refused(site, duel):
    web = site(duel)
    bodies = [b" " * (limits.REQUEST + 1), in_pieces(), b"\xff", b'{"line": 3}', b'{"line": ["\\ud800"]}', b"{}"]

    statuses = [web.raw_post(web.gm + "do", content=body).status_code for body in bodies]

    assert statuses == [413, 411, 400, 400, 400, 422]


def test_every_response_forbids_foreign_and_inline_content(site, duel):
    web = site(duel)

    for path in (web.gm, web.players, "/static/live.js", "/nothing"):
        policy = web.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


@pytest.mark.parametrize(
    "line",
    [
        "add --from party.csv",
        "insert 2 add --from party.csv",
        'amend 2 --as "add --from party.csv"',
        "rules house.toml",
        "replay --rules house.toml --adopt",
        "export -o out.md",
        "run more.txt",
        "verify --salvage out",
        "new out --rules newera",
    ],
)
def test_no_command_from_the_page_reads_or_writes_another_file(site, duel, tmp_path, monkeypatch, line):
    files = {"party.csv": "name\nUlf\n", "house.toml": 'extends = "dq-book"\n', "more.txt": "round\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)

    assert site(duel).send(line)["kind"] == "refused"
    assert duel.head == 3
    assert {file.name for file in tmp_path.iterdir()} == set(files)
