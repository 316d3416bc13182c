"""Who may say what.

The game master may say anything. A request with `as` may act, answer and dispute for its combatants. A seat,
which is such a request made `strict`, may also roll, check, note and undo, and has the limits below.

Each is judged before any die is rolled, so that no refusal can tell how the line would have come out.
"""

from attrs import evolve
from msgspec.structs import replace

from ..events import Action, Answered, Asked, Called, Declared, EffectEnded, Event, Revealed, Rolled
from ..events.text import plain
from ..events.vocabulary.lines import Given
from ..projections.fold import FightState
from ..projections.timeline import Timeline
from .errors import Refused, refusal
from .language.commands import Answer, Command, Correct, Declare, Dispute, Query, UndoRedo
from .requests import Request
from .rules.conditions import UNSEEN
from .rules.rolling import RECORD
from .rules.ruleset import Ruleset
from .rules.scene import Scene
from .rules.verbs import FOR_THE_RECORD, PASSES_TIME, Verb


def permitted(request: Request, command: Command, timeline: Timeline, rules: Ruleset) -> Command:
    """The command as it is to be played. Raises Refused if the sender may not say it."""
    if isinstance(command, Query | Dispute):
        return command
    if request.strict:
        return _SeatRights(request, timeline.state, rules).permitted(command, timeline)
    if request.acting_as is not None:
        _permit_player(request, command, timeline.state, rules)
    elif request.through_view and _names_a_step(command):
        raise refusal("full-view-only")
    return command


def permitted_in(seen: FightState, request: Request, command: Declare, rules: Ruleset) -> Declare:
    """The same for a seat's declaration that is only tried out, judged by the table as that seat sees it."""
    return _SeatRights(request, seen, rules).declaration(command)


def default_actor(request: Request, scene: Scene) -> str | None:
    """Whose line a seat's is if it names nobody: its own who is active, or may act, or else its first."""
    active, turns = scene.state.initiative.active, scene.rules.turns
    own = request.combatants_in(scene.state)
    return min(own, key=lambda name: (name != active, not turns.is_up(scene, name)), default=None)


def _names_a_step(command: Command) -> bool:
    return isinstance(command, Correct) or (isinstance(command, UndoRedo) and command.to is not None)


def _permit_player(request: Request, command: Command, state: FightState, rules: Ruleset) -> None:
    if isinstance(command, Answer):
        actor = state.pending.question.to if state.pending.question else None
    elif isinstance(command, Declare) and not command.forced and rules.verbs[command.action.verb].is_players:
        actor = command.action.actor
    else:
        raise refusal("game-master-only")
    names = request.acting_as or ()
    is_arriving = actor is not None and actor not in state.combatants.side_of  # it rolls before it has joined
    if not (actor in request.combatants_in(state) or (is_arriving and plain(actor) in map(plain, names))):
        raise refusal("not-yours", names=names or "—")


class _SeatRights:
    def __init__(self, request: Request, state: FightState, rules: Ruleset) -> None:
        self._request, self._rules = request, rules
        self._state, self._scene = state, Scene(state, rules)
        self._own, self._sender = request.combatants_in(state), request.sender_in(state)

    def permitted(self, command: Command, timeline: Timeline) -> Command:
        match command:
            case Declare():
                return self.declaration(command)
            case Answer():
                asked = self._state.pending.question
                roller = self._require_own(asked.to if asked else None)
                return evolve(command, dice=self._own_dice(command.dice, [roller]))
            case UndoRedo(kind="undo", count=1, to=None):
                self._permit_undo(timeline)
                return command
        raise refusal("game-master-only")

    def declaration(self, command: Declare) -> Declare:
        if command.forced:
            raise refusal("game-master-only")
        action = command.action
        if action.verb == RECORD and action.actor is None:  # nobody's roll is the game master's
            action = replace(action, actor=default_actor(self._request, self._scene))
        rollers = self._permit_action(action)
        return evolve(command, action=action, dice=self._own_dice(command.dice, rollers))

    def _require_own(self, name: str | None) -> str:
        if name is None or name not in self._own:
            raise self._not_yours()
        return name

    def _not_yours(self) -> Refused:
        return refusal("not-yours", names=self._own or "—")

    def _allows(self, option: str) -> bool:
        return self._state.setting.options.get(option) is True

    # Actions

    def _permit_action(self, action: Action) -> list[str]:
        """Returns those whom it plays."""
        verb = self._rules.verbs[action.verb]
        if not verb.is_seats or action.secret:
            raise refusal("game-master-only")
        # Those whom a check names roll it, and the one whom `next` names begins a turn.
        named = action.targets if FOR_THE_RECORD in verb.tags or verb.id == "next" else ()
        players = [self._require_own(name) for name in (action.actor, *named) if name is not None]
        if not players and (verb.has_actor or verb.id == RECORD):
            raise self._not_yours()
        for each in filter(None, (action, action.inner)):
            self._permit_figures(each)
        if action.actor and self._ends_anothers_turn(verb, action.actor):
            raise refusal("anothers-turn")
        return players

    def _permit_figures(self, action: Action) -> None:
        if any(getattr(action, field) not in (None, ()) for field in self._rules.verbs[action.verb].rulings):
            raise refusal("game-masters-figure")
        is_modified = action.modifiers or action.edges or action.extra_damage or action.range is not None
        if is_modified and not self._allows("player_modifiers"):
            raise refusal("no-player-modifiers")

    def _ends_anothers_turn(self, verb: Verb, actor: str) -> bool:
        """Where allies go in any order, beginning a turn ends the open one. The rules refuse one not up."""
        open_turns = self._state.budgets.left
        changes_turn = PASSES_TIME in verb.tags or (verb.cost is not None and actor not in open_turns)
        is_anothers_open = any(name not in self._own for name in open_turns)
        return changes_turn and is_anothers_open and self._rules.turns.is_up(self._scene, actor)

    # Dice

    def _own_dice(self, dice: tuple[Given, ...], rollers: list[str]) -> tuple[Given, ...]:
        """Each under its roller's name, so that none runs on into another's roll, now or after a question."""
        return tuple([self._own_die(entry, rollers) for entry in dice])

    def _own_die(self, entry: Given, rollers: list[str]) -> Given:
        if not isinstance(entry, tuple):
            if len(rollers) != 1:
                raise refusal("whose-dice")
            entry = rollers[0], entry
        name, face = entry
        self._require_own(name)
        if face is not None and not self._scene.rolls_real_dice(name):
            raise refusal("no-table-dice", name=name)
        if isinstance(face, Called) and not self._allows("called_totals"):
            raise refusal("no-called-totals")
        return entry

    # Undo

    def _permit_undo(self, timeline: Timeline) -> None:
        """One refusal for every cause, since the cause may be a secret."""
        history, cursor = timeline.history, timeline.cursor
        if (before := history.before(cursor.position)) is None:
            raise refusal("cannot-undo")
        taken_back, restored = history.difference(cursor.head, history.cursor_after(before).head)
        steps = [history.log.step(number) for number in taken_back]
        is_correction = restored or not steps or any(map(history.is_corrected, steps))
        has_led_to_a_secret = self._is_anothers_secret(self._state.initiative.active)
        events = (event for step in steps for event in step.events())
        if is_correction or has_led_to_a_secret or not all(map(self._may_take_back, events)):
            raise refusal("cannot-undo")

    def _may_take_back(self, event: Event) -> bool:
        """Not what is another's, nor what has told the sender something: that would be a free look."""
        match event:
            case Declared(action=action):
                is_seats = self._rules.verbs[action.verb].is_seats and not (event.forced or action.secret)
                return event.by == self._sender and is_seats and action.actor in (None, *self._own)
            case Answered():
                return event.by == self._sender
            case Asked(to=to):
                return to in self._own or not (event.secret or to is None or self._is_anothers_secret(to))
            case EffectEnded() if condition := self._rules.conditions.get(event.kind):
                return event.bearer in self._own or UNSEEN not in condition.traits
        return not isinstance(event, Rolled | Revealed)

    def _is_anothers_secret(self, name: str | None) -> bool:
        return name in self._state.combatants.secret and name not in self._own
