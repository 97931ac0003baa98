"""Models and corpora as files: our own archive, and the formats of other tools."""
