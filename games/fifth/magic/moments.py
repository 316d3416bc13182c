"""The moments of using a power."""

from collections.abc import Sequence

from attrs import define

from ....engine.rules import Moment
from ....events import Power


@define
class BeforeSpell(Moment):
    """The subject is casting a spell, and has spent no slot yet. A listener may counter it."""

    subject: str
    stopped: bool = False


@define
class Unerring(Moment):
    """Something that needs no roll is about to strike the subject, who may still shield itself."""

    subject: str
    source: str


@define
class Cast(Moment):
    """The subject has paid for a power, which has done nothing yet. `afterwards` waits until it has."""

    subject: str
    power: Power
    targets: Sequence[str]
    level: int | None  # of a spell

    @property
    def is_spell(self) -> bool:
        return self.level is not None
