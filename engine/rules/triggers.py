"""Rules that react: a method marked `@on(MOMENT, ROLE)` is called at that moment, in that role.

    class Vengeful(Condition):
        id = "vengeful"

        @on(AfterDamage, ALLY)
        def grow_angry(self, play: Play, moment: AfterDamage) -> None: ...

A rule is in play for the whole fight (`Rule`), through a sheet (`Feature`), through a weapon in hand
(`WeaponProperty`) or through an effect (`Condition`). `dispatch.py` says in which order they hear a moment.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from inspect import isfunction
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ...events import Weapon
from .moments import Moment

if TYPE_CHECKING:
    from .scene import Scene

Method = TypeVar("Method", bound=Callable[..., None])


class Role(Enum):
    """What a rule's bearer is to a moment."""

    ITSELF = auto()  # for an effect's start, end and expiry: the very effect
    SELF = auto()  # its subject
    TARGET = auto()
    SOURCE = auto()
    ALLY = auto()  # another of its subject's side
    FOE = auto()
    ANYONE = auto()  # whoever it is about; this is how things that lie on the field listen


ITSELF, SELF, TARGET, SOURCE, ALLY, FOE, ANYONE = Role


class Trigger(NamedTuple):
    moment: type[Moment]
    role: Role
    handler: Callable[..., None]
    priority: int = 0
    when: Callable[..., bool] | None = None


def on(
    moment: type[Moment], role: Role = SELF, *, priority: int = 0, when: Callable[..., bool] | None = None
) -> Callable[[Method], Method]:
    """Lower priorities go first. `when` takes the same arguments as the method, and only looks."""

    def mark(handler: Method) -> Method:
        vars(handler).setdefault("triggers", []).append(Trigger(moment, role, handler, priority, when))
        return handler

    return mark


class Rule:
    """In play for the whole fight. It has no bearer, and so hears its moments whomever they are about."""

    @classmethod
    def triggers(cls) -> list[Trigger]:
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        return [
            each
            for member in members.values()
            if isfunction(member)
            for each in vars(member).get("triggers", ())
        ]

    def is_in_play(self, scene: Scene) -> bool:
        """Asked just before it hears a moment, since an earlier listener may have put an end to it."""
        return True


class Feature(Rule, ABC):
    """A rule that a combatant has by its sheet, such as a talent."""

    bearer: str

    def __init__(self, bearer: str) -> None:
        self.bearer = bearer

    @classmethod
    @abstractmethod
    def is_borne_by(cls, scene: Scene, name: str) -> bool: ...

    def is_in_play(self, scene: Scene) -> bool:
        return scene.is_present(self.bearer)


class WeaponProperty(Rule, ABC):
    """A rule that a combatant has while it holds a certain weapon."""

    bearer: str
    weapon: Weapon

    def __init__(self, bearer: str, weapon: Weapon) -> None:
        self.bearer, self.weapon = bearer, weapon

    @classmethod
    @abstractmethod
    def belongs_to(cls, weapon: Weapon) -> bool: ...

    def is_in_play(self, scene: Scene) -> bool:
        return scene.is_present(self.bearer) and self.weapon.name in scene.state.gear.holding[self.bearer]
