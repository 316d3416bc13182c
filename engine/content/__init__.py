"""Scenarios, sheets and weapons as people write them, checked and turned into what the log keeps."""

from .creatures import pool_of
from .encoding import encoding_of
from .field_paths import keys_of, sheet_types, short_paths
from .files import parse_data, read_text
from .forms import (
    MapForm,
    OptionsForm,
    PowerForm,
    ScenarioForm,
    Score,
    SheetForm,
    TokenForm,
    WeaponForm,
    option_types,
)
from .picture_maps import read_picture_map
from .powers import power_types, powers_of
from .universal_vtt import MapFile, read_map_file
from .weapons import catalogue_of

__all__ = [
    "MapFile",
    "MapForm",
    "OptionsForm",
    "PowerForm",
    "ScenarioForm",
    "Score",
    "SheetForm",
    "TokenForm",
    "WeaponForm",
    "catalogue_of",
    "encoding_of",
    "keys_of",
    "option_types",
    "parse_data",
    "pool_of",
    "power_types",
    "powers_of",
    "read_map_file",
    "read_picture_map",
    "read_text",
    "sheet_types",
    "short_paths",
]
