"""The fight that the table would have had with the right line and the same dice.

It is typed line by line into a new fight, and knows nothing of how corrections are made.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from unittest.mock import patch

from asalto.engine import Encounter, Refused
from asalto.engine.dice.notation import parse

DEFAULTS = ("no", "nothing", "avoid")
AS_TIME_PASSES = ("initiative", "tie-break", "poison")


class CannotBePlayed(Exception):
    """A table could not simply have typed it."""


@dataclass
class Roll:
    round: int | None
    owner: str | None  # the roller, or the side whose initiative it is
    purpose: str
    sizes: tuple
    faces: tuple


@dataclass(eq=False)
class Line:
    step: int
    text: str
    verb: str
    actor: str | None
    forced: bool
    round: int | None
    turn: str | None  # the combatant or the side that was playing
    replaces: int | None = None
    passed: bool = False
    dice: str = ""
    answers: list = field(default_factory=list)
    rolls: list = field(default_factory=list)
    events: list = field(default_factory=list)


def owner_of(roller, purpose, sides):
    return sides.get(roller, roller) if purpose in ("initiative", "tie-break") else roller


def sides_of(fight):
    """Empty unless the order is one of sides."""
    state = fight.state
    by_sides = fight.events()[0].rules == "encuentros"
    return {name: its.side for name, its in state.combatants.items() if by_sides}


def told(fight):
    """The declarations in force, each with its answers and its dice."""
    steps, in_force = {}, set()
    for event in fight.events():
        steps.setdefault(event.step, []).append(event)
        if event.type in ("fight_opened", "declared", "answered"):
            in_force.add(event.step)
        elif event.type == "revised":
            in_force = in_force - set(event.retracts) | set(event.restores)
    lines, sides, round_, side, by_sides = [], {}, None, None, steps[1][0].rules == "encuentros"
    for event in (event for step in sorted(in_force) for event in steps[step]):
        if event.type == "declared":
            action, text = event.action, re.sub(r"^(force )?([\w ]+: )?| dice .*", "", event.text)
            turn = side if by_sides else event.during
            lines.append(Line(event.step, text, action.verb, action.actor, event.forced, event.round, turn))
            lines[-1].replaces, lines[-1].passed = event.replaces, event.passed
        elif event.type == "answered" and event.choice:
            asked = lines[-1].events[-1]
            lines[-1].answers.append(((asked.question, asked.to), event.choice))
        elif event.type == "round_started":
            round_ = event.round
        elif event.type == "activated":
            side = event.side
        elif event.type == "joined" and by_sides:
            sides[event.entrant.name] = event.entrant.side
        elif event.type == "rolled":
            owner = owner_of(event.roller, event.purpose, sides)
            lines[-1].rolls.append(Roll(round_, owner, event.purpose, parse(event.dice).sizes, event.faces))
        if lines:
            lines[-1].events.append(event)
    return lines


def put_right(lines, kind, step, text):
    at = next(at for at, line in enumerate(lines) if line.step == step)
    old = lines[at]
    if kind == "strike":
        new = []
    elif kind == "insert":
        new = [Line(0, text, text.split()[0], None, False, old.round, old.turn), old]
    elif text.startswith("dice"):
        new = [replace(old, dice=text)]
    else:
        new = [replace(old, text=f"{old.text} {text}" if text[0] in "+-" else text)]
    return [*lines[:at], *new, *lines[at + 1 :]]


class Dice:
    """A line's own dice, or those of the round for what comes as time passes; else the ones newly rolled."""

    def __init__(self, old, corrected):
        self.timed = [roll for line in old for roll in line.rolls if is_timed(roll, line)]
        self.new = [roll for line in corrected for roll in line.rolls]
        self.line, self.sides, self.made = None, {}, Counter()

    def __call__(self, draw):
        owner = owner_of(draw.roller, draw.purpose, self.sides)
        wanted = draw.key.round, owner, draw.purpose

        def nth(rolls, counter):
            fitting = [roll for roll in rolls if (roll.round, roll.owner, roll.purpose) == wanted]
            return fitting[counter[wanted] :][:1]

        own = [roll for roll in self.line.rolls if not is_timed(roll, self.line)]
        old = nth(own, self.made_by_line) or nth(self.timed, self.made)
        faces = []
        for roll in old + nth(self.new, self.made):
            while len(faces) < len(draw.sizes) and roll.sizes[len(faces) :][:1] == (draw.sizes[len(faces)],):
                faces.append(roll.faces[len(faces)])
        self.made[wanted] += 1
        self.made_by_line[wanted] += 1
        return [*faces, *[1 + self.made[wanted] % 2] * len(draw.sizes)][draw.start : len(draw.sizes)]

    def start(self, line):
        self.line, self.made_by_line = line, Counter()


def is_timed(roll, line):
    return line.verb != "add" and (roll.purpose in AS_TIME_PASSES or line.verb in ("next", "delay"))


class Afresh:
    def __init__(self, scenario, lines, dice):
        self.fight = Encounter.create({**scenario, "table_dice": []}, seed="afresh")
        self.left, self.dice, self.side = list(lines), dice, None
        self.arrivals = {(line.round, line.text.split()[1]) for line in lines if line.verb == "add"}
        self.by_sides = scenario["rules"] == "encuentros"

    def play(self, until):
        """Up to the opening of that round."""
        if any(roll.round == until and roll.purpose != "initiative" for roll in self.dice.timed):
            raise CannotBePlayed("turns have begun in the last round")
        with patch("asalto.engine.referee.seeded", lambda _: self.dice):
            self.play_turn(None, None)
            while (round_ := self.fight.state.round) < until:
                while self.fight.state.round == round_:
                    self.play_turn(round_, self.up())
                for line in [line for line in self.left if line.round == round_]:
                    if not self.is_own(line):
                        raise CannotBePlayed("said in a turn that no longer comes")
                    if (round_, line.turn) in self.arrivals:
                        raise CannotBePlayed("a newcomer keeps a turn whose place has gone by")
                    self.left.remove(line)
        return self.fight

    def up(self):
        return self.side if self.by_sides else self.fight.state.active

    def is_own(self, line):
        own = line.actor and self.dice.sides.get(line.actor, line.actor) == line.turn
        return line.verb == "next" or (own and not line.forced and line.verb not in ("react", "check"))

    def play_turn(self, round_, whose):
        def is_over():
            return (self.fight.state.round, self.up()) != (round_, whose)

        lines = [line for line in self.left if (line.round, line.turn) == (round_, whose)]
        for line in lines:
            if line not in self.left:
                continue
            players = [each.actor for each in lines if line is lines[0] and self.is_own(each)]
            self.bring_in([*players, line.actor, *line.text.split()], line)
            self.left.remove(line)
            is_taken = self.say(line)
            if is_over() or (is_taken and line.verb in ("next", "delay") and not self.by_sides):
                return
        while not is_over():
            assert self.say(Line(0, "next", "next", None, False, round_, whose))
            if not self.by_sides:
                break

    def bring_in(self, names, line):
        for earlier in self.left[: self.left.index(line)]:
            if earlier.verb == "add" and earlier.text.split()[1] in names:
                self.left.remove(earlier)
                self.say(earlier)

    def say(self, line):
        """With the answers that were given, or the defaults. A line that is refused leaves no trace."""
        self.dice.sides |= sides_of(self.fight)
        self.dice.start(line)
        speaker = ("force " if line.forced else "") + (f"{line.actor}: " if line.actor else "")
        made, answers, outcomes = self.dice.made.copy(), list(line.answers), []
        text = f"{speaker}{line.text} {line.dice}"
        try:
            while True:
                outcomes.append(self.fight.do(text))
                if not (question := outcomes[-1].question):
                    break
                # An answer plays its declaration from the start, with the faces that it already has.
                given = next((each for each in answers if each[0] == (question.kind, question.to)), None)
                text = given[1] if given else next(word for word in question.options if word in DEFAULTS)
                answers = [each for each in answers if each is not given]
        except Refused:
            if outcomes:
                self.fight.undo()
            self.dice.made = made
            return False
        for event in (event for outcome in outcomes for event in outcome.events):
            self.side = event.side if event.type == "activated" else self.side
        return True


def table_of(fight):
    """The state, without the numbers that tell how it came about."""
    state = fight.state.to_dict()
    for combatant in state["combatants"].values():
        for effect in combatant["effects"]:
            effect.pop("id", None), effect.pop("step", None)
    return state
