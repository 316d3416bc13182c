"""One simulated fight. It runs the real rules on the real seeded dice, and writes a log only if asked to."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from ...engine import Refused
from ...engine.dice.seeded import FaceSource, average, make_seed, seeded
from ...engine.lines.commands import Declare
from ...engine.lines.writing import Written
from ...engine.referee import Referee
from ...engine.rules.play import Play
from ...engine.rules.scene import Scene
from ...engine.rules.units import DOWN
from ...engine.scenarios.scenario import Scenario
from ...engine.steps.declarations import cut_into_steps
from ...engine.steps.opening import opening
from ...events import Action, Declared, Event
from ...events.chain import chain_line
from ...projections.table import Table
from .rehearsal import rehearse

Plan = Sequence[Action]


class Bout(Scene):
    def __init__(self, scenario: Scenario, seed: str) -> None:
        super().__init__(Table(), scenario.rules)
        self._scenario, self._seed = scenario, seed
        self._faces = seeded(make_seed(seed))
        self.table.fold(opening(scenario, make_seed(seed), chosen=True))
        self.steps: list[list[Event]] = []  # those after the opening
        self.fallen = {name for name in self.table.cast.side_of if self.has(name, DOWN)}

    def do(self, *plan: Action) -> None:
        """Plays all of these actions, or raises Refused and plays none."""
        table, steps, fallen = self.table, list[list[Event]](), list[str]()
        for action in plan:
            play = self._play(table, action, len(steps), self._faces)
            table = play.table
            steps += cut_into_steps(play)
            fallen += [name for name in play.touched if play.has(name, DOWN)]
        self.table = table
        self.steps += steps
        self.fallen.update(fallen)

    def do_first(self, plans: Iterable[Plan]) -> bool:
        """Plays the first plan that the game has the verbs for and its rules allow, if there is one."""
        for plan in plans:
            if all(action.verb in self.rules.verbs for action in plan):
                try:
                    self.do(*plan)
                except Refused:
                    continue
                return True
        return False

    def imagine(self, plan: Plan) -> list[Event]:
        """What a plan would do with average dice. Nothing if it is not allowed."""
        table, events = self.table, []
        try:
            for action in plan:
                play = self._play(table, action, 0, average)
                table = play.table
                events += play.events
        except Refused:
            return []
        return events

    def save(self, path: Path, language: str) -> None:
        """As a fight like any other, which can be replayed, audited and played on."""
        with closing(Referee.create(self._scenario, path, self._seed)) as referee:
            timeline = referee.timeline
            with timeline.writing():
                for first, *rest in self.steps:
                    if isinstance(first, Declared):
                        first = replace(first, text=Written(first.action, self.rules).say(language))
                    timeline.record(chain_line(timeline.newest, [[first, *rest]]))

    def _play(self, table: Table, action: Action, ahead: int, faces: FaceSource) -> Play:
        step = 2 + len(self.steps) + ahead  # the opening is step 1
        return rehearse(table, self.rules, Declare("", action), step, faces)
