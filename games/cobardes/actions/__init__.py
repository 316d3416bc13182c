"""The book's actions that are aimed at nobody: moving, riding, handling things, and timing one's turn."""

from . import hands, moving, other, reloading, riding, timing

MODULES = (moving, riding, hands, reloading, timing, other)
