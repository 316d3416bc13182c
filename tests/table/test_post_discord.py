"""`asalto post`, against a server on loopback that answers as each test says."""

import json
import queue
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from asalto.replays import audit
from asalto.table.discord import webhook
from support import asalto, spawn, started

TOKEN = "s3cr3t-t0ken"
HANG_UP, KEEP_SILENT = "hang up", "keep silent"


class Channel(ThreadingHTTPServer):
    """`answers` are given in order, and then each message is taken."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{TOKEN}"
        self.answers, self.requests, self.messages, self.arrivals = [], [], [], queue.Queue()

    @property
    def text(self):
        return "\n".join(self.messages)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, message))
        answer = self.server.answers.pop(0) if self.server.answers else (200, {}, "{}")
        if answer == KEEP_SILENT:
            self.rfile.read()
        if answer in (HANG_UP, KEEP_SILENT):
            return
        status, headers, body = answer
        if status == 200:
            self.server.messages.append(message["content"])
            self.server.arrivals.put(message["content"])
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def channel():
    with Channel() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def fight(tmp_path):
    with started(path=tmp_path / "fight.asalto", players=["mexico"]) as fight:
        yield fight


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(webhook.time, "monotonic", lambda: 0)
    monkeypatch.setattr(webhook.time, "sleep", waited.append)
    return waited


@pytest.fixture
def post(tmp_path, fight, channel, waits):
    """Whatever comes of it, the token is in no output and in no file."""

    def run(*arguments):
        ran = asalto("post", *(arguments or (tmp_path / "fight.asalto", channel.url)), "--verbose")
        kept = [path.name + path.read_text() for path in tmp_path.glob("*.posted-*")]
        assert TOKEN not in "".join([ran.out, ran.err, *kept])
        return ran

    yield run
    webhook.diagnostics._logger = None


def test_it_posts_the_players_view_once(fight, channel, post):
    for line in ("add Lurker hp 37 secret dice 1", "note secret: a trap", "attack Jones dice 15 3 4", "undo"):
        fight.do(line)
    assert post().out == "Posted 1 message.\n"
    assert "Jones takes 7 damage." in channel.text
    assert "Undo" in channel.text
    assert not re.search("Lurker|trap|13 hp", channel.text)
    assert post().out == "There is nothing new to post.\n"
    fight.do("note later")
    post()
    assert "later" in channel.messages[1]
    assert "Jones" not in channel.messages[1]


def test_a_rounds_end_is_posted_with_its_seal(fight, channel, post):
    for _ in range(4):
        fight.do("next")
    post()
    assert audit(fight, seal=re.search("Seal: (.*)", channel.text)[1]).ok


def test_names_and_notes_stay_text(fight, channel, post):
    fight.do('add "# @everyone"')
    fight.do("note **a** _b_ ||c|| `d` ~~e~~ <@123> [f](g) \\")
    post()
    assert r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\` \~\~e\~\~ \<" in channel.text
    assert "\\[f](g) \\\\" in channel.text
    assert not re.search("@everyone|<@123|^#", channel.text, re.MULTILINE)
    path, message = channel.requests[0]
    assert (message["allowed_mentions"], path) == ({"parse": []}, f"/api/webhooks/1/{TOKEN}?wait=true")


@pytest.mark.parametrize("character", ["ж", "*", "🎲"])
def test_no_message_is_too_long_and_a_restart_within_a_line_skips_and_repeats_nothing(
    fight, channel, post, character
):
    post()
    channel.messages.clear()
    fight.do("note " + character * 3900)
    channel.answers = [(200, {}, "{}"), (400, {}, "{}")]
    assert (post().status, post().status) == (2, 0)
    assert max(len(message.encode("utf-16-le")) for message in channel.messages) <= 2 * 2000
    assert channel.text.count("\\*" if character == "*" else character) == 3900


@pytest.mark.parametrize(
    ("headers", "body", "seconds"),
    [
        ({"Retry-After": "65"}, '{"retry_after": 64.57}', 64.57),
        ({"Retry-After": "7"}, "<html>", 7),
        ({}, '{"retry_after": "soon"}', 1),
        ({"Retry-After": "nan"}, '{"retry_after": -3}', 1),
    ],
)
def test_it_waits_as_long_as_a_rate_limit_says(channel, post, waits, headers, body, seconds):
    channel.answers = [(429, headers, body)]
    assert (post().status, waits, len(channel.messages)) == (0, [seconds], 1)


def test_it_sends_nothing_into_an_empty_bucket(fight, channel, post, waits):
    fight.do("note " + "x" * 2000)
    channel.answers = [(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}, "{}")]
    assert (post().out, waits) == ("Posted 2 messages.\n", [1.5])


@pytest.mark.parametrize(
    ("answer", "tries"),
    [
        ((401, {}, TOKEN), 1),
        ((404, {}, TOKEN), 1),
        ((307, {"Location": "/elsewhere"}, ""), 1),
        ((429, {}, '{"retry_after": 86400}'), 1),
        ((429, {}, '{"retry_after": 2}'), 9),
        ((503, {}, ""), 4),
        (HANG_UP, 4),
    ],
)
def test_it_gives_up_and_a_restart_skips_nothing(channel, post, answer, tries):
    channel.answers = [answer] * 20
    ran = post()
    assert (ran.status, ran.out, len(channel.requests)) == (2, "", tries)
    assert "webhook" in ran.err
    channel.answers = []
    assert post().status == 0
    assert channel.requests[0] == channel.requests[-1]


def test_it_tries_again_after_a_time_out(channel, post, monkeypatch):
    monkeypatch.setattr(webhook, "TIMEOUT_SECONDS", 0.3)
    channel.answers = [KEEP_SILENT, (502, {}, "")]
    assert post().status == 0
    assert "Paco is up." in channel.text


def test_it_takes_no_proxy_from_the_environment(channel, post, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{channel.server_port}")
    monkeypatch.setenv("no_proxy", "")
    post()
    assert channel.requests[0][0].startswith("/api/")  # a proxy would be sent the whole address


def test_each_webhook_has_a_bookmark_of_its_own(tmp_path, channel, post):
    post()
    post(tmp_path / "fight.asalto", f"{channel.url}?thread_id=5")
    assert channel.messages[0] == channel.messages[1]
    assert channel.requests[1][0].endswith("?thread_id=5&wait=true")


@pytest.mark.parametrize("content", ["{", '{"step": 2, "hash": "other"}', '{"step": 99}'])
def test_a_bookmark_that_does_not_fit_is_named(tmp_path, channel, post, content):
    post()
    (bookmark,) = tmp_path.glob("*.posted-*")
    bookmark.write_text(content)
    ran = post()
    assert (ran.status, bookmark.name in ran.err, len(channel.requests)) == (2, True, 1)


def test_a_wrong_call_sends_nothing_and_does_not_repeat_the_address(tmp_path, channel, post):
    path, url = tmp_path / "fight.asalto", channel.url
    addresses = [TOKEN, url.replace("http", "ftp"), f"{url} x", url.replace("/api", "x/api")]
    for arguments in [(url, path), (url,), (path, "extra", url), *((path, each) for each in addresses)]:
        assert post(*arguments).status == 2
    assert channel.requests == []


def test_a_token_never_leaves_the_computer_unencrypted(channel, post, monkeypatch):
    monkeypatch.setattr(webhook, "is_loopback", lambda host: False)
    assert "https://" in post().err
    assert channel.requests == []


def test_follow_posts_each_new_line(tmp_path, fight, channel):
    with spawn(
        "post", tmp_path / "fight.asalto", channel.url, "--follow", stdout=subprocess.DEVNULL
    ) as poster:
        try:
            assert "Paco is up." in channel.arrivals.get(timeout=60)
            fight.do("damage Paco 3")
            assert "Paco takes 3 damage" in channel.arrivals.get(timeout=60)
        finally:
            poster.kill()
