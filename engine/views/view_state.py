"""Two states side by side: the game master's, and what the players have been shown of it."""

from attrs import Factory, define

from ...events import Action, Event, Expiry
from ...events.text import common_name
from ...projections.fold import FightState
from ..rules.conditions import UNSEEN
from ..rules.lingering import signs_of
from ..rules.ruleset import Ruleset
from ..rules.scene import Scene
from .parts import public_part


@define
class ViewState:
    rules: Ruleset
    whole: FightState
    shown: FightState
    events: list[Event] = Factory(list)  # shown, and not yet taken for a step
    cause: int = 1  # the game master's declaration that is being played
    action: Action | None = None  # the same, as far as the players were told it
    won_by: str | None = None
    arriving_unseen: set[str] = Factory(set)  # they join before the condition that hides them is applied

    def show(self, event: Event) -> None:
        """The only way in which the players learn anything."""
        self.events.append(event)
        self.shown.fold((event,))

    def take(self) -> tuple[Event, ...]:
        events, self.events = tuple(self.events), []
        return events

    def has(self, name: str, trait: str) -> bool:
        return Scene(self.whole, self.rules).has(name, trait)

    def knows(self, name: str | None) -> bool:
        """Those who have left are no longer named, so that leaving and being concealed look the same."""
        return name in self.shown.combatants.side_of

    def knows_all(self, *names: str | None) -> bool:
        """None stands for the game master, or for nobody."""
        return all(name is None or self.knows(name) for name in names)

    def owns(self, name: str | None) -> bool:
        return self.knows(name) and name in self.shown.combatants.sheets

    def is_players(self, name: str) -> bool:
        return self.whole.setting.lists("players", self.whole.combatants.side_of.get(name, ""))

    def sees_place_of(self, name: str) -> bool:
        return not (name in self.arriving_unseen or self.has(name, UNSEEN)) or self.is_players(name)

    def secret_words(self, name: str | None) -> set[str]:
        """The ids by which something that it bears in secret would show in what that causes."""
        effects = self.whole.conditions.on(name) if name else ()
        # What release 1.0 showed of its own steps has to stay as it was.
        if self.whole.setting.core < 2 or not any(effect.secret for effect in effects):
            return set()
        words: dict[bool, set[str]] = {True: set(), False: set()}
        for effect in effects:
            words[effect.secret] |= {effect.kind, *self.rules.kind_of(effect).shows_as, *signs_of(effect)}
        return words[True] - words[False]

    def name(self, name: str | None) -> str | None:
        return name if self.knows(name) else None

    def thing(self, owner: str | None, name: str) -> str:
        """A weapon or a power. The whole id of another side's would say what creature it is."""
        is_open = owner is None or self.whole.setting.core < 2 or self.is_players(owner)
        return name if is_open else common_name(name)

    def side(self, side: str | None) -> str | None:
        return side if side in self.shown.combatants.sides else None

    def expiry(self, expiry: Expiry | None) -> Expiry | None:
        return public_part(expiry) if expiry and self.knows_all(expiry.of) else None
