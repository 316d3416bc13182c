"""Seeded random fights, played until every rule has fired, and checked after each line."""

import re
from collections import Counter
from itertools import product

import pytest

from asalto import events as e
from asalto.engine import Encounter, Refused, registry
from asalto.engine.encounter import referee_of
from asalto.replays import audit, rebuild
from asalto.replays.narration.narrator import narrate
from asalto.replays.narration.phrases import Wording
from support.random_fights import LineMaker, random_scenario

RULES = registry.load("encuentros")
LEAST_FIGHTS, MOST_FIGHTS, LINES = 12, 60, 120
ROLLED_FOR = ("grab", "subdue", "escape", "trip", "push", "disarm", "improvise", "hide", "search", "jump")
EVERYTHING = {
    *(("verb", name) for name, verb in RULES.verbs.items() if verb.has_actor),
    *(("condition", name) for name in RULES.conditions),
    *(("question", name) for name in ("fumble", "dice")),
    *(("answer", name) for name in ("nothing", "quality", "opening", "other")),
    *product((*ROLLED_FOR, "catch-edge", "check"), ("success", "failure")),
    *product(["attack"], ("hit", "miss", "critical", "fumble")),
    ("finish", "success"),
}
RAW_ID = re.compile(
    "|".join(
        [r"\bNone\b", r"[{}]", "catch-edge", "jump-high", "to_hit", "surprising", "subduing", "reacted"]
        + [name for name in RULES.conditions if "-" in name and name != "temp-hp"]
    )
)

# What blind luck seldom strings together: the active combatant is A, and B is one of its enemies.
PLOTS = (
    ("force A: grab B +9", "force A: subdue B +9", "force A: hurt B", "A: move 5", "force B: escape"),
    ("force A: grab B +9", "force A: subdue B -9", "force B: escape +9", "A: release"),
    ("force A: grab B +9", "A: release"),
    ("force A: disarm B +9", "force B: pickup axe", "force B: pickup dagger", "force B: pickup sword"),
    ("apply A major-cover", "force A: hide", "force B: search A"),
    ("apply B invisible for 1 round", "force A: search B"),
    ("place A 3,5", "place B 4,5", "A: push B +9 follow", "force A: push B +9", "force B: stand"),
    ("place B 3,2", "place A 2,2", "add Ally side SIDE hp 9 at 4,2"),
    ("force A: attack B with unarmed dice 1 1",),
    ("place A 2,2", "place B 3,2", "force A: attack B with unarmed dice 1 1", "opening"),
    ("force Ana: assist Beto attack", "Beto: check dex dc 10"),
    ("force A: ready attack B when it stirs", "next", "A: react"),
    ("apply B helpless", "force A: finish B", "add Extra side FOE hp 20 with axe"),
    ("force A: mount", "A: move 5,1 trample", "force A: dismount"),
    ("force A: jump high 14", "force A: prone", "force A: stand"),
    ("force A: trip B +9", "force A: trip B -9"),
    ("set B hp 0", "next", "next", "heal B 20"),
    ("set A side FOE",),
    ("apply B vulnerable fire", "apply A immune fire", "damage A, B 2 fire"),
    ("option group_moves yes",),
    ("option group_moves no",),
)
# A correction puts a side that has not begun before the one that is playing.
OVERTAKEN = ("start dice 15 5", "dash", "amend 2 dice 2 19")


class Plotter(LineMaker):
    """Now and then follows a plot, or applies one of its share of the conditions."""

    def __init__(self, fight, seed):
        super().__init__(fight, seed)
        self.plot = list(OVERTAKEN) if seed % 6 == 0 else []
        self.unapplied = [name for name, its in RULES.conditions.items() if its.listed]
        self.unapplied = self.unapplied[seed % 5 :: 5]  # five fights share them out

    def line(self):
        self.state = state = self.fight.state
        if state.active and not state.question and not self.plot and self.random.random() < 0.2:
            self.plot = self.hatch(state.active, state.combatants)
        is_due = self.plot and (not state.question or self.plot[0] in state.question.options)
        return self.plot.pop(0) if is_due else super().line()

    def hatch(self, active, combatants):
        side = combatants[active].side
        enemy = self.pick(name for name, its in combatants.items() if its.side != side)
        if self.unapplied and self.random.random() < 0.5:
            kind = self.unapplied.pop()
            value = {"poisoned": "1d4", "resistant": "fire"}.get(
                kind, "1" * bool(RULES.conditions[kind].takes)
            )
            return [f"apply {self.pick(combatants)} {kind} {value} for 1 round"]
        foe = combatants[enemy].side if enemy in combatants else "wolves"
        cast = {"A": active, "B": enemy, "SIDE": side, "FOE": foe}
        return [re.sub(r"\b[A-Z]+\b", lambda role: cast[role[0]], line) for line in self.pick(PLOTS)]


def reached_by(event):
    match event:
        case e.Declared():
            return "verb", event.action.verb
        case e.EffectApplied():
            return "condition", event.effect.kind
        case e.Asked():
            return "question", event.question
        case e.Answered():
            return "answer", event.choice
        case e.Resolved():
            return event.rule, event.outcome
    return None


def check_words(phrases):
    for phrase, language in product(phrases, ("en", "es")):
        assert not RAW_ID.search(phrase.say(language)), phrase.say(language)


def check_table(fight):
    """What must hold whatever was played, worked out again from the state."""
    state, table = fight.state, referee_of(fight).timeline.state
    for name, its in state.combatants.items():
        has = set(its.conditions)
        if its.hp is not None:
            assert ("dying" in has) == (its.hp <= 0 and "dead" not in has), name
            assert "bloodied" in has or 2 * its.hp > its.max_hp, name
            assert "dead" in has or (its.hp > -its.abilities["con"] and its.gauges["fatigue"] < 6), name
        assert "off-guard" in has or "dead" in has or not ("prone" in has or "bow" in its.holding), name
        assert "unstoppable" not in has or has.isdisjoint({"stunned", "prone", "grabbed", "fatigue"}), name
        assert its.gauges["movement"] is None or its.gauges["movement"] >= 0, name
    ends = Counter((f.kind, f.bearer, f.target) for f in table.conditions.all() if f.source and f.target)
    for (kind, bearer, target), count in ends.items():
        other_end = {"holding": "grabbed", "grabbed": "holding", "subduing": "subdued", "subdued": "subduing"}
        assert (count, ends[other_end[kind], target, bearer]) == (1, 1), (kind, bearer)
    if state.active and not state.question:
        assert state.active in state.combatants
        assert state.active not in table.initiative.done


def check_turns(events):
    """Nobody has two turns in a round."""
    had_turn = set()
    for event in events:
        if isinstance(event, e.RoundStarted):
            had_turn.clear()
        elif isinstance(event, e.TurnStarted):
            assert event.actor not in had_turn
            had_turn.add(event.actor)


def play(seed):
    """Returns what the fight reached."""
    fight = Encounter.create(random_scenario("encuentros", seed), seed=str(seed))
    maker, words, reached = Plotter(fight, seed), Wording(RULES), set()
    settled = fight.state
    for _ in range(LINES):
        line, before = maker.line(), fight.state
        try:
            outcome = fight.do(line)
        except Refused as refused:
            check_words([refused.message])
            assert fight.state == before, line
            continue
        maker.steps += sorted({event.step for event in outcome.events})
        reached |= set(map(reached_by, outcome.events))
        check_words(told.phrase for told in narrate(outcome.events, words))
        check_table(fight)
        after = fight.state
        if after.question:
            continue
        if isinstance(outcome.events[0], e.Declared) and outcome.step % 3 == 0:
            fight.undo()
            assert fight.state == settled, line
            fight.redo()
            assert fight.state == after, line
        settled = after
    assert rebuild(fight) == fight.state
    assert audit(fight).findings == ()
    check_turns(event for step in referee_of(fight).timeline.history.in_force() for event in step.events())
    return reached


def test_random_fights_reach_every_rule_and_keep_the_table_sound():
    reached = set()
    for seed in range(MOST_FIGHTS):
        reached |= play(seed)
        if seed + 1 >= LEAST_FIGHTS and reached >= EVERYTHING:
            return
    pytest.fail(f"never reached: {sorted(EVERYTHING - reached)}")
