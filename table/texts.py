"""The table's own messages, and the language to say them in."""

import os
import re

from ..events import AsaltoError
from ..events.text import LANGUAGES, Catalogue

TEXT = Catalogue(__file__, "messages")

# Control characters, and the marks that turn text around or break its lines.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class CallError(AsaltoError):
    """A command was called in a way that cannot work."""


def language_of_locale() -> str:
    """As gettext chooses: of the first variable that is set, the first language that asalto speaks."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            codes = (re.split(r"[\W_]", name)[0] for name in value.split(":"))
            chosen = next((code for code in codes if code in (*LANGUAGES, "C")), "C")
            return "en" if chosen == "C" else chosen
    if os.name != "nt":
        return "en"
    import locale

    return "es" if (locale.getlocale()[0] or "").lower().startswith(("es", "spanish")) else "en"


def harmless(text: str) -> str:
    """For a terminal: whatever a name or note holds, it stays text."""
    return _UNSAFE.sub(lambda found: " " if found[0] == "\t" else "\ufffd", text)
