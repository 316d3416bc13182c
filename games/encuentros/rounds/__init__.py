"""The course of an encounter: its opening, each round's initiative and turns, and its objectives."""
