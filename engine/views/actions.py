"""What the players are told of a declaration. Its typed text may hold anything, and is never passed on."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ...events import Action, Event, Layout, Revealed
from ...events.text import plain
from .allowed import is_house_rule
from .matching import bare_entrant, known_sides, public_status
from .parts import public_part
from .rolls import public_edges, public_modifiers
from .view_state import ViewState


def public_action(view: ViewState, action: Action, events: Sequence[Event]) -> Action | None:
    """Judged before the step's events, of which only those that reveal someone count."""
    known = {event.target for event in events if isinstance(event, Revealed)}.union(
        filter(view.knows, _names_in(action))
    )
    if action.secret or not (action.actor is None or action.actor in known):
        return None
    verb = view.rules.verbs.get(action.verb)
    if rebuild := _RULINGS.get(action.verb):
        public = rebuild(view, action)
        return public and replace(public, actor=action.actor)
    if action.verb in ("damage", "heal", "rest", "roll", "end") or (verb and verb.has_actor):
        return _deed(view, action, known)
    return None


def _names_in(action: Action) -> list[str]:
    own = [*action.targets, *filter(None, (action.actor, action.towards, action.away_from))]
    return own + _names_in(action.inner) if action.inner else own


def _deed(view: ViewState, action: Action, known: set[str]) -> Action | None:
    targets = tuple(name for name in action.targets if name in known)
    if action.targets and not targets and action.verb != "next":
        return None
    is_own = action.actor is None or view.is_players(action.actor)
    is_seen = action.actor is None or view.sees_place_of(action.actor)
    public = Action(
        verb=action.verb,
        actor=action.actor,
        targets=targets,
        words=action.words,
        weapon=action.weapon and view.thing(action.actor, action.weapon),
        swap=action.swap,
        cell=action.cell if is_seen else None,
        length=action.length if is_seen else None,
        range=action.range if is_seen else None,
        dice=action.dice,
        subject=action.subject,
        kind=action.kind,
        power=action.power and view.thing(action.actor, action.power),
        towards=action.towards if is_seen and action.towards in known else None,
        away_from=action.away_from if is_seen and action.away_from in known else None,
        text=action.text if is_own or action.inner is None else None,  # what another side lies in wait for
    )
    if not is_own:
        return public
    return replace(
        public,
        number=action.number,
        data=action.data,
        extra_damage=action.extra_damage,
        modifiers=public_modifiers(action.modifiers),
        edges=public_edges(action.edges),
        inner=action.inner and _deed(view, action.inner, known),
    )


def _upon(action: Action, test: Callable[[str], bool]) -> Action | None:
    targets = tuple(filter(test, action.targets))
    return Action(action.verb, targets=targets) if targets else None


def _arrival(view: ViewState, action: Action) -> Action | None:
    combatants = view.whole.combatants
    entrants = [bare_entrant(new.name, new.side, new.group) for new in action.entrants if not new.secret]
    entrants += [
        bare_entrant(n, combatants.side_of[n], combatants.group_of[n])
        for n in action.targets
        if n in combatants.secret
    ]
    return Action("add", entrants=tuple(entrants)) if entrants else None


def _departure(view: ViewState, action: Action) -> Action | None:
    return _upon(replace(action, verb="remove"), view.knows)


def _condition(view: ViewState, action: Action) -> Action | None:
    status = action.status
    assert status is not None

    def is_shown_on(name: str) -> bool:
        """The line that clears a secret label does not itself say `secret`."""
        borne = (plain(effect.kind) for effect in view.shown.conditions.on(name))
        return view.knows(name) and (action.verb == "apply" or plain(status.kind) in borne)

    if (public := _upon(action, is_shown_on)) is None:
        return None
    shown = public_status(view, status, all(map(view.owns, public.targets)))
    return replace(public, status=shown, expiry=view.expiry(action.expiry))


def _setting(view: ViewState, action: Action) -> Action | None:
    public = _upon(action, view.owns)
    return public and replace(public, subject=action.subject, value=action.value, number=action.number)


def _renaming(view: ViewState, action: Action) -> Action | None:
    public = None if action.words else _upon(action, view.knows)
    return public and replace(public, text=action.text)


def _gift(view: ViewState, action: Action) -> Action | None:
    public = _upon(action, view.owns)
    return public and replace(public, weapon=action.weapon, number=action.number, power=action.power)


def _placing(view: ViewState, action: Action) -> Action | None:
    public = _upon(action, lambda name: view.knows(name) and view.sees_place_of(name))
    return public and replace(public, cell=action.cell)


def _bare(layout: Layout | None) -> Layout | None:
    """Its own events show the rest."""
    return Layout(public_part(layout.board)) if layout else None


def _option(view: ViewState, action: Action) -> Action | None:
    if action.subject == "players" and (sides := known_sides(view, action.value)):
        return Action("option", subject="players", value=sides)
    is_whole = "." not in (action.subject or "")
    shown = is_whole and is_house_rule(action.value)
    return Action("option", subject=action.subject, value=action.value) if shown else None


def _victory(view: ViewState, action: Action) -> Action | None:
    return Action("achieve", subject=action.subject) if view.side(action.subject) else None


_RULINGS: dict[str, Callable[[ViewState, Action], Action | None]] = {
    "start": lambda view, action: Action("start", subject=view.side(action.subject)),
    "note": lambda _, action: Action("note", text=action.text),
    "add": _arrival,
    "reveal": _arrival,
    "remove": _departure,
    "conceal": _departure,
    "apply": _condition,
    "clear": _condition,
    "set": _setting,
    "spend": _setting,
    "rename": _renaming,
    "give": _gift,
    "place": _placing,
    "option": _option,
    "map": lambda _, action: Action(
        "map", words=action.words, length=action.length, layout=_bare(action.layout)
    ),
    "paint": lambda _, action: Action(
        "paint", subject=action.subject, cell=action.cell, corner=action.corner
    ),
    "door": lambda _, action: Action("door", words=action.words, cell=action.cell),
    "achieve": _victory,
}
