"""What a terminal shows: screens as text, and the prompt."""
