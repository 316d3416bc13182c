"""What every log must do."""

from contextlib import closing, suppress
from hashlib import sha256

import pytest
from msgspec.structs import replace

from asalto.events import Action, Declared, LogError, Noted, Revised, SeedCommitted
from asalto.events.chain import chain_line
from asalto.events.store.files import scratch_log
from asalto.events.store.log import events_after, line_of
from asalto.events.store.memory import MemoryStore
from asalto.events.store.places import store_at
from support import started

OPENED = replace(started().events()[0], last=False, hash=None)
UNDO = [Revised("undo", "undo", 1, (2,), (), 1)]
SEED = [SeedCommitted("none", "abc")]
IMAGE = bytes(range(256))
DIGEST = sha256(IMAGE).hexdigest()


@pytest.fixture(scope="module")
def shared_database(postgres):
    return store_at(postgres.new_database())


@pytest.fixture(params=["memory", "scratch", "file", "postgres"])
def log(request, tmp_path):
    """An empty one. In a store, that is one that is being created."""
    if request.param == "scratch":
        with closing(scratch_log()) as empty:
            yield empty
        return
    stores = {"memory": MemoryStore(), "file": store_at(tmp_path)}
    store = stores.get(request.param) or request.getfixturevalue("shared_database")
    with suppress(GeneratorExit), store.create("fight") as empty:
        yield empty
        raise GeneratorExit  # so that it never appears


def note(text="x", request=None):
    return [Declared(1, "note", Action("note"), None, None, 1, request=request), Noted(text)]


def next_line(log, *drafts):
    return chain_line(log.step(log.length()) if log.length() else None, drafts)


def write(log, *drafts):
    with log.writing():
        log.append(steps := next_line(log, *drafts))
    return steps


def failure(action, *arguments):
    with pytest.raises(LogError) as raised:
        action(*arguments)
    return raised.value.code


def test_an_empty_log_has_nothing(log):
    assert (log.length(), list(log.steps()), log.numbers_of("revision")) == (0, [], [])
    assert (log.requested("a"), log.snapshot(1), log.seed("a"), log.image(DIGEST)) == (None,) * 4


def test_steps_come_back_as_they_went_in(log):
    steps = write(log, [OPENED]) + write(log, note("ゴブリン'); DROP TABLE steps; -- \0 🎲", "007\0"), SEED)
    assert list(log.steps()) == [log.step(number) for number in (1, 2, 3)] == steps


@pytest.mark.parametrize("number", [-1, 0, 2, 10**30])
def test_a_step_that_is_not_there_is_an_error(log, number):
    write(log, [OPENED])
    assert failure(log.step, number) == "no-such-step"


def test_any_range_of_steps_can_be_read(log):
    write(log, [OPENED], *[note()] * 599)
    for after, until in [(0, None), (-5, 3), (255, 257), (256, 512), (599, 10**30), (600, None), (9, 4)]:
        numbers = [number for number in range(1, 601) if after < number <= (until or 600)]
        assert [step.number for step in log.steps(after, until)] == numbers


def test_a_read_ends_where_the_log_ended_when_it_was_asked_for(log):
    steps = write(log, [OPENED], note())
    reading = log.steps()
    write(log, note())
    assert list(reading) == steps


def test_steps_are_found_by_kind_request_line_and_seq(log):
    write(log, [OPENED])
    (asked,) = write(log, note(request="a"))
    line = write(log, SEED, UNDO, note())
    write(log, UNDO)
    assert (log.numbers_of("revision"), log.numbers_of("seed")) == ([4, 6], [3])
    assert (log.requested("a"), log.requested("A")) == (asked, None)
    assert line_of(log, line[1]) == line
    for seq in range(10):
        assert [event.seq for event in events_after(log, seq)] == list(range(seq + 1, 9))


def test_only_the_next_step_is_taken_and_a_request_only_once(log):
    steps = write(log, [OPENED], note(request="a"))
    _, too_far = next_line(log, note(), note())
    for wrong in (steps[1:], [too_far], next_line(log, note(request="a"))):
        assert failure(log.append, wrong) == "out-of-order"
    assert list(log.steps()) == steps


@pytest.mark.parametrize("mishap", [RuntimeError, KeyboardInterrupt])
def test_a_failed_write_leaves_nothing_and_takes_nothing(log, mishap):
    log.append(steps := next_line(log, [OPENED]))
    log.keep_snapshot(1, b"old")
    with pytest.raises(mishap), log.writing():
        log.append(next_line(log, note(request="a"), UNDO, SEED))
        log.keep_snapshot(1, b"new")
        log.keep_snapshot(2, b"new")
        log.keep_seed("abc", b"seed")
        log.keep_image(DIGEST, IMAGE)
        assert log.length() == 4
        raise mishap
    assert list(log.steps()) == steps
    assert (log.numbers_of("revision"), log.numbers_of("seed"), log.requested("a")) == ([], [], None)
    assert (log.snapshot(1), log.snapshot(2), log.seed("abc")) == (b"old", None, None)
    assert log.image(DIGEST) is None
    assert write(log, note(request="a"))[0].number == 2


def test_snapshots_and_seeds_are_kept_byte_for_byte(log):
    with log.writing():
        log.keep_snapshot(7, b"first")
        log.keep_snapshot(7, bytes(range(256)))
        log.keep_seed("abc", b"\0\xff")
    assert (log.snapshot(7), log.seed("abc")) == (bytes(range(256)), b"\0\xff")


def test_an_image_is_found_by_its_hash(log):
    with log.writing():
        log.keep_image(DIGEST, IMAGE)
    assert (log.image(DIGEST), log.image("0" * 64)) == (IMAGE, None)


def test_an_image_that_does_not_match_its_hash_is_missing_until_it_is_kept_again(log):
    log.keep_image(DIGEST, IMAGE[:-1])
    assert log.image(DIGEST) is None
    log.keep_image(DIGEST, IMAGE)
    assert log.image(DIGEST) == IMAGE


def test_a_chain_leads_back_by_parents_with_the_snapshots_on_its_way(log):
    write(log, [OPENED])
    for number in range(2, 101):  # two branches, of the even steps and the odd
        write(log, [Declared(max(number - 2, 1), "note", Action("note"), None, None, 1)])
    log.keep_snapshot(10, b"even")
    log.keep_snapshot(11, b"odd")
    assert [step.number for step in log.chain(100)] == [*range(100, 0, -2), 1]
    assert {step.number: kept for step, kept in log.chain_with_snapshots(99) if kept} == {11: b"odd"}
    assert failure(list, log.chain(101)) == "no-such-step"


def test_bodies_are_those_of_the_steps(log):
    steps = write(log, [OPENED], *[note()] * 299)
    for until in (0, 1, 256, 300, 999):
        assert log.bodies(0, until) == b",".join(step.body for step in steps[:until])
