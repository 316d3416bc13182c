"""The state as programs get it."""

from typing import Any

from ...projections.fold import FightState
from ...projections.state import state_of


def state_json(state: FightState, language: str) -> dict[str, Any]:
    """`State.to_dict()`, with the waiting question also in words."""
    public = state_of(state).to_dict()
    if asked := state.pending.question:
        from ...engine import registry
        from ...replays.narration.phrases import Wording

        rules = registry.load_for_reading(state.setting.rules, state.setting.unit)
        public["question"]["text"] = Wording(rules, lambda: state.combatants).question(asked).say(language)
    return public
