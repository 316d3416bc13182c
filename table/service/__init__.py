"""From a line to its reply, whichever interface it came from."""
