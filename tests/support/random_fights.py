"""Random fights of the games that ship: their scenarios, and the samples for their own slots."""

from random import Random

from asalto.engine import Encounter, registry
from asalto.engine.content.powers import powers_of
from asalto.table.testing import fights, lines
from asalto.table.testing.lines import HISTORY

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
POWERS = {
    "bolt": {"range": 30, "to_hit": 4, "damage": "1d8", "type": "fire", "recharge": 5},
    "gust": {"area": "cone 15", "save": "str 12", "damage": "1d4", "half": True, "push": 3, "spends": "mana"},
    "hex": {"cost": "free", "range": 1.5, "to_hit": 2, "apply": '"jinxed" -2 defence for 1 round'},
    "mend": {"heal": "1d6", "uses": 2},
}
SAMPLES = {"TASK": ("attack", "str", "dex"), "POWER": tuple(POWERS)}


def equip(sheets, seed):
    """Shares out some of the fifth edition's spells and features, others for each seed."""
    luck, shipped = Random(seed), powers_of(registry.load("5e"))
    spells = sorted(name for name in shipped if "level" in shipped[name].traits)
    features = sorted(set(shipped) - set(spells))
    for sheet in sheets:
        sheet |= {"features": luck.sample(features, 5), "spells": luck.sample(spells, 8), "slots": [3] * 9}
    sheets[0] |= {"weapons": ["longsword", "longbow", "dagger", "scimitar"], "masteries": ["scimitar"]}
    sheets[2] |= {"legendary": 2, "multiattack": ["2 cudgel + bolt"]}


def random_scenario(game, seed):
    """The cases' cast with more health, in turn without a map, on squares and on hexes."""
    scenario = cast(game, players=[cast(game)["combatants"][0]["side"]], powers=POWERS)
    for sheet, cell in zip(scenario["combatants"], ([2, 3], [5, 3], [3, 4], [6, 3]), strict=True):
        sheet |= {"hp": 2 * sheet["hp"], "powers": list(POWERS), "counters": {"mana": 3}}
        if MAPS[seed % 3]:
            sheet["at"] = cell
    if game == "5e":
        equip(scenario["combatants"], seed)
    if MAPS[seed % 3]:
        scenario["map"] = {"grid": MAPS[seed % 3], "rows": GROUND}
    if seed % 4 == 3:
        scenario["table_dice"] = [scenario["combatants"][0]["name"]]
    if seed % 5 == 4:
        scenario["options"] = {"group_moves": True} if game == "encuentros" else {}
    return scenario


class LineMaker(lines.LineMaker):
    def __init__(self, fight, seed, history=HISTORY):
        super().__init__(fight, seed, history, SAMPLES)
        if self.rules.id == "5e":  # its casters have spells of their own
            del self.samples["POWER"]


def play_randomly(fight, seed, lines, history=HISTORY):
    return fights.play_randomly(LineMaker(fight, seed, history), lines)


def random_fight(game, seed, lines=120, history=HISTORY, path=None):
    """A fight that has been played. Pass `history=()` for one without undo or corrections."""
    fight = Encounter.create(random_scenario(game, seed), path, seed=str(seed))
    for _ in play_randomly(fight, seed, lines, history):
        pass
    return fight
