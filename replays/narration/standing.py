"""How things stand, in words: the pieces of every screen that shows the state."""

from ...engine.rules import Scene, spell_cell
from ...events import Expiry
from ...events.text import Phrase
from ...projections.fold import FightState
from .phrases import Together, Wording


def in_order(state: FightState) -> list[str]:
    """Everyone present: in the order of play, which may list sides, and then those who are not in it."""
    combatants, order = state.combatants, state.initiative.order
    by_sides = all(entry in combatants.sides for entry in order) and not state.initiative.counts
    listed = (
        [name for side in order for name in combatants.sides[side]]
        if by_sides
        else [n for n in order if n in combatants.side_of]
    )
    return list(dict.fromkeys([*listed, *combatants.side_of]))


def headline(state: FightState, words: Wording) -> Phrase:
    """The round, who is up, what is left of the turn, and how the fight has ended."""
    now, setting = state.initiative, state.setting
    parts: list[object] = [
        words.told("not-started") if now.round is None else words.round(now.round, now.surprise)
    ]
    if now.active:
        up = words.told("up", name=state.combatants.name_of(now.active))
        parts.append(Together([up, words.aside(left_of_turn(state, now.active, words))]))
    if setting.winner:
        parts.append(words.told("winner", side=words.side(setting.winner)))
    if setting.ended:
        parts.append(words.told("closed"))
    return Together(parts, " · ")


def left_of_turn(state: FightState, name: str, words: Wording) -> list[Phrase]:
    """Empty if its turn has not begun."""
    budgets = state.budgets.left.get(name, {})
    shown = [what for what in words.text.sections.get("budget", ()) if what in budgets]
    left: list[Phrase] = [
        words.text(f"budget.{w}", length=words.length(budgets[w])) for w in shown if budgets[w]
    ]
    if shown and (attacks := words.rules.attacks_left(Scene(state, words.rules), name)):
        left.insert(0, words.told("attacks-left", count=attacks))
    return left or ([words.told("turn-spent")] if shown else [])


def statuses_of(state: FightState, name: str, words: Wording, own_turn: str | None = None) -> list[Phrase]:
    """Its conditions with their time left, each once. `own_turn` is a mark to put for "until its turn"."""

    def time_left(expiry: Expiry) -> object:
        if expiry.of is None or expiry.left > 1:
            return words.aside([words.span(expiry.left)])
        if expiry.of != name:
            return words.aside([words.duration(expiry)])
        if own_turn and expiry.at == "turn_start":
            return own_turn
        return words.aside([words.text(f"phrase.own-{expiry.at}")])

    listed = (each for each in state.conditions.on(name) if each.listed)
    borne = {(e.kind, e.value, e.details, e.label, e.riders, e.expiry): e for e in listed}
    statuses: list[Phrase] = [words.told("secret")] if name in state.combatants.secret else []
    for effect in borne.values():
        statuses.append(Together([words.effect(effect), time_left(effect.expiry) if effect.expiry else ""]))
    return statuses


def counters_of(state: FightState, name: str, words: Wording) -> list[Phrase]:
    left, full = state.counters.left.get(name, {}), state.counters.full.get(name, {})
    return [
        Together([words.text.term(counter, "word", "power"), f" {amount}/{full[counter]}"])
        for counter, amount in left.items()
    ]


def on_the_ground(state: FightState, words: Wording) -> list[Phrase]:
    return [
        Together([words.weapon(item.weapon), words.aside([spell_cell(item.at)] if item.at else [])])
        for item in state.gear.ground
    ]


def memories(state: FightState, words: Wording) -> list[Phrase]:
    """Fuses, readied actions and the like."""
    return [memory for effect in state.conditions.all() if (memory := words.memory(effect))]


def reminders(state: FightState, words: Wording) -> list[Phrase]:
    """Those, and last the question that waits."""
    asked = state.pending.question
    return [*memories(state, words), *([words.question(asked)] if asked else [])]
