"""Random fights that are hard to correct: dying, poison, delays, late arrivals, real dice, new orders."""

from asalto.engine import Encounter, Refused

from .random_fights import LineMaker, random_scenario

ORDERING = {"initiative", "tie-break"}
NEWCOMERS = ("Wolf", "Vulture", "Yak", "Xolo")


def hard_scenario(game, seed):
    scenario = random_scenario(game, seed)
    scenario.pop("table_dice", None)
    if seed % 4 == 3:
        scenario["table_dice"] = [scenario["combatants"][seed % 3]["side"]]
    if game == "encuentros":
        scenario["options"] = {"group_moves": seed % 5 in (1, 4)}
    return scenario


class HardLines(LineMaker):
    """It also makes corrections, each as (kind, step, line)."""

    def __init__(self, fight, seed, history=()):
        super().__init__(fight, seed, history)
        self.newcomers = list(NEWCOMERS)

    def line(self):
        self.state = state = self.fight.state
        if state.question:
            return self.pick(state.question.options or ("_", "1", "2", "3", "4"))
        if state.round is None:
            return self.pick(["start", "start", f"start dice {self.faces(2)}", self.surprise()])
        makers = {
            self.next: 30,
            self.attack: 20,
            self.harm: 12,
            self.own_game: 8,
            self.arrival: 3,
            self.reorder: 2,
            self.anything: 15,
            self.revision: 6 if self.history else 0,
        }
        return self.random.choices(list(makers), list(makers.values()))[0]()

    def faces(self, count):
        return " ".join(str(self.random.randint(1, 20)) for _ in range(count))

    def surprise(self):
        return f"start surprise {self.slot('SIDE')}"

    def next(self):
        return self.pick(["next", "next", "next", f"next dice {self.faces(2)}"])

    def attack(self):
        speaker = self.pick(["", "", "", f"{self.slot('NAME')}: ", f"force {self.slot('NAME')}: "])
        return f"{speaker}attack {self.slot('NAME')}{self.pick(['', '', f' dice {self.faces(1)}'])}"

    def harm(self):
        name = self.slot("NAME")
        down = max(1, (self.state.combatants[name].hp or 0) + self.random.randint(0, 4))
        plain = [f"damage {name} {down}", f"damage {name} 2d6", f"heal {name} 2d8", f"heal {name} 15"]
        blessing = f'apply {name} "blessed" +2 attack for 2 rounds'
        return self.pick([*plain, f"damage {name} {self.pick([down, 3, 60])}", blessing])

    def own_game(self):
        name = self.slot("NAME")
        if "delay" in self.rules.verbs:
            return self.pick(["delay", "delay", f"delay {self.random.randint(1, 9)}", f"next {name}"])
        if "poisoned" in self.rules.conditions:
            return f"apply {name} poisoned {self.pick(['1d4', '2d6', '1d4 con'])}"
        return self.harm()

    def arrival(self):
        if not self.newcomers:
            return "next"
        return f"add {self.newcomers.pop()} side {self.pick([self.slot('SIDE'), 'beasts'])} hp 12 with dagger"

    def reorder(self):
        field = "cha" if self.rules.id == "encuentros" else "initiative"
        return f"set {self.slot('NAME')} {field} {self.random.randint(1, 25)}"

    def anything(self):
        line = self.declaration(common=self.random.random() < 0.3)
        return "next" if "add" in line.split() or "option" in line.split() else line

    def new_order(self, told):
        """Changes only who goes when."""
        rolling = [line for line in told if line.verb in ("start", "next") and line.rolls]
        rolling = [line for line in rolling if {roll.purpose for roll in line.rolls} <= ORDERING]
        if not rolling:
            return None
        line = self.pick(rolling)
        return "amend", line.step, f"dice {self.faces(len(line.rolls))}"

    def correction(self, told):
        self.state = self.fight.state
        line, luck = self.pick(told[1:-1]), self.random.random()
        if luck < 0.25 and (reordering := self.new_order(told)):
            return reordering
        if luck < 0.6 or line.verb == "next":
            return "insert", line.step, self.pick([self.harm, self.harm, self.harm, self.reorder])()
        if luck < 0.85 and line.verb == "attack":
            return "amend", line.step, self.pick(['-9 "smoke"', '+9 "height"'])
        if luck < 0.85 and line.verb in ("damage", "heal"):
            return "amend", line.step, f"{line.verb} {self.slot('NAME')} {self.pick([1, 25, 60])}"
        return "strike", line.step, ""


def hard_fight(game, seed, rounds=3, whole=True, history=(), scenario=None, maker=HardLines):
    """Played to the opening of a round, or if not `whole` some way into it."""
    fight = Encounter.create(scenario or hard_scenario(game, seed), seed=str(seed))
    lines = maker(fight, seed, history)
    beyond = 0 if whole else lines.random.randint(1, 9)
    for _ in range(400):
        state = fight.state
        if (state.round or 0) > rounds and not (whole and state.question) and (beyond := beyond - 1) < 0:
            break
        try:
            lines.steps.append(fight.do(lines.line()).step)
        except Refused as refused:
            if state.question and refused.code != "no-such-face":
                fight.undo()
    if whole:
        fight.do("note a new round")
    return fight, lines
