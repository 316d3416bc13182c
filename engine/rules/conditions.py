"""Conditions: the rules that a combatant has through an effect."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, ClassVar

from ...events import Edge, Effect, Modifier, Rider
from .checks import DiceBonus, EdgeKind, Factor
from .moments import BeforeAction, BeforeRoll, Defence
from .triggers import SELF, TARGET, Rule, Trigger, on

if TYPE_CHECKING:
    from .scene import Scene

# The traits that the core itself asks about. A game adds its own.
DOWN = "down"  # out of the count when a winner is sought, and no obstacle on the map
DEAD = "dead"
NO_TURN = "takes-no-turn"
NO_HEALING = "regains-no-health"
MOUNTED = "mounted"
LYING = "lying"
UNSEEN = "unseen"  # the other sides do not know where it stands


class Condition(Rule):
    """A condition or a rule's memory. The simple ones only fill in the figures; the rest add triggers."""

    id: ClassVar[str]
    listed: ClassVar[bool] = True  # False for a rule's memory, which the game master cannot apply
    takes: ClassVar[str] = ""  # the grammar of its value in `apply`
    traits: ClassVar[Collection[str]] = ()
    stacks: ClassVar[bool] = False  # otherwise only the latest application counts
    outlasts_fight: ClassVar[bool | None] = None  # for `--from`; by default, if it needs no clock or place
    shows_as: ClassVar[Collection[str]] = ()  # the ids of rolls, verdicts and harm that would betray it
    bonus: ClassVar[Mapping[str, int]] = {}  # to its bearer's rolls, by the first tag that fits
    edge: ClassVar[Mapping[str, EdgeKind]] = {}  # likewise
    exposes: ClassVar[Mapping[str, EdgeKind]] = {}  # to rolls against its bearer
    defence: ClassVar[int] = 0
    bars: ClassVar[Collection[str]] = ()  # tags of the verbs that its bearer cannot use
    allows_only: ClassVar[Collection[str] | None] = None  # ids of the only actions left to its bearer

    effect: Effect
    bearer: str

    def __init__(self, effect: Effect) -> None:
        self.effect = effect
        self.bearer = effect.bearer

    def modifier(self, value: int, detail: str | None = None) -> Modifier:
        """One that names this effect as its source, and is as secret as it is."""
        effect = self.effect
        return Modifier(effect.kind, value, effect.step, detail, effect.label, effect.secret)

    def as_edge(self, kind: EdgeKind) -> Edge:
        return Edge(self.effect.kind, kind, self.effect.step, self.effect.secret)

    @classmethod
    def require_rulable(cls, scene: Scene, bearer: str) -> None:
        """Refuses if the game master may not apply it just now."""

    def is_in_play(self, scene: Scene) -> bool:
        if current := scene.current(self.effect):
            self.effect = current
        return current is not None

    @classmethod
    def triggers(cls) -> list[Trigger]:
        """Each figure is a trigger too, which only those who have that figure pay for."""
        by_figure = (
            (cls.bonus or cls.edge, Trigger(BeforeRoll, SELF, cls._sway_own_roll)),
            (cls.exposes, Trigger(BeforeRoll, TARGET, cls._expose)),
            (cls.defence, Trigger(Defence, SELF, cls._defend)),
            (cls.bars or cls.allows_only is not None, Trigger(BeforeAction, SELF, cls._restrict)),
        )
        return [*(trigger for figure, trigger in by_figure if figure), *super().triggers()]

    def _sway_own_roll(self, scene: Scene, moment: BeforeRoll) -> None:
        if tag := moment.check.first_tag(self.bonus):
            moment.add(self.modifier(self.bonus[tag]))
        if tag := moment.check.first_tag(self.edge):
            moment.add(self.as_edge(self.edge[tag]))

    def _expose(self, scene: Scene, moment: BeforeRoll) -> None:
        if tag := moment.check.first_tag(self.exposes):
            moment.add(self.as_edge(self.exposes[tag]))

    def _defend(self, scene: Scene, moment: Defence) -> None:
        moment.parts.append(self.modifier(self.defence))

    def _restrict(self, scene: Scene, moment: BeforeAction) -> None:
        verb, text = moment.verb, scene.rules.text
        facts: dict[str, object] = {"name": self.bearer, "condition": scene.condition_name(self.id)}
        if self.allows_only is not None and verb.id not in self.allows_only:
            if allowed := [scene.verb_name(name) for name in self.allows_only]:
                scene.refuse("can-only", allowed=allowed, **facts)
            scene.refuse("cannot-act", **facts)
        if not verb.tags.isdisjoint(self.bars):
            if f"bars.{self.id}" in text:  # the game says why in its own words
                facts["rule"] = text(f"bars.{self.id}", name=self.bearer)
            scene.refuse("barred", verb=scene.verb_name(verb.id), **facts)


class Label(Condition):
    """The table's own mark, which does whatever its riders say."""

    id = "label"

    @property
    def riders(self) -> tuple[Rider, ...]:
        effect = self.effect
        return (*(Rider(scope, f"{effect.value:+}") for scope in effect.details), *effect.riders)

    @on(BeforeRoll)
    def sway(self, scene: Scene, moment: BeforeRoll) -> None:
        for rider in self.riders:
            if rider.on in moment.check.tags:
                moment.add(self._factor(rider))

    @on(Defence)
    def defend(self, scene: Scene, moment: Defence) -> None:
        moment.parts += [self.modifier(int(each.amount or 0)) for each in self.riders if each.on == "defence"]

    def _factor(self, rider: Rider) -> Factor:
        if rider.edge:
            return self.as_edge(rider.edge)
        amount = rider.amount or "+0"
        if amount[1:].isdecimal():
            return self.modifier(int(amount))
        return DiceBonus(amount[1:], self.modifier(-1 if amount[0] == "-" else 1))
