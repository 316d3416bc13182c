"""The wording of each kind of event. `narration.py` says which function tells which."""
