"""Random lines. They are made from the verbs' own grammars, so a new verb is played at once."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import TypeAlias

from ...engine import Encounter
from ...engine.encounter import referee_of
from ...engine.language import Group, Piece, compile_grammar
from ...engine.rules import Verb
from ...events.text import common_name

Samples: TypeAlias = Mapping[str, Sequence[str]]

HISTORY = ("undo", "undo", "redo", "undo 2", "undo to", "amend", "insert", "strike", "reroll")
_NOBODY = "nobody"
_LABELS = (
    *('"blessed" +1 attack', '"marked"', '"baned" -1d4 attack disadvantage saves'),
    '"burning" 1d4 fire each turn',
)
_CLAUSES = ('+2 "luck"', "advantage", "range 3", "+1d4 damage", "dice 20", "dice 1")
_SAMPLES: Samples = {
    "LAYOUT": ("9 6", "8 7 hex", "line", "line 15"),
    "GROUND": ("open", "wall", "difficult", "drop", "3"),
    "LENGTH": ("1.5", "3", "5", "10", "15", "20"),
    "DICE": ("1d6", "2d6+1", "3", "1d4", "4d10"),
    "KIND": ("fire", "poison", "grab"),
    "ABILITY": ("str", "con"),
    "TYPE": ("fire", "poison"),
    "NEW_NAME": ("Crow", "Old Tom", "Beggar"),
    "DEFINITION": ("bottle damage 1d4 type fire", "gust damage 1d6[cold]+1d4[fire]"),
    "SETTING": ("hp 9", "defence 12", "str 16", "size large", "speed 15", "initiative 11", "con 1"),
}


class LineMaker:
    """Many of its lines are refused, which is part of the exercise. `history` has the revisions it tries."""

    def __init__(
        self, fight: Encounter, seed: int, history: Sequence[str] = HISTORY, samples: Samples | None = None
    ) -> None:
        self.fight, self.random, self.history = fight, Random(seed), history
        self.samples = {**_SAMPLES, **(samples or {})}
        self.rules, self.state = referee_of(fight).rules, fight.state
        self.actor: str | None = None
        self.steps = [1]  # those that a revision may name

    def pick(self, options: Iterable[str]) -> str:
        return self.random.choice(list(options) or [_NOBODY])

    def line(self) -> str:
        self.state = state = self.fight.state
        if state.question:
            options = state.question.options or ("_", "=12", "1", "3")
            return self.pick(options) if self.random.random() < 0.95 or not self.history else "undo"
        if state.round is None and self.random.random() < 0.8:
            return self.pick(["start", "start", f"start surprise {self.slot('SIDE')}"])
        luck = self.random.random()
        if luck < 0.08 and self.history:
            return self.revision()
        return "next" if luck < 0.22 else self.declaration(common=luck < 0.32)

    def revision(self) -> str:
        kind, step = self.pick(self.history), self.random.choice(self.steps[-12:])
        if kind in ("amend", "insert"):
            return f"{kind} {step} {self.declaration(common=self.random.random() < 0.5)}"
        return f"{kind} {step}" if kind in ("strike", "undo to") else kind

    def declaration(self, common: bool) -> str:
        """A line of the game master's if `common`, and else an action."""
        verbs = self.rules.verbs
        fitting = [name for name, verb in verbs.items() if (verb.cost is None) == common]
        favoured = (["apply", "clear"] if common else ["attack"]) * 3
        names = [name for name in (*fitting, *favoured) if name in verbs and name not in ("end", "achieve")]
        verb = verbs[self.pick(names)]
        self.actor, prefix = self.state.active, ""
        if self.random.random() < (0.7 if verb.needs_actor else 0.12):
            self.actor = self.pick(self.state.combatants)
            prefix = f"{self.pick(['force ', ''])}{self.actor}: "
        return prefix + self.action(verb)

    def action(self, verb: Verb) -> str:
        line = f"{verb.id} {self.piece(compile_grammar(verb.grammar))}"
        if verb.cost and "TEXT" not in verb.grammar and self.random.random() < 0.3:
            line += " " + self.pick([f"with {self.slot('WEAPON')}", *_CLAUSES])
        return " ".join(line.split())

    def piece(self, piece: Piece) -> str:
        if not isinstance(piece, Group):
            return self.slot(piece) if piece.isupper() else piece
        if piece.bracket != "(" and self.random.random() < 0.5:
            return ""
        return " ".join(self.piece(part) for part in self.random.choice(piece.choices))

    def slot(self, slot: str) -> str:
        """A sample may have slots in it, between braces."""
        if slot in self.samples:
            return re.sub(r"\{([A-Z_]+)\}", lambda inner: self.slot(inner[1]), self.pick(self.samples[slot]))
        return self._makers().get(slot, lambda: "something")()

    def _makers(self) -> dict[str, Callable[[], str]]:
        """For the slots whose words depend on the fight."""
        combatants, pick, number, slot = self.state.combatants, self.pick, self.random.randint, self.slot
        actor, verbs = combatants.get(self.actor or ""), self.rules.verbs
        x, y = (actor and actor.at) or (4, 3)
        weapons = [*actor.holding * 3, *actor.weapons, "knife", "axe"] if actor else ["axe"]
        inner = (name for name, verb in verbs.items() if verb.cost and "LINE" not in verb.grammar)
        return {
            "NAME": lambda: pick(combatants),
            "NAMES": lambda: pick(combatants),
            "CROWD": lambda: " ".join({pick(combatants): 1 for _ in range(number(1, 2))}),
            "ROLLERS": lambda: f"{pick(combatants)}, {pick(combatants)}",
            "WEAPON": lambda: pick(weapons),
            "POWER": self._power,
            "CELL": lambda: f"{max(1, x + number(-3, 3))},{max(1, y + number(-2, 2))}",
            "CORNER": lambda: slot("CELL"),
            "HEADING": lambda: f"{pick(['towards', 'away from'])} {pick(combatants)}",
            "N": lambda: str(number(1, 15)),
            "COUNT": lambda: str(number(1, 2)),
            "SIDE": lambda: pick({each.side: 1 for each in combatants.values()}),
            "STAT": lambda: pick(["str", "dex", "con", *self.rules.skills, *self.rules.stats]),
            "LINE": lambda: self.action(verbs[pick(inner)]),
            "STATUS": self._status,
            "AFFLICTION": lambda: (
                f"{self._status()} {pick(['', self._duration()])} {pick(['', '', 'secret'])}"
            ),
            "KNOWN_KIND": lambda: "fire",
            "SAVE": lambda: f"dex dc {number(5, 15)}",
            "LEVEL": lambda: "2",
            "LABEL": lambda: next(iter((actor and actor.counters) or ()), "mana"),
            "OPTION": lambda: pick(
                ["table_dice none", f"table_dice {pick(combatants)}", "called_totals no", "footprints yes"]
            ),
            "GIFT": lambda: pick(referee_of(self.fight).scope().weapons),
            "ARRIVAL": lambda: (
                f"Extra side {pick([slot('SIDE'), 'wolves'])} hp 12 {pick(['', '', 'x2', 'secret'])}"
            ),
            "QUOTE": lambda: '"the cliff"',
        }

    def _power(self) -> str:
        powers = referee_of(self.fight).timeline.state.powers
        return common_name(self.pick(powers.of.get(self.actor or "") or powers.defined))

    def _duration(self) -> str:
        until = f"until {self.pick(['start', 'end'])} of {self.pick(self.state.combatants)}"
        return self.pick(["for 1 round", "for 2 rounds", until, "until end of round", "save-ends con 12"])

    def _status(self) -> str:
        known = self.rules.conditions
        borne = [kind for each in self.state.combatants.values() for kind in each.conditions if kind in known]
        return self.status(
            self.pick([*(name for name, each in known.items() if each.listed), *borne, *_LABELS])
        )

    def status(self, kind: str) -> str:
        """A condition with whatever it takes, or a label."""
        known = self.rules.conditions
        return f"{kind} {self.piece(compile_grammar(known[kind].takes if kind in known else ''))}"
