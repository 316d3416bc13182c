"""`asalto seat`."""

from contextlib import closing

import click
import msgspec

from ....engine.errors import did_you_mean
from ....engine.referee import Referee
from ....events.store.keys import Seat, keys_of, revoke_seat
from ....events.store.places import Place
from ....events.text import Phrase
from ...service.seats import give_seat
from ...texts import TEXT, CallError
from ..base import json_option, show, subcommand, write_json
from ..fights import fight_argument


@subcommand("seat")
@fight_argument
@click.argument("player", required=False)
@click.argument("combatant", nargs=-1)
@click.option("--revoke", is_flag=True)
@json_option
def command(
    fight: Place, player: str | None, combatant: tuple[str, ...], revoke: bool, as_json: bool, language: str
) -> None:
    if revoke and (player is None or combatant):
        raise CallError(TEXT("seat.revoke-whom"))
    result: object
    with closing(Referee.open(fight)) as referee:
        if player is None:
            result = seats = list(keys_of(referee.log).seats.values())
            told = [_told(seat, referee) for seat in seats] or [TEXT("seat.none")]
        elif revoke:
            _revoke(referee, player)
            result, told = {"player": player, "revoked": True}, [TEXT("seat.revoked", player=player)]
        else:
            result = seat = give_seat(referee, player, combatant)
            told = [_told(seat, referee)]
    if as_json:
        write_json(msgspec.json.encode(result))
    else:
        show("\n".join(row.say(language) for row in told))


def _revoke(referee: Referee, player: str) -> None:
    if revoke_seat(referee.log, player) is None:
        guess = did_you_mean(player, list(keys_of(referee.log).seats))
        raise CallError(TEXT("seat.unknown", player=player, guess=guess))


def _told(seat: Seat, referee: Referee) -> Phrase:
    combatants = referee.timeline.state.combatants
    names = [
        combatants.name_of(name) if name in combatants.side_of else TEXT("seat.absent", name=name)
        for name in seat.combatants
    ]
    return TEXT("seat.plays" if names else "seat.watches", player=seat.player, names=names, key=seat.key)
