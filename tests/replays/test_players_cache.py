"""The players' view is kept beside the log, and is the same whatever becomes of what is kept."""

import os
import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from asalto.engine import Encounter, Refused
from asalto.engine.encounter import referee_of
from asalto.engine.views import PlayersView, cache, keeping, paged
from asalto.events.store.places import locate
from asalto.replays import audit
from support import GAMES, OPENINGS, asalto, cast, started
from support.views import lines_of, play_with_secrets, with_lurker

SEEDS = range(int(os.environ.get("ASALTO_SEEDS", 4)))
LINES = ["damage Jones 1", "note secret: a trap", *["next"] * 150]


def all_about(view, log):
    steps = range(1, view.log.length() + 1)
    return (
        lines_of(view),
        view.timeline.state,
        view.timeline.disputes,
        [(view.origin_of(step), view.seal_after(step), view.sealed_by(step)) for step in steps],
        [(view.number_of(step.number), view.seal_at(step)) for step in log.steps()],
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
def test_going_on_from_the_cache_after_any_line_gives_the_view_made_afresh(game, seed, monkeypatch):
    for module in (paged, cache):
        monkeypatch.setattr(module, "PAGE", 1 + seed % 4)
    fight, luck = Encounter.create(with_lurker(game, seed), seed=str(seed)), random.Random(seed)
    log = referee_of(fight).log
    (early := PlayersView(log)).keep()
    for outcome in play_with_secrets(fight, seed):
        if luck.random() < 0.1:
            with suppress(Refused):
                fight.do(f"{luck.choice(['dispute', 'settle'])} {outcome.step - luck.randrange(3)}")
        view = PlayersView(log)
        assert view.cache.ledger(), "what was kept could not be read"
        view.keep()
        if luck.random() < 0.1:
            early.refresh()
    with suppress(Refused):
        fight.do("end")
    early.refresh()
    fresh = all_about(PlayersView(log, afresh=True), log)
    assert all_about(PlayersView(log), log) == fresh
    assert all_about(early, log) == fresh
    assert is_clean(audit(fight))


def is_clean(report):
    return report.ok and not any("cache" in note for note in report.unchecked)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "f.asalto"
    started("cobardes", *LINES, path=path).close()
    return path


@pytest.fixture
def path(played, tmp_path):
    return shutil.copy(played, tmp_path / "f.asalto")


@pytest.fixture
def lines_taken(monkeypatch):
    taken, take = [], PlayersView._take
    monkeypatch.setattr(PlayersView, "_take", lambda view, line: (taken.append(line), take(view, line)))
    return taken


def sql(path, script):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(script)


def export(path):
    return asalto("export", path, "--view", "players")


def test_a_fight_that_only_the_game_master_played_is_ready_for_the_players(address, lines_taken):
    with Encounter.create(cast("cobardes"), "f", store=address) as fight:
        for line in (OPENINGS["cobardes"], *LINES):
            fight.do(line)
    lines_taken.clear()
    assert asalto("export", "f", "--store", address, "--view", "players").status == 0
    assert len(lines_taken) < keeping.EVERY
    assert "cache" not in asalto("audit", "f", "--store", address).out


@pytest.mark.parametrize("command", ["import", "backup"])
def test_so_is_a_copy(command, path, tmp_path, lines_taken):
    asalto(command, path, copy := tmp_path / "copy.asalto")
    lines_taken.clear()
    copied = export(copy)
    assert len(lines_taken) < keeping.EVERY
    assert copied == export(path)


HARMS = [
    "DROP TABLE players_view",
    "DROP TABLE players_view; CREATE TABLE players_view (other)",
    "DELETE FROM players_view WHERE part <> 'ledger'",
    "UPDATE players_view SET content = substr(content, 1, 40) WHERE part = 'ledger'",
    "UPDATE players_view SET content = 7 WHERE part = 'steps 1'",
    "UPDATE players_view SET content = (SELECT content FROM players_view WHERE part = 'steps 0')",
]


@pytest.mark.parametrize("harm", HARMS)
def test_harm_to_the_cache_changes_nothing_and_play_mends_it(harm, path, played):
    sql(path, harm)
    harmed = path.read_bytes()
    assert export(path) == export(played)
    assert audit(path).ok
    assert path.read_bytes() == harmed
    with Encounter.open(path) as fight:
        next(fight.follow(view="players"))
        for _ in range(keeping.EVERY):
            fight.do("next")
    assert is_clean(audit(path))


def test_the_cache_of_another_history_or_version_is_not_read(path, played, tmp_path, monkeypatch):
    started("cobardes", "damage Jones 2", *LINES[1:], path=(other := tmp_path / "other.asalto")).close()
    sql(path, f"ATTACH '{other}' AS other; REPLACE INTO main.players_view SELECT * FROM other.players_view")
    assert export(path) == export(played)
    assert audit(path).ok and not is_clean(audit(path))
    monkeypatch.setattr(cache, "VERSION", b"0")
    assert audit(played).ok and not is_clean(audit(played))


def test_a_reader_needs_no_lock(path, played):
    sql(path, "DELETE FROM players_view")
    with closing(sqlite3.connect(path, isolation_level=None)) as writer, Encounter.open(path) as fight:
        writer.execute("BEGIN IMMEDIATE")
        assert fight.send("state", view="players")["status"] == "done"
        assert export(path) == export(played)


def test_a_line_stands_if_the_cache_cannot_be_written(path):
    sql(
        path,
        """DELETE FROM players_view;
        CREATE TRIGGER full BEFORE INSERT ON players_view BEGIN SELECT RAISE(ROLLBACK, 'no'); END""",
    )
    with Encounter.open(path) as fight:
        step = fight.do("note one").step
        assert fight.send("note two", view="players")["step"] == step


def forge_state(view):
    view.ledger.carried.whole.health.hp["Paco"] = 1


def forge_page(view):
    page = view.cache.page("steps", 0)
    page[2] = replace(page[2], body=page[2].body.replace(b'"amount":1', b'"amount":9'))
    view.cache.unsaved["steps 0"] = view.cache._packed("steps 0", page, view.cache._log.step(100))


@pytest.mark.parametrize("forge", [forge_state, forge_page])
def test_the_audit_reports_a_forged_cache(forge, path):
    with closing(locate(path).open()) as log:
        forge(view := PlayersView(log))
        view.keep()
    (finding,) = audit(path).findings
    assert (finding.check, "players' view" in finding.text) == ("snapshot", True)
