"""Turns by initiative: highest count first, the same in every round, with an optional surprise round.

The dead and the departed keep a slot, though no place in the order, since effects may count on their turns.
"""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from itertools import filterfalse

from ...events import Action, Expiry, InitiativeSet, RoundEnded, RoundStarted, TurnSkipped, TurnStarted
from . import clock
from .conditions import DEAD, NO_TURN
from .play import Play
from .scene import Scene
from .turns import TurnOrder


class InitiativeOrder(TurnOrder):
    """A game says how initiative is rolled, and overrides what else it needs of the first methods."""

    @abstractmethod
    def roll(self, play: Play, name: str) -> int: ...

    @abstractmethod
    def modifier(self, scene: Scene, name: str) -> int:
        """Between equal counts, the higher modifier goes first."""

    def break_tie(self, play: Play, tied: list[str]) -> list[str]:
        """Orders those who are equal in both, who come in the order they joined."""
        return tied

    def whole_turn(self, scene: Scene, name: str) -> dict[str, int]:
        """The budgets that a turn begins with."""
        return {}

    def entered(self, play: Play, names: Sequence[str]) -> None:
        """These have got their places, at the start or later."""

    def due(self, scene: Scene) -> Iterator[str]:
        """Those whose turns are still to come in this round, first to last."""
        now = scene.state.initiative
        return (name for name in filterfalse(now.done.__contains__, now.slots) if is_due(scene, name))

    def resume(self, play: Play, name: str, previous: str | None) -> bool:
        """Just before a turn is given. True if it had been put off, and so does not begin again."""
        return False

    def round_begun(self, play: Play) -> None:
        """Each but the first."""

    # What the core calls

    def start(self, play: Play, surprise: str | None) -> None:
        everyone = list(play.state.combatants.side_of)
        self._roll_for(play, everyone)
        play.emit(RoundStarted(0 if surprise else 1, surprise))
        self.entered(play, everyone)
        self.advance(play, may_change_round=surprise is not None)

    def next(self, play: Play, action: Action) -> None:
        if active := play.state.initiative.active:
            clock.end_turn(play, active)
        self.advance(play, action.target if action.targets else None)

    def joined(self, play: Play, names: Sequence[str]) -> None:
        self._roll_for(play, names)
        slots, active = play.state.initiative.slots, play.state.initiative.active
        for name in names:
            if (active is None or slots.index(name) < slots.index(active)) and not play.comes_late(name):
                play.emit(TurnSkipped(name))
        self.entered(play, names)

    def left(self, play: Play, names: Sequence[str]) -> None:
        if (active := play.state.initiative.active) and active in names:
            clock.end_turn(play, active)
            self.advance(play)

    def after_line(self, play: Play) -> None:
        order = play.state.initiative.order
        if any(is_seated(play, name) != (name in order) for name in play.touched):
            _publish(play, play.state.initiative.slots)

    def set_count(self, play: Play, name: str, count: int) -> None:
        """Behind the others who have that count."""
        play.emit(InitiativeSet(name, count))
        slots, counts = _slots_without(play, [name]), play.state.initiative.counts
        slots.insert(next((at for at, other in enumerate(slots) if counts[other] < count), len(slots)), name)
        _publish(play, slots)

    def has_turn_left(self, scene: Scene, name: str) -> bool:
        return is_seated(scene, name) and is_due(scene, name)

    def rounds(self, scene: Scene, count: int) -> Expiry:
        active = scene.state.initiative.active
        return Expiry("turn_start", active, count) if active else super().rounds(scene, count)

    # Places

    def standing(self, scene: Scene, name: str) -> tuple[int, int]:
        return scene.state.initiative.counts[name], self.modifier(scene, name)

    def seat(self, play: Play, names: Sequence[str]) -> None:
        """Gives these their places by their new counts. The others keep their order, tied or not."""
        if not names:
            return
        newcomers = set(names)
        slots = _slots_without(play, newcomers)
        standing = {name: self.standing(play, name) for name in (*slots, *names)}
        contenders: dict[tuple[int, int], list[str]] = {}
        for name in play.state.combatants.side_of:
            if name in newcomers or is_seated(play, name):
                contenders.setdefault(standing[name], []).append(name)
        for level in sorted({standing[name] for name in names}, reverse=True):
            tied = self._untied(play, contenders.get(level, []))
            settled = list(filter(set(tied).__contains__, slots))
            place = next(
                (at for at, name in enumerate(slots) if standing[name] < level or name in settled), len(slots)
            )
            for name in tied:  # a newcomer goes behind as many of the settled as have beaten it
                if name in newcomers:
                    slots.insert(place, name)
                    place += 1
                else:
                    place = slots.index(settled.pop(0)) + 1
        _publish(play, slots)

    def seat_behind(self, play: Play, name: str, other: str) -> None:
        """With the other's count, and just after it."""
        play.emit(InitiativeSet(name, play.state.initiative.counts[other]))
        slots = _slots_without(play, [name])
        slots.insert(slots.index(other) + 1, name)
        _publish(play, slots)

    def _roll_for(self, play: Play, names: Sequence[str]) -> None:
        counts: dict[object, int] = {}
        for name in names:
            if (band := _band_of(play, name)) not in counts:
                counts[band] = self.roll(play, name)
            play.emit(InitiativeSet(name, counts[band]))
        self.seat(play, names)

    def _untied(self, play: Play, tied: list[str]) -> list[str]:
        """The first of those who roll together stands for them all."""
        bands: dict[object, list[str]] = {}
        for name in tied:
            bands.setdefault(_band_of(play, name), []).append(name)
        followers = {band[0]: band for band in bands.values()}
        firsts = self.break_tie(play, list(followers)) if len(followers) > 1 else followers
        return [name for first in firsts for name in followers[first]]

    # Turns

    def advance(self, play: Play, stepping_in: str | None = None, may_change_round: bool = True) -> None:
        """Goes on to the next who can act. While nobody can, it goes round the table once and stops."""
        previous = play.state.initiative.active
        passed: set[str] = set()
        while True:
            name, stepping_in = stepping_in or self._next_due(play), None
            if name is None and may_change_round:
                self._change_round(play)
                may_change_round = False
            elif name is None or (name in passed and _nobody_can_act(play)):
                clock.activate(play, None)
                return
            elif self._give_turn(play, name, previous):
                return
            else:
                passed.add(name)
                previous = name if is_seated(play, name) else previous

    def _next_due(self, play: Play) -> str | None:
        return next(filterfalse(play.is_postponed, self.due(play)), None) or next(self.due(play), None)

    def _give_turn(self, play: Play, name: str, previous: str | None) -> bool:
        """Returns whether it can act in it."""
        if not is_seated(play, name):
            clock.pass_empty_place(play, name)
            return False
        resumed = self.resume(play, name, previous)
        clock.activate(play, name)
        play.emit(TurnStarted(name, self.whole_turn(play, name), resumed))
        if not resumed:
            clock.turn_comes(play, name)
            clock.turn_begins(play, name)
        if play.has(name, NO_TURN):
            clock.end_turn(play, name)
            return False
        return True

    def _change_round(self, play: Play) -> None:
        ended = play.state.initiative.round or 0
        clock.round_goes(play)
        play.emit(RoundEnded(ended))
        play.emit(RoundStarted(ended + 1))
        awaited = clock.awaited(play)
        _publish(
            play, [name for name in play.state.initiative.slots if play.is_present(name) or name in awaited]
        )
        self.round_begun(play)


def _band_of(scene: Scene, name: str) -> object:
    """Alike for those who share a roll. The secret roll apart, or their count would betray them."""
    if scene.state.setting.options.get("group_initiative") is not True:
        return name
    return scene.names_of(name)[1:], name in scene.state.combatants.secret


def is_seated(scene: Scene, name: str) -> bool:
    """Whether it has a place in the order."""
    return scene.is_present(name) and not scene.has(name, DEAD)


def is_due(scene: Scene, name: str) -> bool:
    """Whether its turn is still to come in this round."""
    now, combatants = scene.state.initiative, scene.state.combatants
    side = combatants.side_of.get(name, combatants.departed.get(name))
    return name not in now.done and now.surprise in (None, side)


def _nobody_can_act(scene: Scene) -> bool:
    return all(scene.has(name, NO_TURN) for name in scene.state.combatants.side_of)


def _publish(play: Play, slots: Sequence[str]) -> None:
    clock.set_order(play, tuple(name for name in slots if is_seated(play, name)), tuple(slots))


def _slots_without(scene: Scene, names: Collection[str]) -> list[str]:
    return [slot for slot in scene.state.initiative.slots if slot not in names]
