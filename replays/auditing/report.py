"""What an audit found."""

from typing import Literal, TypeAlias

from msgspec import Struct

FindingKind: TypeAlias = Literal["chain", "dice", "rules", "snapshot", "seal", "seen"]


class Finding(Struct, frozen=True):
    """Something that is not as it should be. `step` is None for a seal and for `seen`."""

    step: int | None
    check: FindingKind
    text: str


class Intervention(Struct, frozen=True):
    """A step that rests on someone's word.

    `kind` is `typed-dice`, `called-total`, `modifier`, `ruling`, the game master's verb, or that of a
    revision. A correction has the step that it changed as its `target`.
    """

    round: int | None
    step: int
    kind: str
    target: int | None = None


class AuditReport(Struct, frozen=True):
    """`findings` come earliest first. `unchecked` says what `ok` does not vouch for.

    `steps_checked` counts the steps that the rules gave again, out of those that play or revise a line.
    `view` is `players` for a players' export, and `events_seen` counts the events that matched in `seen`.
    """

    ok: bool
    findings: tuple[Finding, ...]
    unchecked: tuple[str, ...]
    interventions: tuple[Intervention, ...]
    steps: int
    rolls_checked: int
    seal: str | None
    steps_checked: int = 0
    view: str = "full"
    events_seen: int = 0
