"""Files of sheets for `add` to draw on.

A spreadsheet or a tracker's JSON becomes a `Grid` of text. Its headers are matched to a sheet's fields
(`columns`), what only the whole file shows is settled (`habits`), and each row is read (`rows`, `cells`) into
a sheet as a scenario has it. Scenarios and earlier fights already hold sheets.
"""

from collections.abc import Mapping
from pathlib import Path

from ...events import Weapon
from ...events.wording import Phrase
from ..errors import TEXT, InputError, input_error
from ..lines.scope import Bench
from ..rules.ruleset import Ruleset
from ..scenarios.files import is_json, parse_data, read_text
from ..scenarios.scenario import key_for, read_scenario
from .audience import Audience
from .grid import Roster
from .rows import read_grid
from .sources.spreadsheets import spreadsheet_grid
from .sources.survivors import survivors_of
from .sources.trackers import tracker_grid
from .transfers import roster_of


def load_bench(
    path: Path, rules: Ruleset, weapons: Mapping[str, Weapon] | None = None
) -> tuple[Bench, list[Phrase]]:
    """A roster's sheets for a fight, which may have weapons of its own, and notes on how it was read."""
    roster = load_roster(path, rules, weapons)
    return roster.bench, list(roster.notes)


def load_roster(path: Path, rules: Ruleset | None, weapons: Mapping[str, Weapon] | None = None) -> Roster:
    """For one game, or without `rules` for whichever may use it. Raises InputError or LogError."""
    roster = _read(path, Audience(rules, weapons or {}))
    if not roster.sheets:
        raise input_error("no-sheets", path=path)
    return roster._replace(notes=[TEXT("roster.read", path=path, count=len(roster.sheets)), *roster.notes])


def _read(path: Path, audience: Audience) -> Roster:
    text = _text_unless_fight(path)
    if text is None:
        return roster_of(*survivors_of(path), audience, path)
    if text.strip() and path.suffix.lower() != ".toml" and not is_json(path, text):
        return read_grid(spreadsheet_grid(text, audience, path), audience, path)
    data = parse_data(path, text)
    if is_json(path, text) and not _names_rules(data):
        return read_grid(tracker_grid(data, path), audience, path)
    if audience.rules and isinstance(data, dict) and not _names_rules(data):
        data = {"rules": audience.rules.id, **data}
    return roster_of(read_scenario(data, str(path)), [], audience, path)


def _text_unless_fight(path: Path) -> str | None:
    if path.suffix.lower() == ".asalto":  # closing a plain handle on it would drop SQLite's lock
        return None
    try:
        return read_text(path)
    except InputError as error:
        if error.code == "is-a-fight":
            return None
        raise


def _names_rules(data: object) -> bool:
    return isinstance(data, dict) and key_for("rules", data) is not None
