"""The players' narration, for a webhook of version 10 of Discord's API."""

import re
from collections.abc import Iterator
from importlib.metadata import version
from urllib.parse import SplitResult, parse_qsl, urlencode

import msgspec

from ...engine.views import View
from ...events.store.log import in_lines
from ...projections.history import History
from ...replays.narration.phrases import Wording
from ..service.replies import news_of
from ..texts import TEXT
from .bookmark import Progress
from .discord_markup import LONGEST_MESSAGE, length_of, pieces_of
from .webhook import Blocked, PostError, Response, Webhook, seconds_in

_API = re.compile(r"^/api(/v\d+)?(?=/webhooks/)")
_HOSTS = [f"{app}{name}.com" for name in ("discord", "discordapp") for app in ("", "ptb.", "canary.")]
_SUPPRESS_EMBEDS = 1 << 2

# By Discord's own error code, which says more than the status.
_BLOCKS = {200000: "moderated", 240000: "harmful-link"}
_REFUSALS = {
    10003: "no-thread",
    10015: "gone",
    40333: "firewall",
    50027: "gone",
    160005: "locked-thread",
    220001: "forum",
}


class Discord:
    def __init__(self, url: SplitResult, view: View, language: str) -> None:
        self.webhook, self.identities = _DiscordWebhook(url), _spellings_of(url)
        self._view, self._history, self._language = view, History(view.log), language

    def messages(self, posted: Progress) -> Iterator[tuple[bytes, Progress]]:
        content, reached = "", posted
        for piece, progress in self._pieces(posted):
            if content and length_of(f"{content}\n{piece}") > LONGEST_MESSAGE:
                yield _message(content), reached
                content = ""
            content, reached = f"{content}\n{piece}" if content else piece, progress
        if content:
            yield _message(content), reached

    def _pieces(self, posted: Progress) -> Iterator[tuple[str, Progress]]:
        words = Wording.of(self._view.log)  # each time, since someone may have been renamed
        for line in in_lines(self._view.log.steps(after=posted.step)):
            rows = news_of(line, self._view, self._history, words)
            yield from posted.through(list(pieces_of(rows, self._language)), line[-1], self._language)
            posted = Progress.after(line[-1])


def _message(content: str) -> bytes:
    return msgspec.json.encode(
        {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    )


class _DiscordWebhook(Webhook):
    def __init__(self, url: SplitResult) -> None:
        # A copied address names no version, and the default one counts `retry_after` in milliseconds.
        path = _API.sub("/api/v10", url.path.rstrip("/"))
        agent = f"DiscordBot (asalto, {version('asalto')})"
        headers = {"Content-Type": "application/json", "User-Agent": agent}
        super().__init__(url._replace(path=path, query=_waiting(parse_qsl(url.query))), headers)

    def wait_after(self, response: Response) -> float | None:
        if response.status == 429:
            exact = seconds_in(_error_in(response).retry_after)
            return super().wait_after(response) if exact is None else exact
        if response.headers.get("X-RateLimit-Remaining") == "0":
            return seconds_in(response.headers.get("X-RateLimit-Reset-After"))
        return super().wait_after(response)

    def refusal_in(self, response: Response) -> PostError:
        code = _error_in(response).code
        if code in _BLOCKS:
            return Blocked(TEXT(f"post.{_BLOCKS[code]}"))
        if code:
            return PostError(
                TEXT(f"post.{_REFUSALS.get(code, 'rejected')}", status=f"{response.status}/{code}")
            )
        return super().refusal_in(response)


class _Error(msgspec.Struct):
    code: int = 0
    retry_after: float | None = None


def _error_in(response: Response) -> _Error:
    try:
        return msgspec.json.decode(response.body, type=_Error)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return _Error()


def _waiting(query: list[tuple[str, str]]) -> str:
    """Without `wait`, Discord answers before it has saved the message, and reports no failure to."""
    return urlencode({key: value for key, value in query if key != "wait"} | {"wait": "true"})


def _spellings_of(url: SplitResult) -> list[str]:
    """The plainest first. Release 1.0 kept a bookmark for each, as it was typed."""
    query, path = parse_qsl(url.query), url.path.rstrip("/")
    hosts = _HOSTS if url.hostname in _HOSTS else [url.hostname]
    port = None if url.port == 443 else url.port
    paths = [_API.sub(f"/api{number}", path) for number in ("", "/v6", "/v7", "/v8", "/v9", "/v10")]
    usual = [f"{host}:{port}{path}?{_waiting(sorted(query))}" for host in hosts for path in paths]
    return [*usual, f"{url.hostname}:{url.port}{url.path or '/'}?{_waiting(query)}"]
