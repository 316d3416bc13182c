"""Scenarios, sheets and weapons as people write them, checked and turned into what the log keeps."""
