"""`asalto serve` itself."""

import os
import signal
import socket
from subprocess import PIPE
from urllib.parse import urlsplit

import ifaddr
import pytest

from asalto.table.web.server import address_of
from support import asalto, spawn, started
from support.serving import PATIENCE, Client


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_it_prints_both_addresses_takes_a_roster_and_stops_on_ctrl_c_with_a_reader(path, tmp_path):
    started(path=path).close()
    roster = tmp_path / "gang.csv"
    roster.write_text("name,hp\nBandido,9\n", encoding="utf-8")
    options = ("--port", 0, "--roster", roster, "--lang", "en", "--verbose")
    with spawn("serve", path, *options, stdout=PIPE, stderr=PIPE, text=True) as server:
        try:
            players, master = (server.stdout.readline().split()[-1] for _ in range(2))
            table = Client(urlsplit(master).port, master.partition("?key=")[2])
            assert (players, master) == (table.players, table.master)
            assert table.send("add Bandido")["state"]["combatants"]["Bandido"]["hp"] == 9
            with table.feed(f"/events?key={table.key}") as feed:
                feed.until(1)
                server.send_signal(signal.SIGINT)
                _, errors = server.communicate(timeout=PATIENCE)
        finally:
            server.kill()
    assert server.returncode == 0
    assert "Traceback" not in errors
    assert table.key not in errors


def test_a_port_in_use_is_a_clear_error(path):
    started(path=path).close()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = asalto("serve", path, "--port", port)
    assert (ran.status, ran.out) == (2, "")
    assert f"Port {port} is in use" in ran.err


def test_a_missing_fight_is_a_clear_error(path):
    ran = asalto("serve", path, "--port", 0)
    assert (ran.status, ran.out) == (2, "")
    assert path.name in ran.err


def test_the_address_for_every_interface_is_one_that_others_can_use(monkeypatch):
    def having(*addresses):
        adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(each, 24, "eth0") for each in addresses])
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])

    monkeypatch.setattr(socket, "gethostname", lambda: "den")
    having("127.0.0.1", "169.254.0.9", "172.17.0.1", ("2001:db8::7", 0, 0), "192.0.2.7")
    assert address_of("0.0.0.0", 80) == "http://192.0.2.7:80/"
    assert address_of("::", 80) == "http://[2001:db8::7]:80/"
    having("127.0.0.1")
    assert address_of("0.0.0.0", 80) == "http://den:80/"
    assert address_of("::1", 80) == "http://[::1]:80/"
