"""What every store must do: keep fights by name, keep their keys, and tell of changes."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta

import pytest

from asalto.engine import Encounter
from asalto.engine.referee import Referee
from asalto.engine.scenarios import read_scenario
from asalto.events import LogError
from asalto.events.store.copying import back_up
from asalto.events.store.keys import keys_of, master_key, revoke_seat, set_seat
from asalto.events.store.places import Place
from asalto.replays import audit
from asalto.replays.importing import copy_with_new_seed
from support import cast

PATIENCE = 30


def create(store, name="saloon", game="cobardes"):
    return Encounter(Referee.create(read_scenario(cast(game), "cast"), Place(store, name)))


def reopen(store, name="saloon"):
    return Encounter(Referee(Place(store, name)))


def failure(action, *arguments):
    with pytest.raises(LogError) as raised:
        action(*arguments)
    return raised.value.code


def test_fights_are_listed_by_name_with_their_game_steps_and_time(store):
    assert store.list() == []
    with create(store, "Ñandú 2", "generic"), create(store) as fight:
        assert [each[:3] for each in store.list()] == [("saloon", "cobardes", 1), ("Ñandú 2", "generic", 1)]
        fight.do("note " + "x" * 10)
    saloon, _ = store.list()
    assert saloon.steps == 2
    assert abs(datetime.now(UTC) - saloon.written) < timedelta(hours=1)


def test_a_fight_appears_whole_or_not_at_all(store):
    with create(store, "first"), closing(store.open("first")) as first:
        opening = first.step(1)
    with pytest.raises(KeyboardInterrupt), store.create("second") as log:
        log.append([opening])
        assert not store.has("second")
        raise KeyboardInterrupt
    assert [each.name for each in store.list()] == ["first"]
    assert failure(store.open, "second") == "missing"
    create(store, "second").close()


def test_of_several_who_create_one_fight_one_succeeds(store):
    def attempt(_):
        try:
            create(store).close()
        except LogError as error:
            return error.code
        return "made"

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(attempt, range(4))) == ["exists", "exists", "exists", "made"]


def test_a_name_cannot_leave_its_folder_on_any_system(store):
    names = ["", ".", "..", "../x", "/x", "a/b", "a\\b", "..\\x", "C:x", "x:stream", "x.", "x ", ".x"]
    names += ["CON", "nul.txt", "com1", "LPT¹", "a\0b", "a\nb", "a\u202eb", "\udcff", "ñ" * 61, "x.asalto"]
    for name in names:
        assert {failure(call, name) for call in (store.open, store.has)} == {"bad-name"}
        assert failure(create, store, name) == "bad-name"
    assert store.list() == []


def test_a_name_is_one_however_its_accents_are_typed(store):
    create(store, "cantina de Jose\u0301 #1, 5%").close()
    assert store.has("cantina de José #1, 5%")
    assert [each.name for each in store.list()] == ["cantina de José #1, 5%"]


def test_writers_who_share_a_fight_lose_and_double_nothing(store):
    def write(writer):
        with reopen(store) as fight:
            for number in range(10):
                fight.do(f"note {writer} {number}")
                fight.do("note shared", id=str(number))

    with create(store) as fight, ThreadPoolExecutor(4) as threads:
        list(threads.map(write, range(4)))
        notes = [event.text for event in fight.events() if event.type == "noted"]
        assert (len(notes), notes.count("shared"), audit(fight).ok) == (50, 10, True)


def test_a_reader_keeps_up_through_undo_corrections_and_long_absences(store):
    with create(store) as fight, reopen(store) as each_time, reopen(store) as at_last:
        for line in [
            "start",
            *["next"] * 40,
            "undo 3",
            "redo",
            "insert 3 damage Paco 2",
            "dispute 2 no",
            "undo",
        ]:
            fight.do(line)
            assert each_time.state == fight.state
        assert at_last.state == fight.state


def test_keys_are_kept_shown_again_and_revoked(store):
    with create(store) as fight, create(store, "other"), ExitStack() as logs:
        log, again, other = (
            logs.enter_context(closing(store.open(n))) for n in ("saloon", "saloon", "other")
        )
        assert not keys_of(log).is_master("")
        master, ana, watcher = master_key(log), set_seat(log, "Ana", ["Paco"]), set_seat(log, "TV")
        assert (master_key(again), keys_of(again).seats) == (master, {"Ana": ana, "TV": watcher})
        assert len({master, ana.key, watcher.key, master_key(other), store.host_key()}) == 5
        assert keys_of(other).seat_with(ana.key) is keys_of(log).seat_with("ñ\udcff") is None

        assert set_seat(again, "Ana", ["Lupe"]).key == ana.key
        assert keys_of(log).seat_with(ana.key).combatants == ("Lupe",)
        assert (revoke_seat(again, "Ana").key, revoke_seat(again, "Ana")) == (ana.key, None)
        assert keys_of(log).seat_with(ana.key) is None
        assert set_seat(log, "Ana").key != ana.key
        renewed = master_key(log, renew=True)
        assert keys_of(again).is_master(renewed)
        assert not keys_of(again).is_master(master)
        assert {event.step for event in fight.events()} == {1}


def test_the_host_has_one_key_until_it_is_renewed(store):
    with ThreadPoolExecutor(4) as threads:
        (key,) = set(threads.map(lambda _: store.host_key(), range(4)))
    assert store.host_key(renew=True) == store.host_key() != key


def test_no_copy_has_the_keys_and_only_a_backup_has_the_dice(store):
    saloon, backup, copy = (Place(store, name) for name in ("saloon", "backup", "copy"))
    with create(store) as fight, closing(saloon.open()) as log:
        fight.do("roll 3d6")
        master_key(log), set_seat(log, "Ana")
    back_up(saloon, backup)
    copy_with_new_seed(saloon, copy)
    faces = {}
    for place in (saloon, backup, copy):
        with reopen(store, place.name) as fight, closing(place.open()) as log:
            faces[place] = next(e.faces for e in fight.do("roll 20d20").events if e.type == "rolled")
            fight.do("end")
            assert audit(fight).ok
            assert bool(log.keys()) == (place == saloon)
    assert faces[saloon] == faces[backup] != faces[copy]


def test_a_watcher_is_woken_by_lines_and_by_keys(store):
    def until(is_seen):
        while woken.acquire(timeout=PATIENCE):
            if is_seen():
                return
        pytest.fail("never woken")

    woken = threading.Semaphore(0)
    with (
        create(store) as fight,
        closing(store.open("saloon")) as log,
        store.watch("saloon", woken.release),
    ):
        fight.do("note one")
        until(lambda: log.length() == 2)
        set_seat(log, "Ana")
        until(lambda: keys_of(log).seats)
        key = store.host_key(renew=True)
        until(lambda: store.host_key() == key)


def test_a_thousand_fights_are_watched_by_one_thread_and_a_failing_watcher_harms_nobody(store):
    woken, before = threading.Event(), set(threading.enumerate())
    with ExitStack() as watches:
        for number in range(1000):
            watches.enter_context(store.watch(f"fight {number}", lambda: None))
        assert len(set(threading.enumerate()) - before) <= 1
        watches.enter_context(store.watch("saloon", lambda: 1 / 0))
        watches.enter_context(store.watch("saloon", woken.set))
        with create(store) as fight:
            fight.do("note one")
        assert woken.wait(PATIENCE)
