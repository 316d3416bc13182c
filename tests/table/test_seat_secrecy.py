"""Nothing that a seat is sent holds a secret, or the sheet of anyone whom it does not play."""

import json
import os
import random
import re

import pytest

from asalto.engine import Encounter
from asalto.engine.encounter import referee_of
from asalto.engine.language import complete
from asalto.replays import audit
from asalto.table.service.seats import request_of, state_for
from support import GAMES
from support.random_fights import LineMaker, random_scenario
from support.seats import seated

SEEDS = range(int(os.environ.get("ASALTO_SEEDS", 4)))
SECRETS = re.compile(
    r"lurker|zealots|quagmire|wyrmhex|xiphos|vortex|yarrow|\b(37\d\d|58\d\d)\b", re.IGNORECASE
)
PROBES = (
    *("state", "sheet", "sheet {foe}", "log 50", "explain", "help", "help {slip}", "sheet {slip}", "undo"),
    *("attack {slip}", "{slip}: next", "attack {foe} with {slip}", "cast {slip}", "{foe}: cast {slip}"),
    *("{foe}: attack {me} with {slip}", "spend {foe} {slip}", "clear {me} {slip}", "give {me} {slip}"),
    *("{me} shoots at {slip}", "add {slip}", "odds attack {foe}", "dispute 999", "move 9,6", "yes", "7"),
)
SLIPS = ("Lurke", "Lurkr", "lur", "zealot", "wyrmhe", "xipho", "xi", "vorte", "vo", "yarro")
HALF_TYPED = ("", "attack ", "cast ", "sheet ", "help ", "attack {foe} with ", "{foe}: cast ", "{foe}: draw ")


def with_secrets(game, seed):
    """A secret combatant, and a foe whose sheet has words and figures that are found nowhere else."""
    scenario = random_scenario(game, seed)
    scenario["players"] = scenario["players"] if seed % 2 else []
    scenario["weapons"]["xiphos"] = {"kind": "melee", "damage": "1d4"}
    scenario["powers"] = scenario["powers"] | {"vortex": {"damage": "1d4"}}
    foe = scenario["combatants"][-1]
    foe |= {"hp": 5890, "powers": ["vortex"], "counters": {"yarrow": 5858}}
    lurker = {"name": "Lurker", "side": "zealots", "hp": 3790, "secret": True, "weapons": ["xiphos"]}
    scenario["combatants"].append(lurker | ({"at": [9, 6]} if "map" in scenario else {}))
    return scenario, scenario["combatants"][0], foe["name"]


def without_noise(sent):
    """Times, hashes and seals have any digits in them."""
    return re.sub(r'"(time|hash|seal)": "[^"]*"|\w{5}(-\w{5}){3}', "", json.dumps(sent))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_seat_is_sent_no_secret(game, seed):
    scenario, own, foe = with_secrets(game, seed)
    fight, me = Encounter.create(scenario, seed=str(seed)), own["name"]
    referee, luck, maker = referee_of(fight), random.Random(seed), LineMaker(fight, seed, history=())
    language = luck.choice(["en", "es"])
    send, taken = seated(fight, "pat", me, language=language), 0

    def check(sent, line=""):
        found = {each[0].lower() for each in SECRETS.finditer(without_noise(sent))}
        assert not {word for word in found if word not in line.lower()}, line

    def try_line(line):
        reply = send(line)
        check(reply, line)
        for name, shown in reply["state"]["combatants"].items():
            is_open = name == me or shown["side"] in scenario["players"]
            assert is_open == (shown["abilities"] is not None), (line, name)
        return reply

    fight.do("start")
    for _ in range(120):
        state = fight.state
        if not state.question and luck.random() < 0.15:
            fight.send(luck.choice(["note secret: quagmire", f'apply {me} "wyrmhex" +1 attack secret']))
        line = "next" if state.active == "Lurker" and not state.question else maker.line()
        if "finish" in line:  # its damage is all the hit points that were left
            continue
        if SECRETS.search(line) or re.search(r"\b(set|option|remove)\b", line):
            try_line(line)
            continue  # from the game master, these might rightly give something away
        if try_line(line)["code"] is None:
            taken += 1
        else:
            fight.send(line)
        try_line(luck.choice(PROBES).format(me=me, foe=foe, slip=luck.choice(SLIPS)))
        check(state_for(referee, send.seat, language))
        scope = referee.scope(request_of(send.seat))
        check(complete(luck.choice(HALF_TYPED).format(foe=foe), scope, language))
    assert taken and audit(fight).ok
