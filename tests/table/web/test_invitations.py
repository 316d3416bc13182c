"""The addresses that a game master hands out work on another device."""

import ifaddr
import segno

from support import cast
from support.serving import seated


def invitations(fight):
    return fight.ask("/_/invitations", b"", key=True).json


def test_on_loopback_there_is_no_code_to_scan(serve):
    served = serve()
    given = invitations(served)
    assert given["is_here_only"]
    assert given["screens"]["tv"] == {"address": f"{served.players}tv", "code": None}


def test_on_every_address_a_code_has_the_networks_though_the_game_master_is_on_loopback(serve, monkeypatch):
    own = [ifaddr.IP(each, 24, "eth0") for each in ("127.0.0.1", "172.17.0.1", "192.168.1.20")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("eth0", "eth0", own)])
    served = serve(host="0.0.0.0")
    key = seated(served, "Ana", "Paco").key
    (seat,) = invitations(served)["seats"]
    assert seat["address"] == f"http://192.168.1.20:{served.port}/?key={key}"
    assert seat["code"] == segno.make_qr(seat["address"]).svg_data_uri(light="#fff", omitsize=True)


def test_behind_a_proxy_the_screens_get_one_seat_that_plays_nobody(host):
    fight = host(public_url="https://tables.example/asalto").new_fight("den", cast("cobardes"))
    seated(fight, "TV", "Paco")
    given = invitations(fight)
    assert given == invitations(fight)
    page, _, key = given["screens"]["overlay"]["address"].partition("?key=")
    assert page == "https://tables.example/asalto/f/den/overlay"
    assert [seat["combatants"] for seat in given["seats"] if key in seat["address"]] == [[]]
    assert fight.ask("/overlay", key=key).status == 200
