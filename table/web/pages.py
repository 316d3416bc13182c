"""The page around the table, and the scripts and styles that it loads."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...engine.language import DEFAULT_SIDE
from ...events.text import LANGUAGES, say
from ...projections.fold import FightState
from ...replays.narration.phrases import Wording
from ..texts import TEXT
from .examples import Game

STYLES = ("theme", "layout", "cards", "map", "log", "timeline", "controls")
_LIVE_STYLES = {
    "master": ("step", "setup", "desk"),
    "seat": ("step", "desk", "phone"),
    "players": ("step", "phone"),
}

_HERE = Path(__file__).parent
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}  # not the system's, which Windows gets wrong
_VERBS = (  # that scripts write by themselves
    *("start", "next", "undo", "redo", "help", "achieve", "end"),
    *("amend", "insert", "strike", "dispute", "settle", "apply", "damage", "heal"),
)
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Asset(NamedTuple):
    text: str
    media_type: str


def asset(name: str) -> Asset | None:
    """By its path under `static/`. A name is only looked up, and never made into a path."""
    return _assets().get(name)


def source_of(name: str) -> str:
    return _assets()[name].text


def policy_hash(source: str) -> str:
    """What lets a page hold that script or style itself."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


@cache
def _assets() -> dict[str, Asset]:
    folder = _HERE / "static"
    return {
        path.relative_to(folder).as_posix(): Asset(path.read_text(encoding="utf-8"), media_type)
        for suffix, media_type in _MEDIA_TYPES.items()
        for path in folder.rglob(f"*{suffix}")
    }


def live_page(
    state: FightState, words: Wording, language: str, mode: str, bookmark: str, opening: str
) -> str:
    """`mode` is `master`, `seat` or `players`, and names its script."""
    verbs = {verb: say(words.text.term(verb, "verb"), language) for verb in _VERBS}
    data: dict[str, object] = {"bookmark": bookmark, "opening": opening, "verbs": verbs}
    return render(
        "live.html" if mode == "master" else "players.html",
        state,
        words,
        language,
        data,
        mode=mode,
        holds_secrets=False,
        styles=(*STYLES, *_LIVE_STYLES[mode]),
        other_language=_other_than(language),
    )


def lobby_page(games: Sequence[Game], language: str) -> str:
    return _TEMPLATES.get_template("lobby.html").render(
        language=language,
        other_language=_other_than(language),
        text=_texts("page", language) | _texts("lobby", language),
        games=games,
    )


def refusal_page(reason: str, language: str, lacks_key: bool) -> tuple[str, str]:
    """With its policy. It holds its own style, since whoever is refused may be refused that too."""
    style = source_of("styles/theme.css") + source_of("styles/refusal.css")
    texts = _texts("page", language)
    page = _TEMPLATES.get_template("refusal.html").render(
        language=language, text=texts, reason=reason, lacks_key=lacks_key, style=Markup(style)
    )
    return page, f"default-src 'none'; style-src {policy_hash(style)}; img-src data:; frame-ancestors 'none'"


def render(
    template: str,
    state: FightState,
    words: Wording,
    language: str,
    data: dict[str, object],
    **context: object,
) -> str:
    """`data` is what the page's script starts from, beside the unit of length and the texts."""
    texts = _texts("page", language)
    texts["round"] = words.text.sections["round"]["title"][language]
    side_names = [(DEFAULT_SIDE, say(words.side(DEFAULT_SIDE), language))]
    shared = {"unit": state.setting.unit, "texts": texts, "side_names": side_names}
    as_json = msgspec.json.encode(shared | data).decode()
    return _TEMPLATES.get_template(template).render(
        title=state.setting.title or words.told("untitled").say(language),
        rules=state.setting.rules,
        language=language,
        text=texts,
        data=Markup(as_json.replace("<", "\\u003c")),  # only a `<` could end the element that holds it
        **context,
    )


def _texts(section: str, language: str) -> dict[str, str]:
    return {key: entry[language] for key, entry in TEXT.sections[section].items()}


def _other_than(language: str) -> str:
    return next(each for each in LANGUAGES if each != language)
