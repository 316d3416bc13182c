"""Seeded random fights. Lines are made from the verbs' own grammars, so a new verb is played at once."""

import random

from asalto.engine import Encounter, Refused
from asalto.engine.encounter import referee_of
from asalto.engine.language.grammar import Group, compile_grammar

from . import cast

MAPS = (None, "square", "hex")
GROUND = """
.........
..~...#..
......#..
.3...%...
....o....
.........
"""
LABELS = (
    *('"blessed" +1 attack', '"marked"', '"baned" -1d4 attack disadvantage saves'),
    '"burning" 1d4 fire each turn',
)
POWERS = {
    "bolt": {"range": 30, "to_hit": 4, "damage": "1d8", "type": "fire", "recharge": 5},
    "gust": {"area": "cone 15", "save": "str 12", "damage": "1d4", "half": True, "push": 3, "spends": "mana"},
    "hex": {"cost": "free", "range": 1.5, "to_hit": 2, "apply": '"jinxed" -2 defence for 1 round'},
    "mend": {"heal": "1d6", "uses": 2},
}
HISTORY = ("undo", "undo", "redo", "undo 2", "undo to", "amend", "insert", "strike", "reroll")


def random_scenario(game, seed):
    """The cases' cast with more health, in turn without a map, on squares and on hexes."""
    scenario = cast(game, players=[cast(game)["combatants"][0]["side"]], powers=POWERS)
    for sheet, cell in zip(scenario["combatants"], ([2, 3], [5, 3], [3, 4], [6, 3]), strict=True):
        sheet |= {"hp": 2 * sheet["hp"], "powers": list(POWERS), "counters": {"mana": 3}}
        if MAPS[seed % 3]:
            sheet["at"] = cell
    if MAPS[seed % 3]:
        scenario["map"] = {"grid": MAPS[seed % 3], "rows": GROUND}
    if seed % 4 == 3:
        scenario["table_dice"] = [scenario["combatants"][0]["name"]]
    if seed % 5 == 4:
        scenario["options"] = {"group_moves": True} if game == "encuentros" else {}
    return scenario


class LineMaker:
    """Many of its lines are refused, which is part of the exercise."""

    def __init__(self, fight, seed, history=HISTORY):
        self.fight, self.random, self.history = fight, random.Random(seed), history
        self.rules = referee_of(fight).rules
        self.steps = [1]

    def pick(self, options):
        return self.random.choice(list(options) or ["nobody"])

    def line(self):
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

    def revision(self):
        kind, step = self.pick(self.history), self.pick(self.steps[-12:])
        if kind in ("amend", "insert"):
            return f"{kind} {step} {self.declaration(common=self.random.random() < 0.5)}"
        return f"{kind} {step}" if kind in ("strike", "undo to") else kind

    def declaration(self, common):
        verbs = [
            v
            for v in self.rules.verbs.values()
            if (v.cost is None) == common and v.id not in ("end", "achieve")
        ]
        verb = self.pick(
            verbs + [self.rules.verbs[name] for name in (["apply", "clear"] if common else ["attack"]) * 3]
        )
        self.actor = self.state.active
        prefix = ""
        if self.random.random() < (0.7 if verb.needs_actor else 0.12):
            self.actor = self.pick(self.state.combatants)
            prefix = f"{self.pick(['force ', ''])}{self.actor}: "
        return prefix + self.action(verb)

    def action(self, verb):
        line = f"{verb.id} {self.piece(compile_grammar(verb.grammar))}"
        if verb.cost and "TEXT" not in verb.grammar and self.random.random() < 0.3:
            line += " " + self.pick(
                [
                    f"with {self.slot('WEAPON')}",
                    '+2 "luck"',
                    "advantage",
                    "range 3",
                    "+1d4 damage",
                    "dice 20",
                    "dice 1",
                ]
            )
        return " ".join(line.split())

    def piece(self, piece):
        if not isinstance(piece, Group):
            return self.slot(piece) if piece.isupper() else piece
        if piece.bracket != "(" and self.random.random() < 0.5:
            return ""
        return " ".join(self.piece(part) for part in self.pick(piece.choices))

    def slot(self, slot):
        combatants, pick, number = self.state.combatants, self.pick, self.random.randint
        actor = combatants.get(getattr(self, "actor", None))
        here = (actor and actor.at) or (4, 3)
        makers = {
            "NAME": lambda: pick(combatants),
            "NAMES": lambda: pick(combatants),
            "CROWD": lambda: " ".join({pick(combatants): 1 for _ in range(number(1, 2))}),
            "WEAPON": lambda: pick(
                [*actor.holding * 3, *actor.weapons, "knife", "axe"] if actor else ["axe"]
            ),
            "CELL": lambda: f"{max(1, here[0] + number(-3, 3))},{max(1, here[1] + number(-2, 2))}",
            "CORNER": lambda: self.slot("CELL"),
            "HEADING": lambda: f"{pick(['towards', 'away from'])} {pick(combatants)}",
            "LAYOUT": lambda: pick(["9 6", "8 7 hex", "line", "line 15"]),
            "GROUND": lambda: pick(["open", "wall", "difficult", "drop", "3"]),
            "LENGTH": lambda: pick(["1.5", "3", "5", "10", "15", "20"]),
            "N": lambda: str(number(1, 15)),
            "COUNT": lambda: str(number(1, 2)),
            "DICE": lambda: pick(["1d6", "2d6+1", "3", "1d4", "4d10"]),
            "KIND": lambda: pick(["fire", "poison", "grab"]),
            "SIDE": lambda: pick({each.side: 1 for each in combatants.values()}),
            "STAT": lambda: pick(["str", "dex", "con", *self.rules.skills, *self.rules.stats]),
            "ABILITY": lambda: pick(["str", "con"]),
            "TASK": lambda: pick(["attack", "str", "dex"]),
            "LINE": lambda: self.action(
                pick(v for v in self.rules.verbs.values() if v.cost and "LINE" not in v.grammar)
            ),
            "STATUS": self.status,
            "AFFLICTION": lambda: f"{self.status()} {pick(['', self.duration()])} {pick(['', '', 'secret'])}",
            "ROLLERS": lambda: f"{pick(combatants)}, {pick(combatants)}",
            "TYPE": lambda: pick(["fire", "poison"]),
            "KNOWN_KIND": lambda: "fire",
            "SAVE": lambda: f"dex dc {number(5, 15)}",
            "POWER": lambda: pick(POWERS),
            "LEVEL": lambda: "2",
            "LABEL": lambda: "mana",
            "NEW_NAME": lambda: pick(["Crow", "Old Tom", "Beggar"]),
            "DEFINITION": lambda: pick(["bottle damage 1d4 type fire", "gust damage 1d6[cold]+1d4[fire]"]),
            "SETTING": lambda: pick(
                ["hp 9", "defence 12", "str 16", "size large", "speed 15", "initiative 11", "con 1"]
            ),
            "OPTION": lambda: pick(
                ["table_dice none", f"table_dice {pick(combatants)}", "called_totals no", "footprints yes"]
            ),
            "GIFT": lambda: pick(referee_of(self.fight).scope().weapons),
            "ARRIVAL": lambda: (
                f"Extra side {pick([self.slot('SIDE'), 'wolves'])} hp 12 {pick(['', '', 'x2', 'secret'])}"
            ),
            "QUOTE": lambda: '"the cliff"',
        }
        return makers.get(slot, lambda: "something")()

    def duration(self):
        until = f"until {self.pick(['start', 'end'])} of {self.pick(self.state.combatants)}"
        return self.pick(["for 1 round", "for 2 rounds", until, "until end of round", "save-ends con 12"])

    def status(self):
        borne = [
            kind
            for each in self.state.combatants.values()
            for kind in each.conditions
            if kind in self.rules.conditions
        ]
        listed = [name for name, condition in self.rules.conditions.items() if condition.listed]
        kind = self.pick([*listed, *borne, *LABELS])
        takes = self.rules.conditions[kind].takes if kind in self.rules.conditions else ""
        return f"{kind} {self.piece(compile_grammar(takes))}"


def play_randomly(fight, seed, lines, history=HISTORY):
    """Yields each line with its outcome, or with its refusal."""
    maker = LineMaker(fight, seed, history)
    for _ in range(lines):
        line = maker.line()
        try:
            outcome = fight.do(line)
        except Refused as refused:
            yield line, refused
        else:
            maker.steps += sorted({event.step for event in outcome.events})
            yield line, outcome


def random_fight(game, seed, lines=120, history=HISTORY, path=None):
    """A fight that has been played. Pass `history=()` for one without undo or corrections."""
    fight = Encounter.create(random_scenario(game, seed), path, seed=str(seed))
    for _ in play_randomly(fight, seed, lines, history):
        pass
    return fight
