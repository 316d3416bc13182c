"""The one dispatcher: who hears a moment, and in which order.

The order is fixed, because an audit must meet the same events again. Listeners go by priority. Among
equals, the game's own rules come first; then bearers by role, in the order of `Role`, and within a role in
the order they joined. Of one bearer, its features go first, then its weapons, then its effects, oldest first.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from attrs import Factory, define

from .. import limits
from .conditions import Condition
from .moments import EffectMoment, Moment
from .triggers import ALLY, ANYONE, ITSELF, SELF, SOURCE, TARGET, Feature, Role, Rule, Trigger, WeaponProperty

if TYPE_CHECKING:
    from .scene import Scene

FIELD = ""
"""The bearer of what lies on the field, such as a lit fuse."""


class Listener(NamedTuple):
    rule: Rule
    trigger: Trigger


@define
class _Interest:
    """The kinds of rule that listen to one moment in one role."""

    features: list[tuple[type[Feature], Trigger]] = Factory(list)
    properties: list[tuple[type[WeaponProperty], Trigger]] = Factory(list)
    conditions: dict[type[Condition], list[Trigger]] = Factory(dict)


_PRIORITY = attrgetter("trigger.priority")


class TriggerIndex:
    """A game's triggers by moment, so that a moment which nobody listens to costs one look-up."""

    def __init__(self, rules: Iterable[type[Rule]]) -> None:
        self._always: dict[type[Moment], list[Listener]] = {}
        self._borne: dict[type[Moment], dict[Role, _Interest]] = {}
        every = [(rule, trigger) for rule in rules for trigger in rule.triggers()]
        for rule, trigger in sorted(every, key=lambda pair: pair[1].role.value):
            self._add(rule, trigger)
        for listeners in self._always.values():
            listeners.sort(key=_PRIORITY)

    def _add(self, rule: type[Rule], trigger: Trigger) -> None:
        if not issubclass(rule, Feature | WeaponProperty | Condition):
            self._always.setdefault(trigger.moment, []).append(Listener(rule(), trigger))
            return
        interest = self._borne.setdefault(trigger.moment, {}).setdefault(trigger.role, _Interest())
        if issubclass(rule, Feature):
            interest.features.append((rule, trigger))
        elif issubclass(rule, WeaponProperty):
            interest.properties.append((rule, trigger))
        else:
            interest.conditions.setdefault(rule, []).append(trigger)

    def listeners(self, scene: Scene, moment: Moment) -> Sequence[Listener]:
        always = self._always.get(type(moment), ())
        if (interests := self._borne.get(type(moment))) is None:
            return always
        found: list[Listener] = []
        effects_of = scene.state.conditions.by_bearer
        for role, interest in interests.items():
            if role is ITSELF:
                assert isinstance(moment, EffectMoment)
                kind = scene.rules.kind_of(moment.effect)
                for trigger in interest.conditions.get(kind, ()):
                    found.append(Listener(kind(moment.effect), trigger))
                continue
            for bearer in _bearers(scene, moment, role):
                if interest.features or interest.properties:
                    found += _on_sheet_or_in_hand(scene, bearer, interest)
                if effects_of.get(bearer):
                    for condition in scene.conditions(bearer, interest.conditions):
                        for trigger in interest.conditions[type(condition)]:
                            found.append(Listener(condition, trigger))
        return sorted([*always, *found], key=_PRIORITY) if found else always


def _bearers(scene: Scene, moment: Moment, role: Role) -> Sequence[str]:
    if role is SELF or role is TARGET or role is SOURCE:
        name = moment.subject if role is SELF else moment.target if role is TARGET else moment.source
        return () if name is None else (name,)
    side_of, subject = scene.state.combatants.side_of, moment.subject
    if role is ANYONE:
        return [*side_of, FIELD]
    if subject not in side_of:
        return ()
    own = side_of[subject]
    return [name for name, side in side_of.items() if (side == own) == (role is ALLY) and name != subject]


def _on_sheet_or_in_hand(scene: Scene, bearer: str, interest: _Interest) -> Iterator[Listener]:
    if scene.is_present(bearer):
        for feature, trigger in interest.features:
            if feature.is_borne_by(scene, bearer):
                yield Listener(feature(bearer), trigger)
        for kind, trigger in interest.properties:
            held = (weapon for weapon in scene.weapons_in_hand(bearer) if kind.belongs_to(weapon))
            yield from (Listener(kind(bearer, weapon), trigger) for weapon in held)


def heeds(listener: Listener, scene: Scene, moment: Moment) -> bool:
    rule, trigger = listener
    is_in_play = trigger.role is ITSELF or rule.is_in_play(scene)
    return is_in_play and (trigger.when is None or trigger.when(rule, scene, moment))


def notify(listeners: Sequence[Listener], scene: Scene, moment: Moment) -> None:
    """Rules that set each other off without end refuse the line, which then changes nothing."""
    if scene.depth >= limits.TRIGGER_DEPTH:
        scene.refuse("endless-rules", limit=limits.TRIGGER_DEPTH)
    scene.depth += 1
    try:
        for listener in listeners:
            if heeds(listener, scene, moment):
                listener.trigger.handler(listener.rule, scene, moment)
    finally:
        scene.depth -= 1
