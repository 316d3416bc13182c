"""The addresses that a game master hands out work on another device."""

import ifaddr
import pytest
import segno
from playwright.sync_api import expect

from asalto.table.web import server
from asalto.table.web.routes import invitations as routes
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


@pytest.fixture
def network(monkeypatch):
    """This machine's addresses on a network, which in truth are further ones on loopback."""
    addresses = ["127.0.0.2"]
    for module in (server, routes):
        monkeypatch.setattr(module, "reachable_at", lambda _: addresses)
    return addresses


def test_the_game_master_lets_the_network_in_by_pointing(serve, call, network):
    served = serve()
    key, page = seated(served, "Ana", "Paco").key, call(served.master)
    page.get_by_role("button", name="Players").click()
    page.get_by_role("button", name="Let this network in").click()
    expect(page.get_by_alt_text("QR code for Ana")).to_be_visible()
    address = page.get_by_label("The address for Ana").input_value()
    assert address == f"http://127.0.0.2:{served.port}/?key={key}"
    expect(call(address).get_by_text("Your turn")).to_be_visible()
    assert served.ask("/_/invitations?open=1", b"", key=True).status == 200


def test_a_host_that_cannot_listen_on_the_network_says_so_and_stays_as_it_was(serve, network):
    served = serve()
    network.append("127.0.0.1")  # on which its port is taken
    assert served.ask("/_/invitations?open=1", b"", key=True).json["code"] == "port-in-use"
    assert invitations(served)["is_here_only"]
    network.pop()
    assert not served.ask("/_/invitations?open=1", b"", key=True).json["is_here_only"]
