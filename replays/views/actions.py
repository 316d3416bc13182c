"""What the players are told of a declaration. Its typed text may hold anything, and is never passed on."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ...events import Action, Event, Revealed
from ...events.wording import plain
from .allowed import is_house_rule
from .matching import bare_entrant, known_sides, public_status
from .rolls import public_edges, public_modifiers
from .sight import Sight

UNEXPLAINED = Action("happen")
"""Stands for a line that the players may not see, where they see something come of it."""


def public_action(sight: Sight, action: Action, events: Sequence[Event]) -> Action | None:
    """Judged before the step's events, of which only those that reveal someone count."""
    known = {event.target for event in events if isinstance(event, Revealed)}.union(
        filter(sight.knows, _names_in(action))
    )
    if action.secret or not (action.actor is None or action.actor in known):
        return None
    verb = sight.rules.verbs.get(action.verb)
    if rebuild := _RULINGS.get(action.verb):
        public = rebuild(sight, action)
        return public and replace(public, actor=action.actor)
    if action.verb in ("damage", "heal", "roll", "end") or (verb and verb.has_actor):
        return _deed(sight, action, known)
    return None


def _names_in(action: Action) -> list[str]:
    own = [*action.targets, *([action.actor] if action.actor else [])]
    return own + _names_in(action.inner) if action.inner else own


def _deed(sight: Sight, action: Action, known: set[str]) -> Action | None:
    targets = tuple(name for name in action.targets if name in known)
    if action.targets and not targets and action.verb != "next":
        return None
    is_own = action.actor is None or sight.is_players(action.actor)
    is_seen = action.actor is None or sight.sees_place_of(action.actor)
    public = Action(
        verb=action.verb,
        actor=action.actor,
        targets=targets,
        words=action.words,
        weapon=action.weapon,
        swap=action.swap,
        cell=action.cell if is_seen else None,
        length=action.length if is_seen else None,
        range=action.range if is_seen else None,
        dice=action.dice,
        subject=action.subject,
        kind=action.kind,
        text=action.text if is_own or action.inner is None else None,  # what another side lies in wait for
    )
    if not is_own:
        return public
    return replace(
        public,
        number=action.number,
        modifiers=public_modifiers(action.modifiers),
        edges=public_edges(action.edges),
        inner=action.inner and _deed(sight, action.inner, known),
    )


def _upon(action: Action, test: Callable[[str], bool]) -> Action | None:
    targets = tuple(filter(test, action.targets))
    return Action(action.verb, targets=targets) if targets else None


def _arrival(sight: Sight, action: Action) -> Action | None:
    cast = sight.whole.cast
    entrants = [bare_entrant(new.name, new.side, new.group) for new in action.entrants if not new.secret]
    entrants += [
        bare_entrant(n, cast.side_of[n], cast.group_of[n]) for n in action.targets if n in cast.secret
    ]
    return Action("add", entrants=tuple(entrants)) if entrants else None


def _departure(sight: Sight, action: Action) -> Action | None:
    return _upon(replace(action, verb="remove"), sight.knows)


def _condition(sight: Sight, action: Action) -> Action | None:
    status = action.status
    assert status is not None

    def is_shown_on(name: str) -> bool:
        """The line that clears a secret label does not itself say `secret`."""
        borne = (plain(effect.kind) for effect in sight.shown.conditions.on(name))
        return sight.knows(name) and (action.verb == "apply" or plain(status.kind) in borne)

    if (public := _upon(action, is_shown_on)) is None:
        return None
    shown = public_status(sight, status, all(map(sight.owns, public.targets)))
    return replace(public, status=shown, expiry=sight.expiry(action.expiry))


def _setting(sight: Sight, action: Action) -> Action | None:
    public = _upon(action, sight.owns)
    return public and replace(public, subject=action.subject, value=action.value)


def _gift(sight: Sight, action: Action) -> Action | None:
    public = _upon(action, sight.owns)
    return public and replace(public, weapon=action.weapon, number=action.number)


def _placing(sight: Sight, action: Action) -> Action | None:
    public = _upon(action, lambda name: sight.knows(name) and sight.sees_place_of(name))
    return public and replace(public, cell=action.cell)


def _option(sight: Sight, action: Action) -> Action | None:
    if action.subject == "players" and (sides := known_sides(sight, action.value)):
        return Action("option", subject="players", value=sides)
    is_whole = "." not in (action.subject or "")
    shown = is_whole and is_house_rule(action.value)
    return Action("option", subject=action.subject, value=action.value) if shown else None


def _victory(sight: Sight, action: Action) -> Action | None:
    return Action("achieve", subject=action.subject) if sight.side(action.subject) else None


_RULINGS: dict[str, Callable[[Sight, Action], Action | None]] = {
    "start": lambda sight, action: Action("start", subject=sight.side(action.subject)),
    "note": lambda _, action: Action("note", text=action.text),
    "add": _arrival,
    "reveal": _arrival,
    "remove": _departure,
    "conceal": _departure,
    "apply": _condition,
    "clear": _condition,
    "set": _setting,
    "give": _gift,
    "place": _placing,
    "option": _option,
    "achieve": _victory,
}
