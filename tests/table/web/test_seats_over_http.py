"""A seat's key plays as that seat, is shown no secret, and stops working when it is revoked."""

import json
import re
from contextlib import suppress

import pytest

from asalto.engine import Encounter, Refused
from asalto.table.web.access import Access
from asalto.table.web.routes import FIGHT, ROUTES
from support import GAMES, OPENINGS, asalto, cast
from support.random_fights import LineMaker, random_scenario
from support.serving import seated

SECRETS = ("Lurker", "ghosts", "7531", "1234", "ambush", "cursed", "8642")
TRIES = ("state", "log", "sheet", "sheet Jones", "explain", "help", "odds attack Jones", "whatif strike 3")
TRIES += ("attack Lurk", "attack nobody", "undo", "dispute 2", "attack Jones", "next", "{", "note hello")
TRIES += ("Paco: attack", "Paco: move", "clear Jones", "damage")


@pytest.fixture
def fight(host):
    return host().new_fight("saloon", cast("cobardes", players=["mexico"]), OPENINGS["cobardes"])


def test_a_seat_plays_its_own_combatants_under_its_own_name(fight):
    ana = seated(fight, "Ana", "paco")
    assert ana.send({"line": "damage Jones 9", "as": None})["status"] == "refused"
    assert ana.send({"line": "Lupe: attack Jones", "as": ["Lupe"]})["status"] == "refused"
    played = ana.send({"line": "attack Jones", "by": "the game master", "id": "1"})
    assert played["events"][0]["by"] == "Ana"
    assert played["state"] == ana.ask("/state", key=True).json
    assert not fight.send({"line": "note mine", "id": "1"})["duplicate"]


def test_a_seat_that_asks_for_the_players_view_is_not_shown_its_own_secrets(fight):
    fight.send("add Lurker side ghosts hp 37 secret")
    ana = seated(fight, "Ana", "Lurker")
    assert "Lurker" in ana.ask("/state", key=True).text
    assert ana.ask("/state?view=players", key=True).json == fight.ask("/state").json


def test_the_game_master_lists_gives_and_revokes_seats(fight):
    seat = fight.ask("/seats", {"player": "Ana/María", "combatants": ["paco"]}, key=True).json
    assert (seat["combatants"], seat["address"]) == (["Paco"], f"{fight.players}?key={seat['key']}")
    assert fight.ask("/seats", key=True).json == [seat]
    for body, status in (({"player": "B", "combatants": ["Zed"]}, 422), ({"player": ""}, 422), (b"[", 400)):
        assert fight.ask("/seats", body, key=True).status == status
    for status in (200, 404):
        assert fight.ask("/seats/Ana%2FMar%C3%ADa", key=True, method="DELETE").status == status
    assert fight.ask("/seats", key=True).json == []


def everything(client, steps):
    """All that the routes which a seat may use give to that client, as one text."""
    page = client.ask("/", key=True).text
    query = f"?bookmark={re.search(r'bookmark.:.([0-9a-f_]+)', page)[1]}&parts=ground,walls,doors&name=Jones"
    answers = [client.ask(f"/_/news{query}", key=True)]
    with client.feed(key=True) as feed:
        events = str(feed.until(answers[0].json["seq"]))
    for route in ROUTES:
        path = route.path.removeprefix(FIGHT)
        if route.access in (Access.PLAYERS, Access.SEAT) and path != "/events":
            if route.method == "GET":
                answers += [client.ask(f"{path}{query}&step={n}&steps={n}", key=True) for n in steps]
            else:
                answers += [client.ask(path, line.encode(), key=True) for line in TRIES]
    for answer in answers:
        answer.headers.pop("content-length", None)  # it may spell a secret figure by chance
    return events + "".join(f"{answer.headers.values()}{answer.text}" for answer in answers)


def test_nothing_that_a_seat_is_sent_holds_a_secret_or_anothers_key(host, tmp_path):
    hidden = ["add Lurker side ghosts hp 7531 secret", "damage Lurker 1234", "undo", "note secret: ambush"]
    hidden += ['apply Jones "cursed" secret', "set Jones max_hp 8642"]
    club = host(seat_lines_at_once=1000)
    fight = club.new_fight("saloon", cast("cobardes", players=["mexico"]), OPENINGS["cobardes"], *hidden)
    ana, watcher = seated(fight, "Ana", "Paco"), seated(fight, "Television")
    sent = [everything(client, range(1, 10)) for client in (ana, watcher, fight)]
    assert not any(key in sent[0] for key in (club.key, fight.key, watcher.key, str(tmp_path)))
    *seats, master = (re.sub(r"[0-9a-f]{8,}|[0-9:.]{8,}", "", text) for text in sent)  # hashes and times
    for secret in SECRETS:
        assert secret in master
        assert not any(secret in text for text in seats)


@pytest.mark.parametrize("game", GAMES)
def test_in_a_random_fight_a_seat_is_pushed_the_players_view_and_no_more(host, tmp_path, game):
    with Encounter.create(random_scenario(game, 1), "any", seed="1", store=tmp_path) as own:
        seat, maker = seated(host().at("any"), "Ana", next(iter(own.state.combatants))), LineMaker(own, 1)
        with seat.feed(key=True) as feed:
            for _ in range(100):
                with suppress(Refused):
                    own.do(maker.line())
            rows = asalto("export", "any", "--store", tmp_path, "--view", "players").out.splitlines()
            assert feed.until(len(rows)) == list(map(json.loads, rows))


def test_a_revoked_seat_is_cut_off_from_its_feed_on_every_host(host, address):
    one, other = host(address), host(address)
    fight = one.new_fight("saloon", cast("cobardes"))
    ana, blas = seated(fight, "Ana", "Paco"), seated(fight, "Blas")
    with (
        ana.feed(key=True) as here,
        other.at("saloon", ana.key).feed(key=True) as there,
        other.at("saloon", blas.key).feed(key=True) as kept,
    ):
        fight.ask("/seats/Ana", key=True, method="DELETE")
        fight.send("note afterwards")
        assert "afterwards" not in here.rest() + there.rest()
        while kept.until(0)[-1].get("text") != "afterwards":
            pass
    assert other.at("saloon", ana.key).send("note hello")["code"] == "wrong-key"


def test_a_key_that_is_changed_is_cut_off_too(host, address):
    club = host(address)
    fight = club.new_fight("saloon", cast("cobardes"))
    with fight.feed(key=True) as masters, club.at("saloon").feed(key=True) as hosts:
        assert fight.ask("/key", b"", key=True).json["key"] != fight.key
        masters.rest()
        club.host.store.host_key(renew=True)
        hosts.rest()
    assert club.ask("/fights", key=True).json["code"] == "wrong-key"
