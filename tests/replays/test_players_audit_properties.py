"""What the players' own audit proves of any fight. `ASALTO_SEEDS=200` tries more of them."""

import json
import os
import random
import re

import pytest

from asalto.replays import audit
from support import GAMES, asalto, protocol
from support.afresh import told
from support.forgery import rechained, write
from support.hard_fights import HardLines, hard_fight, hard_scenario
from support.views import lines_of, players_view

SEEDS = range(int(os.environ.get("ASALTO_FIRST_SEED", 0)), int(os.environ.get("ASALTO_SEEDS", 2)))
SECRETS = re.compile(r'Lurker|lurkers|trapdoor|hexed|resistant(?!":)|\b(7373|919)\b')


class WithSecrets(HardLines):
    """The lurker suffers and waits, but does nothing that would reveal it."""

    def slot(self, slot):
        word = super().slot(slot)
        return self.slot(slot) if word == "lurkers" else word

    def line(self):
        line = super().line()
        name, active = self.slot("NAME"), self.state.active
        if self.state.question or self.state.round is None:
            return "nothing" if line == "opening" else line  # which could be the lurker's attack
        if active == "Lurker" or re.search("Lurker:|reveal|resistant", line):
            return "next"
        secrets = ["note secret: a trapdoor", f'apply {name} "hexed" +919 attack secret', "damage Lurker 1d6"]
        secrets.append(f"apply {name} resistant fire secret")
        return self.pick([*secrets, f"damage {name} 4 fire"]) if self.random.random() < 0.15 else line


def secretive_fight(game, seed):
    scenario = hard_scenario(game, seed)
    side = "lurkers" if seed % 2 else scenario["combatants"][-1]["side"]
    lurker = {"name": "Lurker", "side": side, "hp": 7373, "secret": True}
    scenario["combatants"].append(lurker | ({"at": [9, 6]} if "map" in scenario else {}))
    fight, lines = hard_fight(game, seed, rounds=2, whole=False, scenario=scenario, maker=WithSecrets)
    send = protocol(fight)
    for _ in range(2):
        send(" ".join(map(str, lines.correction(told(fight)))))
        for line in (lines.line(), lines.pick(["undo", "reroll", "dispute p2 really?"]), lines.line()):
            send(line)
    while fight.state.question:
        if send((fight.state.question.options or ["_"])[-1])["status"] == "refused":
            fight.do(f"strike {told(fight)[-1].step}")
    return fight, lines


def export_of(fight):
    return [json.loads(line) for line in lines_of(players_view(fight))]


def seals_in(events):
    """Each with the number of events that it covers."""
    seals, is_due = [], False
    for count, event in enumerate(events, 1):
        is_due = is_due or event["type"] in ("round_ended", "fight_ended")
        if is_due and event.get("last"):
            seals.append((event["hash"][:20], count))
            is_due = False
    return seals


def changed(event, luck):
    field = luck.choice(sorted(event.keys() - {"hash", "seq"}))
    value = event[field]
    other = (not value) if isinstance(value, bool) else value + 1 if isinstance(value, int) else f"{value}x"
    return event | {field: other}


def forgeries(events, covered, luck):
    for at in (0, covered - 1, *luck.sample(range(covered), 4)):
        before, event, after = events[:at], events[at], events[at + 1 :]
        added = luck.choice([event, {**event, "type": "noted", "text": "agreed"}])
        for forged in ([changed(event, luck)], [], [added, event]):
            yield [*before, *forged, *after]
            if (again := rechained([*before, *forged, *after]))[:covered] != events[:covered]:
                yield again


def assert_honest(fight, path):
    events = export_of(fight)
    seals = [seal for seal, _ in seals_in(events)]
    report = audit(write(path, events), seal=seals)
    assert (report.findings, report.view) == ((), "players")
    assert audit(fight, seal=seals, seen=path).findings == ()
    said = "".join(asalto("audit", path, *options).out for options in (["--json"], ["--lang", "es"]))
    unhashed = re.sub(r'"(hash|seal|seed|commitment|id|time)": ?"[^"]*"', "", path.read_text() + said)
    assert not SECRETS.search(re.sub(r'"seq": ?\d+', "", unhashed))
    return report


@pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in GAMES for seed in SEEDS])
def test_an_honest_export_passes_without_a_secret_and_a_forged_one_fails(game, seed, tmp_path):
    (fight, lines), luck, path = secretive_fight(game, seed), random.Random(seed), tmp_path / "players.jsonl"
    assert assert_honest(fight, path).rolls_checked == 0

    fight.do("end")
    events = export_of(fight)
    shown = [e for e in events if e["type"] == "rolled" and e.get("typed", 0) < len(e["faces"])]
    assert assert_honest(fight, path).rolls_checked == len(shown)
    seal, covered = luck.choice(seals_in(events))
    for forged in forgeries(events, covered, luck):
        assert asalto("audit", write(path, forged), "--seal", seal).status != 0

    send = protocol(fight)
    send("undo")
    for _ in range(10):
        send(lines.line())
    send(" ".join(map(str, lines.correction(told(fight)))))
    assert_honest(fight, path)
    send("end")
    assert_honest(fight, path)
