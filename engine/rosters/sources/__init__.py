"""The kinds of file that a roster can be, beside a scenario."""
