"""Reads a stat block, in the wording of 2024 or 2014, into a creature as `creatures/` has them.

`text` makes plain lines, `entries` and `header` take them apart, and `reader` hands each entry to the module
that knows its kind. These consume phrases. What none consumes becomes `text`, for the game master.
"""

from .reader import Reader

__all__ = ["Reader"]
