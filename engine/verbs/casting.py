"""Using powers, and spending counters."""

from ...events import Action
from ..errors import did_you_mean
from ..language.reader import Reader
from ..language.words.names import names_of
from ..rules import counters, powers
from ..rules.casting import Casting
from ..rules.play import Play
from ..rules.ruleset import Contents
from ..rules.slots import Slot
from ..rules.verbs import HOSTILE, verb


def _level(reader: Reader) -> bool:
    if is_read := reader.set("number", reader.integer("COUNT", least=1)):
        reader.remark("level-unused", power=reader.text.term(reader.fields["power"], "power"))
    return is_read


@verb(
    powers.CAST,
    "POWER {at (CELL|NAMES)|level LEVEL}",
    powers.cost_of,
    HOSTILE,
    slots={"LEVEL": Slot(_level, lambda _, action: action.number)},
)
def cast(play: Play, action: Action) -> None:
    Casting(play, action).run()


def _counter(reader: Reader) -> bool:
    """The amount may also come first, as in `2 luck`."""
    (name,) = reader.fields["targets"]
    if not reader.is_done:
        reader.set("number", reader.integer("COUNT", least=1))
    own = names_of(tuple(reader.scope.state.counters.left.get(name, ())))
    if (counter := reader.name(own, "LABEL")) is None and not reader.is_done:
        word = reader.span(1)
        raise reader.refusal("no-counter", name=name, word=word, guess=did_you_mean(word, own.all))
    return reader.set("subject", counter)


@verb("spend", "NAME LABEL [COUNT]", slots={"LABEL": Slot(_counter, lambda _, action: action.subject)})
def spend(play: Play, action: Action) -> None:
    assert action.subject is not None
    counters.spend(play, action.target, action.subject, action.number or 1)


CONTENTS: Contents = (cast, spend, powers.Recharging)
