"""What only a database can suffer: restarts, lost answers, other versions' tables, and passwords."""

import subprocess
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from asalto.engine import Encounter
from asalto.events import LogError
from asalto.events.store.places import store_at
from asalto.events.store.postgres import schema
from asalto.events.store.postgres.database import CONNECTIONS
from asalto.replays import audit, rebuild
from support import asalto, cast, protocol, spawn
from support.postgres import sql

PATIENCE = 30


@pytest.fixture
def fight(database):
    with Encounter.create(cast("cobardes"), "saloon", store=database) as fight:
        fight.do("start")
        yield fight


def test_the_database_itself_refuses_to_change_a_step(fight, database):
    for statement in (
        "UPDATE asalto.steps SET events = ''",
        "DELETE FROM asalto.steps WHERE step = 2",
        "TRUNCATE asalto.steps",
        "TRUNCATE asalto.fights CASCADE",
        "DELETE FROM asalto.fights",
        "INSERT INTO asalto.steps SELECT * FROM asalto.steps ON CONFLICT (fight, step) DO UPDATE SET seq = 0",
    ):
        with pytest.raises(psycopg.IntegrityError):
            sql(database, statement)
    assert audit(fight).steps == 2


def test_a_row_that_was_edited_is_damage_and_what_came_before_can_be_salvaged(fight, database):
    fight.do("next")
    sql(
        database,
        "DROP TRIGGER only_grows ON asalto.steps; UPDATE asalto.steps SET events = '' WHERE step = 3",
    )
    assert "Step 3 of the log is damaged" in asalto("state", "saloon", "--store", database).err
    assert asalto("audit", "saloon", "--store", database).status == 1
    assert "up to step 2" in asalto("export", "saloon", "--salvage", "--store", database).err


def test_a_database_that_has_gone_back_in_time_is_noticed(fight, database):
    sql(database, "DROP TRIGGER only_grows ON asalto.steps; DELETE FROM asalto.steps WHERE step = 2")
    with pytest.raises(LogError, match="Open the fight again"):
        fight.do("next")


def test_programs_that_start_at_once_make_the_tables_once(database):
    addresses = [f"{database}?application_name=host{number}" for number in range(4)]
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda url: store_at(url).host_key(), addresses))) == 1
    assert sql(database, "SELECT version FROM asalto.versions") == [(1,)]
    for url in addresses:
        store_at(url).database.disconnect()


def test_older_tables_are_upgraded_and_newer_ones_refused(fight, database, monkeypatch):
    store = store_at(database)
    with monkeypatch.context() as newer:
        newer.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "ALTER TABLE asalto.fights ADD x text"))
        store.database.disconnect()
        assert store.has("saloon")
    store.database.disconnect()
    with pytest.raises(LogError, match=r"newer version of asalto \(schema 2; this one knows up to 1\)"):
        store.list()


def test_open_fights_share_a_few_connections(fight, database):
    with ExitStack() as fights:
        for _ in range(3 * CONNECTIONS):
            fights.enter_context(Encounter.open("saloon", store=database)).do("note x")
        ((count,),) = sql(
            database, "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        )
    assert count <= 4


def test_a_database_that_is_down_says_so_and_play_goes_on_once_it_is_back(fight, database, postgres):
    send, state = protocol(fight, "es"), fight.state.to_dict()
    postgres.stop()
    try:
        reply = send("damage Paco 3")
    finally:
        postgres.start()
    assert (reply["code"], reply["state"]["combatants"].keys()) == (
        "database-down",
        state["combatants"].keys(),
    )
    assert "el servidor no responde" in reply["reason"]
    assert fight.do("damage Paco 3").step == 3
    postgres.restart()  # between two lines, nobody notices
    assert fight.do("next").step == 4


def test_so_does_the_first_line_that_is_sent_in_the_players_view(fight, postgres):
    postgres.stop()
    try:
        reply = fight.send("state", view="players")
    finally:
        postgres.start()
    assert (reply["code"], reply["state"]["combatants"]) == ("database-down", {})
    assert "Paco" in fight.send("state", view="players")["state"]["combatants"]


def test_a_watcher_catches_up_after_a_restart(fight, database, postgres):
    woken = threading.Semaphore(0)
    with store_at(database).watch("saloon", woken.release):
        assert woken.acquire(timeout=PATIENCE)  # as it begins to listen
        postgres.restart()
        assert woken.acquire(timeout=PATIENCE)
        fight.do("next")
        assert woken.acquire(timeout=PATIENCE)


@pytest.mark.parametrize("arrives", [True, False])
def test_a_line_in_doubt_says_so_and_counts_once_when_sent_again(fight, arrives, monkeypatch):
    def lose_the_answer(cursor, sql, *args, **options):
        if sql.endswith("COMMIT"):
            sql = f"{sql if arrives else ''}; SELECT pg_terminate_backend(pg_backend_pid())"
        return execute(cursor, sql, *args, **options)

    before, execute = fight.state, psycopg.Cursor.execute
    with monkeypatch.context() as network:
        network.setattr(psycopg.Cursor, "execute", lose_the_answer)
        with pytest.raises(LogError) as raised:
            fight.do("damage Paco 3", id="once")
    assert raised.value.code == "in-doubt"
    assert (fight.state != before) == arrives
    assert fight.do("damage Paco 3", id="once").duplicate == arrives
    assert fight.state == rebuild(fight)
    assert audit(fight).steps == 3


@pytest.mark.parametrize("text", ["'); DROP TABLE asalto.steps; --", "100% \\ %s $1 ñ"])
def test_what_people_write_stays_text(database, text):
    with Encounter.create({"rules": "generic"}, "Sal's 100%", store=database) as fight:
        fight.do(f"note {text}", id=text)
    with Encounter.open("Sal's 100%", store=database) as fight:
        again = fight.do("note another", id=text)
        assert again.duplicate
        assert text in again.events[0].text


def test_a_query_does_not_wait_for_a_writer_and_a_line_not_for_ever(fight, database, monkeypatch):
    monkeypatch.setattr("asalto.events.store.postgres.database.PATIENCE_SECONDS", 0.2)
    store_at(database).database.disconnect()
    with psycopg.connect(database) as other:
        other.execute("SELECT FROM asalto.fights FOR UPDATE")
        assert protocol(fight)("state")["status"] == "done"
        assert protocol(fight)("next")["code"] == "locked"
    assert fight.do("next").step == 3


def test_a_line_an_undo_and_a_catch_up_take_few_round_trips(fight, database, monkeypatch):
    def trips(work):
        sent.clear()
        work()
        return len(sent)

    def counted(method):
        return lambda *args, **options: sent.append(args) or method(*args, **options)

    for _ in range(58):
        fight.do("next")
    sent = []
    monkeypatch.setattr(psycopg.Cursor, "execute", counted(psycopg.Cursor.execute))
    with Encounter.open("saloon", store=database) as reader:
        assert (trips(lambda: fight.do("next")), trips(lambda: reader.state), trips(fight.undo)) == (2, 2, 7)


@pytest.mark.parametrize(
    "wrong",
    [
        "postgresql://asalto:s3cret@{server}/postgres",
        "postgresql://{server}/postgres?user=asalto&password=s3cret",
        "postgresql://asalto:x@s3cret@{server}/postgres",
        "postgresql://127.0.0.1:s3cret/x@{server}/postgres",
        "postgresql://127.0.0.1:{port}/s3cret@{server}/postgres",
        "postgresql://asalto:s3cret%zz@{server}/postgres",
        "postgresql://asalto:s3cret@[{server}/postgres",
        "postgresql://asalto:s3cret@{server}/postgres?what=1",
        "postgresql+psycopg://asalto:s3cret@{server}/postgres",
        "host=127.0.0.1 port={port} password=s3cret",
    ],
)
def test_no_password_reaches_an_error_or_a_traceback(postgres, wrong, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url = wrong.format(server=f"127.0.0.1:{postgres.port}", port=postgres.port)
    with pytest.raises(LogError) as raised:
        Encounter.open("saloon", store=url)
    assert raised.value.__context__ is None
    assert "s3cret" not in "".join(traceback.format_exception(raised.value)) + repr(raised.value)
    for call in (["state", "x", "--store", url], ["list", url], ["state", url], ["state", "x", url], [url]):
        status, out, err = asalto(*call)
        assert (status, "s3cret" in out + err) == (2, False), err


def test_a_follower_waits_out_a_restart_and_gets_every_event_once(fight, database, postgres):
    with spawn("export", "saloon", "--follow", "--store", database, stdout=subprocess.PIPE) as follower:
        try:
            got = [follower.stdout.readline()]
            fight.do("next")
            postgres.restart()
            fight.do("next")
            whole = asalto("export", "saloon", "--store", database).out.encode().splitlines(keepends=True)
            got += [follower.stdout.readline() for _ in whole[1:]]
        finally:
            follower.kill()
    assert got == whole


def test_the_driver_is_loaded_only_for_a_database_and_named_if_it_is_missing(tmp_path):
    program = "import sys; sys.modules['psycopg'] = None; from asalto.table.cli import main; main()"

    def listing(store):
        command = [sys.executable, "-c", program, "list", "--lang", "en", "--store", store]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    assert listing(tmp_path).returncode == 0
    assert 'pip install "asalto[postgres]"' in listing("postgresql://127.0.0.1/none").stderr
