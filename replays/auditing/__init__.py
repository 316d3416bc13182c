"""The opposite path to folding: each line is decided again, and must come out as it was recorded."""
