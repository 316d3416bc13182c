"""Sending lines with a seat's key."""

import json

from asalto.engine.encounter import referee_of
from asalto.events.store.keys import set_seat
from asalto.table.service.dispatch import Dispatcher


def seated(fight, player, *combatants, language="en"):
    """A function that sends a line, with any fields of a request, as that player's seat."""
    referee = referee_of(fight)
    seat, dispatcher = set_seat(referee.log, player, combatants), Dispatcher(referee, "players")

    def send(line, **fields):
        reply = dispatcher.handle_json(json.dumps({"line": line, **fields}), language, seat)
        return json.loads(reply.to_json(language))

    send.seat = seat
    return send
