"""From a line to events. The names listed here are public."""

from .encounter import Encounter
from .errors import InputError, Refused
from .outcome import Outcome

__all__ = ["Encounter", "InputError", "Outcome", "Refused"]
