"""Applying and clearing conditions and labels."""

from msgspec.structs import replace

from ...events import Action, Effect, Status
from ...events.text import id_of, plain, say
from ..language.reader import Reader
from ..language.statuses import read_affliction, read_status
from ..language.writing import Writer, WrittenDuration, WrittenStatus
from ..rules import effects
from ..rules.conditions import DEAD
from ..rules.play import Play
from ..rules.ruleset import Contents
from ..rules.slots import Slot
from ..rules.verbs import verb


def _write_status(writer: Writer, action: Action) -> object:
    return action.status and WrittenStatus(action.status, writer.rules)


def _affliction(reader: Reader) -> bool:
    if (found := read_affliction(reader)) is None:
        return False
    status, expiry = found
    reader.fields |= {"status": replace(status, secret=False), "expiry": expiry, "secret": status.secret}
    return True


def _write_affliction(writer: Writer, action: Action) -> str:
    duration = action.expiry and WrittenDuration(action.expiry, writer.rules)
    words = (_write_status(writer, action), duration, action.secret and writer.word("secret"))
    return " ".join(say(word, writer.language) for word in words if word)


@verb("apply", "NAMES AFFLICTION", slots={"AFFLICTION": Slot(_affliction, _write_affliction)})
def apply(play: Play, action: Action) -> None:
    assert action.status is not None
    expiry = effects.expiry_for(play, action.expiry)
    for target in action.targets:
        if not action.status.label:
            _require_applicable(play, target, action.status.kind)
        effects.apply_status(play, target, replace(action.status, secret=action.secret), expiry)


def _require_applicable(play: Play, target: str, kind: str) -> None:
    condition = play.rules.conditions[kind]
    condition.require_rulable(play, target)
    effects.require_applicable(play, target, condition)


def _status_to_clear(reader: Reader) -> bool:
    """A label that someone bears may be named without its quotes, unless a condition there has its name."""
    conditions = reader.scope.state.conditions
    borne = [effect for name in reader.fields["targets"] for effect in conditions.on(name) if effect.listed]
    labels = [effect.kind for effect in borne if effect.label]
    if status := read_status(reader, value_needed=False):
        namesakes = [effect for effect in borne if effect.kind == status.kind]
        is_label = bool(namesakes) and all(effect.label for effect in namesakes)
        kind = (status.label and id_of(reader.text, "power", status.kind, labels)) or status.kind
        return reader.set("status", replace(status, kind=kind, label=status.label or is_label))
    # Offer only the conditions that are there to be cleared, in place of all that the game has.
    reader.wants = [want for want in reader.wants if want.slot != "CONDITION"]
    reader.want("CONDITION", [effect.kind for effect in borne if not effect.label], "condition")
    label = reader.term("power", labels, "CONDITION")  # a label that a power leaves has its name
    return label is not None and reader.set("status", Status(label, label=True))


@verb("clear", "NAMES STATUS", slots={"STATUS": Slot(_status_to_clear, _write_status)})
def clear(play: Play, action: Action) -> None:
    status = action.status
    assert status is not None
    name = status.kind if status.label else play.condition_name(status.kind)
    if not any(_matching(play, target, status) for target in action.targets):
        play.refuse("lacks-condition", names=action.targets, condition=name)
    for target in action.targets:
        if status.value and not status.label:
            _take_off(play, _matching(play, target, status), status.value)
            continue
        for effect in _matching(play, target, status):
            effects.end(play, effect, "cleared")
        if _matching(play, target, status):  # it has been derived again
            play.refuse("too-hurt" if play.has(target, DEAD) else "derived", name=target, condition=name)


def _matching(play: Play, target: str, status: Status) -> list[Effect]:
    return [
        effect
        for effect in play.state.conditions.on(target)
        if (plain(effect.kind), effect.label) == (plain(status.kind), status.label)
        and effect.details[: len(status.details)] == status.details
    ]


def _take_off(play: Play, applications: list[Effect], points: int) -> None:
    for effect in reversed(applications):
        if points >= effect.value:
            effects.end(play, effect, "cleared")
        elif points > 0:
            effects.set_value(play, effect, effect.value - points)
        points -= effect.value


CONTENTS: Contents = (apply, clear)
