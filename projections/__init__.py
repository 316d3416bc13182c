"""State as folds over events. The names listed here are public."""

from .custom import Projection
from .state import CombatantState, EffectState, Question, State

__all__ = ["CombatantState", "EffectState", "Projection", "Question", "State"]
