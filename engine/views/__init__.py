"""Who may see what. A view is itself a log, so whatever reads a log can read a view."""

from .checking import check_cache
from .keeping import keep_view
from .players import PlayersView, open_view
from .refusals import naming, public_refusal, refusal_naming
from .seat import seat_state, without_secrecy
from .view import PLAYERS_ID, FullView, View, is_players_opening, seal_for

__all__ = [
    "PLAYERS_ID",
    "FullView",
    "PlayersView",
    "View",
    "check_cache",
    "is_players_opening",
    "keep_view",
    "naming",
    "open_view",
    "public_refusal",
    "refusal_naming",
    "seal_for",
    "seat_state",
    "without_secrecy",
]
