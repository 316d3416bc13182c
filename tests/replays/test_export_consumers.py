"""Random fights with undo and corrections, as other people's programs read them."""

import csv
import io
import json
import re
from hashlib import blake2b
from itertools import count, groupby

import pytest
from cloudevents.core.formats.json import JSONFormat
from cloudevents.core.v1.event import CloudEvent
from jsonschema import Draft202012Validator

from asalto.engine import Encounter
from support import GAMES, asalto, consumer
from support.random_fights import play_randomly, random_scenario


def export(path, *options):
    status, out, err = asalto("export", path, *options)
    assert (status, err) == (0, "")
    return out.split("\n")[:-1]


def as_consumed(state):
    combatants = state["combatants"]
    health, conditions = (
        {name: c[field] for name, c in combatants.items()} for field in ("hp", "conditions")
    )
    return health, conditions, state["order"]


@pytest.fixture(scope="module", params=[(game, seed) for game in GAMES for seed in (1, 3)], ids=str)
def played(request, tmp_path_factory):
    """A fight's file, and the engine's state after each line that revised, by that line's last `seq`."""
    game, seed = request.param
    path, states = tmp_path_factory.mktemp("export") / "f.asalto", {}
    with Encounter.create(random_scenario(game, seed), path, seed=str(seed)) as fight:
        for _, outcome in play_randomly(fight, seed, 220):
            if any(event.type == "revised" for event in getattr(outcome, "events", ())):
                states[outcome.events[-1].seq] = fight.state.to_dict()
        while fight.state.question:
            fight.undo()
        states[fight.do("end").events[-1].seq] = fight.state.to_dict()
    assert len(states) > 3
    return path, states


def test_a_consumer_agrees_with_the_engine_after_every_revision(played):
    path, states = played
    lines = export(path)
    for seq, state in states.items():
        assert consumer.table(lines[:seq]) == as_consumed(state)


def test_a_consumer_of_the_players_view_agrees_with_the_players_state(played):
    path, _ = played
    state = json.loads(asalto("state", path, "--json", "--view", "players").out)
    assert consumer.table(export(path, "--view", "players")) == as_consumed(state)


def test_in_force_and_csv_hold_what_a_consumer_works_out(played):
    path, _ = played
    expected = consumer.in_force(export(path))
    assert list(map(json.loads, export(path, "--in-force"))) == expected
    rows = csv.DictReader(io.StringIO(asalto("export", path, "--format", "csv").out.lstrip("\ufeff")))
    assert [(int(row["seq"]), row["type"]) for row in rows] == [(e["seq"], e["type"]) for e in expected]


def test_every_event_fits_the_schema(played):
    path, _ = played
    schema = json.loads(asalto("schema", "events").out)
    # Each event is tried against its own type alone: trying all in turn takes twenty times as long.
    by_type = {
        definition["properties"]["type"]["enum"][0]: Draft202012Validator(
            definition | {"$defs": schema["$defs"]}
        )
        for definition in (schema["$defs"][choice["$ref"].rpartition("/")[2]] for choice in schema["anyOf"])
    }
    for event in map(json.loads, export(path) + export(path, "--view", "players")):
        by_type[event["type"]].validate(event)


def test_the_cloudevents_package_reads_each_event_of_each_view(played):
    path, _ = played
    identities = []
    for view in ("full", "players"):
        lines = export(path, "--format", "cloudevents", "--view", view)
        read = [JSONFormat().read(CloudEvent, line) for line in lines]
        assert [event.get_data() for event in read] == list(map(json.loads, export(path, "--view", view)))
        assert all(event.get_type() == f"asalto.{event.get_data()['type']}" for event in read)
        assert all(re.fullmatch("[a-z0-9]{1,20}", name) for name in json.loads(lines[0]))
        sequence = [event.get_extension("sequence") for event in read]
        assert sequence == sorted(sequence)
        identities += [(event.get_source(), event.get_id()) for event in read]
    assert len(set(identities)) == len(identities)


def spelled(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def test_the_hash_chain_follows_from_the_export_as_documented(played):
    previous = ""
    for _, step in groupby(map(json.loads, export(played[0])), lambda event: event["step"]):
        events = list(step)
        claimed = events[-1].pop("hash")
        previous = blake2b(previous.encode() + spelled(events), digest_size=32).hexdigest()
        assert claimed == previous


def test_the_dice_follow_from_the_revealed_seed_as_documented(played):
    events = list(map(json.loads, export(played[0])))
    seed = bytes.fromhex(events[-1]["seed"])
    assert blake2b(seed, digest_size=32, person=b"asalto commit").hexdigest() == events[0]["commitment"]
    rolls = [e for e in events if "key" in e and re.fullmatch(r"\d+d\d+(k[hl]\d+)?", e["dice"])]
    assert rolls
    for roll in rolls:
        sides, key = int(re.search(r"d(\d+)", roll["dice"])[1]), roll["key"]
        for place in range(roll.get("typed", 0), len(roll["faces"])):
            name = [
                key["round"],
                roll["roller"],
                roll["purpose"],
                sides,
                place,
                key.get("rerolls", 0),
                key["index"],
            ]
            hashes = (blake2b(spelled([*name, attempt]), key=seed, digest_size=8) for attempt in count())
            numbers = (int.from_bytes(each.digest(), "big") for each in hashes)
            assert roll["faces"][place] == next(n for n in numbers if n < 2**64 - 2**64 % sides) % sides + 1
