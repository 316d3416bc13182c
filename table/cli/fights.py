"""How a command is told of a fight: by its path, or by its name in the store that `--store` gives."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from ...events.store.names import SUFFIX
from ...events.store.places import Place, locate

Command = TypeVar("Command", bound=Callable[..., Any])


def _keep_store(ctx: click.Context, _: click.Parameter, address: str | None) -> None:
    ctx.meta["store"] = address or None


def given_store() -> str | None:
    address: str | None = click.get_current_context().meta["store"]
    return address


store_option = click.option(  # eager, so that it is known wherever it stands among the arguments
    "--store", envvar="ASALTO_STORE", metavar="STORE", is_eager=True, expose_value=False, callback=_keep_store
)


def fight_place(text: str) -> Place:
    """A click type, for a command that has `store_option`."""
    return locate(text, given_store())


def fight_argument(command: Command) -> Command:
    return click.argument("fight", type=fight_place)(store_option(command))


@contextmanager
def as_file(fight: Place) -> Iterator[Path]:
    """For reading it as a roster, which only a file can be."""
    if fight.file:
        yield fight.file
        return
    from tempfile import TemporaryDirectory

    from ...events.store.copying import back_up

    with TemporaryDirectory() as folder:
        back_up(fight, locate(fight.name, folder))
        yield Path(folder, f"{fight.name}{SUFFIX}")
