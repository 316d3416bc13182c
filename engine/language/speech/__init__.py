"""Sentences as people speak them, turned into exact lines. It is tried only on what is no line as it stands.

`spotting` finds all that the words might mention, in any order. `hearing` cuts the sentence into clauses,
and for each verb that a clause might have, `composing` and `filling` write that verb's line from the
mentions. `strangers` and `leftovers` refuse a reading that may have missed the point, `doubts` weighs the
others, and the least doubtful one is taken.
"""
