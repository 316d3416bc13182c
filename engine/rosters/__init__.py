"""Files of sheets for `add` to draw on."""

from collections.abc import Mapping
from pathlib import Path

from ...events import Weapon
from ...events.wording import Phrase
from ..lines.scope import Bench
from ..rules.ruleset import Ruleset
from ..scenarios.scenario import load_scenario


def load_bench(
    path: Path, rules: Ruleset, weapons: Mapping[str, Weapon] | None = None
) -> tuple[Bench, list[Phrase]]:
    """A roster's sheets for this game, and notes on how it was read. Raises InputError or LogError."""
    scenario = load_scenario(path)
    return Bench(scenario.recruits, {**scenario.weapons, **(weapons or {})}), []
