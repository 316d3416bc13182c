"""Deciding a line: from a command and the history so far to the events of its steps. Nothing is written."""
