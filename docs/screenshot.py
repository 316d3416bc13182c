"""Takes the README's picture of the browser table again: `uv run docs/screenshot.py`. Needs Chromium."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from asalto.engine import Encounter

PICTURE = Path(__file__).with_name("table.png")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
GROUND = """
.........~~...
.###......~.22
.#........~~.2
.#...%%....~..
.....%%....~#.
.11........~#.
.11..oo...~~..
.....ooo..~...
..........~~..
"""


def gunfighter(name: str, side: str, hp: int, at: list[int], weapon: str = "revolver") -> dict[str, object]:
    return {"name": name, "side": side, "hp": hp, "defence": 13, "attack": 3, "at": at, "weapons": [weapon]}


SCENARIO = {
    "rules": "cobardes",
    "title": "Río Seco",
    "options": {"flat_footed_start": False},
    "map": {"rows": GROUND},
    "weapons": {
        "revolver": {"kind": "firearm", "damage": "2d6", "range": 9, "ammo": 6},
        "sabre": {"kind": "melee", "damage": "1d8"},
    },
    "combatants": [
        gunfighter("Paco", "mexico", 22, [3, 4]),
        gunfighter("Jones", "army", 20, [12, 2]),
        gunfighter("Lupe", "mexico", 18, [3, 6]),
        gunfighter("Smith", "army", 16, [10, 6], "sabre"),
        gunfighter("Chato", "mexico", 15, [4, 8]),
        gunfighter("Miller", "army", 12, [11, 5]),
        gunfighter("Sniper", "army", 10, [14, 2]) | {"secret": True},
    ],
}
ROUNDS = """
start dice 19 17 14 12 9 6 2
move 5,3; attack Miller dice 15 3 4; next
move 9,2; attack Paco dice 16 2 3; next
attack Smith dice 18 4 2; next
move 7,6; next
attack Miller dice 19 4 3; next
next
attack Jones dice 14 2 4; next
attack Paco dice 17 3 3; next
apply Smith shaken for 2 rounds; attack Smith dice 4; next
move 4,6; attack Lupe dice 16 6; next
move 5,7; next
next
attack Jones dice 17 5 2
"""


def photograph(address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1440, "height": 810}, reduced_motion="reduce")
        page.goto(address)
        page.wait_for_selector('#connection[data-state="live"]')
        page.screenshot(path=PICTURE)


def main() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "rio-seco.asalto")
        with Encounter.create(SCENARIO, path, seed="picture") as fight:
            for line in ROUNDS.replace(";", "\n").strip().splitlines():
                fight.do(line)
        asalto = [sys.executable, "-c", "from asalto.table.cli import main; main()"]
        call = [*asalto, "serve", str(path), "--port", "0", "--lang", "en"]
        with subprocess.Popen(call, stdout=subprocess.PIPE, text=True) as server:
            try:
                _, master = (server.stdout.readline().split()[-1] for _ in range(2))
                photograph(master)
            finally:
                server.terminate()
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
