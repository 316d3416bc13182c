"""A fight's first step: the scenario, laid out as events."""

import os

from ...events import Event, FightOpened, OptionSet, Upgraded
from ...events.codec import FORMAT
from ...projections.fold import FightState
from ..content.naming import assign_names
from ..content.weapons import catalogue_of
from ..dice.keyed import ALGORITHM, commitment_to, seeded
from ..dice.supply import DiceSupply
from ..rules import gear, powers
from ..rules.moments import Opening
from ..rules.play import Play
from ..rules.revisions import CORE
from ..scenarios import Scenario
from ..verbs.joining import join
from ..verbs.maps import lay
from .declarations import blaming, unanswered


def open_fight(scenario: Scenario, seed: bytes, chosen: bool) -> list[Event]:
    rules = scenario.rules
    play = Play(FightState(), rules, 1, DiceSupply(seeded(seed), asks=False), unanswered)
    play.emit(
        FightOpened(
            format=FORMAT,
            id=os.urandom(16).hex(),
            title=scenario.title,
            rules=rules.id,
            revision=rules.revision,
            unit=rules.unit,
            gauges=tuple(rules.gauges),
            algorithm=ALGORITHM,
            commitment=commitment_to(seed),
            chosen=chosen,
            players_id=os.urandom(12).hex(),
        )
    )
    play.emit(Upgraded(CORE, rules.revision))
    for option, value in scenario.options.items():
        play.emit(OptionSet(option, value))
    if scenario.layout:
        lay(play, scenario.layout)
    entrants = assign_names(scenario.entries, play.state.combatants)
    carried = {weapon for entrant in entrants for weapon in entrant.weapons}
    gear.define(play, scenario.weapons.values())
    gear.define(play, (weapon for name, weapon in catalogue_of(rules).items() if name in carried))
    powers.define(play, scenario.powers.values())
    with blaming(rules):
        join(play, entrants)
        play.announce(Opening())
    return play.events
