"""A program that runs under release 1.0 as well as today's code. It prints some work's mean CPU time."""

import json
import sys
from time import process_time

from asalto.engine import Encounter
from asalto.replays.forecast import simulation

Simulation = vars(simulation).get("Trial") or simulation.Simulation  # its name in release 1.0


def attack(scenario: dict[str, object], count: int) -> float:
    """With a third line a turn, snapshots fall on attacks in due proportion."""
    fight, spans = Encounter.create(scenario, seed="bench"), []
    fight.do("start")
    for _ in range(count):
        state = fight.state
        name = state.active or ""
        colour, number = name.split()
        for weapon, rounds in state.combatants[name].ammo.items():
            if not rounds:
                fight.do(f"set {name} ammo.{weapon} 6")
        start = process_time()
        fight.do(f"attack {'Blue' if colour == 'Red' else 'Red'} {number}")
        spans.append(process_time() - start)
        if asked := fight.state.question:
            fight.do(asked.options[0])
        fight.do("next")
        fight.do("note a third line")
    return sum(spans[1:]) / (count - 1)  # the first loads the game's words


def fight(scenario: dict[str, object], count: int) -> float:
    runs = Simulation(scenario, "skirmish", "bench", 100)
    runs.play(0)
    start = process_time()
    runs.play_batch(range(1, count + 1))
    return (process_time() - start) / count


if __name__ == "__main__":
    work, scenario, count = sys.argv[1:]
    print({"attack": attack, "fight": fight}[work](json.loads(scenario), int(count)))
