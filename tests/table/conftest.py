import pytest

from asalto.table.posting import webhook


@pytest.fixture
def waits(monkeypatch):
    """The pauses that `post` would have made."""
    waited = []
    monkeypatch.setattr(webhook.time, "monotonic", lambda: 0)
    monkeypatch.setattr(webhook.time, "sleep", waited.append)
    return waited
