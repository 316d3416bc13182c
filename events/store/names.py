"""What a fight may be called: the same in every store, and safe as a file's name on every system."""

import re
import unicodedata

from ..errors import log_error

SUFFIX = ".asalto"
NAME_BYTES = 120

_SEPARATORS = re.compile(r'[/\\:*?"<>|]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def is_name(name: str) -> bool:
    return (
        name.isprintable()
        and 0 < len(name.encode()) <= NAME_BYTES
        and name == name.strip(". ")
        and not name.lower().endswith(SUFFIX)
        and not _SEPARATORS.search(name)
        and not _DEVICE.match(name)  # on Windows these are devices, in any folder and with any suffix
    )


def valid_name(name: str) -> str:
    """With its accents composed, so that it is one name however they were typed."""
    composed = unicodedata.normalize("NFC", name)
    if not is_name(composed):
        raise log_error("bad-name", most=NAME_BYTES)  # not quoted: it may be a misplaced address
    return composed
