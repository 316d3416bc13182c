"""Writing one line to the view: its drafts get their numbers, and a revision its own."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ...events import (
    Answered,
    Declared,
    DroppedStep,
    Event,
    FightEnded,
    KeysShown,
    Revised,
    Rolled,
    RollKey,
    RoundEnded,
    SeedRevealed,
)
from ...events.chain import calls_for_seal, chain_line
from ...events.codec import same_facts
from ...projections.timeline import Timeline
from .numbering import Numbering
from .redactor import Draft


class ShownLine:
    """A correction plays much again that comes out as it did. The players keep what they have of that."""

    def __init__(self, timeline: Timeline, numbering: Numbering) -> None:
        self.drafts: list[Draft] = []
        self._timeline, self._numbering = timeline, numbering
        self._base = timeline.cursor.head  # the step that the drafts follow
        self._revised: Revised | None = None
        self._before: list[list[Event]] = []
        self._after: list[list[Event]] = []
        self.origins: dict[int, int] = {}  # by the view's new steps: the game master's that each began with
        self.keys: list[RollKey] = []  # of its rolls
        self.is_sealed = False

    def revise(self, revised: Revised, head: int) -> None:
        self._revised, self._base = revised, head

    def add_aside(self, events: Sequence[Event], opens_line: bool) -> None:
        (self._before if opens_line else self._after).append(list(events))

    def record(self, time: str, seal: str | None, earlier_keys: Iterable[RollKey]) -> list[int]:
        """Returns the view's head before the first draft, and after each.

        `seal` is the fight's, or None for a line of release 1.0, whose view has neither seals nor keys.
        """
        timeline, heads, steps = self._timeline, [self._base], self._before
        retracts: tuple[int, ...] = ()
        if self._revised:
            retracts, restores = timeline.history.difference(timeline.cursor.head, self._base)
            kept = self._count_unchanged(retracts)
            heads, retracts = [*heads, *retracts[:kept]], retracts[kept:]
            if retracts or restores:
                self.origins[timeline.next_step + len(steps)] = self._revised.step
                steps.append(
                    [self._revision(self._revised, heads[-1], retracts, restores, self.drafts[kept:])]
                )
        declaration, retracted = None, set(retracts)
        for draft in self.drafts[len(heads) - 1 :]:
            number = timeline.next_step + len(steps)
            declaration = (declaration or self._declaration_at(heads[-1])) if _is_answer(draft) else number
            steps.append(self._numbering.place(draft, heads[-1], declaration, retracted))
            heads.append(number)
            self.origins[number] = draft.origin
        if steps := steps + self._after:
            self._hold_back_keys(steps)
            steps = [self._sealed(step, seal, earlier_keys) for step in steps] if seal else steps
            self.is_sealed = bool(seal) and calls_for_seal(event for step in steps for event in step)
            with timeline.writing():
                timeline.record(chain_line(timeline.newest, steps, time))
        return heads

    def _hold_back_keys(self, steps: list[list[Event]]) -> None:
        """A key counts its roller's rolls, hidden ones too, so none is shown until its seed is."""
        newest = self._timeline.newest
        places = ((step, at) for step in steps for at in range(len(step)))
        for seq, (step, at) in enumerate(places, newest.seq + 1 if newest else 1):
            if isinstance(roll := step[at], Rolled) and roll.key:
                self.keys.append(RollKey(seq, roll.key))
                step[at] = _bare(roll)

    def _sealed(self, step: list[Event], seal: str, earlier_keys: Iterable[RollKey]) -> list[Event]:
        if isinstance(step[0], SeedRevealed):
            return [*step, KeysShown((*earlier_keys, *self.keys))]
        return [
            replace(event, seal=seal) if isinstance(event, RoundEnded | FightEnded) else event
            for event in step
        ]

    def _count_unchanged(self, retracts: Sequence[int]) -> int:
        """How many drafts repeat the steps that were to go. A declaration stays or goes with its answers."""
        old = [self._timeline.log.step(number) for number in retracts[: len(self.drafts) + 1]]
        same = 0
        for draft, step in zip(self.drafts, old, strict=False):
            first, *rest = step.events()
            first = replace(first, replaces=None) if isinstance(first, Declared) else first
            placed = self._numbering.place(draft, step.parent or 0, self._declaration_at(step.number))
            if not same_facts([*map(_bare, placed)], [*map(_bare, [first, *rest])]):
                break
            same += 1
        while same and (
            any(map(_is_answer, self.drafts[same : same + 1]))
            or any(step.kind == "answer" for step in old[same : same + 1])
        ):
            same -= 1
        return same

    def _declaration_at(self, step: int) -> int:
        return self._timeline.history.declaration_of(self._timeline.log.step(step)).step

    def _revision(
        self,
        revised: Revised,
        head: int,
        retracts: tuple[int, ...],
        restores: tuple[int, ...],
        new: list[Draft],
    ) -> Revised:
        kind, target = revised.kind, head
        if kind not in ("undo", "redo"):
            target = self._declaration_at(retracts[0])
            first = new[0].events[0] if new else None
            shows_no_insert = kind == "insert" and not (
                isinstance(first, Declared) and first.replaces is None
            )
            if self._numbering.opened_by(revised.target) != target or shows_no_insert:
                # The line corrected is secret, and this is the first that it changes.
                kind = "amend" if new else "strike"
        lost = ((self._numbering.opened_by(each.step), each.code) for each in revised.dropped)
        retracted = set(retracts)
        dropped = tuple(DroppedStep(step, code) for step, code in lost if step and step in retracted)
        return Revised(
            kind, "", target, retracts, restores, head, dropped=dropped, by=revised.by, core=revised.core
        )


def _bare(event: Event) -> Event:
    """Without a key or a seal."""
    if isinstance(event, Rolled):
        return replace(event, key=None)
    return replace(event, seal=None) if isinstance(event, RoundEnded | FightEnded) else event


def _is_answer(draft: Draft) -> bool:
    return isinstance(draft.events[0], Answered)
