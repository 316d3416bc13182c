"""All that reads history. The names listed here are public."""

from .rebuilding import rebuild

__all__ = ["rebuild"]
