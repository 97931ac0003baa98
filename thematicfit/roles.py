"""The default roles, and the other names that people write for them."""

ROLE_RELATIONS = {
    "agent": ("sbj",),
    "patient": ("obj",),
    "instrument": ("with",),
    "location": ("in", "on", "at"),
}

# Lower case, because a role may be typed in any letter case.
ROLE_ALIASES = {
    "agent": ("sbj", "subj", "subject", "nsubj", "a0", "arg0"),
    "patient": ("obj", "object", "dobj", "theme", "a1", "arg1"),
    "instrument": ("with", "pmod+with", "am-mnr"),
    "location": ("loc", "pmod+loc", "am-loc"),
}

# Not a role of any verb: with it, the verb is the name of a curated prototype.
CURATED = "curated"
