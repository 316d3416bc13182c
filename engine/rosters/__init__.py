"""Files of sheets for `add` to draw on.

One of the readers in `sources` makes a `RawRoster` of text from the file. Its headers are matched to a
sheet's fields (`columns`), what only the whole file shows is settled (`conventions`), and each row is read
(`rows`, `cells`) into a sheet as a scenario has it. Scenarios and earlier fights already hold sheets.
"""

from .loading import load_pool, load_roster, load_sent, load_sequel, read_pasted
from .raw import WrittenSheet
from .survivors import option_lines

__all__ = [
    "WrittenSheet",
    "load_pool",
    "load_roster",
    "load_sent",
    "load_sequel",
    "option_lines",
    "read_pasted",
]
