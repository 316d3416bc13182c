"""One simulated fight. It runs the real rules on the real seeded dice, and writes a log only if asked to."""

from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from ...engine import Refused
from ...engine.decide import cut_into_steps, open_fight
from ...engine.dice import FaceSource, average, make_seed, seeded
from ...engine.language import Declare, Written
from ...engine.referee import Referee
from ...engine.rules import DOWN, Plan, Play, Sandbox
from ...engine.scenarios import Scenario
from ...events import Action, Declared, Event
from ...events.chain import chain_line
from ...events.store.places import Place
from ...projections.fold import FightState
from .dry_run import dry_run


class SimulatedFight(Sandbox):
    def __init__(self, scenario: Scenario, seed: str) -> None:
        super().__init__(FightState(), scenario.rules)
        self._scenario, self._seed = scenario, seed
        self._faces = seeded(make_seed(seed))
        self.state.fold(open_fight(scenario, make_seed(seed), chosen=True))
        self.steps: list[list[Event]] = []  # those after the opening
        self._spare, self._spare_steps = self.state.copy(), 0  # as it was after so many of them
        self.fallen = {name for name in self.state.combatants.side_of if self.has(name, DOWN)}

    def do(self, *plan: Action) -> None:
        """Plays all of these actions, or raises Refused and plays none."""
        steps: list[list[Event]] = []
        fallen: list[str] = []
        try:
            for action in plan:
                play = self._play(self.state, action, len(steps), self._faces)
                steps += cut_into_steps(play)
                fallen += [name for name in play.touched if play.has(name, DOWN)]
        except Refused:
            self._take_back()
            raise
        self.steps += steps
        self.fallen.update(fallen)

    def do_first(self, plans: Iterable[Plan]) -> bool:
        for plan in plans:
            with suppress(Refused):
                self.do(*plan)
                return True
        return False

    def imagine(self, plan: Plan) -> list[Event]:
        state = self.state.copy()
        try:
            return [event for action in plan for event in self._play(state, action, 0, average).events]
        except Refused:
            return []

    def save(self, fight: Place | Path, language: str) -> None:
        """As a fight like any other, which can be replayed, audited and played on."""
        with closing(Referee.create(self._scenario, fight, self._seed)) as referee:
            timeline = referee.timeline
            with timeline.writing():
                for first, *rest in self.steps:
                    if isinstance(first, Declared):
                        first = replace(first, text=Written(first.action, self.rules).say(language))
                    timeline.record(chain_line(timeline.newest, [[first, *rest]]))

    def _take_back(self) -> None:
        """Few plans are refused, so they are played on the state itself, which is quicker than copying it."""
        self._spare.fold(chain.from_iterable(self.steps[self._spare_steps :]))
        self.state, self._spare_steps = self._spare.copy(), len(self.steps)

    def _play(self, state: FightState, action: Action, ahead: int, faces: FaceSource) -> Play:
        step = 2 + len(self.steps) + ahead  # the opening is step 1
        return dry_run(state, self.rules, Declare("", action), step, faces)
