"""Games that are installed for the length of one test, in this process."""

import importlib
import sys

from asalto.engine import registry
from asalto.engine.rules import Check, InitiativeOrder, Ruleset, carry_out, require_able, roll_dice
from asalto.events import Unit

OFFERED = {}  # where an installed module finds the class that a test defined


class ByD20(InitiativeOrder):
    def roll(self, play, name):
        return roll_dice(play, "1d20", Check(name, "initiative"))

    def modifier(self, scene, name):
        return 0


class Bare(Ruleset):
    """The least that a game can be."""

    id = "toy"
    unit = Unit("m", 100)
    turns = ByD20()
    contents = ()

    def take_action(self, play, verb, action):
        require_able(play, verb, action)
        carry_out(play, verb, action)


class Shelf:
    """Each game gets a folder on `sys.path`, laid out as an installer would leave it."""

    def __init__(self, folder):
        self._folder, self._installed, self._count = folder, {}, 0
        # These list the games as they are imported, and must not keep one that is about to go.
        for command in ("demo", "play", "roster"):
            importlib.import_module(f"asalto.table.cli.commands.{command}")

    def install(self, *contents, name="toy", messages="", source=None, files=None, **attributes):
        """A `Bare` game with these contents and attributes; or `source`, which defines `Game`."""
        if name in self._installed:
            self.remove(name)
        self._count += 1
        root, module = self._folder / str(self._count), f"shelved_{name}"
        OFFERED[name] = type("Offered", (Bare,), {"id": name, "contents": contents, **attributes})
        own = f"from support.games import OFFERED\nclass Game(OFFERED[{name!r}]): ..."
        info = f"{name}_game-2.5.dist-info"
        texts = {
            f"{module}/__init__.py": source or own,
            f"{module}/messages/texts.toml": messages,
            **{f"{module}/{path}": text for path, text in (files or {}).items()},
            f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}-game\nVersion: 2.5\n",
            f"{info}/entry_points.txt": f"[asalto.games]\n{name} = {module}:Game\n",
        }
        for path, text in texts.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text, encoding="utf-8")
        self._installed[name] = str(root)
        sys.path.insert(0, str(root))
        _forget()

    def remove(self, name="toy"):
        sys.path.remove(self._installed.pop(name))
        sys.modules.pop(f"shelved_{name}", None)
        del OFFERED[name]
        _forget()

    def clear(self):
        for name in list(self._installed):
            self.remove(name)


def _forget():
    importlib.invalidate_caches()
    for cached in (registry.load, registry.load_for_reading, registry._entry_points):
        cached.cache_clear()


def scenario(rules="toy", **sheets):
    """Ann and Bob against Cy and Dee, who join in turn. A keyword adds to the sheet of that name."""
    sides = {"Ann": "red", "Cy": "blue", "Bob": "red", "Dee": "blue"}
    combatants = [
        {"name": name, "side": side, "hp": 20, **sheets.get(name, {})} for name, side in sides.items()
    ]
    return {"rules": rules, "players": ["red"], "combatants": combatants}
