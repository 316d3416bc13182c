"""Rounds, turns, and what is left of a turn."""

from .base import Event


class RoundStarted(Event, frozen=True, tag="round_started"):
    """A round began, and everyone has a turn to come.

    round: Its number.
    surprise: The side that has caught the others out in this round.
    """

    round: int
    surprise: str | None = None


class RoundEnded(Event, frozen=True, tag="round_ended"):
    """A round is over.

    round: Its number.
    seal: In the players' view: the fight's own seal, by which theirs binds what they cannot see.
    """

    round: int
    seal: str | None = None


class InitiativeSet(Event, frozen=True, tag="initiative_set"):
    """A combatant got its count in the order.

    target: The combatant.
    initiative: Its count.
    """

    target: str
    initiative: int


class OrderSet(Event, frozen=True, tag="order_set"):
    """The order of play is now this.

    order: Combatants or sides, as the game goes, first to last.
    slots: The same with the places of the dead and departed, on which effects may still count.
    """

    order: tuple[str, ...]
    slots: tuple[str, ...] | None = None


class Activated(Event, frozen=True, tag="activated"):
    """Lines without a name now go to this combatant.

    actor: The combatant; null if nobody can act.
    side: The side that is playing, in a game that goes by sides.
    """

    actor: str | None
    side: str | None = None


class TurnStarted(Event, frozen=True, tag="turn_started"):
    """A turn began.

    actor: Whose.
    budget: What the turn allows, by name.
    resumed: True if the turn had been delayed.
    """

    actor: str
    budget: dict[str, int]
    resumed: bool = False


class BudgetChanged(Event, frozen=True, tag="budget_changed"):
    """Part of a turn was spent, or added to.

    actor: Whose turn.
    left: What is now left of each budget that changed.
    """

    actor: str
    left: dict[str, int]


class TurnDelayed(Event, frozen=True, tag="turn_delayed"):
    """An open turn was put off until later in the round.

    actor: Whose.
    """

    actor: str


class TurnEnded(Event, frozen=True, tag="turn_ended"):
    """A turn is over.

    actor: Whose.
    """

    actor: str


class TurnSkipped(Event, frozen=True, tag="turn_skipped"):
    """Someone's place in this round has gone by without a turn: it came late, or is dead or gone.

    actor: Whose.
    """

    actor: str


class FightWon(Event, frozen=True, tag="fight_won"):
    """A side has won. Play may go on.

    side: The side.
    objective: The id of what it achieved.
    """

    side: str
    objective: str


class FightEnded(Event, frozen=True, tag="fight_ended"):
    """The game master closed the fight.

    seal: In the players' view: the fight's own seal, by which theirs binds what they cannot see.
    """

    seal: str | None = None
