"""What is done with an input. Each trial ends well, or raises."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from asalto.engine import Encounter, registry
from asalto.engine.content.universal_vtt import read_map_file
from asalto.engine.encounter import referee_of
from asalto.engine.referee import Referee
from asalto.engine.rosters import load_pool
from asalto.engine.scenarios import Scenario
from asalto.events import AsaltoError
from asalto.events.text import LANGUAGES, say
from asalto.table.service.dispatch import Dispatcher

_FAULTS = ("game-failed", "endless-rules")


class Trial(NamedTuple):
    given: str | bytes
    run: Callable[[], object]


def require_clear(error: AsaltoError) -> None:
    texts = [error.message.say(language) for language in LANGUAGES]
    if error.code in _FAULTS or len(set(texts)) == 1 or max(map(len, texts)) > 50_000:
        raise AssertionError(f"{error.code}: {texts[0][:300]}") from error


def send(fight: Encounter, *lines: str) -> None:
    for line in lines:
        reply = Dispatcher(referee_of(fight)).handle(line, "es")
        if reply.refusal:
            require_clear(reply.refusal)
        for language in LANGUAGES:
            reply.to_json(language)


def play(scenario: Path | dict[str, object], *lines: str) -> None:
    fight = Encounter.create(scenario, seed="fuzz")
    send(fight, *lines)
    if not lines:
        _use_everything(fight)


def read_roster(path: Path, game: str) -> None:
    rules = registry.load(game)
    pool, notes = load_pool(path, rules)
    for language in LANGUAGES:
        say(notes, language)
    fight = Encounter.create({"rules": game}, seed="fuzz")
    referee_of(fight).add_roster(pool)
    send(
        fight, *(f'add "{each.entrant.name}"' for each in list(pool.entries)[:2]), "add Foe side heroes hp 99"
    )
    _use_everything(fight)


def read_map(path: Path) -> None:
    fight = Encounter(Referee.create(Scenario(registry.load("5e")).on_map(read_map_file(path)), seed="fuzz"))
    send(fight, "add Ana side heroes hp 9", "add Foe hp 9", "start", "move towards Foe", "state")


def _use_everything(fight: Encounter) -> None:
    """A sheet that is read well may still hold what the rules cannot play."""
    send(fight, "start")
    state = referee_of(fight).timeline.state
    names = list(state.combatants.side_of)
    for name in names[:2]:
        lines = [f'attack "{names[-1]}" with "{each}"' for each in state.gear.carried[name][:3]]
        lines += [f'cast "{each}" at "{names[-1]}"' for each in state.powers.of.get(name, ())[:6]]
        send(fight, f'sheet "{name}"', *(f'force "{name}": {line}' for line in lines), "next")
