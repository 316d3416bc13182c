"""Packs what is new in a view into messages. The bookmark moves only once a message has arrived."""

from collections.abc import Iterator

from ...events.store.log import in_lines
from ...projections.history import History
from ...replays.sources import rules_of
from ...replays.telling.phrases import Wording
from ...replays.views import View
from ..replies import news_of
from .bookmark import Bookmark, Place
from .markup import LONGEST_MESSAGE, length_of, pieces_of
from .webhook import Webhook


class Poster:
    def __init__(self, view: View, webhook: Webhook, bookmark: Bookmark, language: str) -> None:
        self.sent = 0
        self._view, self._webhook, self._bookmark, self._language = view, webhook, bookmark, language
        self._history, self._words = History(view.log), Wording(rules_of(view.log))
        self._place = bookmark.read(view.log)
        bookmark.write(self._place)  # a folder that cannot be written to shows before anything is sent

    def post_what_is_new(self) -> None:
        message, reached = "", self._place
        for piece, place in self._unposted():
            if message and length_of(f"{message}\n{piece}") > LONGEST_MESSAGE:
                self._send(message, reached)
                message = ""
            message, reached = f"{message}\n{piece}" if message else piece, place
        if message:
            self._send(message, reached)

    def _send(self, message: str, place: Place) -> None:
        self._webhook.send(message)
        self._bookmark.write(place)
        self._place, self.sent = place, self.sent + 1

    def _unposted(self) -> Iterator[tuple[str, Place]]:
        """Each piece, with the place that posting it reaches."""
        before = self._place
        for line in in_lines(self._view.log.steps(after=before.step)):
            rows = news_of(line, self._view, self._history, self._words)
            pieces = list(pieces_of(rows, self._language))
            after = Place(line[-1].number, line[-1].hash)
            posted = before.pieces if before.language == self._language else 0
            for count, piece in enumerate(pieces[posted:], posted + 1):
                yield (
                    piece,
                    after if count == len(pieces) else Place(before.step, before.hash, count, self._language),
                )
            before = after
