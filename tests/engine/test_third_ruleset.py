"""A third game needs no change to the core, and the core names no game.

Snowballs: everyone plays in the order they joined, and has two snowballs a turn. A throw is a d6 and the
thrower's `aim` against 4, or against 6 if the target ducks. A hit does 1, and leaves the target chilled, at
−1 to throw, until its next turn ends. At 0 it is out.
"""

import sys

import pytest
from attrs import frozen

from asalto.engine import Encounter, InputError, Refused, registry, verbs
from asalto.engine.errors import TEXT
from asalto.engine.rules import acting, clock, effects, health
from asalto.engine.rules.checks import Check, roll_dice
from asalto.engine.rules.conditions import DOWN, NO_TURN, Condition, modifier_of
from asalto.engine.rules.ruleset import Ruleset, TurnOrder
from asalto.engine.rules.verbs import HOSTILE, verb
from asalto.events import Modifier, RoundEnded, RoundStarted, TurnStarted, Unit
from asalto.events.text import Catalogue
from asalto.replays import audit, rebuild
from support import GAMES, TESTS, asalto


class Chilled(Condition):
    id = "chilled"


class Out(Condition):
    id = "out"
    traits = (DOWN, NO_TURN)
    allows_only = ()


@verb("throw", "NAME", "snowball", HOSTILE)
def throw(play, action):
    name, target = action.actor, action.target
    needs = 6 if play.choose("incoming", target, ("duck", "stay"), name) == "duck" else 4
    aim = Modifier("aim", play.sheet(name).traits["aim"])
    cold = [modifier_of(effect, -1) for _, effect in play.effects_of_kind(name, Chilled)]
    total = roll_dice(play, "1d6", Check(name, "aim", base=(aim, *cold), target=target, against=needs))
    if play.resolve("throw", total >= needs, name, target):
        health.hurt(play, target, 1, "throw", name)
        effects.apply(play, target, Chilled, expiry=effects.until_end_of_next_turn_of(target))


class InJoiningOrder(TurnOrder):
    def start(self, play, surprise):
        play.emit(RoundStarted(1))
        self.hand_over(play)

    def next(self, play, action):
        if action.actor:
            clock.end_turn(play, action.actor)
        if not self.waiting(play):
            clock.round_goes(play)
            play.emit(RoundEnded(play.state.initiative.round))
            play.emit(RoundStarted(play.state.initiative.round + 1))
        self.hand_over(play)

    def left(self, play, names):
        if play.state.initiative.active in names:
            self.hand_over(play)

    def after_line(self, play):
        clock.set_order(play, tuple(play.state.combatants.side_of))

    def waiting(self, play):
        return [
            n
            for n in play.state.combatants.side_of
            if self.has_turn_left(play, n) and not play.has(n, NO_TURN)
        ]

    def hand_over(self, play):
        name = next(iter(self.waiting(play)), None)
        clock.activate(play, name)
        if name:
            play.emit(TurnStarted(name, {"snowball": 2}))
            clock.turn_comes(play, name)


@frozen
class SheetFields:
    aim: int = 0


class Snowballs(Ruleset):
    id = "snowballs"
    revision = 1
    unit = Unit("m", 100)
    text = Catalogue(__file__, "third_ruleset.toml", TEXT)
    modules = (*verbs.MODULES, sys.modules[__name__])
    turns = InJoiningOrder()
    sheet_fields = SheetFields

    def take_action(self, play, verb, action):
        left = acting.budget(play, action.actor, "snowball")
        if not left and not play.forced:
            play.refuse("no-snowball", name=action.actor)
        acting.require_able(play, verb, action)
        acting.set_budgets(play, action.actor, snowball=left - 1)
        acting.carry_out(play, verb, action)

    def derive(self, play, name):
        hp = play.state.health.hp[name]
        effects.derive(play, name, Out, hp is not None and hp <= 0)


SCENARIO = {
    "rules": "snowballs",
    "combatants": [
        {"name": "Ada", "side": "north", "hp": 2, "aim": 1},
        {"name": "Bo", "side": "south", "hp": 2},
    ],
}
ROUND_ONE = ("start", "throw Bo", "stay dice 3", "next", "lanzar Ada", "quedarse dados 4", "next")


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setattr(registry, "_loaded", dict(registry._loaded))  # so that no other test meets it
    registry.register(Snowballs())


def played(*lines, path=None):
    fight = Encounter.create(SCENARIO, path, seed="snow")
    return fight, [fight.do(line).step for line in lines]


def test_it_plays_by_its_own_rules():
    fight, _ = played(*ROUND_ONE[:3])
    assert (fight.state.combatants["Bo"].hp, fight.state.combatants["Bo"].conditions) == (1, ("chilled",))
    assert fight.do("throw Bo").question.options == ("duck", "stay")
    fight.do("duck dice 4")
    with pytest.raises(Refused, match="Ada has no snowball left"):
        fight.do("throw Bo")
    for line in ("next", "next", "throw Bo", "stay dice 6"):
        fight.do(line)
    assert (fight.state.round, fight.state.winner) == (2, "north")


def test_its_fields_are_checked_in_scenarios_and_lines():
    with pytest.raises(InputError, match="aim"):
        Encounter.create(SCENARIO | {"combatants": [{"name": "Ada", "aim": "true"}]})
    fight, _ = played("start", "add Cy side south hp 1 puntería 3", "force Cy: throw Ada", "stay dice 1")
    assert fight.state.order == ("Ada", "Bo", "Cy")
    assert fight.state.combatants["Ada"].hp == 1


def test_undo_and_redo_need_no_code_of_its_own():
    fight, _ = played(*ROUND_ONE[:3])
    before = fight.state
    for line in ROUND_ONE[3:]:
        fight.do(line)
    after = fight.state
    assert after.combatants["Bo"].conditions == ()
    fight.undo(3)
    assert fight.state == before
    fight.redo(3)
    assert fight.state == after == rebuild(fight)


def test_a_correction_plays_it_again_with_its_answers_and_dice():
    fight, steps = played(*ROUND_ONE)
    assert [its.hp for its in fight.state.combatants.values()] == [2, 1]
    fight.do(f"strike {steps[1]}")  # Bo was never chilled, so its 4 hits
    assert [its.hp for its in fight.state.combatants.values()] == [1, 2]
    assert audit(fight).findings == ()


@pytest.mark.parametrize(
    ("language", "told"),
    [
        ("en", ["Ada throws at Bo.", "Splat: Ada gets Bo.", "[4] −1 chilled = 3", "sails past Ada"]),
        ("es", ["Ada: lanzar Bo", "Plaf: Ada le da a Bo.", "[3] +1 puntería = 4", "pasa de largo"]),
    ],
)
def test_its_file_is_replayed_in_its_own_words(tmp_path, language, told):
    fight, _ = played(*ROUND_ONE, path=tmp_path / "snow.asalto")
    fight.close()
    replay = asalto("replay", tmp_path / "snow.asalto", "--lang", language)
    assert (replay.status, [words for words in told if words not in replay.out]) == (0, [])


def test_the_core_names_no_game():
    root, games_folder = TESTS.parent, TESTS.parent / "games"
    core = [
        path
        for folder in ("events", "projections", "engine")
        for path in (root / folder).rglob("*.*")
        if path.suffix in (".py", ".toml") and games_folder not in path.parents[1:]
    ]
    named = [path for path in core for game in GAMES if game in path.read_text(encoding="utf-8").lower()]
    assert named == []
