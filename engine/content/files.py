"""Text files as people save them: with or without a byte-order mark, in UTF-8, UTF-16 or Windows-1252."""

import json
import re
import tomllib
from pathlib import Path

from ...events.causes import system_cause
from ...events.store.files import FIGHT_START
from .. import limits
from ..errors import input_error
from .encoding import encoding_of
from .syntax import RepeatedKey, syntax_cause

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_TEXT_PER_NUL = 50  # a stray one, as databases leave them, does not make a file binary
_BELIED_MARKS = ("ï»¿", "ÿþ", "þÿ")  # byte-order marks as Windows-1252 shows them: the rest is damaged
# tomllib takes a time that grows with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){200}""")
# A comment, a string of any of the four kinds, or a bare word. An unclosed string runs as far as it can.
_TOML_PIECE = re.compile(
    r"""\#[^\n]*+ | \"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})? | \'\'\'(?:[^']++|'(?!''))*+(?:'{3,5})?
      | "(?:[^"\\\n]++|\\.)*+"? | '[^'\n]*+'? | (?P<bare>[\w-]++)""",
    re.VERBOSE | re.DOTALL,
)


def read_text(path: Path) -> str:
    return text_of(path, read_bytes(path))


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """Stops just past the limit, so that a file that is too large can still be told by its start."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise input_error("unreadable", path=path, cause=system_cause(error)) from error
    except ValueError as error:  # no path has a NUL
        raise input_error("unreadable", path=path, cause=error) from error


def require_small(path: Path, data: bytes, limit: int = limits.FILE_BYTES) -> None:
    if len(data) > limit:
        raise input_error("too-large", path=path, megabytes=limit // 1_000_000)


def text_of(path: Path, data: bytes) -> str:
    if data.startswith(FIGHT_START):
        raise input_error("is-a-fight", path=path)
    if data.startswith(WORKBOOK_STARTS):
        raise input_error("is-a-workbook", path=path)
    require_small(path, data)
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        raise input_error("not-text", path=path) from error
    if text.count("\0") > len(text) // _TEXT_PER_NUL or text.startswith(_BELIED_MARKS):
        raise input_error("not-text", path=path)
    return _unfenced(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def _unfenced(text: str) -> str:
    """Without the fence around a block copied from a chat. Each line keeps its number."""
    first, _, rest = text.strip().partition("\n")
    return "\n" + rest.removesuffix("```") if first.startswith("```") and rest.endswith("```") else text


def is_json(path: Path, text: str) -> bool:
    return path.suffix.lower() == ".json" or re.match(r"\s*(\[\s*)?\{", text) is not None


def read_data(path: Path) -> object:
    return parse_data(path, read_text(path))


def parse_data(path: Path, text: str, *, keeps_repeats: bool = False) -> object:
    """TOML or JSON, whichever it is. A key that JSON repeats is an error, or is kept as `hp (2)`."""
    as_json = is_json(path, text)
    if not text.strip():
        raise input_error("empty", path=path)
    if not as_json and _ENDLESS_KEY.search(text):
        raise input_error("deep", path=path)
    text = text.replace("\xa0", " ")  # from a web page; neither format takes it for a space
    as_table = _with_numbered_repeats if keeps_repeats else _without_repeats
    try:
        return json.loads(text, object_pairs_hook=as_table) if as_json else _toml(text)
    except RecursionError as error:
        raise input_error("deep", path=path) from error
    except ValueError as error:
        cause = syntax_cause(error)
        raise input_error("syntax", path=path, format="JSON" if as_json else "TOML", cause=cause) from error


def _toml(text: str) -> object:
    """TOML wants a key such as `daño` in quotes, and nobody who writes Spanish would guess so."""
    return tomllib.loads(_TOML_PIECE.sub(_quoted_if_accented, text))


def _quoted_if_accented(found: re.Match[str]) -> str:
    return f'"{found[0]}"' if found["bare"] and not found[0].isascii() else found[0]


def _with_numbered_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    repeats: dict[str, int] = {}
    for key, value in pairs:
        times = repeats[key] = repeats.get(key, 0) + 1
        table[key if times == 1 else f"{key} ({times})"] = value
    return table


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise RepeatedKey(key)
        table[key] = value
    return table
