import time


def finished(web):
    deadline = time.monotonic() + 120
    while (answer := web.post("simulation", {}))["running"] and time.monotonic() < deadline:
        time.sleep(0.1)
    return answer["html"]


def test_it_gives_the_shells_verdict_and_page_for_the_fight_as_it_stood(site, start):
    fight = start("d20", 'add "<i>Ann" strike="sword +5 2d8" side=party', 'add Orc strike="axe +5 1d8" gm=x', "add Pip")
    web, expected = site(fight), fight.simulate(1000, jobs=1)
    assert web.get(f"{web.gm}simulation/page").status_code == 404

    assert web.post("simulation", {"wish": "start"})["running"]
    assert web.send("leave Orc")["kind"] == "done"

    assert expected.verdict in finished(web)
    assert "Pip could do nothing" in finished(web)
    assert web.get(f"{web.gm}simulation/page").text == expected.html()
    assert web.raw_post(f"{web.players}simulation", json={}).status_code == 404
    assert fight.head == 5


def test_a_fight_that_cannot_be_simulated_says_why(site, start):
    web = site(start("d20", "add Orc"))
    web.post("simulation", {"wish": "start"})
    assert "needs two sides" in finished(web)
