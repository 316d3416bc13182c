"""What a player's phone asks for, beside the players' view."""

from msgspec import Struct
from starlette.responses import Response

from ....engine.referee import Referee
from ....engine.rules import DOWN, Scene
from ....events.store.keys import Seat
from ....events.text import say
from ....replays.narration.phrases import Wording
from ....replays.narration.standing import counters_of, left_of_turn
from ...service.seats import request_of
from ..calls import Call, as_json
from ..scenes import Frame, FrameBuilder


class Character(Struct):
    name: str  # as on its card
    counters: list[str]
    budget: list[str]
    may_act: bool


class SeatTable(Struct):
    scene: Frame  # with its own whole, and a private question if one is put to them
    characters: list[Character]
    is_asked: bool


async def seat(call: Call) -> Response:
    """For the game master's key, which has no seat, it is null."""
    held = call.visitor.seat
    return as_json(held and await call.fight.run(lambda fight: _table_of(held, fight.referee, call.language)))


async def record(call: Call) -> Response:
    """As `asalto export --view players` writes it."""
    steps = await call.fight.run(lambda fight: list(fight.view("players").log.steps()))
    lines = [line + b"\n" for step in steps for line in step.json_lines()]
    return Response(b"".join(lines), media_type="application/jsonl")


def _table_of(seat: Seat, referee: Referee, language: str) -> SeatTable:
    request = request_of(seat)
    with referee.reading():
        state = referee.state_for(request)
        own = request.as_players_name_them(referee.timeline.state)
    rules, asked = referee.rules, state.pending.question
    words, scene = Wording(rules, lambda: state.combatants), Scene(state, rules)
    characters = [
        Character(
            state.combatants.name_of(name),
            [say(counter, language) for counter in counters_of(state, name, words)],
            [say(part, language) for part in left_of_turn(state, name, words)],
            _is_fighting(scene, name) and rules.turns.is_up(scene, name),
        )
        for name in own
    ]
    return SeatTable(FrameBuilder(words, language).frame(state), characters, bool(asked and asked.to in own))


def _is_fighting(scene: Scene, name: str) -> bool:
    """Play may go on after a win, as when more foes come."""
    state = scene.state
    if state.initiative.round is None or state.setting.ended:
        return False
    foes = (other for other in state.combatants.side_of if scene.are_enemies(name, other))
    return not state.setting.winner or any(not scene.has(foe, DOWN) for foe in foes)
