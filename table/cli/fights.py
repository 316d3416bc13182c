"""How a command is told of a fight: by its path, or by its name in the store that `--store` gives."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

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
