"""Sentences as people speak them, turned into exact lines. It is tried only on what is no line as it stands.

`spotting` finds all that the words might mention, in any order. `hearing` cuts the sentence into clauses,
and for each verb that a clause might have, `composing` fills that verb's own grammar from the mentions.
`doubts` weighs what each such reading leaves over, and the least doubtful one is taken.
"""
