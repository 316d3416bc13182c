"""The wording of each kind of event. `narrator.py` says which function tells which."""
