"""The messages of audits and imports, which are the same in every game."""

from ..events.text import Catalogue

TEXT = Catalogue(__file__, "audit.toml")
