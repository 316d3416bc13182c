"""Exports as lists of dicts, and a hash chain for them written from the manual alone."""

import hashlib
import json
from itertools import groupby

import msgspec


def events_of(fight):
    return [json.loads(msgspec.json.encode(event)) for event in fight.events()]


def read(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def write(path, events):
    path.write_text("".join(json.dumps(event) + "\n" for event in events), encoding="utf-8")
    return path


def rechained(events):
    """Numbered and hashed anew, as a forger would leave them."""
    previous, chained = "", []
    for _, run in groupby(events, key=lambda event: event["step"]):
        step = [
            {k: v for k, v in event.items() if k != "hash"} | {"seq": len(chained) + at}
            for at, event in enumerate(run, 1)
        ]
        body = json.dumps(step, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        previous = hashlib.blake2b((previous + body).encode(), digest_size=32).hexdigest()
        chained += [*step[:-1], step[-1] | {"hash": previous}]
    return chained
