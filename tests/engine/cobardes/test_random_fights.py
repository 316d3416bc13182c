"""Seeded random fights, played until every action, condition, memory and question of the game has come up."""

from asalto.engine import Encounter, registry
from asalto.replays import audit, rebuild
from support import protocol
from support.random_fights import LineMaker, random_scenario

RULES = registry.load("cobardes")

MOST_FIGHTS, LINES = 40, 150

ACTIONS = {verb.id for verb in RULES.verbs.values() if verb.cost} | {"distract", "check", "next"}
QUESTIONS = {"dice", *RULES.choices}
OUTCOMES = {name for name in RULES.text.sections["verdict"] if name.endswith("-success")}
# Any other condition counts only when a rule has caused it.
ONLY_BY_RULING = {"surrendered", "temp-hp", *(name for name in RULES.conditions if name.endswith("-cover"))}
ONLY_BY_RULING |= {"resistant", "vulnerable", "immune"}
EVERYTHING = {
    *(("verb", name) for name in ACTIONS),
    *(("condition", name) for name in RULES.conditions),
    *(("question", name) for name in QUESTIONS),
    *(("verdict", name) for name in OUTCOMES),
}


# What chance seldom sets up. A plot begins in a fresh turn, and the dice stay random.
PLOTS = {
    "stabilise": "set {foe} hp -1; force {me}: stabilise {foe}; next; next; next; heal {foe} 30",
    "first-aid-success": "set {foe} hp -1; force {me}: stabilise {foe} +10; heal {foe} 30",
    "stabilise-success": "set {foe} con 40; set {foe} hp -1; next; next; next; next; heal {foe} 30",
    "survive-success": "apply {foe} helpless for 1 round; force {me}: finish {foe} with unarmed",
    "dead": "add Extra hp 1; damage Extra 11",
    "keep-aim-success": "aim {foe}; distract {me}",
    "keep-running-success": "set {me} con 1; run 9; force {me}: run 9",
    "fatigued": "set {me} con 1; run 9; force {me}: run 9 -10; clear {me} fatigued",
    "half-loaded": "give {me} musket; set {me} holding musket; set {me} ammo.musket 0; reload",
    "dual": "give {me} knife x2; set {me} holding knife, knife; dual {foe}",
    "pickup": "give {me} club; set {me} holding club; drop club; pickup club",
    "draw": "give {me} club; set {me} holding club; stow club; draw club",
    "dodge-blast-success": "give {me} dynamite; set {me} holding dynamite; throw dynamite at {foe}",
    "fuse": "give {me} dynamite; set {me} holding dynamite; plant dynamite fuse 1",
    "douse": "give {me} dynamite; set {me} holding dynamite; plant dynamite fuse 2; douse",
    "throw-back": "give {me} dynamite; set {me} holding dynamite; plant dynamite fuse 2; "
    "force {me}: throw-back at {foe}",
    "near-fuse": "give {me} dynamite; set {me} holding dynamite; throw dynamite at {foe} fuse 1",
    "rode-at": "force {me}: mount; pace trot; move 3; move 5,1; force {me}: dismount",
    "pace": "mount; pace trot; dismount",
    "disarm-back": "give {me} knife; set {me} holding knife; force {me}: disarm {foe} -5",
    "trip-back": "set {foe} acrobatics 9; force {me}: trip {foe} +10",
    "pinned": "force {me}: grapple {foe} pin +10",
    "escape-success": "force {me}: grapple {foe} +10; force {foe}: escape +10",
    "aided-attack": "force {me}: aid {ally} against {foe} attack",
    "aided-defence": "force {me}: aid {ally} against {foe} defence",
    "rising": "prone; stand engaged",
    "dismount": "mount; dismount",
    **{name: f"apply {{foe}} {name} for 1 round" for name in sorted(ONLY_BY_RULING - {"temp-hp"})},
    **{name: f"apply {{foe}} {name} fire" for name in ("resistant", "vulnerable", "immune")},
    "temp-hp": "apply {me} temp-hp 5",
}


class Steered(LineMaker):
    """Leans towards what has not come up yet."""

    def __init__(self, fight, seed, missing):
        super().__init__(fight, seed, history=())
        self.missing, self.plot, self.combatants = missing, [], None

    def line(self):
        self.state = self.fight.state
        if self.plot and not self.state.question:
            return self.plot.pop(0).format(**self.roles())
        return super().line()

    def roles(self):
        if not self.combatants:
            me, everyone = self.state.active or "Paco", self.state.combatants
            side = everyone[me].side if me in everyone else None
            allies = [name for name in everyone if everyone[name].side == side and name != me]
            foes = [name for name in everyone if everyone[name].side != side]
            self.combatants = {"me": me, "ally": self.pick(allies), "foe": self.pick(foes)}
        return self.combatants

    def declaration(self, common):
        wanted = sorted(self.missing)
        if common or not wanted or self.random.random() < 0.5:
            return super().declaration(common)
        _, name = self.pick(wanted)
        if name in PLOTS:
            self.plot, self.combatants = PLOTS[name].split("; "), None
            return "next"
        self.actor, verb = self.state.active, name.removesuffix("-success")
        return self.action(RULES.verbs[verb]) if verb in ACTIONS else super().declaration(common)


def reached_by(events):
    verb = None
    for event in events:
        match event["type"]:
            case "declared":
                verb = event["action"]["verb"]
                yield "verb", verb
            case "asked":
                yield "question", event["question"]
            case "resolved":
                yield "verdict", f"{event['rule']}-{event['outcome']}"
            case "effect_applied" if verb != "apply" or event["effect"]["kind"] in ONLY_BY_RULING:
                yield "condition", event["effect"]["kind"]


def ids_without_words(events):
    for event in events:
        if event["type"] == "resolved":
            yield from unworded(f"{event['rule']}-{event['outcome']}", "verdict")
        if event["type"] == "rolled":
            yield from unworded(event["purpose"], "purpose", "word")
        for part in (*event.get("modifiers", ()), *event.get("against_parts", ()), *event.get("changes", ())):
            if not part.get("label") and part["source"] != "constant":
                yield from unworded(part["source"], "source", "condition", "word")


def unworded(name, *sections):
    return [] if any(f"{section}.{name}" in RULES.text for section in sections) else [name]


def play(seed, missing):
    """Strikes what comes up from `missing`, and checks the narration, the fold, undo, redo and the audit."""
    fight = Encounter.create(random_scenario("cobardes", seed), seed=str(seed))
    send, maker = protocol(fight, ("en", "es")[seed // 3 % 2]), Steered(fight, seed, missing)
    states = [fight.state]
    for _ in range(LINES):
        before, line = fight.state, maker.line()
        reply = send(line)
        assert "None" not in (reply["reason"] or reply["text"]), (seed, line)
        assert not list(ids_without_words(reply["events"])), (seed, line)
        if reply["status"] == "refused":
            assert fight.state == before, (seed, line)
        elif reply["status"] == "done":
            states.append(fight.state)
        missing.difference_update(reached_by(reply["events"]))
    if fight.state.question:
        fight.undo()
    assert rebuild(fight) == fight.state == states[-1], seed
    for earlier in reversed(states[:-1]):
        fight.undo()
        assert fight.state == earlier, seed
    fight.do(f"redo {len(states) - 1}")
    assert fight.state == states[-1], seed
    assert audit(fight).ok, seed


def test_random_fights_reach_everything_and_can_be_folded_and_undone():
    missing = set(EVERYTHING)
    for seed in range(MOST_FIGHTS):
        play(seed, missing)
        if not missing and seed >= 5:  # by then each language has told a fight on each kind of map
            break
    assert not missing
