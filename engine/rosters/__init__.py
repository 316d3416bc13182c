"""Files of sheets for `add` to draw on.

A spreadsheet or a tracker's JSON becomes a `RawRoster` of text. Its headers are matched to a sheet's fields
(`columns`), what only the whole file shows is settled (`conventions`), and each row is read (`rows`, `cells`)
into a sheet as a scenario has it. Scenarios and earlier fights already hold sheets.
"""

from .loading import load_pool, load_roster
from .raw import WrittenSheet

__all__ = ["WrittenSheet", "load_pool", "load_roster"]
