"""The fifth edition, by the System Reference Document 5.2.1."""
