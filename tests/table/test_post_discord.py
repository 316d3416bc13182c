"""`asalto post`, against a server on loopback that answers as Discord would."""

import json
import re
import subprocess
from hashlib import blake2b

import pytest

from asalto.replays import audit
from asalto.table.posting import discord, webhook
from support import asalto, spawn, started
from support.receiving import HANG_UP, KEEP_SILENT, TAKEN, receiving

TOKEN = "s3cr3t-t0ken"


@pytest.fixture
def channel():
    with receiving(f"/api/webhooks/1/{TOKEN}", lambda _, body: json.loads(body)) as server:
        yield server


def messages_in(channel):
    return [message["content"] for message in channel.taken]


def text_in(channel):
    return "\n".join(messages_in(channel))


@pytest.fixture
def fight(tmp_path):
    with started(path=tmp_path / "fight.asalto", players=["mexico"]) as fight:
        yield fight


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
    assert "Jones takes 7 damage." in text_in(channel)
    assert "Undo" in text_in(channel)
    assert not re.search("Lurker|trap|13 hp", text_in(channel))
    assert post().out == "There is nothing new to post.\n"
    fight.do("note later")
    post()
    assert "later" in messages_in(channel)[1]
    assert "Jones" not in messages_in(channel)[1]


def test_a_rounds_end_is_posted_with_its_seal(fight, channel, post):
    for _ in range(4):
        fight.do("next")
    post()
    assert audit(fight, seal=re.search("Seal: (.*)", text_in(channel))[1]).ok


def test_names_and_notes_stay_text(fight, channel, post):
    fight.do('add "# @everyone"')
    fight.do("note **a** _b_ ||c|| `d` ~~e~~ <@123> [f](g) \\")
    post()
    assert r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\` \~\~e\~\~ \<" in text_in(channel)
    assert "\\[f](g) \\\\" in text_in(channel)
    assert not re.search("@everyone|<@123|^#", text_in(channel), re.MULTILINE)
    path, message = channel.requests[0]
    assert (message["allowed_mentions"], path) == ({"parse": []}, f"/api/v10/webhooks/1/{TOKEN}?wait=true")


@pytest.mark.parametrize(
    "link",
    [
        "https://example.org/a_b_c?d=~e#f",
        "https://example.org/@ana/Paco_(el_Niño)",
        "https://example.org/*/maps?id[]=1&of[a]=2",
        "http://example.org",
    ],
)
def test_a_link_stays_whole(fight, channel, post, link):
    fight.do(f"note {'word ' * 174}({link}), *{link}* or {link}.")
    post()
    assert re.findall("<(.*?)>", text_in(channel)) == [link] * 3
    assert rf"\*<{link}>\*" in text_in(channel)


@pytest.mark.parametrize("character", ["ж", "*", "🎲"])
def test_no_message_is_too_long_and_a_restart_within_a_line_skips_and_repeats_nothing(
    fight, channel, post, character
):
    post()
    channel.taken.clear()
    fight.do("note " + character * 3900)
    channel.answers = [TAKEN, (400, {}, "{}")]
    assert (post().status, post().status) == (2, 0)
    assert max(len(message.encode("utf-16-le")) for message in messages_in(channel)) <= 2 * 2000
    assert text_in(channel).count("\\*" if character == "*" else character) == 3900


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
    assert (post().status, waits, len(messages_in(channel))) == (0, [seconds], 1)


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


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (404, 10015, "deleted"),
        (401, 50027, "address is wrong"),
        (400, 10003, "does not exist"),
        (400, 220001, "thread_id"),
        (403, 160005, "locked"),
        (403, 40333, "Cloudflare"),
        (400, 50035, "refused a message with 400/50035"),
    ],
)
def test_each_refusal_names_its_cause(channel, post, status, code, cause):
    channel.answers = [(status, {}, json.dumps({"code": code, "message": "…"}))]
    ran = post()
    assert (ran.status, cause in ran.err, len(channel.requests)) == (2, True, 1)


@pytest.mark.parametrize(("code", "cause"), [(200000, "moderation"), (240000, "harmful")])
def test_a_message_that_will_never_be_taken_is_reported_and_passed(fight, channel, post, code, cause):
    post()
    fight.do("note " + "rude " * 400 + "later")
    channel.answers = [(400, {}, json.dumps({"code": code}))]
    ran = post()
    assert (ran.status, ran.out) == (0, "Posted 1 message.\n")
    assert re.search(f"step 3 on was left out: .*{cause}", ran.err)
    assert "later" in messages_in(channel)[1]
    assert post().out == "There is nothing new to post.\n"


def test_it_tries_again_after_a_time_out(channel, post, monkeypatch):
    monkeypatch.setattr(webhook, "TIMEOUT_SECONDS", 0.3)
    channel.answers = [KEEP_SILENT, (502, {}, "")]
    assert post().status == 0
    assert "Paco is up." in text_in(channel)


def test_it_takes_no_proxy_from_the_environment(channel, post, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{channel.server_port}")
    monkeypatch.setenv("no_proxy", "")
    post()
    assert channel.requests[0][0].startswith("/api/")  # a proxy would be sent the whole address


def test_each_webhook_has_a_bookmark_of_its_own(tmp_path, channel, post):
    post()
    post(tmp_path / "fight.asalto", f"{channel.url}?thread_id=5")
    assert messages_in(channel)[0] == messages_in(channel)[1]
    assert channel.requests[1][0].endswith("?thread_id=5&wait=true")


def test_every_spelling_of_an_address_has_one_bookmark(tmp_path, channel, post, monkeypatch):
    monkeypatch.setattr(discord, "_HOSTS", ["127.0.0.1", "localhost"])
    url = channel.url
    spellings = [
        url,
        f"{url}/",
        f"{url}?wait=false",
        url.replace("api", "api/v9"),
        url.replace("127.0.0.1", "LocalHost"),
    ]
    assert [post(tmp_path / "fight.asalto", each).status for each in spellings] == [0] * 5
    assert (len(channel.requests), len(list(tmp_path.glob("*.posted-*")))) == (1, 1)


@pytest.mark.parametrize(("typed_then", "typed_now"), [("api", "api"), ("api/v10", "api"), ("api", "api/v9")])
def test_a_bookmark_of_release_1_counts(tmp_path, fight, channel, post, typed_then, typed_now):
    post()
    (bookmark,) = tmp_path.glob("*.posted-*")
    identity = (
        f"{fight.events()[0].id}127.0.0.1:{channel.server_port}/{typed_then}/webhooks/1/{TOKEN}?wait=true"
    )
    bookmark.rename(bookmark.with_suffix(f".posted-{blake2b(identity.encode(), digest_size=8).hexdigest()}"))
    assert post(tmp_path / "fight.asalto", channel.url.replace("api", typed_now)).status == 0
    assert (len(channel.requests), list(tmp_path.glob("*.posted-*"))) == (1, [bookmark])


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
    calls = [(url, path), (url,), (path, "extra", url), (path, url, "--view", "full")]
    for arguments in [*calls, *((path, each) for each in addresses)]:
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
            assert "Paco is up." in channel.arrivals.get(timeout=60)["content"]
            fight.do("damage Paco 3")
            assert "Paco takes 3 damage" in channel.arrivals.get(timeout=60)["content"]
        finally:
            poster.kill()
