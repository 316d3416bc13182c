"""Reading and playing the files in `cases/`, whose README gives their form."""

import json
import re
import tomllib
from typing import NamedTuple

from . import TESTS, cast

STATUS = {">": "done", "?": "asks", "!": "refused"}
MOVES_THROUGH_HISTORY = {
    "undo",
    "redo",
    "amend",
    "insert",
    "strike",
    "whatif",
    "reroll",
    "explain",
    "odds",
    "log",
    "sheet",
    "help",
    "end",
}


class Case(NamedTuple):
    title: str
    setup: list
    rows: list

    @property
    def can_be_rewound(self):
        return not any(row.split()[1].lower() in MOVES_THROUGH_HISTORY for row in self.rows if row[0] != " ")


def all_cases():
    for path in sorted((TESTS / "cases").glob("*.txt")):
        shared, case = [], None
        for row in [*path.read_text(encoding="utf-8").splitlines(), ""]:
            if not row.strip():
                yield from [case] if case else []
                case = None
            elif row.startswith("== "):
                case = Case(f"{path.stem}: {row[3:]}", list(shared), [])
            elif setup := re.match(r"(cast|before|set|map|cell|unseen): (.*)", row):
                if case is None and setup[1] == "cast":
                    shared = []
                (case.setup if case else shared).append(setup.groups())
            else:
                case.rows.append(row)


def scenario_of(case):
    scenario, cells = {}, None
    for kind, text in case.setup:
        if kind == "cast":
            scenario = cast(text)
        elif kind == "map":
            width, height = map(int, text.split())
            cells = [["."] * width for _ in range(height)]
            scenario["map"] = {"grid": "square"}
        elif kind == "cell":
            x, y, mark = re.split(r"[, ]", text)
            cells[int(y) - 1][int(x) - 1] = mark
        elif kind == "set":
            _set(scenario, *text.split(" = ", 1))
    if cells:
        scenario["map"]["rows"] = "\n".join(map("".join, cells))
    return scenario


def _set(scenario, path, value):
    *parents, key = path.split(".")
    sheets = {sheet["name"]: sheet for sheet in scenario["combatants"]}
    node = sheets[parents.pop(0)] if parents and parents[0] in sheets else scenario
    for parent in parents:
        node = node.setdefault(parent, {})
    if value == "null":
        del node[key]
    else:
        node[key] = tomllib.loads(f"v = {value}")["v"]


def play(case, send):
    """Returns the state after each finished declaration; none if the case ends on a question."""
    opens_itself = any(re.match(r"[>?!] start\b", row) for row in case.rows)
    rows, steps = (
        (case.rows, [None]) if opens_itself else ([f"> {dict(case.setup)['before']}", *case.rows], [])
    )
    states, reply = [], None
    for row in rows:
        if row.startswith(" "):
            _check(row.strip(), reply)
            continue
        times, mark, line = re.fullmatch(r"(\d*)([>?!]) (.*)", row).groups()
        line = re.sub(r"\{(\d+)\}", lambda found: str(steps[int(found[1])]), line)
        for repeat in reversed(range(int(times or 1))):
            previous, reply = reply, send(line.split(" dice ")[0] if repeat else line)
            assert reply["status"] == STATUS[mark], f"{line}: {reply['reason'] or reply['text']}"
            if mark == "!" and previous:
                assert (reply["events"], reply["state"]) == ([], previous["state"]), line
            states += [reply["state"]] if mark == ">" else []
        steps.append(reply["step"])
    return [] if reply["question"] else states


def _check(expectation, reply):
    state = reply["state"]
    if conditions := re.fullmatch(r"(.+?) (has|lacks) (.+)", expectation):
        name, verb, wanted = conditions.groups()
        got = state["combatants"][name]["conditions"]
        assert all((condition in got) == (verb == "has") for condition in wanted.split()), (expectation, got)
        return
    if places := re.fullmatch(r"([^=]+) before ([^=]+)", expectation):
        assert state["order"].index(places[1]) < state["order"].index(places[2]), state["order"]
        return
    path, text = expectation.split(" = ", 1)
    if path == "rolled":
        totals = [event["total"] for event in reply["events"] if event["type"] == "rolled"]
        assert sum(totals) == int(text), (expectation, totals)
        return
    if path == "d20":
        wanted = [] if text == "none" else text.split()
        rolls = [event for event in reply["events"] if event["type"] == "rolled" and "d20" in event["dice"]]
        got = [f"{roll['total']}/{json.dumps(roll['against'])}" for roll in rolls]
        assert len(got) == len(wanted), (expectation, got)
        assert all(w in (g, g.split("/")[0]) for w, g in zip(wanted, got, strict=True)), (expectation, got)
        return
    got = {
        **state,
        **state["combatants"],
        **{key: reply[key] for key in ("step", "question", "code", "result", "disputes")},
    }
    for key in path.split("."):
        got = got[key]
    assert got == json.loads(text), (expectation, got)
