"""What a program may say about a line beside its text. `rights` has what that allows."""

from attrs import evolve, frozen

from ..projections.fold import FightState
from . import limits
from .errors import refusal
from .language.words.names import names_of
from .language.words.tokens import is_text

_PART_MARK = "\x1f"  # the unit separator, which nobody types in an id


@frozen
class Request:
    id: str | None = None
    by: str | None = None
    acting_as: tuple[str, ...] | None = None  # the only combatants that the sender may play
    expect: int | None = None  # the last `seq` that the sender has seen
    strict: bool = False  # it has a seat's rights and limits
    id_prefix: str = ""  # keeps a seat's ids apart from everyone else's
    hides_secrets: bool = False
    through_view: bool = False  # the step numbers that the sender has seen are not the fight's
    part: int = 1  # of a sentence that stands for several lines, each with an id of its own in the log

    def __attrs_post_init__(self) -> None:
        for field, value in (
            ("id", self.id),
            ("by", self.by),
            *(("as", name) for name in self.acting_as or ()),
        ):
            if value is not None and not (
                isinstance(value, str) and is_text(value) and len(value) <= limits.ID_LENGTH
            ):
                raise refusal("bad-request-field", field=field, limit=limits.ID_LENGTH)
        if self.strict and self.acting_as is None:  # it must not pass for the game master's
            raise refusal("strict-needs-as")

    @property
    def logged_id(self) -> str | None:
        if self.id is None:
            return None
        return self.id_prefix + self.id + (f"{_PART_MARK}{self.part}" if self.part > 1 else "")

    def next_part(self) -> "Request":
        return evolve(self, part=self.part + 1, expect=None)

    def sender_in(self, state: FightState) -> str | None:
        """A strict line is always signed, since that is how `undo` knows whose it is. All may read this."""
        if self.by is not None or not self.strict:
            return self.by
        known = state.combatants
        own = [name for name in self.combatants_in(state) if name not in known.secret]
        return ", ".join(known.disguises.get(name, name) for name in own) or "?"

    def combatants_in(self, state: FightState) -> list[str]:
        """Those of `acting_as` who are in the fight now, by the names with which they joined."""
        known = state.combatants
        names = names_of(tuple(known.group_of), (*known.names.items(), *known.disguises.items()))
        # Those who have left are looked up too, so that their names pass to nobody with a like one.
        found = ([name] if name in known.group_of else names.exactly(name) for name in self.acting_as or ())
        return [*dict.fromkeys(each[0] for each in found if len(each) == 1 and each[0] in known.side_of)]

    def as_players_name_them(self, state: FightState) -> list[str]:
        """The same, under their disguises."""
        return [state.combatants.disguises.get(name, name) for name in self.combatants_in(state)]


GAME_MASTER = Request()
