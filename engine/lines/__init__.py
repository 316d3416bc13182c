"""The line language: from what someone types, in English or Spanish, to a command."""
