"""Text for people, chosen in the reader's language at the last moment, and what they may type."""

from .catalogue import Catalogue, Spelling
from .comparing import plain
from .owners import common_name, owned
from .phrases import LANGUAGES, Lines, Message, Phrase, Term, say
from .spellings import LONGEST_PHRASE, id_of, spellings_of

__all__ = [
    "LANGUAGES",
    "LONGEST_PHRASE",
    "Catalogue",
    "Lines",
    "Message",
    "Phrase",
    "Spelling",
    "Term",
    "common_name",
    "id_of",
    "owned",
    "plain",
    "say",
    "spellings_of",
]
