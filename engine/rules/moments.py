"""The moments at which rules can act. A moment is not an event: it is never recorded, and may be changed.

Each is about a `subject`, and some have a `target` or a `source`; `triggers.on` says whose rule listens.
A game may define moments of its own in the same way, and announce them with `Scene.announce`.
"""

from collections.abc import Collection

from attrs import Factory, define

from ...events import Action, Effect, Modifier, Moved
from ...events.vocabulary.base import Cell
from .checks import Check, Factor, Result
from .verbs import Verb


class Moment:
    __slots__ = ()

    @property
    def subject(self) -> str | None:
        return None

    @property
    def target(self) -> str | None:
        return None

    @property
    def source(self) -> str | None:
        return None


# The course of the fight


@define
class Opening(Moment):
    """The scenario has been laid out."""


@define
class Arrival(Moment):
    """The subject has joined the fight."""

    subject: str


@define
class SheetChange(Moment):
    """The game master has changed a field of the subject's sheet, or given it `powers`."""

    subject: str
    field: str


@define
class TurnStart(Moment):
    """The subject's turn begins. What lasted until then has ended."""

    subject: str


@define
class TurnEnd(Moment):
    """The subject's turn is ending. What lasts until then is still there."""

    subject: str


@define
class AfterChange(Moment):
    """The health, conditions, place or hands of the subject or a neighbour have changed. Derive here."""

    subject: str


# Actions


@define
class BeforeAction(Moment):
    """The subject declares an action. A listener may refuse it, even if the game master forces it."""

    subject: str
    verb: Verb
    action: Action


@define
class AfterAction(Moment):
    """The subject has taken an action. What it gained by that action does not hear this."""

    subject: str
    verb: Verb
    cost: str | None


# Rolls


@define
class _CheckMoment(Moment):
    check: Check

    @property
    def subject(self) -> str | None:
        return self.check.roller

    @property
    def target(self) -> str | None:
        return self.check.target


@define
class Attempt(_CheckMoment):
    """May the subject try this check? A listener may refuse. It gets a `Scene`, and changes nothing."""


@define
class Saving(_CheckMoment):
    """A save is called for. A listener may say that it fails with no roll."""

    is_hopeless: bool = False


@define
class FailedSave(_CheckMoment):
    """A save has failed, and has no verdict yet. A listener may turn it into a success."""

    is_turned: bool = False


@define
class BeforeRoll(_CheckMoment):
    """A check or damage is about to be rolled. Listeners add what bears on it."""

    factors: list[Factor] = Factory(list)

    def add(self, factor: Factor) -> None:
        self.factors.append(factor)


@define
class AfterRoll(Moment):
    """A check has been rolled, and nothing has come of it yet."""

    result: Result

    @property
    def check(self) -> Check:
        return self.result.check

    @property
    def subject(self) -> str | None:
        return self.check.roller

    @property
    def target(self) -> str | None:
        return self.check.target


# Attacks and damage


@define
class Defence(Moment):
    """What is the subject's defence against this check? Listeners get a `Scene`, and add their parts."""

    subject: str
    check: Check
    parts: list[Modifier]

    @property
    def source(self) -> str | None:
        return self.check.roller


@define
class BeforeHit(Moment):
    """An attack on the subject has been rolled. A listener may stop it, as a parry or a shield does."""

    subject: str
    result: Result
    stopped: bool = False

    @property
    def source(self) -> str | None:
        return self.result.check.roller


@define
class AfterAttack(Moment):
    """The subject's attack has its verdict, and has done no damage yet. An area has no `target`."""

    subject: str
    target: str | None
    hit: bool


@define
class AfterHit(Moment):
    """The subject has been hit or caught in a blast, and has taken whatever damage that does."""

    subject: str
    source: str | None


@define
class BeforeDamage(Moment):
    """The subject is about to take damage. Listeners may `change` it."""

    subject: str
    source: str | None
    amount: int
    damage_type: str | None
    tags: Collection[str] = ()
    changes: list[Modifier] = Factory(list)

    def change(self, modifier: Modifier) -> None:
        if modifier.value:
            self.amount += modifier.value
            self.changes.append(modifier)


@define
class AfterDamage(Moment):
    """The subject has taken `amount` of damage, of which `lost` came off its health."""

    subject: str
    source: str | None
    amount: int
    lost: int
    before: int | None  # its health then
    types: Collection[str | None]  # of what got through
    tags: Collection[str]  # the id of the rule that dealt it, and whatever that says of it


@define
class SaveForHalf(Moment):
    """The subject has saved or failed to. Listeners may change how many `halves` of the damage it takes."""

    subject: str
    stat: str
    halves: int


# Movement


@define
class LeavingCell(Moment):
    """The subject stands at `start`, and is about to step to `end`. A listener may stop it there."""

    subject: str
    manner: str
    start: Cell
    end: Cell
    stopped: bool = False


@define
class AfterMove(Moment):
    """The subject has moved, to the end of its way or to where it was interrupted."""

    subject: str
    move: Moved
    start: Cell | None


# Effects


@define
class BeforeEffect(Moment):
    """May the subject be given this condition? Listeners get a `Scene`; one that objects names itself."""

    subject: str
    condition: str
    repelled_by: str | None = None  # the id of a condition


@define
class EffectMoment(Moment):
    effect: Effect

    @property
    def subject(self) -> str:
        return self.effect.bearer

    @property
    def source(self) -> str | None:
        return self.effect.source


@define
class EffectStart(EffectMoment):
    """An effect has begun."""


@define
class EffectEnd(EffectMoment):
    """An effect has ended, for whatever cause, or has left the fight with its bearer."""


@define
class EffectExpiry(EffectMoment):
    """An effect's time has run out, and everything else that was due with it has ended too."""


@define
class EffectHolds(EffectMoment):
    """The save that would have ended an effect has failed."""
