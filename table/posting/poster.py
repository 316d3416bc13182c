"""Packs what is new in a view into messages. The bookmark moves only once a message has arrived."""

from collections.abc import Iterator

from ...engine.views import View
from ...events.store.log import in_lines
from ...projections.history import History
from ...replays.narration.phrases import Wording
from ..service.replies import news_of
from .bookmark import Bookmark, Progress
from .markup import LONGEST_MESSAGE, length_of, pieces_of
from .webhook import Webhook


class Poster:
    def __init__(self, view: View, webhook: Webhook, bookmark: Bookmark, language: str) -> None:
        self.sent = 0
        self._view, self._webhook, self._bookmark, self._language = view, webhook, bookmark, language
        self._history, self._words = History(view.log), Wording.of(view.log)
        self._progress = bookmark.read(view.log)
        bookmark.write(self._progress)  # a folder that cannot be written to shows before anything is sent

    def post_what_is_new(self) -> None:
        message, reached = "", self._progress
        self._words = Wording.of(self._view.log)  # someone may have been renamed
        for piece, progress in self._unposted():
            if message and length_of(f"{message}\n{piece}") > LONGEST_MESSAGE:
                self._send(message, reached)
                message = ""
            message, reached = f"{message}\n{piece}" if message else piece, progress
        if message:
            self._send(message, reached)

    def _send(self, message: str, progress: Progress) -> None:
        self._webhook.send(message)
        self._bookmark.write(progress)
        self._progress, self.sent = progress, self.sent + 1

    def _unposted(self) -> Iterator[tuple[str, Progress]]:
        """Each piece, with the place that posting it reaches."""
        before = self._progress
        for line in in_lines(self._view.log.steps(after=before.step)):
            rows = news_of(line, self._view, self._history, self._words)
            pieces = list(pieces_of(rows, self._language))
            after = Progress(line[-1].number, line[-1].hash)
            posted = before.pieces if before.language == self._language else 0
            for count, piece in enumerate(pieces[posted:], posted + 1):
                yield (
                    piece,
                    after
                    if count == len(pieces)
                    else Progress(before.step, before.hash, count, self._language),
                )
            before = after
