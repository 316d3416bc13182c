"""`sheet`: all that the sender may know of one combatant."""

from collections.abc import Iterator

from ....engine.errors import refusal
from ....engine.language import Scope, WrittenFigures, WrittenTrait, parse_name
from ....engine.rules import ABILITIES, to_data
from ....events import Sheet
from ....events.text import say
from ....projections.fold import FightState
from ....replays.narration.phrases import Together, Told, Wording, signed
from ....replays.narration.standing import counters_of, statuses_of
from ...screens.pages import Page, PagesScreen
from ..replies import QueryResult
from ..wire import state_json
from . import QueryContext

_Entries = Iterator[tuple[str, object]]  # each under the id of its field


def answer(context: QueryContext) -> QueryResult:
    scope, said, words, language = _scope(context), context.query.rest, context.words, context.language
    state = scope.state
    name = parse_name(said, scope) if said else scope.actor or state.initiative.active
    if name is None:
        raise refusal("whose-sheet")
    entries = {
        say(words.text.term(field, "word"), language): text
        for field, value in entries_of(state, name, words)
        if (text := say(value, language))
    }
    page = Page(state.combatants.name_of(name), "", entries)
    result = state_json(state, language)["combatants"][name] | {
        "sheet": state.combatants.sheets.get(name),
        "powers": [state.powers.defined[each] for each in state.powers.of.get(name, ())],
    }
    return QueryResult([Told("block", PagesScreen([page]))], result)


def _scope(context: QueryContext) -> Scope:
    """A player sees the same, whichever view the line came through."""
    request, referee = context.request, context.referee
    if request.strict:
        return referee.scope(request)
    state = context.state if request.acting_as is None else referee.players_view().timeline.state
    return Scope(state, referee.rules)


def entries_of(state: FightState, name: str, words: Wording) -> _Entries:
    sheet, hp = state.combatants.sheets.get(name), state.health.hp[name]
    yield "side", words.side(state.combatants.side_of[name])
    if sheet and hp is not None:
        yield "hp", f"{hp}/{sheet.max_hp}"
    else:
        yield "damage", state.health.damage_taken[name]
    if sheet:
        yield from _figures(sheet, words)
    yield "conditions", statuses_of(state, name, words)
    yield "holding", [words.weapon(each) for each in state.gear.holding[name]]
    yield "weapons", Together(_weapons(state, name, words), "\n")
    powers = (state.powers.defined[each] for each in state.powers.of.get(name, ()))
    rows = (
        Together([words.text.term(each.name, "power"), ": ", WrittenFigures(each, words.rules, ", ")])
        for each in powers
    )
    yield "powers", Together(rows, "\n")
    yield "counters", counters_of(state, name, words)


def _figures(sheet: Sheet, words: Wording) -> _Entries:
    rules, term = words.rules, words.text.term
    yield "defence", sheet.defence
    yield "attack", signed(sheet.attack)
    yield "size", term(sheet.size, "word")
    modifiers = {each: rules.ability_modifier(score) for each, score in sheet.abilities.items()}
    modifiers |= sheet.modifiers
    scores = [(ability, sheet.abilities[ability]) for ability in ABILITIES]
    yield "abilities", [Together([term(a, "word"), f" {n} ({signed(modifiers[a])})"]) for a, n in scores]
    yield "skills", [Together([term(skill, "word"), signed(n)], " ") for skill, n in sheet.skills.items()]
    usual = to_data(rules.sheet_fields())
    for field, value in sheet.traits.items():
        is_telling = value != usual.get(field) or field in rules.length_fields
        if value and is_telling and field not in rules.power_lists:  # those have rows of their own
            yield field, WrittenTrait(field, value, rules)


def _weapons(state: FightState, name: str, words: Wording) -> Iterator[object]:
    carried, ammo = state.gear.carried[name], state.gear.ammo[name]
    for item in dict.fromkeys(carried):
        copies = f" x{carried.count(item)}" if carried.count(item) > 1 else ""
        figures = WrittenFigures(state.gear.weapons[item], words.rules, ", ")
        yield Together(
            [words.weapon(item), copies, words.aside([ammo[item]] if item in ammo else []), ": ", figures]
        )
