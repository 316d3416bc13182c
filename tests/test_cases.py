import pytest

from asalto.engine import Encounter
from asalto.replays import audit
from support import cases, protocol


@pytest.mark.parametrize("case", list(cases.all_cases()), ids=lambda case: case.title)
def test_case(case):
    fight = Encounter.create(cases.scenario_of(case), seed="case")
    send = protocol(fight, "es" if len(case.title) % 2 else "en")  # so that both narrations get exercise
    states = cases.play(case, send)
    assert audit(fight).findings == ()
    if case.can_be_rewound:
        assert [send("undo")["state"] for _ in states[1:]] == states[-2::-1]
        assert [send("redo")["state"] for _ in states[1:]] == states[1:]
