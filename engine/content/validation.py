"""What is wrong with a file, each fault with its place, and all of them at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...events import AsaltoError
from ...events.text import Lines, Message
from ..errors import TEXT, InputError, input_error

MOST_FAULTS = 100
"""Reading stops past this many: a file that is wrong throughout is refused quickly."""


class Fault(NamedTuple):
    path: tuple[str, ...]
    message: Message
    help: Message | None = None  # too long to repeat, so it is shown with the first fault that has it

    def worded(self) -> Message:
        place = "".join(part if part.startswith("[") else f".{part[:60]}" for part in self.path)
        return TEXT("input.fault", place=place.lstrip("."), fault=self.message) if place else self.message


class ValidationError(Exception):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(faults)
        self.faults = faults


def invalid(code: str, help: Message | None = None, **facts: object) -> ValidationError:
    return ValidationError([Fault((), TEXT(f"fault.{code}", **facts), help)])


def fault_list(source: str, error: ValidationError) -> InputError:
    lines, helped = [], set()
    for fault in error.faults[:MOST_FAULTS]:
        lines.append(fault.worded())
        if fault.help and (said := fault.help.say("en")) not in helped:
            helped.add(said)
            lines.append(fault.help)
    count = len(error.faults)
    code = "faults" if count <= MOST_FAULTS else "many-faults"
    return input_error(code, path=source, count=min(count, MOST_FAULTS), faults=Lines(lines))


class Faults:
    """Collects the faults of a value's parts, so that one does not hide the next."""

    def __init__(self) -> None:
        self.found: list[Fault] = []
        self.spellings: dict[str, str] = {}  # how the table spells the fields that code names by their ids

    @contextmanager
    def at(self, *place: str) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            self.found += [fault._replace(path=self._spelled(*place, *fault.path)) for fault in error.faults]
        except AsaltoError as error:
            self.found.append(Fault(self._spelled(*place), error.message))
        if len(self.found) > MOST_FAULTS:
            self.raise_any()

    @contextmanager
    def within(self, *place: str) -> Iterator["Faults"]:
        """For a part that collects faults of its own."""
        inner = Faults()
        with self.at(*place):
            yield inner
            inner.raise_any()

    def _spelled(self, *path: str) -> tuple[str, ...]:
        return (self.spellings.get(path[0], path[0]), *path[1:]) if path else ()

    def raise_any(self) -> None:
        if self.found:
            raise ValidationError(self.found)
