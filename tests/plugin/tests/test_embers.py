from importlib.resources import files
from pathlib import Path

import pytest

from asalto.table.testing import check_properties, random_fight, read_cases, run_case

SAMPLES = {"SHAPE": ["narrow", "wide"]}


@pytest.mark.parametrize(
    "case", read_cases(Path(__file__).with_name("cases.txt")), ids=lambda case: case.title
)
def test_case(case):
    run_case(case)


@pytest.mark.parametrize("seed", range(4))
def test_random_fight(seed):
    check_properties(random_fight(files("embers") / "demo.toml", seed, samples=SAMPLES))
