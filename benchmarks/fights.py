"""The fights that are measured. The real engine plays them, following the simulation's policy."""

import shutil
from contextlib import closing
from functools import cached_property
from itertools import count
from pathlib import Path

from asalto.engine.rules.tactics import play_turn
from asalto.engine.scenarios import read_scenario
from asalto.engine.views import PlayersView, keeping
from asalto.events import Action
from asalto.events.store.copying import back_up
from asalto.events.store.memory import MemoryStore
from asalto.events.store.places import Place, locate
from asalto.projections import snapshots
from asalto.replays.forecast.simulated_fight import SimulatedFight

TIRELESS = 1_000_000
ARMS = {
    "5e": ("longbow", "longsword"),
    "cobardes": ("revolver", "sabre"),
    "encuentros": ("bow", "sword"),
    "generic": ("bow", "sword"),
}


def skirmish(
    game: str, combatants: int, side: int | None, hp: int, apart: int = 1, **fields: object
) -> dict[str, object]:
    """On a square map or none, each `Red N` faces `Blue N` so many cells away. Every other pair shoots."""

    def place(pair: int, gap: int) -> dict[str, object]:
        if side is None:
            return {}
        row, column = divmod(pair, side // 2 - 1)
        return {"at": [2 + 2 * column, 2 + (apart + 3) * row + gap]}

    sheets = [
        {
            "name": f"{colour} {pair + 1}",
            "side": colour.lower(),
            "hp": hp,
            "defence": 13,
            "attack": 3,
            "abilities": {"str": 14, "dex": 12},
            "weapons": [ARMS[game][pair % 2]],
            **place(pair, gap),
            **fields,
        }
        for pair in range(combatants // 2)
        for colour, gap in (("Red", 0), ("Blue", apart))
    ]
    return {"rules": game, "combatants": sheets} | ({"map": {"size": [side, side]}} if side else {})


class Workshop:
    """Makes fight files in a scratch folder. `shrink` divides every size."""

    def __init__(self, folder: Path, shrink: int) -> None:
        self.folder, self.shrink = folder, shrink
        self.short, self.medium, self.long = (events // shrink for events in (1_000, 10_000, 100_000))
        self._numbers = count(1)

    def fewer(self, times: int) -> int:
        return max(1, times // self.shrink)

    def new_path(self, suffix: str = ".asalto") -> Path:
        return self.folder / f"{next(self._numbers)}{suffix}"

    def fight(self, events: int) -> Path:
        """A fight of ten with at least so many events, which is not to be changed."""
        return self._fights[events]

    def copy(self, events: int) -> Path:
        return shutil.copyfile(self.fight(events), self.new_path())

    def in_memory(self, events: int) -> Place:
        back_up(locate(self.fight(events)), memory := Place(MemoryStore(), "fight"))
        return memory

    @cached_property
    def _fights(self) -> dict[int, Path]:
        """One fight, saved three times as it grows."""
        fight = SimulatedFight(
            read_scenario(skirmish("cobardes", 10, 20, TIRELESS, apart=12), "skirmish"), "bench"
        )
        fight.do(Action("start"))
        fights = {}
        for events in (self.short, self.medium, self.long):
            counted, so_far = len(fight.steps), sum(map(len, fight.steps))
            # Each stops halfway between two snapshots, so that only their lengths differ.
            while so_far < events or len(fight.steps) % snapshots.EVERY != snapshots.EVERY // 2:
                active = fight.state.initiative.active
                assert active is not None
                if so_far < events:
                    play_turn(fight, active)
                fight.do(Action("next", active))
                counted, so_far = len(fight.steps), so_far + sum(map(len, fight.steps[counted:]))
            fights[events] = self.new_path()
            fight.save(fights[events], "en")
            with closing(locate(fights[events]).open()) as log:  # as play leaves it, on average
                PlayersView(log, until=max(1, log.length() - keeping.EVERY // 2)).keep()
        return fights
