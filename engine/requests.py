"""What a program may say about a line beside its text, and what that allows."""

from attrs import frozen

from ..events.text import plain
from ..projections.fold import FightState
from . import limits
from .errors import refusal
from .language.commands import Answer, Command, Correct, Declare, Dispute, Query, UndoRedo
from .language.words.tokens import is_text
from .rules.ruleset import Ruleset


@frozen
class Request:
    id: str | None = None
    by: str | None = None
    acting_as: tuple[str, ...] | None = None  # the only combatants that the sender may play
    expect: int | None = None  # the last `seq` that the sender has seen
    hides_secrets: bool = False
    through_view: bool = False  # the step numbers that the sender has seen are not the fight's

    def __attrs_post_init__(self) -> None:
        for field, value in (
            ("id", self.id),
            ("by", self.by),
            *(("as", name) for name in self.acting_as or ()),
        ):
            if value is not None and not (
                isinstance(value, str) and is_text(value) and len(value) <= limits.ID_LENGTH
            ):
                raise refusal("bad-request-field", field=field, limit=limits.ID_LENGTH)


GAME_MASTER = Request()


def permit(request: Request, command: Command, state: FightState, rules: Ruleset) -> None:
    """Refuses, for a player, all but its own combatants' actions, answers and `next`, and disputes."""
    if request.acting_as is None or isinstance(command, Query | Dispute):
        names_a_step = isinstance(command, Correct) or (
            isinstance(command, UndoRedo) and command.to is not None
        )
        if request.through_view and names_a_step:
            raise refusal("full-view-only")
        return
    if isinstance(command, Answer):
        actor = state.pending.question.to if state.pending.question else None
    elif isinstance(command, Declare) and not command.forced and rules.verbs[command.action.verb].is_players:
        actor = command.action.actor
    else:
        raise refusal("game-master-only")
    exact = [name for name in request.acting_as if name in state.combatants.side_of]
    loose = [plain(name) for name in request.acting_as if name not in exact]
    if actor is None or not (actor in exact or plain(actor) in loose):
        raise refusal("not-yours", names=request.acting_as or "—")
