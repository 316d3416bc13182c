"""`asalto schema`."""

import click
import msgspec

from ....replays.exports.schemas.events import event_schema
from ....replays.exports.schemas.scenarios import scenario_schema
from ..base import subcommand, write_json


@subcommand("schema")
@click.argument("of", type=click.Choice(["events", "scenario"]), default="events")
def command(of: str, language: str) -> None:
    schema = event_schema() if of == "events" else scenario_schema(language)
    write_json(msgspec.json.format(msgspec.json.encode(schema)))
