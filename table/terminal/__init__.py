"""The prompt. Only this package imports prompt_toolkit and rich."""

from .loop import Prompt

__all__ = ["Prompt"]
