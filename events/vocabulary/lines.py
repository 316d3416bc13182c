"""Events about the log's own course: its opening, what people typed, and what they took back."""

from typing import Literal, TypeAlias

from .base import Event, Part
from .parts import Action, Edge, Gauge, Modifier, Unit


class Called(Part, frozen=True):
    """A whole roll's total, as a player calls it out.

    total: The total.
    natural: The face of its d20, if that was said too.
    """

    total: int
    natural: int | None = None


Given: TypeAlias = int | Called | tuple[str, int | Called | None] | None
"""One entry after `dice`: a face, a called total, or None for the engine; perhaps after whose it is."""

RevisionKind: TypeAlias = Literal["undo", "redo", "amend", "insert", "strike", "reroll"]


class DroppedStep(Part, frozen=True):
    """A declaration that a correction could not play again.

    step: Its step.
    code: The id of the refusal that it met.
    """

    step: int
    code: str


class Rescheduling(Part, frozen=True):
    """How a correction departs from the order of play, so that nobody loses a turn by it.

    round: The round that was unfinished.
    postponed: Those who go in that round only after the turns that had already begun.
    late: Newcomers who still have their turn, though their place in the order has now gone by.
    """

    round: int | None
    postponed: tuple[str, ...] = ()
    late: tuple[str, ...] = ()


class FightOpened(Event, frozen=True, tag="fight_opened"):
    """A fight's first event.

    format: The version of the log's format.
    id: A random id for this fight.
    title: Its title, which may be empty.
    rules: The id of its game.
    revision: The revision of that game's rules.
    unit: The game's unit of length.
    gauges: The figures that the game shows for each combatant.
    algorithm: How engine dice follow from the seed.
    commitment: The hash of the dice seed.
    chosen: True if someone chose the seed, and so could know the dice.
    players_id: A random id for its players' view. Without one, that view's id is made from the commitment.
    """

    format: int
    id: str
    title: str
    rules: str
    revision: int
    unit: Unit
    gauges: tuple[Gauge, ...]
    algorithm: str
    commitment: str
    chosen: bool
    players_id: str = ""


class Upgraded(Event, frozen=True, tag="upgraded"):
    """From here on the fight is played under these revisions, and no older program may play on in it.

    core: The revision of the rules that all games share.
    revision: The revision of its game's rules.
    """

    core: int
    revision: int


class SeedCommitted(Event, frozen=True, tag="seed_committed"):
    """Engine dice come from a new seed from here on. Nothing takes this back.

    algorithm: How engine dice follow from the seed.
    commitment: The hash of the seed.
    """

    algorithm: str
    commitment: str


class SeedRevealed(Event, frozen=True, tag="seed_revealed"):
    """A seed was made public, so that anyone can check its dice. Nothing takes this back.

    commitment: The hash under which it was committed.
    seed: The seed, in hexadecimal.
    """

    commitment: str
    seed: str


class Declared(Event, frozen=True, tag="declared"):
    """Someone said what they do. It opens a step, whose other events are what followed.

    parent: The step in force before this one.
    text: The line as typed; empty where nobody typed one or the reader may not see it.
    action: What the line meant.
    round: The round in which it was made.
    during: Who was active then.
    revision: The revision of its game's rules that judged it.
    dice: The faces and totals typed with it; null leaves a roll to the engine.
    forced: True if the game master waived turn, cost and range.
    replaces: The step that it stands in for, after a correction.
    passed: True for a turn that a correction passed because nobody had played it.
    rerolls: How often it has been rerolled.
    request: The id that its sender gave the line.
    by: Who sent the line.
    core: The revision of the rules that all games share that judged it.
    rescheduling: How a correction had it hand over the turn, if not by the order of play.
    """

    parent: int
    text: str
    action: Action
    round: int | None
    during: str | None
    revision: int
    dice: tuple[Given, ...] = ()
    forced: bool = False
    replaces: int | None = None
    passed: bool = False
    rerolls: int = 0
    request: str | None = None
    by: str | None = None
    core: int = 1
    rescheduling: Rescheduling | None = None


class Asked(Event, frozen=True, tag="asked"):
    """A declaration stopped for a choice or for real dice.

    question: The question's id; `dice` for real dice.
    to: Who must answer; null for the game master.
    options: The ids of the possible answers; empty for dice.
    about: The other combatant concerned.
    purpose: What the dice are for, or the power that a choice is about.
    dice: The dice to roll.
    modifiers: The modifiers that the roller's sheet does not show.
    edges: The roll's sources of advantage and disadvantage.
    secret: True if only the one who is asked may know of it.
    """

    question: str
    to: str | None
    options: tuple[str, ...]
    about: str | None = None
    purpose: str | None = None
    dice: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    edges: tuple[Edge, ...] = ()
    secret: bool = False


class Answered(Event, frozen=True, tag="answered"):
    """The waiting question got its answer. It opens a step that carries its declaration on.

    parent: The step in force before this one.
    declaration: The step of the declaration that asked.
    text: The line as typed; empty where the reader may not see it.
    actor: Who answered; null for the game master.
    choice: The option chosen; null for dice.
    dice: The faces and totals typed with it; null leaves a roll to the engine.
    request: The id that its sender gave the line.
    by: Who sent the line.
    defaulted: True if a correction raised the question anew, and took its default.
    """

    parent: int
    declaration: int
    text: str
    actor: str | None
    choice: str | None
    dice: tuple[Given, ...] = ()
    request: str | None = None
    by: str | None = None
    defaulted: bool = False


class Revised(Event, frozen=True, tag="revised"):
    """Steps left force or came back into it. After a correction, the steps played again follow.

    kind: What was asked for.
    text: The line as typed; empty where the reader may not see it.
    target: For `undo` and `redo`, the step whose table returns. Otherwise the step corrected.
    retracts: The steps that are no longer in force.
    restores: The steps that are in force again.
    head: The newest step in force after this event.
    redoable: The `undo` step that a `redo` would now reverse.
    dropped: The declarations that a correction could not play again.
    request: The id that its sender gave the line.
    by: Who sent the line.
    core: The revision of the rules that all games share under which it was made.
    """

    kind: RevisionKind
    text: str
    target: int
    retracts: tuple[int, ...]
    restores: tuple[int, ...]
    head: int
    redoable: int | None = None
    dropped: tuple[DroppedStep, ...] = ()
    request: str | None = None
    by: str | None = None
    core: int = 1
