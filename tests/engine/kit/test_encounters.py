import pytest
from msgspec.structs import replace

from fights import standing
from shieldlog.engine import DieNeeded, Fight, Refusal
from shieldlog.engine.table.completions import completions
from shieldlog.engine.table.sitting import answer
from shieldlog.events import Encounter, Marked, Rest
from shieldlog.projections.evolve import evolve
from shieldlog.projections.state import Pool
from shieldlog.projections.styled_text import plain


def reply(fight, line):
    return "\n".join(map(plain, answer(fight, line.split()).lines))


def names(status):
    return sorted(card.name for card in status.combatants)


@pytest.fixture
def evening(start):
    return start(
        "dq-try146",
        "add Bran en=15 ft=20 shield=kite:2 side=party",
        "add Orc --count 2 en=12",
        "damage Bran 5 --pool en",
        "damage Bran 7 --pool ft",
        "damage Bran 4 --shield",
        "damage Orc1 3 --pool en",
        "condition Bran blessed --rounds 9",
        "condition Bran blinded --until end --of Orc2",
        "condition Bran cursed",
        "order Orc2 before Bran",
        "round",
        "encounter the ford",
    )


def test_the_party_stays_as_it_is_but_for_timed_conditions_and_everyone_else_goes(evening):
    status, bran = evening.status(), evening["Bran"]

    assert (names(status), status.round, status.encounter, status.encounter_name) == (["Bran"], 1, 2, "the ford")
    assert (bran.pools["endurance"], bran.shield.max - bran.shield.now) == (Pool(10, 15), 4)
    assert bran.conditions == {"cursed": 1}
    assert list(evening.state.combatants) == [bran.id]


def test_the_names_of_the_departed_are_free_and_a_series_counts_from_one(evening):
    evening.do("add Orc --count 2")

    assert names(evening.status()) == ["Bran", "Orc1", "Orc2"]
    assert evening["Orc1"].pools["endurance"].now == evening["Orc1"].pools["endurance"].max


def test_turns_start_afresh_and_initiative_is_rolled_anew(start):
    fight = start("newera", "add Ann init=20 side=party", "add Bo init=1 side=party", "next", "next", dice="party")

    with pytest.raises(DieNeeded, match="Ann's init"):
        fight.do(Encounter())
    fight.do("encounter ann.init=3 bo.init=17")

    assert fight.status().turn is None
    assert [(card.name, card.stats["init"]) for card in fight.status().combatants] == [("Bo", 17), ("Ann", 3)]
    fight.do("next")
    assert fight.status().turn == "Bo"


def test_what_a_game_remembers_of_someone_lasts_for_one_encounter(evening):
    state, bran = evening.state.copy(), evening["Bran"].id
    evolve(state, Marked(bran, "taunted"))

    evolve(state, evening.do("encounter").events[0])

    assert state.combatants[bran].mark("taunted") is None


def test_a_game_is_called_for_each_of_the_party_as_an_encounter_ends(duel, monkeypatch):
    system = replace(duel.rules.system, end_encounter=lambda scene, who: scene.end(who, "prone"))
    monkeypatch.setattr(duel.rules, "system", system)
    duel.do("condition Bran prone")

    duel.do("encounter")

    assert duel["Bran"].conditions == {}


def test_the_limit_on_combatants_is_for_one_encounter(start):
    fight = start("dq-book", *[f"add {name} --count 100" for name in "ABCDE"], "encounter", "add F")

    assert names(fight.status()) == ["F"]


def test_status_and_log_show_the_present_encounter_and_look_back(evening):
    assert "the ford" in reply(evening, "status")
    assert "Orc" not in reply(evening, "status") + reply(evening, "log")
    assert (names(evening.status(encounter=1)), evening.status(encounter=1).round) == (["Bran", "Orc1", "Orc2"], 2)
    assert reply(evening, "status --encounter 1").endswith("This is encounter 1, which is over.")
    assert "over" not in reply(evening, "status --encounter 2")
    assert "9/12" in reply(evening, "status Orc1 --encounter 1")
    assert reply(evening, "log --encounter 1 --who Orc1 --last 1") == "#7 Orc1 loses 3 EN (9/12)."
    assert [action.number for action in evening.log(encounter=2)] == [13]
    with pytest.raises(Refusal, match="no encounter 3: the log holds 2"):
        evening.status(encounter=3)


def test_a_correction_in_the_first_encounter_reaches_the_third(evening):
    evening.do("encounter the keep")

    evening.retract(4)

    assert evening["Bran"].pools["endurance"] == Pool(15, 15)


def test_undoing_an_encounter_brings_everyone_back(evening):
    before = evening.status(encounter=1)

    evening.undo()

    assert evening.status() == before


def test_amend_finds_the_present_bearer_of_a_name_and_else_the_latest_of_the_departed(evening):
    evening.do("add Orc1")

    evening.amend("Orc1", "en=31")
    evening.amend("Orc2", "en=32")

    assert evening["Orc1"].pools["endurance"].max == 31
    earlier = {card.name: card.pools["endurance"].max for card in evening.status(encounter=1).combatants}
    assert earlier == {"Bran": 15, "Orc1": 12, "Orc2": 32}


def test_completion_offers_the_encounters_and_the_departed(evening):
    assert [each.text for each in completions(evening, ["log", "--encounter"], "")] == ["1", "2"]
    assert [each.text for each in completions(evening, ["amend"], "Or")] == ["Orc1", "Orc2"]
    assert completions(evening, ["damage"], "Or") == []


def test_an_action_on_someone_whom_an_inserted_encounter_leaves_behind_is_void(duel):
    duel.do("attack Glug Bran 52")

    assert duel.insert(4, "encounter").void == [4]


def test_an_evening_comes_back_from_its_script_and_its_json_lines(evening, tmp_path):
    for line in ["add Orc --count 2 alias=Shape notes='a = b, c'", "rest --pool ft", "damage Orc2 3", "encounter"]:
        evening.do(line)
    (tmp_path / "a.jsonl").write_text(evening.export("jsonl"), encoding="utf-8")
    lines = [line for line in evening.export("script").splitlines() if line and not line.startswith(("#", "new"))]

    with Fight.from_jsonl(tmp_path / "a.jsonl", None) as imported, Fight.new(None, "dq-try146") as retyped:
        for line in lines:
            retyped.do(line)
        assert standing(imported) == standing(retyped) == standing(evening)
        assert retyped.status(encounter=2) == evening.status(encounter=2)


def test_a_rest_refills_the_partys_pools_or_one_and_leaves_shields_and_foes(evening):
    evening.do("add Wolf ft=5/9")

    evening.do("rest --pool ft")
    assert evening["Bran"].pools == {"fatigue": Pool(20, 20), "endurance": Pool(10, 15)}
    evening.do(Rest())

    assert evening["Bran"].pools["endurance"] == Pool(15, 15)
    assert evening["Bran"].shield.max - evening["Bran"].shield.now == 4
    assert evening["Wolf"].pools["fatigue"] == Pool(5, 9)


@pytest.mark.parametrize(
    ("book", "keys", "blow", "lesser"),
    [("dq-book", "en=12", "10 --pool en", "ft"), ("newera", "hp=9 lp=9", "11", "lp")],
)
def test_a_rest_wakes_and_stands_up_whoever_it_heals_enough(start, book, keys, blow, lesser):
    fight = start(book, f"add Ann {keys} side=party", f"damage Ann {blow}", "condition Ann cursed")
    fight.do("condition Ann dizzy --rounds 5")

    fight.do(f"rest --pool {lesser}")
    assert set(fight["Ann"].conditions) == {"unconscious", "prone", "cursed"}
    fight.do("rest Ann")

    assert set(fight["Ann"].conditions) == {"cursed"}


def test_a_rest_refills_no_temporary_hit_points(start):
    fight = start("d20", "add Ann hp=5/9 temp=4 side=party", "damage Ann 3", "rest")

    assert (fight["Ann"].pools["hp"].now, fight["Ann"].pools["temp"].now) == (9, 1)
    with pytest.raises(Refusal, match="Nothing refills temp"):
        fight.do("rest --pool temp")


def test_an_insertion_and_a_replay_reach_through_later_encounters(duel):
    for line in ["attack Glug Bran 52", "encounter", "encounter"]:
        duel.do(line)

    duel.insert(4, "damage Bran 1 --shield")
    assert duel["Bran"].shield.now == 5 - 1 - 2
    duel.replay(rules="dq-book", adopt=True)  # in which no blow wears a shield

    assert duel["Bran"].shield.max - duel["Bran"].shield.now == 1


def test_the_dead_do_not_rest(start):
    fight = start("dq-book", "add Ann en=9 side=party", "damage Ann 9 --pool en")

    with pytest.raises(Refusal, match="Nobody of the party"):
        fight.do("rest")
    with pytest.raises(Refusal, match="Ann is dead"):
        fight.do("rest Ann")


def test_a_new_encounter_is_not_said_to_have_run_out_of_turns(start):
    fight = start("dq-book", "add Ann side=party", "next")
    assert "Nobody is left" not in str(answer(fight, ["encounter"]).lines)
