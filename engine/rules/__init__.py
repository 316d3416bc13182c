"""The seam between the core and a game: what a ruleset supplies, and what its rules may do. Private.

A game is a `Ruleset` made of small units, `Verb`s and `Condition`s. They look at the table through a
`Scene` and change it only by emitting events on a `Play`, mostly through the modules beside this one.
"""
