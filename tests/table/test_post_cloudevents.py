"""`asalto post --format cloudevents`, to a receiver that reads with the CloudEvents SDK."""

import json
import shutil
import ssl
import subprocess
import time
from email.utils import formatdate

import pytest
from cloudevents.core.bindings.http import HTTPMessage, from_http_event

from support import asalto, spawn, started
from support.receiving import HANG_UP, KEEP_SILENT, TAKEN, receiving

FORMAT = ("--format", "cloudevents")


def read_event(headers, body):
    return from_http_event(HTTPMessage(headers, body))


@pytest.fixture
def receiver():
    with receiving("/events", read_event) as server:
        yield server


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "fight.asalto"
    started("cobardes", "note secret: a trap", "attack Jones dice 15 3 4", "undo", path=path).close()
    return path


def exported(path, view="players"):
    return [json.loads(line) for line in asalto("export", path, "--view", view).out.splitlines()]


def data_of(events):
    return [event.get_data() for event in events]


def test_every_event_arrives_in_order_across_a_refusing_receiver_and_a_killed_sender(path, receiver, waits):
    receiver.answers = [TAKEN, (503, {}, ""), HANG_UP, (429, {"Retry-After": "3"}, ""), TAKEN, (400, {}, "")]
    assert (asalto("post", path, receiver.url, *FORMAT).status, waits) == (2, [0.5, 1, 3])

    receiver.answers = [(202, {}, ""), (204, {}, ""), KEEP_SILENT]
    with spawn("post", path, receiver.url, *FORMAT, "--follow") as sender:
        try:
            *_, unanswered = [receiver.arrivals.get(timeout=60) for _ in range(6 + 3)]
        finally:
            sender.kill()

    asalto("play", path, stdin="damage Paco 3")
    assert asalto("post", path, receiver.url, *FORMAT).status == 0
    assert data_of(receiver.taken) == exported(path)
    assert receiver.taken[4].get_attributes() == unanswered.get_attributes()  # so a repeat can be told


def test_each_view_and_address_has_a_bookmark_but_a_new_token_has_none(path, receiver):
    def post(query, *options):
        receiver.taken.clear()
        assert asalto("post", path, receiver.url + query, *FORMAT, *options).status == 0
        return data_of(receiver.taken)

    assert post("?access_token=a") == exported(path)
    assert post("?access_token=b") == []
    assert post("", "--view", "full") == exported(path, "full")
    assert post("?table=a%20b") == exported(path)
    assert {target for target, _ in receiver.requests} == {
        "/events?access_token=a",
        "/events",
        "/events?table=a%20b",
    }


def test_retry_after_may_be_a_date(path, receiver, waits, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_000_000_000)
    receiver.answers = [
        (status, {"Retry-After": formatdate(1_000_000_090, usegmt=True)}, "") for status in (429, 503)
    ]
    assert (asalto("post", path, receiver.url, *FORMAT).status, waits) == (0, [90, 90])


@pytest.mark.parametrize(
    ("status", "cause"), [(403, "token"), (410, "deleted"), (415, "--format"), (400, "400")]
)
def test_no_event_is_ever_passed_over(path, receiver, status, cause):
    receiver.answers = [(status, {}, '{"code": 200000}')]
    ran = asalto("post", path, receiver.url, *FORMAT)
    assert (ran.status, cause in ran.err, len(receiver.requests)) == (2, True, 1)


@pytest.mark.skipif(not shutil.which("openssl"), reason="the certificate is made with openssl")
def test_a_bad_certificate_is_named_and_a_trusted_one_is_used(path, tmp_path, waits, monkeypatch):
    pem = tmp_path / "receiver.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    with receiving("/events", read_event, tls) as receiver:
        assert "not signed by an authority" in asalto("post", path, receiver.url, *FORMAT).err
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        by_name = receiver.url.replace("127.0.0.1", "localhost")
        assert "for another host" in asalto("post", path, by_name, *FORMAT).err
        assert (receiver.requests, waits) == ([], [])
        assert asalto("post", path, receiver.url, *FORMAT).status == 0
