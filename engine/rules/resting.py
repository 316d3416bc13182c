"""What a full rest restores."""

from . import counters, effects, gear, health
from .conditions import DEAD
from .play import Play


def rest(play: Play, name: str) -> None:
    """Health, guns and counters. Timed conditions end."""
    if play.has(name, DEAD):
        play.remind("stays-dead", name)
        return
    for effect in play.state.conditions.on(name):
        if effect.listed and (effect.expiry or effect.save_ends):
            effects.end(play, effect, "expired")
    if lacking := health.missing(play, name):
        health.heal(play, name, lacking, "rest")
    gear.load_all(play, name)
    counters.refill(play, name)
