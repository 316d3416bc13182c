"""Feeds the parsers damaged and hostile input: `python -m benchmarks.fuzz`."""
