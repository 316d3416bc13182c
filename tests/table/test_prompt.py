"""The real prompt, in a process of its own, on a pseudo-terminal of 80 columns."""

import json
import os
import re
import time

import pyte
import pytest

from asalto.engine import Encounter
from support import ASALTO, asalto, cast, started

pytest.importorskip("termios", reason="there is no pseudo-terminal here")
pexpect = pytest.importorskip("pexpect")

UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"
PATIENCE = 60  # seconds, spent only on the way to a failure
COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:[349]\d|10\d)(?:;\d+)*m")


class Terminal:
    def __init__(self, arguments, environment):
        inherited = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "COLUMNS")}
        self.raw = ""
        self.screen = pyte.Screen(80, 200)
        self._stream = pyte.Stream(self.screen)
        self._child = pexpect.spawn(
            ASALTO[0],
            [*ASALTO[1:], "play", *map(str, arguments)],
            env=inherited | {"TERM": "xterm", "LANGUAGE": "", "LC_ALL": "C", "PYTHONUTF8": "1"} | environment,
            dimensions=(200, 80),
            encoding="utf-8",
        )
        self._child.delaybeforesend = None

    @property
    def text(self):
        """pyte's own `display` reads every cell, written or not, which is most of a test's time."""
        rows = [self.screen.buffer[y] for y in range(self.screen.lines)]
        written = ("".join(row[x].data for x in range(max(row, default=-1) + 1)) for row in rows)
        return "\n".join(row.rstrip() for row in written).rstrip()

    def type(self, keys, until):
        """Types, and waits until the foot of the screen matches."""
        self._child.send(keys)
        deadline = time.monotonic() + PATIENCE
        while not re.search(f"(?:{until})\\Z", self.text, re.DOTALL):
            assert time.monotonic() < deadline, f"never saw {until!r} in:\n{self.text}"
            try:
                read = self._child.read_nonblocking(65536, timeout=1)
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                pytest.fail(f"it ended without {until!r}:\n{self.text}")
            self.raw += read
            self._stream.feed(read)

    def leave(self, keys=CTRL_D):
        """The exit status."""
        self._child.send(keys)
        self._child.expect(pexpect.EOF, timeout=PATIENCE)
        self._stream.feed(self._child.before)
        return self._child.wait()

    def close(self):
        self._child.close(force=True)


@pytest.fixture
def fight(tmp_path):
    path = tmp_path / "fight.asalto"
    started("cobardes", path=path).close()
    return path


@pytest.fixture
def prompt():
    opened = []

    def start(*arguments, until=r"\nPaco>", **environment):
        opened.append(Terminal(arguments, environment))
        opened[-1].type("", until)
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.close()


def state_of(path):
    return json.loads(asalto("state", path, "--json").out)


def test_an_unprepared_gunfight_and_the_same_party_in_the_next(prompt, tmp_path):
    first, second = tmp_path / "first.asalto", tmp_path / "second.asalto"
    table = prompt(first, "--rules", "cobardes", "--seed", "a", until="> try: add .*")
    table.type("add Paco side pcs hp 20 initiative 30 with rev\r", "Paco joins.*> add the others.*")
    table.type("add Bandit x6 hp 8 with rev\r", "Bandit 1–6 join enemies.*`start` begins.*")
    table.type("option table_dice pcs\rstart\r", r"\? Paco, roll 1d20 for initiative.*\nPaco> the faces.*")
    table.type("20\r", r"Round 1 · Paco is up \(standard, move\) +then Bandit \d\nPaco>")
    assert "Begins for Paco and Bandit 1–6: flat-footed." in table.text
    assert re.search(r"\n> +50  Paco +pcs +20/20 ■■■■■■  revolver \(6\)\n", table.text)

    table.type("a b2\r15 1 2\r", r"Bandit 2 takes 3 damage.*Paco is up \(move\)[^\n]*\nPaco>")
    table.type("d paco 5\rn\r", r"\nBandit \d>")
    table.type("u\r", r"Undo.*\nPaco>")
    table.type(
        "d b1 9\rlog\r", r"Begins for Bandit 1: dying, prone, helpless.*damage Bandit 1 9 \(p11.*\nPaco>"
    )
    assert table.text.count("In hand") == 1, "the table comes once a round"
    assert table.text.count("Round 1 · ") == 1, "the bar leaves nothing behind"
    assert table.leave() == 0

    table = prompt(second, "--rules", "cobardes", "--roster", first, until="> try: add .*")
    table.type("add side pcs\r\r", r"15/20 ■■■■■·  revolver \(5\).*")


def test_a_map_is_shown_as_it_is_laid_and_painted(prompt, fight):
    table = prompt(fight)
    table.type("map 8 4\r", r"\n +1 +2 +3 +4 +5 +6 +7 +8\n.*\nPaco>")
    table.type("paint wall 4,1\r", r"\n 1 [^\n]*##.*\nPaco>")


def test_in_spanish(prompt, fight):
    table = prompt(fight, "--lang", "es")
    assert re.search(r"Asalto 1 · le toca a Paco \(.*\) +luego Jones", table.text)
    table.type("atcar jones\r", "¿Querías decir «atacar»\\?.*\nPaco>")
    table.type("apl\tjo\ttum\t", "Paco> aplicar Jones tumbado")
    table.type("\r\r", r"Jones +army[^\n]*tumbado.*\nPaco>")
    assert table.leave("salir\r") == 0
    assert "guardadas" in table.text


def test_editing_keys(prompt, fight):
    table = prompt(fight)
    table.type(UP, "\nPaco> start dice 20 15 10 5")  # from before this process began
    table.type(CTRL_C, "dice 20 15 10 5\n.*\nPaco>")
    table.type("d \t", r"Paco> d Jones\n +Jones +army 20/20\n +Smith .*")
    table.type("\t 3\r", r"Smith takes 3 damage.*\nPaco>")
    table.type(UP + "\r", r"Smith takes 3.*Smith takes 3.*\nPaco>")
    table.type("d jones 9" + CTRL_C, r"d jones 9\n.*\nPaco>")
    table.type(
        "\x1b[200~d lupe 1\rd nobody 1\rd lupe 1\x1b[201~\r", r"1 more pasted line was not played.*\nPaco>"
    )
    assert table.leave() == 0
    taken = {name: sheet["damage_taken"] for name, sheet in state_of(fight)["combatants"].items()}
    assert taken == {"Paco": 0, "Jones": 0, "Lupe": 1, "Smith": 6}
    assert COLOUR.search(table.raw)


def test_another_programs_lines_show_up_and_spare_what_is_half_typed(prompt, fight):
    table = prompt(fight)
    table.type("d lu", "Paco> d lu")
    with Encounter.open(fight) as other:
        other.do("give Paco dynamite")
        other.do("draw dynamite")
        other.do("plant dynamite fuse 3")
        other.do("next")
    table.type("", r"From another program:.*Jones is up[^\n]*\n ! Paco's dynamite is lit[^\n]*\nJones> d lu")
    table.type("pe 2\r", r"Lupe takes 2 damage.*\nJones>")
    assert table.text.count("Paco: next") == table.text.count("Lupe takes") == 1
    assert asalto("play", fight, stdin="undo").status == 0
    table.type("", r"Undo.*damage Lupe 2.*\nJones>")


def test_a_sentence_of_two_lines_is_told_once(prompt, fight):
    table = prompt(fight)
    table.type("Paco drops prone and shoots Jones\r", r"2 lines.*\nPaco>")
    assert "another program" not in table.text


def test_names_stay_text_and_no_color_is_honoured(prompt, tmp_path):
    name, path = "[red]<b>x\x1b]0;owned\x07\x9b2J\u202e", tmp_path / "odd.asalto"
    scenario = cast("cobardes")
    scenario["combatants"][0]["name"] = name
    with Encounter.create(scenario, path) as fight:
        fight.do("start dice 20 15 10 5")
        fight.do(f"note {name}")
    shown = re.escape("[red]<b>x�]0;owned��2J�")
    table = prompt(path, NO_COLOR="1", until=f"{shown} is up.*\n{shown}>")
    table.type(UP, f"> note {shown}")
    table.type(CTRL_C + "heal \t", f"\n +{shown} +mexico .*")
    table.type(" 1\r", f"{shown} regains.*\n{shown}>")
    assert not re.search("\x1b]0|\x9b|\u202e", table.raw)
    assert not COLOUR.search(table.raw)
    assert table.screen.title == ""


def test_the_players_view_keeps_secrets_from_the_prompt_too(prompt, fight):
    assert asalto("play", fight, stdin="add Lurker hp 37 initiative -50 secret").status == 0
    table = prompt(fight, "--view", "players")
    assert asalto("play", fight, stdin="d Lurker 5\nnote secret: ambush\nd Jones 2").status == 0
    table.type("", "Jones takes 2 damage.*\nPaco>")
    table.type(UP * 3 + CTRL_C + "a \t", r"\n +Smith +army")
    assert not re.search("Lurker|ambush", table.raw)


def test_a_terminal_that_can_do_nothing_still_plays(prompt, fight):
    table = prompt(fight, TERM="dumb")
    table.type("d jones 4\r", "Jones takes 4 damage.*Paco>")
    assert table.leave("quit\r") == 0
