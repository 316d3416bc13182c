"""A replay as one HTML file, with every scene worked out beforehand."""

import re
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from posixpath import dirname, join, normpath

from markupsafe import Markup
from msgspec import Raw
from msgspec.structs import replace

from ...engine.decide import opening_of
from ...engine.views import is_players_opening, open_view
from ...events import AsaltoError
from ...events.errors import log_error
from ...events.store.log import Log
from ...projections.history import History
from ...replays.narration.phrases import Wording
from .entries import entry_of, revision_entry, revisions_between
from .outline import Outline, Point
from .pages import STYLES, asset, render
from .pictures import MEDIA_TYPE, ImageStore
from .scenes import Card, FrameBuilder
from .viewpoint import Viewpoint

_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)


def replay_page(
    log: Log, language: str, round_number: int | None = None, images: ImageStore | None = None
) -> str:
    """The steps in force, or one round of them. The page holds nothing that `log` does not show.

    `images` has the pictures, if `log` is a view that keeps none.
    """
    history, words = History(log), Wording.of(log)
    outline, builder = Outline(history), FrameBuilder(words, language)
    cards: dict[Card, int] = {}  # scenes name these by number, since most stay the same from step to step
    map_parts: dict[str, Raw] = {}
    digests: set[str | None] = set()
    frames = []
    skipped, previous_round = 0, None
    for step in outline.walk_to(history.cursor().head):
        now = outline.state.initiative.round
        if round_number is None or round_number in (previous_round, now):
            frame = builder.frame(outline.state)
            map_parts.update(builder.map_parts(outline.state).values())
            if layout := outline.state.terrain.layout:
                digests.add(layout.image)
            lineup = [cards.setdefault(card, len(cards)) for card in frame.cards]
            frames.append((replace(frame, cards=[]), lineup, entry_of(log, step, words, language)))
        elif frames:
            break
        else:
            skipped += 1
        previous_round = now
    if not frames:
        raise log_error("no-such-round", round=round_number)
    points = _from(outline.points, skipped)[: len(frames)]
    entries = [entry for *_, entry in frames]
    head = history.cursor().head
    latest = revisions_between(log, head, log.length() + 1) if entries[-1].step == head else []
    numbers = [*(number for entry in entries for number in entry.revisions), *latest]
    revisions = [revision_entry(log, number, words, language) for number in numbers]
    holds_secrets = not is_players_opening(opening_of(log))
    pictures = _embedded(digests | {card.image for card in cards}, images or log.image)
    script = _bundle("scripts/replay.js", set())
    style = "".join(_source(f"styles/{name}.css") for name in STYLES)
    return render(
        "replay.html",
        outline.state,
        words,
        language,
        {
            "points": points,
            "cards": list(cards),
            "frames": frames,
            "revisions": revisions,
            "news": {"sides": _sides(log, holds_secrets), "revisions": latest},
            "mapParts": map_parts,
            "pictures": pictures,
        },
        mode="replay",
        holds_secrets=holds_secrets,
        chronicle=sorted([*entries, *revisions], key=lambda entry: entry.step),
        script=Markup(script),
        style=Markup(style),
        policy=f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:",
    )


def _sides(log: Log, holds_secrets: bool) -> list[str]:
    """As the live pages colour them. Without its game a fight has no players' view, nor any live page."""
    with suppress(AsaltoError):
        return Viewpoint(open_view(log, "players" if holds_secrets else "full")).sides()
    return []


def _from(points: list[Point], start: int) -> list[Point]:
    """The first carries the levels that those before it had reached."""
    reached = {(level.side, level.name): level for point in points[: start + 1] for level in point.levels}
    return [replace(points[start], levels=list(reached.values())), *points[start + 1 :]]


def _embedded(digests: set[str | None], images: ImageStore) -> dict[str, str]:
    return {
        digest: f"data:{MEDIA_TYPE};base64,{b64encode(image).decode()}"
        for digest in sorted(filter(None, digests))
        if (image := images(digest))
    }


def _bundle(name: str, included: set[str]) -> str:
    """A module after those it imports, as one script: a page opened from a file cannot load modules.

    So top-level names must differ from module to module, and imports must not rename them.
    """
    if name in included:
        return ""
    included.add(name)
    source = _source(name)
    needed = [_bundle(normpath(join(dirname(name), path)), included) for path in _IMPORT.findall(source)]
    return "".join(needed) + re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)


def _source(name: str) -> str:
    found = asset(name)
    assert found, name
    return found.text


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
