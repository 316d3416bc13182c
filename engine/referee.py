"""The one way through: a line is read, decided and recorded, under the log's lock. Private.

`Encounter` is its public face. The interfaces in `table` use it directly, for what they show between lines.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, RLock
from typing import Self

from attrs import evolve

from ..events import Action, AsaltoError, FightEnded, LogError, SeedCommitted
from ..events.chain import Step, chain_line
from ..events.store.images import digest_of
from ..events.store.log import line_of
from ..events.store.memory import MemoryStore
from ..events.store.places import FilePath, Place, locate
from ..projections.fold import FightState
from ..projections.renaming import as_players_name_it
from ..projections.state import question_of
from ..projections.timeline import Timeline
from . import registry
from .content.creatures import pool_of
from .content.universal_vtt import MapFile
from .decide import corrections, declarations, seeds
from .decide.amending import read_new_line
from .decide.context import Decision, DecisionContext
from .decide.declarations import blaming, edition_in_force, require_known
from .decide.disputes import dispute, settle, settled_by
from .decide.opening import open_fight
from .decide.undo import undo_or_redo
from .decide.unused_clauses import unused_clauses, unused_distance
from .dice.keyed import FaceSource, average, commitment_to, make_seed, seeded
from .errors import cause_of, input_error, refusal
from .language.commands import (
    Answer,
    Command,
    Correct,
    Declare,
    Dispute,
    Query,
    Reroll,
    Settle,
    Several,
    UndoRedo,
)
from .language.parser import parse, parse_correction
from .language.scope import RosterPool, Scope
from .outcome import Recorded
from .requests import GAME_MASTER, Request
from .rights import default_actor, permitted
from .rules.scene import Scene
from .scenarios import Scenario
from .several import play_several
from .verbs.maps import house_rules
from .views.keeping import ViewKeeper
from .views.players import PlayersView
from .views.seat import seat_state


class Referee:
    def __init__(self, place: Place, pool: RosterPool | None = None) -> None:
        self.place = place
        self.log = place.open()
        try:
            self.opened = seeds.opening_of(self.log)
            self.rules = registry.load(self.opened.rules)
            self.pool = pool or pool_of(self.rules)
            self.timeline = Timeline(self.log)
        except BaseException:
            self.log.close()
            raise
        self.closed = Event()
        self._lock = RLock()
        self._players: PlayersView | None = None
        self._keeper = ViewKeeper(self.log, self.rules)

    @classmethod
    def create(
        cls, scenario: Scenario, fight: Place | FilePath | None = None, seed: str | None = None
    ) -> Self:
        place = Place(MemoryStore(), "fight") if fight is None else locate(fight)
        secret = make_seed(seed)
        first_line = chain_line(None, [open_fight(scenario, secret, chosen=seed is not None)])
        with place.create() as log, log.writing():
            log.keep_seed(commitment_to(secret), secret)
            log.append(first_line)
            for image in scenario.images:
                log.keep_image(digest_of(image), image)
        return cls(place)

    @classmethod
    def open(cls, fight: Place | FilePath) -> Self:
        return cls(locate(fight))

    def close(self) -> None:
        with self._lock:
            self.closed.set()
            self.log.close()

    def add_roster(self, pool: RosterPool) -> None:
        """Lets `add` and `give` draw on a roster too. A later roster wins a clash with an earlier one."""
        self.pool = self.pool.plus(pool)

    @contextmanager
    def reading(self) -> Iterator[Timeline]:
        """The newest state, which no other thread changes meanwhile."""
        with self._lock:
            self.timeline.catch_up()
            yield self.timeline

    def scope(self, request: Request = GAME_MASTER) -> Scope:
        players_step = None if request.through_view else self._players_step
        if request.strict:
            return evolve(self._seat_scope(request), players_step=players_step)
        hides_secrets = request.hides_secrets or request.acting_as is not None
        state = as_players_name_it(self.timeline.state) if hides_secrets else self.timeline.state
        return Scope(state, self.rules, self.pool, hides_secrets=hides_secrets, players_step=players_step)

    def _seat_scope(self, request: Request) -> Scope:
        """Only what it sees, and no roster, so that no reading, suggestion or completion can tell more."""
        state = self.state_for(request)
        state.combatants.secret.clear()  # they are its own
        actor = default_actor(request, Scene(self.timeline.state, self.rules))
        actor = actor and self.timeline.state.combatants.disguises.get(actor, actor)
        return Scope(state, self.rules, pool_of(self.rules), actor, hides_secrets=True, is_seats=True)

    def state_for(self, request: Request) -> FightState:
        """What a seat sees, as of `timeline`."""
        whole, shown = self.timeline.state, self.players_view().timeline.state
        return seat_state(whole, shown, self.rules, request.as_players_name_them(whole))

    def players_view(self) -> PlayersView:
        """As of `timeline`. It is made when it is first needed."""
        with self._lock:  # or it might read a line that is yet to be committed
            newest = self.timeline.next_step - 1
            self._players = self._players or PlayersView(self.log, until=newest)
            self._players.refresh(until=newest)
            return self._players

    def _players_step(self, number: int) -> int:
        return self.players_view().origin_of(number)

    def submit(self, line: str, request: Request = GAME_MASTER) -> Recorded | Query:
        """Records a line, whole and on disk, or raises Refused.

        A query is handed back to be answered. Neither it nor a line that cannot be read takes the log's lock.
        """
        with self._lock:
            done = self._submit(line, request)
            is_wanted = self._players or self.log.outlives_program  # by this program, or by a later one
            if is_wanted and isinstance(done, Recorded) and done.decision:
                self._keeper.after_line(done.steps[-1].number, self.players_view)
            return done

    def _submit(self, line: str, request: Request) -> Recorded | Query:
        timeline = self.timeline
        if (command := self._foresee(line, request)) is None:
            timeline.catch_up()
            if earlier := self._already_recorded(request):
                return earlier
            if isinstance(command := self._parse(line, request), Query):
                return command
        parsed_at = timeline.newest
        with timeline.writing():
            if earlier := self._already_recorded(request):
                return earlier
            if timeline.newest is not parsed_at:  # another writer came first
                command = self._parse(line, request)
            if isinstance(command, Query):
                return command
            if isinstance(command, Several):
                return play_several(command, request, self._play, timeline, self.rules)
            return self._play(command, request)

    def _foresee(self, line: str, request: Request) -> Command | None:
        """What it would record by the state at hand. That is nearly always the newest, and saves a read."""
        with suppress(AsaltoError):
            command = self._parse(line, request)
            return None if isinstance(command, Query) else command
        return None

    def _parse(self, line: str, request: Request) -> Command:
        with blaming(self.rules):
            return parse(line, self.scope(request))

    def _already_recorded(self, request: Request) -> Recorded | None:
        steps: list[Step] = []
        while request.logged_id is not None and (earlier := self.log.requested(request.logged_id)):
            steps += line_of(self.log, earlier)
            request = request.next_part()
        if not steps:
            return None
        self.timeline.catch_up()  # without the lock, it may be newer than the state
        return Recorded(steps, question_of(self.timeline.state), None)

    def _play(self, command: Command, request: Request) -> Recorded:
        command = _unmasked(command, self.timeline.state)
        return self._record(permitted(request, command, self.timeline, self.rules), request)

    def lay_map(self, text: str, map_file: MapFile) -> None:
        """Records a `map` that no line can say, since no line may read a file. Raises Refused."""
        with self._lock, self.timeline.writing():
            layout = map_file.layout(*house_rules(self.timeline.state.terrain.board, self.rules))
            self._record(Declare(text, Action("map", layout=layout)), GAME_MASTER)
            if map_file.image:
                self.log.keep_image(digest_of(map_file.image), map_file.image)

    def _record(self, command: Command, request: Request) -> Recorded:
        self._require_current(request)
        decision = self._decide_line(command, request)
        steps = self._chained(decision)
        self.timeline.record(steps)
        return Recorded(steps, question_of(self.timeline.state), decision)

    def suppose(self, line: str) -> tuple[list[Step], Decision]:
        """The steps that a correction would write, with average dice where new ones are needed."""
        with self.reading() as timeline:
            command = parse_correction(line, self.scope())
            # A real one would commit to a new seed first, which must not shift the steps' numbers.
            needs_seed = seeds.unrevealed_seed(self.log, self.opened.commitment) is None
            decision = self._correct(command, self._context(average, timeline.next_step + needs_seed))
            if needs_seed:
                decision.steps.insert(0, [SeedCommitted("", "")])
            return self._chained(decision), decision

    def require_playable(self) -> None:
        require_known(self.rules, edition_in_force(self.timeline.state))

    def _chained(self, decision: Decision) -> list[Step]:
        try:
            return chain_line(self.timeline.newest, decision.steps)
        except LogError as error:  # a rule has put into an event what it cannot hold, such as a float
            raise input_error(
                "game-failed", name=self.rules.id, cause=cause_of(error.__cause__ or error)
            ) from error

    def _context(self, faces: FaceSource, step: int, request: Request = GAME_MASTER) -> DecisionContext:
        now = self.timeline
        signature = request.logged_id, request.sender_in(now.state)
        return DecisionContext(now.history, now.cursor, now.state, self.rules, faces, step, *signature)

    def _require_current(self, request: Request) -> None:
        newest = self.timeline.newest
        if request.expect is not None and newest and request.expect != newest.seq:
            raise refusal("stale", expected=request.expect, newest=newest.seq)
        self.require_playable()

    def _decide_line(self, command: Command, request: Request) -> Decision:
        if not isinstance(command, (UndoRedo, Dispute, Settle)):
            return self._decide_with_seed(command, request)
        without_dice = self._context(average, self.timeline.next_step, request)
        if isinstance(command, UndoRedo):
            return undo_or_redo(without_dice, command)
        if request.through_view:
            command = evolve(command, step=self._players_step(command.step))
        if isinstance(command, Dispute):
            return dispute(without_dice, command, self.timeline.disputes)
        return settle(without_dice, command, self.timeline.disputes)

    def _decide_with_seed(self, command: Command, request: Request) -> Decision:
        """The line's steps, between a commitment to a new seed and its revelation, where those are due."""
        step = self.timeline.next_step
        seed = seeds.seed_to_play_with(self.log, self.opened.commitment)
        if seed.commitment:
            step += 1
        decision = self._decide(command, self._context(seeded(seed.value), step, request))
        settled = settled_by(decision, self.timeline.disputes)
        if seed.commitment:
            decision.steps.insert(0, [seed.commitment])
        if any(isinstance(event, FightEnded) for event in decision.steps[-1]):
            decision.steps.append([seed.revealed()])
        decision.steps += settled
        return decision

    def _decide(self, command: Command, context: DecisionContext) -> Decision:
        match command:
            case Declare():
                decision = declarations.declare(context, command)
                decision.remarks += [*command.remarks, *unused_clauses(context, command, decision)]
                decision.remarks += unused_distance(context, command, decision)
                return decision
            case Answer():
                return evolve(declarations.answer(context, command), remarks=list(command.remarks))
            case Reroll():
                return corrections.reroll(context, command)
        assert isinstance(command, Correct)
        return self._correct(command, context)

    def _correct(self, command: Correct, context: DecisionContext) -> Decision:
        correction = corrections.correction_at(context, command.kind, command.text, command.step)
        line = read_new_line(context, correction, command, self.pool)
        decision = corrections.correct(context, correction, line)
        decision.remarks += line.command.remarks if line else ()
        return decision


def _unmasked(command: Command, state: FightState) -> Command:
    """A player's line names the disguised as the players know them; the log has them as they joined."""
    if not (state.combatants.disguises and isinstance(command, Declare | Answer)):
        return command
    return command.with_names({disguise: name for name, disguise in state.combatants.disguises.items()})
