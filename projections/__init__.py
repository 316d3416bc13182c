"""State as folds over events. The names listed here are public."""

from .state import CombatantState, EffectState, Question, State

__all__ = ["CombatantState", "EffectState", "Question", "State"]
