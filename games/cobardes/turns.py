"""Whose turn comes next: by initiative, with a surprise round, late arrivals and delayed turns."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import filterfalse

from ...engine.rules import (
    CHECKS,
    ITSELF,
    AfterChange,
    Check,
    Condition,
    Contents,
    EffectEnd,
    InitiativeOrder,
    Play,
    Result,
    Scene,
    break_tie,
    clock,
    effects,
    is_due,
    is_seated,
    on,
    roll_check,
)
from ...events import Action, Expiry, InitiativeSet, Modifier
from .conditions import FlatFooted
from .economy import is_surprise_round, whole_turn
from .revisions import is_first_revision
from .sheet import Options, fields_of

INITIATIVE = "initiative"
WAITS = 1
REFOCUSED_ROLL = 20


class Delayed(Condition):
    """Its turn has come and is put off: to a lower count, or, with the value `WAITS`, until it steps in."""

    id = "delayed"
    listed = False

    @on(EffectEnd, ITSELF)
    def forfeit(self, play: Play, moment: EffectEnd) -> None:
        if not is_seated(play, self.bearer):  # it has lost the turn, which must not come a second time
            clock.end_turn(play, self.bearer)

    @on(AfterChange)
    def lapse_with_its_bearer(self, play: Play, moment: AfterChange) -> None:
        if not is_seated(play, self.bearer):
            effects.end(play, self.effect)


class Refocused(Condition):
    id = "refocused"
    listed = False


class ByInitiative(InitiativeOrder):
    def roll(self, play: Play, name: str) -> int:
        return roll_check(play, self._check(play, name)).total

    def modifier(self, scene: Scene, name: str) -> int:
        given = fields_of(scene, name).initiative
        return scene.ability(name, "dex") if given is None else given

    def break_tie(self, play: Play, tied: list[str]) -> list[str]:
        """They roll again."""
        counts = play.state.initiative.counts
        results = [
            Result(self._check(play, name), counts[name], None, bonus=0, against=None) for name in tied
        ]
        return [result.check.roller for result in break_tie(play, results) if result.check.roller]

    def seat(self, play: Play, names: Sequence[str]) -> None:
        if is_first_revision(play):  # a tie was reopened for all who were in it
            levels = {self.standing(play, name) for name in names}
            seated = [name for name in play.state.initiative.slots if is_seated(play, name)]
            names = [*names, *(name for name in seated if self.standing(play, name) in levels)]
        super().seat(play, names)

    def whole_turn(self, scene: Scene, name: str) -> dict[str, int]:
        return whole_turn(scene)

    def entered(self, play: Play, names: Sequence[str]) -> None:
        """They are flat-footed until their first turn of round 1 or later."""
        for name in names if play.options(Options).flat_footed_start else ():
            turns = 2 if is_surprise_round(play) and is_due(play, name) else 1
            effects.apply(play, name, FlatFooted, expiry=Expiry("turn_start", name, turns))

    def next(self, play: Play, action: Action) -> None:
        if action.targets and not _is_waiting(play, action.target):
            play.refuse("not-waiting", name=action.target)
        super().next(play, action)

    def due(self, scene: Scene) -> Iterator[str]:
        """Those who wait go when all the others have."""
        is_waiting = partial(_is_waiting, scene)
        yield from filterfalse(is_waiting, super().due(scene))
        yield from filter(is_waiting, super().due(scene))

    def resume(self, play: Play, name: str, previous: str | None) -> bool:
        if _is_waiting(play, name) and previous and previous != name:
            self.seat_behind(play, name, previous)
        was_delayed = play.find(name, Delayed) is not None
        effects.end_all(play, name, Delayed, "used")
        return was_delayed

    def round_begun(self, play: Play) -> None:
        """Those who refocused take their new places."""
        refocused = [name for name in play.state.combatants.side_of if play.find(name, Refocused)]
        for name in refocused:
            effects.end_all(play, name, Refocused, "used")
        living = [name for name in refocused if is_seated(play, name)]
        for name in living:
            play.emit(InitiativeSet(name, REFOCUSED_ROLL + self.modifier(play, name)))
        self.seat(play, living)

    def _check(self, scene: Scene, name: str) -> Check:
        return Check(name, INITIATIVE, (CHECKS,), (Modifier("initiative", self.modifier(scene, name)),))


TURNS = ByInitiative()


def _is_waiting(scene: Scene, name: str) -> bool:
    delayed = scene.find(name, Delayed)
    return delayed is not None and delayed.value == WAITS


CONTENTS: Contents = (Delayed, Refocused)
