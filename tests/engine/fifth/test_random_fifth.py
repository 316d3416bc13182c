"""Seeded random fights, played until every action, condition, question and spell of the game has come up."""

import re

from asalto import events as e
from asalto.engine import Encounter, Refused, registry
from asalto.engine.content.powers import powers_of
from asalto.table.testing import check_properties
from asalto.table.testing.fights import play_randomly
from support.random_fights import LineMaker, random_scenario

RULES = registry.load("5e")
LEAST_FIGHTS, MOST_FIGHTS, LINES = 6, 40, 150  # by the sixth, there has been each kind of map and real dice

SPELLS = {
    name: power
    for name, power in powers_of(RULES).items()
    if "level" in power.traits and (power.damage or power.heal or power.status or power.then or power.push)
}
EVERYTHING = {
    *(("verb", name) for name, verb in RULES.verbs.items() if verb.has_actor),
    *(("condition", name) for name in RULES.conditions),
    *(("question", name) for name in ("dice", *RULES.choices)),
    *(("spell", name) for name in SPELLS),
}

# What chance seldom sets up, by what it leads to. A is the active combatant, B an enemy, and C anyone.
HIT = "force A: attack B with unarmed +30"
RIDE = "set B size large; force A: mount B; force A: dismount"
PLOTS = {
    **dict.fromkeys(("mount", "dismount", "mounted", "bearing", "controlled"), RIDE),
    **dict.fromkeys(("grappling", "release"), "set B size small; force A: grapple B; force A: release B"),
    **dict.fromkeys(
        ("stable", "stabilise"), "set B level 3; set B hp 0; force A: stabilise B +20; heal B 50"
    ),
    **dict.fromkeys(("ready", "readied", "react"), "A: ready dodge when it stirs; next; A: react"),
    "escape": "apply A grappled 10; force A: escape",
    "stand": "apply A prone; force A: stand",
    "extinguish": "apply A burning; force A: extinguish",
    "vexing": "give A rapier; set A masteries rapier; force A: attack B with rapier +30",
    "cleft": "give A greataxe; set A masteries greataxe; force A: attack B cleave C with greataxe +30",
    "sneaked": "give A sneak-attack; give A dagger; force A: attack B sneak with dagger +30",
    "just-hit": f"give A divine-smite; {HIT}",
    "defend": f"give B uncanny-dodge; {HIT}",
    "reaction": "give B counterspell; force A: cast fire-bolt at B",
    "use-power": "apply A inspired; force A: check str dc 12; force A: check str dc 16",
    "opportunity-attack": "place A 2,1; place B 3,1; A: move 1,3",
    "exerted": "set B legendary 2; give B pounce; B: cast pounce",
    "leeway": "force A: cast pounce",
    "seared": "give B regrowth; damage B 1 fire",
    "introduced": "give B quirk; next; next; next; next",
}
MONSTROUS = {
    "pounce": {"cost": "legendary", "moves": "half", "affects": "user"},
    "regrowth": {"cost": "passive", "when": "turn-start", "heal": "5", "stopped_by": ["fire"]},
    "quirk": {"cost": "passive", "when": "first-turn", "text": "It hums."},
}


class Steered(LineMaker):
    """Leans towards what has not come up yet."""

    def __init__(self, fight, seed, missing):
        super().__init__(fight, seed)
        self.missing, self.plot = missing, []

    def line(self):
        self.state = state = self.fight.state
        if self.missing and state.active and not (self.plot or state.question) and self.random.random() < 0.6:
            self.plot = self.hatch(*self.random.choice(sorted(self.missing)))
        return self.plot.pop(0) if self.plot and not state.question else super().line()

    def hatch(self, kind, name):
        self.actor, everyone = self.state.active, self.state.combatants
        enemy = self.pick(other for other in everyone if everyone[other].side != everyone[self.actor].side)
        if kind == "spell":
            plot = self.pick(
                [f"force A: cast {name}{aim}; rest A B" for aim in (" at B", " at B", " at B", "")]
            )
        elif name in PLOTS:
            plot = PLOTS[name]
        elif kind == "condition":
            plot = f"apply B {self.status(name)} for 1 round; clear B {name}"
        else:
            plot = f"force A: {self.action(RULES.verbs[name])}" if kind == "verb" else "next"
        roles = {"A": self.actor, "B": enemy, "C": self.pick(everyone)}
        return re.sub(r"\b[ABC]\b", lambda role: roles[role[0]], plot).split("; ")


def reached_by(event):
    match event:
        case e.Declared():
            return [
                ("verb", event.action.verb),
                ("spell", event.action.verb == "cast" and event.action.power),
            ]
        case e.EffectApplied():
            return [("condition", event.effect.kind)]
        case e.Asked():
            return [("question", event.question)]
    return []


def play(seed, missing):
    scenario = random_scenario("5e", seed)
    fight = Encounter.create(scenario | {"powers": scenario["powers"] | MONSTROUS}, seed=str(seed))
    for _, outcome in play_randomly(Steered(fight, seed, missing), LINES):
        for event in () if isinstance(outcome, Refused) else outcome.events:
            missing.difference_update(reached_by(event))
    check_properties(fight)


def test_random_fights_reach_everything_and_keep_their_properties():
    missing = set(EVERYTHING)
    for seed in range(MOST_FIGHTS):
        play(seed, missing)
        if not missing and seed + 1 >= LEAST_FIGHTS:
            break
    assert not missing
