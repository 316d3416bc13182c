"""Comparing what people type, whatever its case, accents and dashes."""

import re
import unicodedata
from functools import lru_cache

_JOINT = re.compile(r"(?<=\S)[-_](?=\S)")


@lru_cache(maxsize=8192)
def plain(text: str) -> str:
    """The text as it is compared: without case or accents, and with inner dashes as spaces."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not "\u0300" <= c <= "\u036f")
    return " ".join(_JOINT.sub(" ", bare).replace("’", "'").split())
