import json
import random
import sqlite3
from contextlib import closing

import pytest

from asalto.engine import Encounter
from asalto.engine.encounter import referee_of
from asalto.projections import snapshots
from asalto.replays import audit
from support import GAMES, asalto, started
from support.forgery import events_of, rechained, write
from support.random_fights import random_fight


def first_fault(report):
    assert not report.ok
    return report.findings[0].step, report.findings[0].check


def find(events, **fields):
    return next(event for event in events if fields.items() <= event.items())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(8))
def test_every_honest_log_passes(game, seed, tmp_path):
    fight = random_fight(game, seed, lines=200)
    report = audit(fight)
    assert (report.findings, report.rolls_checked > 0) == ((), True)
    exported = audit(write(tmp_path / "a.jsonl", events_of(fight)))
    assert (exported.findings, exported.rolls_checked) == ((), 0)
    assert any("seed has not been revealed" in note for note in exported.unchecked)


def _change(events, at):
    field = random.Random(at).choice(sorted(events[at]))
    events[at] = events[at] | {field: [events[at][field]]}


TAMPERINGS = {
    "changed": _change,
    "deleted": lambda events, at: events.pop(at),
    "inserted": lambda events, at: events.insert(at, events[at]),
    "swapped": lambda events, at: events.insert(at, events.pop(at + 1)),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("how", TAMPERINGS)
def test_any_one_event_tampered_with_fails_at_its_step(game, how, tmp_path):
    honest = events_of(random_fight(game, 1, lines=40))
    for at in [0, len(honest) - 2, *random.Random(how).sample(range(len(honest) - 1), 15)]:
        events = list(honest)
        TAMPERINGS[how](events, at)
        step, check = first_fault(audit(write(tmp_path / "a.jsonl", events)))
        assert check == "chain"
        assert step in (honest[at]["step"], honest[at + 1]["step"])


def test_a_forged_hit_with_a_rebuilt_chain_fails_on_the_rules(tmp_path):
    events = events_of(started("cobardes", "attack Jones dice 2", "next"))
    assert audit(write(tmp_path / "a.jsonl", rechained(events))).ok
    find(events, type="resolved").update(outcome="hit", success=True)
    report = audit(write(tmp_path / "a.jsonl", rechained(events)))
    assert first_fault(report) == (3, "rules")
    assert "outcome = hit where the rules give miss" in report.findings[0].text


@pytest.mark.parametrize(
    "forge",
    [
        lambda events: find(events, type="revised", kind="undo").update(retracts=[]),
        lambda events: find(events, type="rolled", purpose="roll")["key"].update(index=5),
        lambda events: find(events, type="declared", text="roll 1d20")["action"].update(verb="attack"),
        lambda events: find(events, type="answered").update(choice="perhaps"),
        lambda events: find(events, type="revised", kind="strike").update(dropped=[{"step": 3, "code": "x"}]),
    ],
)
def test_other_forgeries_fail_on_the_rules(forge, tmp_path):
    events = events_of(
        started("cobardes", "roll 1d20", "trip Jones dice 8 3 10", "no", "undo", "redo", "strike 3")
    )
    forge(events)
    assert first_fault(audit(write(tmp_path / "a.jsonl", rechained(events))))[1] == "rules"


def test_a_forged_face_fails_against_the_revealed_seed(tmp_path):
    events = events_of(started("cobardes", "roll 1d20", "end"))
    roll = find(events, type="rolled", purpose="roll")
    roll.update(faces=[roll["total"] % 20 + 1], total=roll["total"] % 20 + 1)
    assert first_fault(audit(write(tmp_path / "a.jsonl", rechained(events)))) == (3, "dice")
    find(events, type="seed_revealed").update(seed="00" * 32)
    assert first_fault(audit(write(tmp_path / "a.jsonl", rechained(events)))) == (5, "dice")


def test_a_consistent_rewrite_or_lines_lost_from_the_end_fail_on_an_earlier_seal(tmp_path):
    fight = started("cobardes", "note Jones owes ten pesos", "next", "next", "next")
    seal = fight.do("next").seal
    fight.do("next")
    events = events_of(fight)
    assert audit(fight, seal=seal.upper().replace("-", " ")).ok

    shortened = write(tmp_path / "short.jsonl", [event for event in events if event["step"] < 7])
    rewritten = write(tmp_path / "new.jsonl", rechained(json.loads(json.dumps(events).replace("ten", "two"))))
    for forged in (shortened, rewritten):
        assert audit(forged).ok
        assert first_fault(audit(forged, seal=seal)) == (None, "seal")
        assert asalto("audit", forged, "--seal", seal).status == 1
    assert asalto("audit", shortened, "--seal", "nonsense").status == 2


@pytest.mark.parametrize(
    "saved_again",
    [
        lambda event: json.dumps(dict(reversed(event.items())), separators=(" , ", " : ")).encode() + b"\r\n",
        lambda event: json.dumps(event, indent=2).encode() + b"\n",
    ],
)
def test_an_export_that_a_json_tool_saved_again_still_passes(saved_again, tmp_path):
    events = events_of(started("cobardes", "note Araña ゴブリン", "attack Jones", "end"))
    (tmp_path / "a.jsonl").write_bytes(b"\xef\xbb\xbf" + b"".join(map(saved_again, events)))
    report = audit(tmp_path / "a.jsonl")
    assert (report.ok, report.steps) == (True, 6)


@pytest.mark.parametrize(
    ("sql", "step"),
    [
        ("UPDATE steps SET events = replace(events, '\"hp\":13', '\"hp\":19') WHERE step = 3", 3),
        ("UPDATE steps SET events = replace(events, 'Jones', 'Smith') WHERE step = 5", 5),
        ("UPDATE steps SET parent = 2 WHERE step = 4", 4),
        ("DELETE FROM steps WHERE step = 3", 3),
    ],
)
def test_a_fight_file_that_was_edited_fails_at_that_step(sql, step, tmp_path):
    started("cobardes", "attack Jones dice 8 3 4", "next", "next", path=tmp_path / "a.asalto").close()
    with closing(sqlite3.connect(tmp_path / "a.asalto")) as database:
        database.executescript(f"DROP TRIGGER no_update; DROP TRIGGER no_delete; {sql}")
    ran = asalto("audit", tmp_path / "a.asalto", "--json")
    assert (ran.status, json.loads(ran.out)["findings"][0]["step"]) == (1, step)
    assert f"Step {step} (hash chain)" in asalto("audit", tmp_path / "a.asalto").out


def test_a_false_snapshot_is_found():
    fight = started("cobardes", "next")
    timeline = referee_of(fight).timeline
    table = timeline.state.copy()
    table.health.hp["Jones"] = 99
    with timeline.log.writing():
        timeline.log.keep_snapshot(3, snapshots.pack(table, timeline.newest))
    assert first_fault(audit(fight)) == (3, "snapshot")


def test_interventions_are_listed_by_round():
    lines = (
        "force Jones: stand",
        "roll d20",
        "reroll",
        "next",
        "next",
        "next",
        "next",
        "undo",
        "redo",
        "strike 6",
    )
    fight = Encounter.create(
        {"rules": "cobardes", "combatants": [{"name": "Jones", "conditions": ["prone"]}]}
    )
    for line in ("start dice 9", *lines):
        fight.do(line)
    assert [(each.round, each.kind) for each in audit(fight).interventions] == [
        (None, "typed-dice"),
        (1, "ruling"),
        (1, "reroll"),
        (5, "undo"),
        (4, "redo"),
        (5, "strike"),
    ]
