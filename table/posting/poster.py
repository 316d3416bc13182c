"""Delivery, at least once and in order: the bookmark moves only when a message has had its answer."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from ...events.text import Phrase
from ..texts import TEXT
from .bookmark import Bookmark, Progress
from .webhook import Blocked, Webhook


class Format(Protocol):
    """A view, as one kind of receiver takes it."""

    @property
    def webhook(self) -> Webhook: ...

    @property
    def identities(self) -> Sequence[str]:
        """What tells its bookmark from the fight's others. They are as secret as the address."""

    def messages(self, posted: Progress) -> Iterator[tuple[bytes, Progress]]:
        """The body of each request still to be made, with the place that it reaches."""


def post_what_is_new(form: Format, bookmark: Bookmark, warn: Callable[[Phrase], None]) -> int:
    """How many messages were taken."""
    taken = 0
    for body, reached in form.messages(bookmark.progress):
        try:
            form.webhook.send(body)
            taken += 1
        except Blocked as blocked:
            warn(TEXT("post.passed", step=bookmark.progress.step + 1, cause=blocked.message))
        bookmark.move(reached)
    return taken
