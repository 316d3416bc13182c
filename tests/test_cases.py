import pytest

from asalto.engine import Encounter
from asalto.engine.encounter import referee_of
from asalto.engine.views.players import PlayersView
from asalto.replays import audit
from support import cases, protocol


@pytest.mark.parametrize("case", list(cases.all_cases()), ids=lambda case: case.title)
def test_case(case):
    fight = Encounter.create(cases.scenario_of(case), seed="case")
    send = protocol(fight, "es" if len(case.title) % 2 else "en")  # so that both narrations get exercise
    states = cases.play(case, send)
    assert audit(fight).findings == ()
    for secret in (text for kind, text in case.setup if kind == "unseen"):
        assert secret.encode() not in b"".join(
            step.body for step in PlayersView(referee_of(fight).log).log.steps()
        )
    if case.can_be_rewound:
        assert [send("undo")["state"] for _ in states[1:]] == states[-2::-1]
        assert [send("redo")["state"] for _ in states[1:]] == states[1:]
