"""A request that has been admitted, as a route's handler gets it."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import msgspec
from attrs import frozen
from starlette.requests import Request
from starlette.responses import Response

from ...events.causes import Untranslated
from ..texts import TEXT
from .access import Visitor
from .denials import Denied
from .fights import HostedFight
from .host import Host
from .viewpoint import Viewpoint

Form = TypeVar("Form")
Result = TypeVar("Result")


@frozen
class Call:
    request: Request
    host: Host
    visitor: Visitor
    language: str
    until_answered: ExitStack  # closed once the whole answer has gone, or its reader has
    _fight: HostedFight | None
    body: str  # on a fight's routes; the host's own, and those that take an upload, read theirs

    @property
    def fight(self) -> HostedFight:
        assert self._fight, "the route is not under FIGHT"
        return self._fight

    async def see(self, look: Callable[[Viewpoint], Result]) -> Result:
        """Through the only view that this visitor may have."""
        return await self.fight.run(lambda fight: look(fight.viewpoint(self.visitor.view)))

    async def show(self, look: Callable[[Viewpoint], object]) -> Response:
        """What `see` gives, as JSON. It is encoded before any line can change it."""
        return as_json(msgspec.Raw(await self.see(lambda viewpoint: msgspec.json.encode(look(viewpoint)))))

    def number(self, name: str) -> int:
        return whole_number(name, self.request.query_params.get(name, "0"))

    def scratch_file(self, name: str) -> Path:
        """Alone in a folder that goes with the answer."""
        return Path(self.until_answered.enter_context(TemporaryDirectory(prefix="asalto-")), name)

    def address_of(self, name: str, key: str | None = None) -> str:
        """Of a fight's page, to hand to someone."""
        page = f"{self.host.guard.public or self.request.base_url}{self.host.path_of(name)}"
        return f"{page}?key={key}" if key else page


def as_json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


def form_in(body: str, form: type[Form]) -> Form:
    try:
        return msgspec.json.decode(body, type=form)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Denied(400, "bad-body", cause=Untranslated(error, TEXT("denied.see-routes"))) from None


def whole_number(name: str, text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise Denied(400, "not-a-number", name=name)
    return int(text)
