"""Files of cases: short fights with given dice and their right results. `docs/games.md` gives their form."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from attrs import frozen

from ...engine import Encounter
from ...engine.encounter import referee_of
from ..service.dispatch import Dispatcher
from .checking import require
from .properties import check_audit, seen_by_players

Json: TypeAlias = dict[str, Any]
Setup: TypeAlias = tuple[tuple[str, str], ...]

_STATUS = {">": "done", "?": "asks", "!": "refused"}
_SETUP = re.compile(r"(cast|before|set|map|cell|unseen): (.*)")
_LINE = re.compile(r"(\d*)([>?!]) (.*)")
# The lines that are not one more step for `undo` to take back.
_MOVING = {"undo", "redo", "amend", "insert", "strike", "reroll", "end"}
_LOOKING = {"whatif", "explain", "odds", "log", "sheet", "help"}


@frozen
class Case:
    title: str
    _path: Path
    _setup: Setup
    _rows: tuple[str, ...]


def read_cases(path: str | PathLike[str]) -> list[Case]:
    """Their scenarios are in the folder `casts` beside the file."""
    return list(_cases_in(Path(path)))


def run_case(case: Case) -> Encounter:
    """Plays it and checks its rows. Then it audits the fight, and undoes and redoes it."""
    fight = Encounter.create(_scenario_of(case), seed="case")
    dispatcher = Dispatcher(referee_of(fight), "full")
    language = "es" if len(case.title) % 2 else "en"  # so that both narrations get exercise

    def send(line: str) -> Json:
        reply: Json = json.loads(dispatcher.handle_json(line, language).to_json(language))
        return reply

    states = _play(case, send)
    check_audit(fight)
    for secret in (text for kind, text in case._setup if kind == "unseen"):
        require(secret not in seen_by_players(fight), f"the players see {secret}")
    verbs = {row.split()[1].lower() for row in case._rows if _LINE.fullmatch(row)}
    if verbs.isdisjoint(_MOVING | _LOOKING):
        require([send("undo")["state"] for _ in states[1:]] == states[-2::-1], "undo gives other states")
        require([send("redo")["state"] for _ in states[1:]] == states[1:], "redo gives other states")
    return fight


def _cases_in(path: Path) -> Iterator[Case]:
    shared: list[tuple[str, str]] = []
    rows = path.read_text(encoding="utf-8").splitlines()
    for is_blank, paragraph in groupby(rows, key=lambda row: not row.strip()):
        title, setup, played = None, shared, []
        for row in () if is_blank else paragraph:
            if row.startswith("== "):
                require(title is None, f"{path}: a blank line must come before {row}")
                title, setup = f"{path.stem}: {row[3:]}", list(shared)
            elif found := _SETUP.match(row):
                if title is None and found[1] == "cast":
                    shared.clear()
                setup.append((found[1], found[2]))
            else:
                require(title, f"{path}: this row is in no case: {row}")
                played.append(row)
        if title:
            yield Case(title, path, tuple(setup), tuple(played))


def _scenario_of(case: Case) -> Json:
    scenario: Json = {}
    cells: list[list[str]] = []
    for kind, text in case._setup:
        if kind == "cast":
            scenario = tomllib.loads((case._path.parent / "casts" / f"{text}.toml").read_text("utf-8"))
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


def _set(scenario: Json, path: str, value: str) -> None:
    *parents, key = path.split(".")
    sheets = {sheet["name"]: sheet for sheet in scenario["combatants"]}
    node = sheets[parents.pop(0)] if parents and parents[0] in sheets else scenario
    for parent in parents:
        node = node.setdefault(parent, {})
    if value == "null":
        del node[key]
    else:
        node[key] = tomllib.loads(f"v = {value}")["v"]


def _play(case: Case, send: Callable[[str], Json]) -> list[Json]:
    """Returns the state after each finished declaration; none if the case ends on a question."""
    rows, steps = case._rows, [0]
    if not any(re.match(r"[>?!] start\b", row) for row in rows):
        rows, steps = (f"> {dict(case._setup).get('before', 'start')}", *rows), []
    states: list[Json] = []
    line, reply = "", Json()
    for row in rows:
        if not (found := _LINE.fullmatch(row)):
            require(row.startswith(" ") and reply, f"this row is no line, nor indented under one: {row}")
            holds, got = _compare(row.strip(), reply)
            require(holds, f"after `{line}`, expected {row.strip()}, but got {json.dumps(got)}")
            continue
        times, mark, line = found.groups()
        line = re.sub(r"\{(\d+)\}", lambda place: str(steps[int(place[1])]), line)
        for repeat in reversed(range(int(times or 1))):
            previous, reply = reply, send(line.split(" dice ")[0] if repeat else line)
            require(reply["status"] == _STATUS[mark], f"{row}: {reply['reason'] or reply['text']}")
            require(reply["code"] != "game-failed", f"{row}: {reply['reason']}")
            if mark == "!" and previous:
                require(not reply["events"] and reply["state"] == previous["state"], f"{row}: it left a mark")
            states += [reply["state"]] if mark == ">" else []
        steps.append(reply["step"])
    return [] if reply["question"] else states


def _compare(expectation: str, reply: Json) -> tuple[bool, object]:
    """Whether it holds, and what was found."""
    state = reply["state"]
    if conditions := re.fullmatch(r"(.+?) (has|lacks) (.+)", expectation):
        name, verb, wanted = conditions.groups()
        borne = state["combatants"][name]["conditions"]
        return all((condition in borne) == (verb == "has") for condition in wanted.split()), borne
    if places := re.fullmatch(r"([^=]+) before ([^=]+)", expectation):
        return state["order"].index(places[1]) < state["order"].index(places[2]), state["order"]
    path, _, text = expectation.partition(" = ")
    rolls = [event for event in reply["events"] if event["type"] == "rolled"]
    if path == "rolled":
        totals = [roll["total"] for roll in rolls]
        return sum(totals) == int(text), totals
    if path == "d20":
        due = [] if text == "none" else text.split()
        made = [f"{roll['total']}/{json.dumps(roll['against'])}" for roll in rolls if "d20" in roll["dice"]]
        pairs = zip(due, made, strict=True)
        return len(made) == len(due) and all(d in (m, m.split("/")[0]) for d, m in pairs), made
    told = {key: reply[key] for key in ("step", "question", "code", "result", "disputes")}
    got = state | state["combatants"] | told
    for key in path.split("."):
        require(isinstance(got, dict) and key in got, f"there is no {key} in {path}")
        got = got[key]
    return got == json.loads(text), got
