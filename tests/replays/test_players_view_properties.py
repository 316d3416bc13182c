"""What holds of the players' view of any fight."""

import json
import os
import random
import re

import pytest

from asalto.engine import Encounter, Refused
from asalto.engine.encounter import referee_of
from asalto.projections.history import History
from asalto.projections.renaming import as_players_name_it
from asalto.projections.state import state_of
from asalto.replays.narration.changes import tell_line
from asalto.replays.narration.layout import rows_text
from asalto.replays.narration.phrases import Wording
from support import GAMES
from support.random_fights import LineMaker, random_scenario
from support.views import lines_of, play_with_secrets, players_view, stream_of, with_lurker

CORRECTIONS = ("amend", "insert", "strike")
SEEDS = range(int(os.environ.get("ASALTO_SEEDS", 6)))
fights = pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in GAMES for seed in SEEDS])


class Twin:
    """The same fight with secrets in it. It is given the other's lines, and passes the secret turns."""

    def __init__(self, game, seed):
        self.fight = Encounter.create(with_lurker(game, seed), seed=str(seed))
        self.random = random.Random(seed)
        self.step_of, self.settled_at = {1: 1}, {1: 1}

    def follow(self, line, outcome):
        state = self.fight.state
        if not state.question and self.random.random() < 0.2:
            name = self.random.choice(list(state.combatants))
            secrets = ["note secret: a trap", f'apply {name} "cursed" for 2 rounds secret', "damage Lurker 3"]
            self.fight.do(self.random.choice(secrets))
        line = re.sub(r"^(amend|insert|strike) (\d+)", lambda m: f"{m[1]} {self.step_of[int(m[2])]}", line)
        line = re.sub(r"^undo to (\d+)", lambda m: f"undo to {self.settled_at[int(m[1])]}", line)
        last = self.step_of[outcome.step] = self.fight.do(line).step
        self.passed_in_time = not (line.startswith(CORRECTIONS) and self.fight.state.active == "Lurker")
        while self.fight.state.active == "Lurker" and not self.fight.state.question:
            last = self.fight.do("next").step
        self.settled_at[outcome.step] = last

    def is_level_with(self, fight):
        """False once the lurker has had an effect: on who wins, on a tie, on where a newcomer stands."""
        ours, theirs = self.fight.state.to_dict(), fight.state.to_dict()
        del ours["combatants"]["Lurker"]
        ours["order"] = [entry for entry in ours["order"] if entry not in ("Lurker", "lurkers")]
        for combatant in (*ours["combatants"].values(), *theirs["combatants"].values()):
            combatant["effects"] = [effect for effect in combatant["effects"] if not effect["secret"]]
            combatant["conditions"] = [kind for kind in combatant["conditions"] if kind != "cursed"]
        return self.passed_in_time and ours == theirs


@pytest.mark.parametrize("game", GAMES)
def test_secrets_that_affect_nobody_leave_the_view_the_same(game):
    steps_compared = sum(compare_with_twin(game, seed) for seed in SEEDS)
    assert steps_compared > 20 * len(SEEDS)


def compare_with_twin(game, seed):
    plain = Encounter.create(random_scenario(game, seed), seed=str(seed))
    twin, maker = Twin(game, seed), LineMaker(plain, seed, history=("undo to", *CORRECTIONS))
    views = players_view(plain), players_view(twin.fight)
    level = [view.log.length() for view in views]
    for line in ["start", *[None] * 120]:
        line = line or maker.line()
        if line == "undo" or "force" in line:  # these would bear on the lurker's turn
            continue
        try:
            outcome = plain.do(line)
        except Refused:
            continue
        maker.steps.append(outcome.step)
        try:
            twin.follow(line, outcome)
        except Refused:
            break
        if not twin.is_level_with(plain):
            break
        for view in views:
            view.refresh()
        level = [view.log.length() for view in views]
    without, with_secrets = (
        [event for event in stream_of(fight) if event["step"] <= until]
        for fight, until in zip((plain, twin.fight), level, strict=True)
    )
    assert with_secrets == without, f"seed {seed}"
    return level[0]


@fights
def test_the_view_only_grows_and_shows_what_is_public_and_no_more(game, seed):
    fight = Encounter.create(with_lurker(game, seed), seed=str(seed))
    view, were_public = players_view(fight), set(made_public(fight.events()))
    for outcome in play_with_secrets(fight, seed):
        before, whole = view.log.length(), fight.state
        view.refresh()
        were_public.update(made_public(outcome.events))
        new = list(view.log.steps(after=before))
        history = History(view.log)
        rows, _ = tell_line(history, new, Wording(referee_of(fight).rules))
        sent = rows_text(rows, "es") + b"".join(line for step in new for line in step.json_lines()).decode()
        for name in set(whole.combatants) - were_public:
            assert not re.search(rf"{name}\b(?! \d)", sent.replace('"group":"Extra"', ""))
        if not is_held(whole):
            check_agreement(state_of(history.state_at(history.cursor().head)), fight)

    events = [json.loads(line) for line in lines_of(view)]
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert lines_of(players_view(fight)) == lines_of(view)


def made_public(events):
    for event in events:
        if event.type == "revealed":
            yield event.target
        if event.type == "joined" and not event.entrant.secret:
            yield event.entrant.name


def is_held(state):
    return state.question is not None or (state.active and state.combatants[state.active].secret)


def check_agreement(seen, fight):
    state = as_players_name_it(referee_of(fight).timeline.state)
    whole, setting = state_of(state), state.setting
    public = {name: its for name, its in whole.combatants.items() if not its.secret}
    assert set(seen.combatants) == set(public)
    assert (seen.active, seen.ended) == (whole.active, whole.ended)
    assert set(seen.order) <= {*public, *(its.side for its in public.values())}
    for name, its in public.items():
        shown = seen.combatants[name]
        assert (shown.side, shown.holding) == (its.side, its.holding)
        assert set(shown.conditions) == {effect.kind for effect in its.effects if not effect.secret}
        assert shown.size == its.size
        if setting.lists("players", its.side):
            sheet = ("hp", "max_hp", "damage_taken", "at", "weapons", "ammo", "abilities", "counters")
            assert shown.initiative == its.initiative
            assert [getattr(shown, field) for field in sheet] == [getattr(its, field) for field in sheet]
            assert shown.gauges.get("movement") == its.gauges.get("movement")
        else:
            assert (shown.hp, shown.max_hp, shown.abilities, shown.initiative) == (None,) * 4
            assert (shown.defence, shown.counters) == (None, None)
            assert (dict(shown.ammo), shown.gauges.get("movement")) == ({}, None)
            assert shown.at == (None if "hidden" in its.conditions else its.at)
