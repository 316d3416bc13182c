"""Helpers for a game's own tests. The names listed here are public; each raises AssertionError on a fault."""

from .cases import Case, read_cases, run_case
from .fights import random_fight
from .properties import check_properties

__all__ = ["Case", "check_properties", "random_fight", "read_cases", "run_case"]
