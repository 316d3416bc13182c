"""Random fights of the games that ship: their scenarios, and the samples for their own slots."""

from asalto.engine import Encounter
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
