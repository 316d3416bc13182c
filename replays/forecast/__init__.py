"""What may come: the odds of one line, and of a whole fight. Both run the real rules and record nothing."""
