"""Looking at a fight as its players do."""

import json

from asalto.engine.encounter import referee_of
from asalto.engine.views.players import open_view
from asalto.projections.state import state_of
from asalto.projections.timeline import Timeline


def players_view(fight):
    return open_view(referee_of(fight).log, "players")


def lines_of(view):
    return [line for step in view.log.steps() for line in step.json_lines()]


def stream_of(fight):
    """The players' events, without their times, hashes and seals, or the view's random id."""
    events = list(map(json.loads, lines_of(players_view(fight))))
    del events[0]["id"]
    return [
        {key: value for key, value in event.items() if key not in ("time", "hash", "seal")}
        for event in events
    ]


def seen_state(fight):
    return state_of(Timeline(players_view(fight).log).state).to_dict()
