"""The state as programs get it."""

from typing import Any

from ..projections.state import state_of
from ..projections.table import Table


def state_json(table: Table, language: str) -> dict[str, Any]:
    """`State.to_dict()`, with the waiting question also in words."""
    state = state_of(table).to_dict()
    if asked := table.dialogue.question:
        from ..engine import games
        from ..replays.telling.phrases import Wording

        state["question"]["text"] = Wording(games.load(table.setting.rules)).question(asked).say(language)
    return state
