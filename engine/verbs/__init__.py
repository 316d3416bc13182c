"""The lines that every game has. They cost no action and work at any time."""

from ..rules import health
from . import conditions, damage, joining, lifecycle, record, settings

MODULES = (health, lifecycle, joining, damage, conditions, settings, record)
