"""History in words: narration, explanations, and what a correction changed. All of it comes from events."""
