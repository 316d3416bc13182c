"""For each parser, an endless run of mutations of the project's own samples, and of any others."""

import csv
import json
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO, StringIO
from pathlib import Path
from random import Random

from openpyxl import Workbook
from PIL import Image

from asalto.engine import Encounter, registry
from asalto.engine.content.pictures import to_image
from asalto.table.testing.lines import LineMaker

from .mutations import damaged, mutated
from .trials import Trial, play, read_map, read_roster, send

ROOT = Path(__file__).parents[2]
_SAMPLES = Path(__file__).parent / "samples"
_DICE = (
    "2d6+3",
    "4d6r1kh3",
    "1d8[slashing]+1d6[fire]",
    "(2d4+1)*3/2",
    "8d10!>=8",
    "4dF",
    "d%",
    "2d20kl1-1d4",
)
_ROSTERS = (".csv", ".json", ".xml", ".md", ".txt")
_LARGEST_SAMPLE = 120_000


class Inputs:
    def __init__(self, random: Random, scratch: Path, folders: Sequence[Path]) -> None:
        self.random, self.scratch = random, scratch
        self.files = sorted(path for each in (_SAMPLES, *folders) for path in each.rglob("*.*"))

    def by_parser(self) -> dict[str, Iterator[Trial]]:
        games = registry.names()
        return {
            **{f"lines, {game}": self.lines(game) for game in games},
            **{f"sentences, {game}": self.sentences(game) for game in games},
            "dice": self.dice(),
            "stat blocks": self.stat_blocks(),
            **{f"rosters, {suffix}": self.rosters(suffix) for suffix in _ROSTERS},
            "rosters, .xlsx": self.workbooks(),
            "scenarios": self.scenarios(),
            "powers": self.powers(),
            "map files": self._files(".uvtt", self._texts(".uvtt", ".dd2vtt"), read_map),
            "pictures": self.pictures(),
        }

    def lines(self, game: str) -> Iterator[Trial]:
        while True:
            fight = Encounter.create(_cast(game), seed="fuzz")
            maker = LineMaker(fight, self.random.getrandbits(32))
            for _ in range(60):
                line = self.random.choice(("", "", "", "", "odds ", "help ")) + maker.line()
                line = mutated(line, [maker.line()], self.random) if self.random.random() < 0.7 else line
                yield Trial(line, partial(send, fight, line))

    def sentences(self, game: str) -> Iterator[Trial]:
        tests = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("tests/**/test_spoken*.py")))
        said = re.findall(r'"([^"\n]+ [^"\n]+ [^"\n]+)"', tests)
        while True:
            fight = Encounter.create(_cast(game), seed="fuzz")
            send(fight, "start")
            names = list(fight.state.combatants)
            for _ in range(20):
                line = re.sub(r"\b[A-Z]\w+", lambda _: self.random.choice(names), self.random.choice(said))  # noqa: B023
                line = mutated(line, said, self.random)
                yield Trial(line, partial(send, fight, line))

    def dice(self) -> Iterator[Trial]:
        while True:
            dice = mutated(self.random.choice(_DICE), _DICE, self.random)
            critical = f"force Bran: attack Brute with cudgel +{dice} damage dice 20"
            lines = (f"roll {dice}", f"damage Sneak {dice}", "start", critical)
            yield Trial(dice, partial(play, _cast("5e"), *lines))

    def stat_blocks(self) -> Iterator[Trial]:
        blocks = [each for text in self._texts(".md", ".txt") for each in re.split(r"\n(?=## )", text)]
        blocks = [each for each in blocks if re.search(r"\bHP\b|Hit Points", each)]
        return self._files(".txt", blocks, partial(read_roster, game="5e"))

    def rosters(self, suffix: str) -> Iterator[Trial]:
        texts = [text[:6000] if suffix in (".md", ".txt", ".csv") else text for text in self._texts(suffix)]
        return self._files(
            suffix, texts, lambda path: read_roster(path, self.random.choice(registry.names()))
        )

    def workbooks(self) -> Iterator[Trial]:
        book, path = Workbook(), self.scratch / "input.xlsx"
        for row in csv.reader(StringIO(self._texts(".csv")[0][:6000])):
            book.worksheets[0].append(row)
        book.save(saved := BytesIO())
        while True:
            path.write_bytes(data := damaged(saved.getvalue(), self.random))
            yield Trial(data, partial(read_roster, path, "5e"))

    def scenarios(self) -> Iterator[Trial]:
        paths = sorted([*ROOT.glob("games/*/demo.toml"), *ROOT.glob("tests/cases/casts/*.toml")])
        return self._files(".toml", [path.read_text("utf-8") for path in paths], play)

    def powers(self) -> Iterator[Trial]:
        """Crosses of the game's own, with a routine that names them."""
        files = sorted(ROOT.glob("games/fifth/powers/*.toml"))
        known = [each for path in files for each in tomllib.loads(path.read_text("utf-8")).values()]
        known = [each for each in known if each.keys() - {"level", "rounds", "concentration", "cost"}]
        while True:
            power = self.random.choice(known) | self.random.choice(known)
            power["then"] = self.random.sample(known, self.random.choice((0, 0, 1, 2)))
            field = self.random.choice(list(power))
            if isinstance(value := power[field], str):
                power[field] = mutated(value, _DICE, self.random)
            elif type(value) is int:
                power[field] = self.random.choice((0, 1, 9, 10, 1000, 1_000_000))
            routine = mutated("2 dagger + zap|spell", ["attack melee 3"], self.random)
            cast = f"cast zap at Brute{self.random.choice(('', ' level 9'))}"
            lines = (
                cast,
                "attack Brute",
                "sheet",
                "next",
                "next",
                "force Brute: attack Mira",
                "next",
                "next",
            )
            yield Trial(
                json.dumps([power, routine]), partial(play_power, power, lines, multiattack=[routine])
            )

    def pictures(self) -> Iterator[Trial]:
        samples = []
        for kind, mode in (("PNG", "P"), ("PNG", "RGBA"), ("PNG", "I;16"), ("JPEG", "CMYK"), ("WEBP", "RGB")):
            Image.radial_gradient("L").resize((48, 32)).convert(mode).save(saved := BytesIO(), kind)
            samples.append(saved.getvalue())
        while True:
            data = damaged(self.random.choice(samples), self.random)
            yield Trial(data, partial(to_image, data, Path("picture"), 256))

    def _texts(self, *suffixes: str) -> list[str]:
        texts = (path.read_text("utf-8", "replace") for path in self.files if path.suffix in suffixes)
        return [text[:_LARGEST_SAMPLE] for text in texts]

    def _files(self, suffix: str, texts: Sequence[str], use: Callable[[Path], None]) -> Iterator[Trial]:
        path = self.scratch / f"input{suffix}"
        while True:
            path.write_text(text := mutated(self.random.choice(texts), texts, self.random), "utf-8")
            yield Trial(text, partial(use, path))


def _cast(game: str) -> Path:
    return ROOT / "tests/cases/casts" / f"{game}.toml"


def play_power(power: object, lines: Sequence[str], **sheet: object) -> None:
    """Mira has it as `zap`, and the first turn."""
    scenario = tomllib.loads(_cast("5e").read_text("utf-8")) | {"powers": {"zap": power}}
    scenario["combatants"][1] |= {"powers": ["zap"], "slots": [9] * 9, "level": 20, **sheet}
    scenario["combatants"][2]["hp"] = 1_000_000
    play(scenario, "start dice 10 20 5 1", *lines)
