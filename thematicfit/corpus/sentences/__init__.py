"""Sentences with the arguments of their verbs, and where in the text those stand.

`files` cuts a user's input into batches. `parser` parses a batch of text, and `parsed` reads one
that came as trees or as spaCy's documents. All end in the one type of `sentence`, whose
arguments have their `uses`. For English, `encoder` and `word_rules` speed the parser up, and
`mending` mends it.
"""
