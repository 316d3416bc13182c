"""A view's events, one a request, in the structured mode of CloudEvents' HTTP binding."""

from collections.abc import Iterator
from importlib.metadata import version
from urllib.parse import SplitResult, parse_qsl, urlencode

from ...engine.views import View
from ...replays.exports.cloudevents import envelope, source_of
from .bookmark import Progress
from .webhook import Webhook

_HEADERS = {
    "Content-Type": "application/cloudevents+json; charset=utf-8",
    "Cache-Control": "no-store",  # the address may hold an `access_token`
    "User-Agent": f"asalto/{version('asalto')}",
}


class CloudEvents:
    def __init__(self, url: SplitResult, view: View, view_name: str) -> None:
        self._view, self._source = view, source_of(view.log, view_name)
        self.webhook = webhook = Webhook(url, _HEADERS)
        # A new token is no new receiver.
        query = urlencode(sorted(pair for pair in parse_qsl(url.query) if pair[0] != "access_token"))
        self.identities = [f"{self._source} {webhook.host}:{webhook.port}{url.path or '/'}?{query}"]

    def messages(self, posted: Progress) -> Iterator[tuple[bytes, Progress]]:
        for step in self._view.log.steps(after=posted.step):
            stored = zip(step.events(), step.json_lines(), strict=True)
            yield from posted.through([envelope(self._source, step, *each) for each in stored], step)
            posted = Progress.after(step)
