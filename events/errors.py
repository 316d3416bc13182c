"""The errors that people are meant to read."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from .text import Catalogue, Message

TEXT = Catalogue(__file__, "messages.toml")


class AsaltoError(Exception):
    """Any failure with a stated cause. `str()` gives it in English."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    @property
    def code(self) -> str:
        """A stable id for the cause."""
        return self.message.key

    def say(self, language: str) -> str:
        """The cause in words, in `en` or `es`."""
        return self.message.say(language)

    def __str__(self) -> str:
        return self.say("en")


class LogError(AsaltoError):
    """A fight's log cannot be read or written."""


RETRY_SECONDS = 1
"""The pause after trouble that will pass."""


def will_pass(error: AsaltoError) -> bool:
    """Whether the same call may well succeed in a moment, with nobody doing anything about it."""
    return error.code in ("locked", "database-down", "database-busy", "in-doubt")


def log_error(code: str, **facts: object) -> LogError:
    return LogError(TEXT(f"log.{code}", **facts))


# Not in the catalogue, which is a file too.
_NO_DESCRIPTORS = {
    "en": "Too many files are open. Close some fights, or raise the limit (ulimit -n).",
    "es": "Hay demasiados archivos abiertos. Cierra algunos combates o sube el límite (ulimit -n).",
}


@contextmanager
def minding_descriptors() -> Iterator[None]:
    """Around an entry point. Once descriptors run out, any import or message on the way may fail."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EMFILE, errno.ENFILE):
            raise
        raise LogError(Message(_NO_DESCRIPTORS, "many-open-files", {})) from error
