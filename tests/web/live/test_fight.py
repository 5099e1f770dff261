import asyncio
import shutil

from shieldlog.engine import Fight
from shieldlog.web.live.fight import LiveFight
from unix import delete


def test_another_version_with_as_many_entries_reaches_both_pages_and_a_lost_file_is_named(duel, tmp_path):
    ours, theirs = tmp_path / "ford.fight", tmp_path / "other.fight"
    for path, text in ((ours, "a raven"), (theirs, "a heron")):
        duel.save_as(path)
        with Fight.open(path) as fight:
            fight.do(f"note {text}")

    async def watch(fight):
        table = LiveFight(fight)
        shutil.copyfile(theirs, ours)
        await table.refresh()
        for channel in (table.gm, table.players):
            assert ("a heron" in channel.frame.parts["story"], "a raven" in channel.frame.parts["story"]) == (
                True,
                False,
            )
        delete(ours)
        await table.refresh()
        assert "ford.fight is no longer where it was opened" in table.gm.frame.parts["trouble"]
        table.close()

    with Fight.open(ours) as fight:
        asyncio.run(watch(fight))
