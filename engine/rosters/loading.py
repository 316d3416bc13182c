"""Reading a roster, whichever kind of file it is."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

from attrs import evolve

from ...events import Weapon
from ...events.store.files import FIGHT_START
from ...events.store.places import Place, locate
from ...events.text import Phrase
from ...events.vocabulary.base import Value
from .. import limits
from ..content.files import parse_data
from ..content.forms import OptionsForm
from ..errors import TEXT, input_error
from ..language.scope import RosterPool
from ..rules.records import field_types
from ..rules.ruleset import Ruleset
from ..scenarios import Scenario, key_for
from .conversion import roster_of
from .raw import Roster, clipped
from .rows import read_rows
from .scenario_sheets import read_sound_sheets
from .survivors import option_lines, survivors_of
from .targets import TargetGames

Loaded: TypeAlias = tuple[RosterPool, list[Phrase]]
"""A roster's sheets for a fight, and notes on how it was read."""


def load_pool(path: Path, rules: Ruleset, weapons: Mapping[str, Weapon] | None = None) -> Loaded:
    """For a fight, which may have weapons of its own."""
    roster = load_roster(path, rules, weapons)
    return roster.pool, list(roster.notes)


def load_roster(
    source: Path | Place, rules: Ruleset | None, weapons: Mapping[str, Weapon] | None = None
) -> Roster:
    """For one game, or without `rules` for whichever may use it. Raises InputError or LogError."""
    targets = TargetGames(rules, weapons or {})
    roster = (
        _read_fight(source, targets) if isinstance(source, Place) else _read(source, targets, source.parent)
    )
    return roster._replace(notes=_notes(roster, source))


def load_sent(path: Path, rules: Ruleset, weapons: Mapping[str, Weapon]) -> Loaded:
    """As `load_pool`, for a file from another machine: it can make this one read no other."""
    roster = _read(path, TargetGames(rules, weapons), folder=None)
    return roster.pool, _notes(roster, path)


def read_pasted(text: str, rules: Ruleset) -> Loaded:
    """The stat blocks in a text. Raises InputError if the game finds none."""
    from .sources.stat_blocks import roster_in

    targets, called = TargetGames(rules, {}), Path(clipped(text).replace("/", " "))
    reader = targets.block_reader
    if len(text) > limits.FILE_BYTES or not reader or not (raw_roster := roster_in(text, reader)).rows:
        raise input_error("no-stat-block", start=clipped(text))
    roster = read_rows(raw_roster, targets, called)
    return roster.pool, list(roster.notes)


def load_sequel(fight: Place, scenario: Scenario | None) -> tuple[Scenario, Loaded]:
    """The fight that follows an earlier one, and its survivors. The scenario's own options stand."""
    earlier, notes = survivors_of(fight)
    scenario = scenario or Scenario(earlier.rules)
    shared = earlier.options if scenario.rules is earlier.rules else field_types(OptionsForm)
    unset = shared.keys() - scenario.options.keys()
    options = {name: value for name, value in earlier.options.items() if name in unset}
    notes += _on_options("roster.options-brought", options, earlier.rules)
    roster = roster_of(earlier, notes, TargetGames(scenario.rules, scenario.weapons), _label(fight))
    return evolve(scenario, options=options | {**scenario.options}), (roster.pool, _notes(roster, fight))


def _read(named: Path, targets: TargetGames, folder: Path | None) -> Roster:
    """`folder` has the files that it may name."""
    from .sources import RosterFile, read_source  # slow to load, and most fights have no roster

    file = RosterFile.at(named, targets.block_reader)
    path = file.path
    # By its name if that will do: closing a plain handle on a fight would drop SQLite's lock.
    if path.suffix.lower() == ".asalto" or file.content.startswith(FIGHT_START):
        return _read_fight(locate(path), targets)
    if path.suffix.lower() != ".toml" and (raw_roster := read_source(file)):
        return read_rows(raw_roster, targets, path)
    data = parse_data(path, file.text)
    if targets.rules and isinstance(data, dict) and key_for("rules", data) is None:
        data = {"rules": targets.rules.id, **data}
    scenario, faults = read_sound_sheets(data, path, folder)
    if not scenario.entries:
        raise file.seems("scenario")
    roster = roster_of(scenario, faults, targets, path)
    return roster._replace(is_exact=roster.is_exact and not faults)


def _read_fight(fight: Place, targets: TargetGames) -> Roster:
    earlier, notes = survivors_of(fight)
    notes += _on_options("roster.options", earlier.options, earlier.rules)
    return roster_of(earlier, notes, targets, _label(fight))


def _label(fight: Place) -> Path:
    """What a fault in its sheets is laid to."""
    return fight.file or Path(fight.name)


def _notes(roster: Roster, path: Path | Place) -> list[Phrase]:
    return [TEXT("roster.read", path=path, count=len(roster.sheets)), *roster.notes]


def _on_options(key: str, options: Mapping[str, Value], rules: Ruleset) -> list[Phrase]:
    lines = [TEXT("roster.line", line=line) for line in option_lines(options, rules)]
    return [TEXT(key, lines=lines)] if lines else []
