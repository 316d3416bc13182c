"""All that the players' view knows after one of the fight's lines: enough to be read, and to go on."""

from typing import NamedTuple

from msgspec import Struct, field

from ...events import Action, RollKey
from ...events.chain import Step
from ...projections.fold import FightState
from .paged import PagedList


class Held(NamedTuple):
    """A `Draft`, with its events as JSON."""

    body: bytes
    causes: tuple[int, ...]
    origin: int


class Mark(NamedTuple):
    """How the view stood at one of the fight's steps, so that undo can go back there."""

    length: int = 0  # after that step's line
    head: int = 0
    held: Held | None = None
    released: tuple[tuple[int, int], ...] = ()  # declarations that had been held, and where they were shown
    waiting: Action | None = None  # what they were told of the line that a question has stopped


class Source(NamedTuple):
    """Where one of the view's steps comes from."""

    line: int  # the first step of the fight's line that wrote it
    origin: int | None  # the fight's step that it began with; None for an aside
    is_sealed: bool  # it ends a line that holds the fight's seal


class Showing(NamedTuple):
    """Which of the view's declarations shows one of the fight's."""

    step: int | None = None
    opens: bool = False  # or else it was only added to that step


class Carried(Struct):
    """What a `ViewState` carries from one line to the next."""

    whole: FightState = field(default_factory=FightState)
    shown: FightState = field(default_factory=FightState)
    cause: int = 1
    action: Action | None = None
    won_by: str | None = None


class Ledger(Struct):
    # By the fight's step, from 0:
    marks: PagedList[Mark] = field(default_factory=lambda: PagedList(tail=[Mark()]))
    showings: PagedList[Showing] = field(default_factory=PagedList)
    # By the view's step, less one:
    steps: PagedList[Step] = field(default_factory=PagedList)
    snapshots: PagedList[FightState | None] = field(default_factory=PagedList)
    sources: PagedList[Source] = field(default_factory=PagedList)

    keys: PagedList[RollKey] = field(default_factory=PagedList)  # of the rolls shown
    keys_shown: int = 0  # with a seed that was revealed
    by_kind: dict[str, list[int]] = field(default_factory=lambda: {"revision": [], "seed": [], "dispute": []})
    disputed: dict[int, int] = {}  # the view's number for each step under dispute
    carried: Carried = field(default_factory=Carried)

    @property
    def taken(self) -> int:
        """How many of the fight's steps."""
        return len(self.marks) - 1
