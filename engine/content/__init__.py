"""Scenarios, sheets and weapons as people write them, checked and turned into what the log keeps."""

from . import forms
from .files import encodings_for, parse_data, read_text
from .forms import option_types
from .weapons import catalogue_of

__all__ = ["catalogue_of", "encodings_for", "forms", "option_types", "parse_data", "read_text"]
