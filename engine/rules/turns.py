"""Who plays when."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, ClassVar

from ...events import Action, Expiry

if TYPE_CHECKING:
    from .play import Play
    from .scene import Scene


class TurnOrder(ABC):
    """A game's way of taking turns. It keeps nothing of its own: all that it knows is in the state.

    A correction plays whole turns again, in the order that this gives. It should pass over those whom
    `play.is_postponed` names while anyone else can go; if it does not, their turns are passed.
    """

    timed_rolls: ClassVar[
        Collection[str]
    ] = ()  # purposes that belong to the round, whichever line rolls them
    side_rolls: ClassVar[Collection[str]] = ()  # those of them that belong to the roller's side

    @abstractmethod
    def start(self, play: Play, surprise: str | None) -> None: ...

    @abstractmethod
    def next(self, play: Play, action: Action) -> None: ...

    def joined(self, play: Play, names: Sequence[str]) -> None:  # noqa: B027
        """After late arrivals."""

    @abstractmethod
    def left(self, play: Play, names: Sequence[str]) -> None:
        """After departures from a fight that has started."""

    @abstractmethod
    def after_line(self, play: Play) -> None:
        """Brings the order and the active combatant up to date with what the line changed."""

    def set_count(self, play: Play, name: str, count: int) -> None:  # noqa: B027
        """The game master changes an initiative count that has been rolled."""

    def is_up(self, scene: Scene, name: str) -> bool:
        """Whether it may act without any turn being passed first."""
        return scene.state.initiative.active == name

    def has_turn_left(self, scene: Scene, name: str) -> bool:
        return name in scene.state.combatants.side_of and name not in scene.state.initiative.done

    def whose_turn(self, scene: Scene) -> str | None:
        """The combatant, or the side, whose lines a correction keeps together."""
        return scene.state.initiative.active

    def is_to_come(self, scene: Scene, turn: str) -> bool:
        """Of something that `whose_turn` names, in this round."""
        return self.has_turn_left(scene, turn)

    def has_gone_by(self, scene: Scene, turn: str) -> bool:
        return turn in scene.state.initiative.done

    def rounds(self, scene: Scene, count: int) -> Expiry:
        """What `for N rounds` means."""
        return Expiry("round_end", None, count)
