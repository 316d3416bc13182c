"""States kept beside the log as a cache. One that is damaged, misplaced or from other code is ignored."""

from hashlib import blake2b

import msgspec

from ..events.chain import Step
from .fold import FightState

EVERY = 32
"""Links between snapshots: the most that `state_at` has to fold."""

VERSION = b"5"
"""Raise this whenever a part's fields or handlers change."""

_DIGEST_SIZE = 16
_DECODER = msgspec.msgpack.Decoder(FightState)


def is_due(state: FightState) -> bool:
    return state.pending.links % EVERY == 0 and state.pending.links > 0


def pack(state: FightState, step: Step) -> bytes:
    body = msgspec.msgpack.encode(state)
    return _digest(step, body) + body


def unpack(snapshot: bytes, step: Step) -> FightState | None:
    digest, body = snapshot[:_DIGEST_SIZE], snapshot[_DIGEST_SIZE:]
    if digest != _digest(step, body):
        return None
    try:
        return _DECODER.decode(body)
    except msgspec.DecodeError:
        return None


def _digest(step: Step, body: bytes) -> bytes:
    return blake2b(VERSION + step.hash.encode() + body, digest_size=_DIGEST_SIZE).digest()
