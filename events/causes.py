"""Why something failed, where the system or a library says so only in English."""

import errno

from .errors import TEXT
from .text import Phrase, say

_SYSTEM = {
    errno.ENOENT: "no-such-file",
    errno.EACCES: "not-allowed",
    errno.EPERM: "not-allowed",
    errno.EISDIR: "is-a-folder",
    errno.ENOTDIR: "not-a-folder",
    errno.ENAMETOOLONG: "long-name",
    errno.ENOSPC: "no-space",
    errno.EROFS: "read-only-disk",
    errno.EMFILE: "many-open-files",
    errno.EADDRNOTAVAIL: "not-own-address",
    errno.ECONNREFUSED: "connection-refused",
}


class Untranslated(Phrase):
    """A library's own words for those who read English, and what can be said `instead` for the others."""

    def __init__(self, english: object, instead: object) -> None:
        self._english, self._instead = english, instead

    def say(self, language: str) -> str:
        return str(self._english) if language == "en" else say(self._instead, language)


def system_cause(error: OSError) -> Phrase:
    """A rare one goes by its code, which can be looked up."""
    number = error.errno or 0
    if number in _SYSTEM:
        return TEXT(f"system.{_SYSTEM[number]}")
    kind = type(error).__name__
    return Untranslated(error.strerror or kind, errno.errorcode.get(number, kind))
