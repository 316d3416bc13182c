"""Scenarios, sheets and weapons as people write them, checked and turned into what the log keeps."""

from . import forms
from .convert import field_types
from .encoding import encoding_of
from .files import parse_data, read_text
from .weapons import catalogue_of

__all__ = ["catalogue_of", "encoding_of", "field_types", "forms", "parse_data", "read_text"]
