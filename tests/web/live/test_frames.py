import asyncio
import sqlite3
from contextlib import closing

import pytest
from hypothesis import Phase, given, settings

from fights import SCRIPTS, play, played
from shieldlog.engine import Fight
from shieldlog.projections import state_cache
from shieldlog.projections.narration import story
from shieldlog.web.live import story as stories
from shieldlog.web.live.frames import gm_frame, players_frame, snapshot_of
from shieldlog.web.live.story import PAGE, Story


@settings(max_examples=12, phases=[Phase.generate])
@given(SCRIPTS)
def test_a_story_that_follows_each_write_is_the_story_told_afresh(script):
    book, lines = script
    gm, players = Story(), Story()
    with played(book, []) as fight, pytest.MonkeyPatch.context() as patch:
        patch.setattr(state_cache, "STRIDE", 3)
        for line in lines:
            play(fight, line)
            now = snapshot_of(fight)
            for frame, followed in ((gm_frame, gm), (players_frame, players)):
                assert frame(now, followed).telling.passages == frame(now, Story()).telling.passages


def test_what_befalls_a_group_alike_is_said_once(start):
    cast = "add Orc --count 3 hp=9", "add Ogre hp=30 alias=Shape", "add Lurker hp=9 hidden=yes"
    now = snapshot_of(start("pf2e", *cast, "condition Orc frightened 2", "damage all 9"))

    def lines(frame, place):
        passage = frame(now, Story()).telling.passages[place]
        return [each.text for each in (passage.headline, *passage.sentences)]

    assert lines(gm_frame, -2) == ["Orc1, Orc2 and Orc3 are frightened 2."]
    assert lines(gm_frame, -1) == [
        "Orc1, Orc2 and Orc3 lose 9 HP (0/9) and die.",
        "Ogre loses 9 HP (21/30).",
        "Lurker loses 9 HP (0/9) and dies.",
    ]
    assert lines(players_frame, -1) == ["Orc1, Orc2 and Orc3 are struck down and die.", "Shape takes damage (hurt)."]


def test_a_write_tells_and_sends_only_the_end_of_a_long_fight(duel, monkeypatch):
    for number in range(200):
        duel.do(f"note omen {number}")
    told, long = [], Story()
    gm_frame(snapshot_of(duel), long)
    monkeypatch.setattr(stories, "story", lambda actions, voice: told.extend(actions) or story(actions, voice))

    duel.do("round")
    frame = gm_frame(snapshot_of(duel), long)
    assert (len(told), frame.parts["story"].count("data-place")) == (1, PAGE)

    duel.undo()
    gm_frame(snapshot_of(duel), long)
    assert len(told) <= state_cache.STRIDE


def test_secret_writes_leave_the_players_frame_exactly_as_it_was(duel):
    seen = Story()
    before = players_frame(snapshot_of(duel), seen).parts

    for line in ("note a trap --secret", "add Lurker hidden=yes", "set Glug ps=19", "retract 4", "undo"):
        assert play(duel, line)
        assert players_frame(snapshot_of(duel), seen).parts == before


def test_the_players_page_has_the_partys_numbers_and_only_words_for_a_foe(site, duel):
    duel.do("add Troll ft=7919 en=7907 ps=23 shield=large-round")
    duel.do('damage Troll 1 --pool ft --why "a whisper"')
    duel.do("attack Glug Bran 52")
    web = site(duel)

    page = web.get(web.players).text.replace(web.live.players.frame.parts["edition"], "")

    assert "<b>3</b>/5" in page
    assert ">hurt<" in page
    assert [secret for secret in ("7919", "7918", "7907", "whisper", "shield 41-60") if secret in page] == []


def test_damage_to_the_file_is_shown_to_the_gm_alone(site, tmp_path):
    with Fight.new(tmp_path / "a.fight", "newera") as fight:
        table = site(fight).live
        with closing(sqlite3.connect(tmp_path / "a.fight")) as other, other:
            other.execute("INSERT INTO entries VALUES (2, '{}', 'wrong')")

        asyncio.run(table.refresh())

    assert "is damaged: entry 2" in table.gm.frame.parts["trouble"]
    assert "trouble" not in table.players.frame.parts


def test_a_right_to_left_name_is_set_apart_from_the_roll_beside_it(duel):
    duel.do("set Bran name=שרה")
    duel.do("attack Glug שרה 52")

    assert "at \u2068שרה\u2069: 52" in gm_frame(snapshot_of(duel), Story()).parts["story"]
