"""The disputes that are open. They are folded from the whole log, whichever steps are in force."""

from ..events import Disputed, Settled
from ..events.chain import Step
from ..events.errors import log_error


def with_step(disputes: tuple[Disputed, ...], step: Step) -> tuple[Disputed, ...]:
    """The open ones after a step of the kind `dispute`."""
    match step.events()[0]:
        case Disputed() as opened:
            return (*disputes, opened)
        case Settled(target=target):
            return tuple(each for each in disputes if each.target != target)
    raise log_error("damaged-step", step=step.number)
