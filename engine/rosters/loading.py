"""Reading a roster, whichever kind of file it is."""

from collections.abc import Mapping
from pathlib import Path

from ...events import Weapon
from ...events.text import Phrase
from ..content.files import is_json, parse_data, read_text
from ..errors import TEXT, InputError, input_error
from ..language.scope import RosterPool
from ..rules.ruleset import Ruleset
from ..scenarios import key_for, read_scenario
from .conversion import roster_of
from .raw import Roster
from .rows import read_rows
from .sources.spreadsheets import read_spreadsheet
from .sources.survivors import survivors_of
from .sources.trackers import read_tracker
from .targets import TargetGames


def load_pool(
    path: Path, rules: Ruleset, weapons: Mapping[str, Weapon] | None = None
) -> tuple[RosterPool, list[Phrase]]:
    """A roster's sheets for a fight, which may have weapons of its own, and notes on how it was read."""
    roster = load_roster(path, rules, weapons)
    return roster.pool, list(roster.notes)


def load_roster(path: Path, rules: Ruleset | None, weapons: Mapping[str, Weapon] | None = None) -> Roster:
    """For one game, or without `rules` for whichever may use it. Raises InputError or LogError."""
    roster = _read(path, TargetGames(rules, weapons or {}))
    if not roster.sheets:
        raise input_error("no-sheets", path=path)
    return roster._replace(notes=[TEXT("roster.read", path=path, count=len(roster.sheets)), *roster.notes])


def _read(path: Path, targets: TargetGames) -> Roster:
    text = _text_unless_fight(path)
    if text is None:
        return roster_of(*survivors_of(path), targets, path)
    if text.strip() and path.suffix.lower() != ".toml" and not is_json(path, text):
        return read_rows(read_spreadsheet(text, targets, path), targets, path)
    data = parse_data(path, text)
    if is_json(path, text) and not _names_rules(data):
        return read_rows(read_tracker(data, path), targets, path)
    if targets.rules and isinstance(data, dict) and not _names_rules(data):
        data = {"rules": targets.rules.id, **data}
    return roster_of(read_scenario(data, str(path)), [], targets, path)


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
