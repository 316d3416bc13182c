"""What is wrong with a file, each fault with its place, and all of them at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...events import AsaltoError
from ...events.wording import Message
from ..errors import TEXT, InputError, Lines, input_error

_MOST_SHOWN = 100


class Fault(NamedTuple):
    path: tuple[str, ...]
    message: Message

    def worded(self) -> Message:
        place = ".".join(self.path).replace(".[", "[")
        return TEXT("input.fault", place=place, fault=self.message) if place else self.message


class Faulty(Exception):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(faults)
        self.faults = faults


def faulty(code: str, **facts: object) -> Faulty:
    return Faulty([Fault((), TEXT(f"fault.{code}", **facts))])


def fault_list(source: str, error: Faulty) -> InputError:
    shown = Lines([fault.worded() for fault in error.faults[:_MOST_SHOWN]])
    return input_error("faults", path=source, count=len(error.faults), faults=shown)


class Faults:
    """Collects the faults of a value's parts, so that one does not hide the next."""

    def __init__(self) -> None:
        self.found: list[Fault] = []

    @contextmanager
    def at(self, *place: str) -> Iterator[None]:
        try:
            yield
        except Faulty as error:
            self.found += [Fault((*place, *fault.path), fault.message) for fault in error.faults]
        except AsaltoError as error:
            self.found.append(Fault(place, error.message))

    def raise_any(self) -> None:
        if self.found:
            raise Faulty(self.found)
