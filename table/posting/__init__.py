"""Posting a view to a webhook. `poster` delivers; `discord` and `cloudevents` are its formats."""
