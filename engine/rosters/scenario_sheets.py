"""A scenario as a roster, in which a fault in a sheet costs only its key, or else that sheet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from ...events.text import Phrase
from ..content.attachments import Attachments
from ..content.validation import MOST_FAULTS, Fault, ValidationError, fault_list
from ..scenarios import Scenario, check_scenario, key_for
from .raw import RawRoster, some, take_out
from .report import RosterNotes

_SHEET = re.compile(r"\[([0-9]+)(?:: (.*))?\]")  # in a fault's path: its place and its name


def read_sound_sheets(data: Any, path: Path, folder: Path | None) -> tuple[Scenario, list[Phrase]]:
    """Takes the faults out of `data`. Raises InputError if one is in no sheet, or if no sheet is left."""
    key = key_for("combatants", data) if isinstance(data, dict) else None
    sheets = dict(enumerate(data[key], 1)) if key and isinstance(data[key], list) else {}
    report = RosterNotes(RawRoster([], [], is_grid=False))
    notes: dict[int, list[Phrase]] = defaultdict(list)
    as_written = None
    while True:
        try:
            scenario = check_scenario(data, Attachments(folder, with_pictures=False))
            break
        except ValidationError as error:
            as_written = as_written or error
            firsts = _first_faults(error.faults, key, list(sheets))
        for number, (name, fault) in firsts.items():
            if not (taken := take_out(sheets[number], fault.path[2:])):
                del sheets[number]
            notes[number].append(report.unread(number, fault.message, name, ".".join(taken)))
        if not (firsts and sheets) or sum(map(len, notes.values())) > MOST_FAULTS:
            raise fault_list(str(path), as_written)
        data[key] = list(sheets.values())
    numbered = zip(sheets, scenario.entries, strict=True)
    entries = tuple(entry._replace(notes=some(notes[number])) for number, entry in numbered)
    return evolve(scenario, entries=entries), list(report.on_faults())


def _first_faults(
    faults: Iterable[Fault], key: str | None, numbers: Sequence[int]
) -> dict[int, tuple[str, Fault]]:
    """With its name, by each sheet's number. Its later faults may only follow from the first."""
    firsts: dict[int, tuple[str, Fault]] = {}
    for fault in faults:
        if fault.path[1:] and fault.path[0] == key and (sheet := _SHEET.fullmatch(fault.path[1])):
            firsts.setdefault(numbers[int(sheet[1]) - 1], (sheet[2] or "", fault))
    return firsts
