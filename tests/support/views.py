"""Looking at a fight as its players do."""

import json
import random

from asalto.engine import Refused
from asalto.engine.encounter import referee_of
from asalto.engine.views.players import open_view
from asalto.projections.state import state_of
from asalto.projections.timeline import Timeline
from support.random_fights import play_randomly, random_scenario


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


def with_lurker(game, seed):
    """In a corner, blind and dull, so that it bears on nobody: on the enemies' side or on one of its own."""
    scenario = random_scenario(game, seed)
    side = "lurkers" if seed % 2 else scenario["combatants"][-1]["side"]
    lurker = {"name": "Lurker", "side": side, "hp": 3737, "secret": True, "abilities": {"wis": 1, "cha": 1}}
    scenario["combatants"].insert(seed % 4, lurker | ({"at": [9, 6]} if "map" in scenario else {}))
    return scenario


def play_with_secrets(fight, seed):
    """Anything may be done to and by the lurker, and anyone may be concealed. Yields each outcome."""
    luck = random.Random(seed)
    for _, outcome in play_randomly(fight, seed, 150):
        if not isinstance(outcome, Refused):
            yield outcome
        state = fight.state
        if luck.random() < 0.1 and state.combatants and not state.question:
            name, side = luck.choice([(name, its.side) for name, its in state.combatants.items()])
            secrecy = f"{'reveal' if state.combatants[name].secret else 'conceal'} {name}"
            yield fight.do(
                luck.choice([secrecy, secrecy, f"option players {side}", f"set {name} side strays"])
            )
