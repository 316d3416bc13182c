"""Where steps are kept: one protocol, with a log in memory and a log in a file."""
