"""What the set-up panel shows, worded for one game and one language."""
