"""The lines that every game has. They cost no action and work at any time."""

from ..rules import health
from . import afflictions, course, joining, record, settings

MODULES = (health, course, joining, afflictions, settings, record)
