"""Without the key nothing changes and no secret is served, and other sites' pages get nowhere."""

import re
import socket

from asalto.engine.limits import REQUEST_SIZE

SECRETS = (
    "add Lurker side ghosts hp 7531 secret",
    "damage Lurker 1234",
    "undo",
    "note secret: ambush",
    'apply Paco "cursed" secret',
    "set Jones max_hp 8642",
)


def everything(table, key):
    """All that the routes give, as one text."""
    page = table.ask("/", key=key).text
    bookmark = re.search(r'"bookmark":"(\w+)"', page)[1]
    news = table.ask(f"/_/news?bookmark={bookmark}", key=key)
    routes = [f"/_/{route}={step}" for step in range(1, 10) for route in ("scene?step", "entries?steps")]
    with table.feed(key=key) as feed:
        events = str(feed.until(news.json["seq"]))
    whole = (
        page + news.text + events + "".join(table.ask(route, key=key).text for route in ["/state", *routes])
    )
    assert table.key not in whole
    return re.sub(r"[0-9a-f]{8,}", "", whole)  # a hash may hold any digits


def test_no_route_gives_a_secret_without_the_key(serve):
    table = serve("cobardes", *SECRETS, players=["mexico"])
    master, players = everything(table, key=True), everything(table, key=False)
    for secret in ("Lurker", "ghosts", "7531", "1234", "ambush", "cursed", "8642"):
        assert secret in master
        assert secret not in players
    assert "Jones" in players


def test_only_the_key_opens_the_game_masters_routes(serve):
    table = serve()
    before = table.fight.events()
    for route, body in (
        ("/lines", b"next"),
        ("/_/lines", b"next"),
        ("/_/completions", b"a "),
        ("/_/changeable", None),
    ):
        assert table.ask(route, body).json["code"] == "needs-key"
        for wrong in ("", "x", "%C3%B1", table.key[:-1]):
            assert table.ask(f"{route}?key={wrong}", body)[0] == 403
        assert table.ask(route, body, Authorization="Bearer x").json["code"] == "wrong-key"
    assert table.fight.events() == before
    assert table.ask(f"/lines?key={table.key}", b"next").json["status"] == "done"


def test_a_browser_with_an_old_key_is_told_so_in_words(serve):
    assert serve().ask("/?key=old", Accept="text/html").text.startswith("That key is not this table's.")


def test_another_sites_page_is_refused_even_with_the_key(serve):
    table = serve()
    before = table.fight.events()
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", f"{table.players[:-1]}.example"):
        assert table.ask("/lines", b"next", key=True, Origin=origin).json["code"] == "foreign-origin"
    for host in ("other.example", f"other.example:{table.port}", "192.0.2.7", "[", ""):
        assert table.ask("/state", Host=host).json["code"] == "foreign-host"
        assert table.ask("/lines", b"next", key=True, Host=host, Origin=f"http://{host}").status == 403
    assert table.fight.events() == before
    for host in (f"127.0.0.1:{table.port}", f"localhost:{table.port}", "[::1]:80"):
        assert table.ask("/lines", b"note x", key=True, Host=host, Origin=f"http://{host}").status == 200


def test_on_every_address_it_answers_to_addresses_and_the_machines_name_alone(serve):
    table = serve(host="0.0.0.0")
    for host in ("192.0.2.7:8420", "[2001:db8::7]:8420", socket.gethostname(), "localhost"):
        assert table.ask("/lines", b"note x", key=True, Host=host).status == 200
        assert table.ask("/lines", b"note x", key=True, Host=host, Origin=f"http://{host}").status == 200
        assert table.ask("/lines", b"note x", key=True, Host=host, Origin="http://192.0.2.8").status == 403
    assert table.ask("/state", Host="other.example:8420").json["code"] == "foreign-host"


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_length(serve):
    table = serve()
    assert table.ask("/lines", b"", key=True, Content_Length=str(10**10)).status == 413
    assert table.ask("/lines", iter([b"x" * (REQUEST_SIZE + 1)]), key=True).status == 413
    assert table.ask("/lines", b"x" * REQUEST_SIZE, key=True).json["code"] == "line-too-long"


def test_answers_carry_the_policy_and_are_never_cached(serve):
    table = serve()
    for route in ("/", "/state", "/missing", "/?key=old"):
        headers = table.ask(route).headers
        assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert (headers["referrer-policy"], headers["cache-control"]) == ("no-referrer", "no-store")
