import pytest

from asalto.table.testing import read_cases, run_case
from support import TESTS

CASES = [case for path in sorted((TESTS / "cases").glob("*.txt")) for case in read_cases(path)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.title)
def test_case(case):
    run_case(case)
