"""The parts of the state, each a fold over the events that concern it.

A part is changed in place, and only by its `@folds` methods. Its dicts and sets hold values that are
replaced and never changed, so copying those containers is enough to copy the part.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from ...events import Event

Handler = TypeVar("Handler", bound=Callable[[Any, Any], None])


def folds(*kinds: type[Event]) -> Callable[[Handler], Handler]:
    """Marks a method as its part's handler for these events."""

    def mark(handler: Handler) -> Handler:
        vars(handler)["folds"] = kinds
        return handler

    return mark
