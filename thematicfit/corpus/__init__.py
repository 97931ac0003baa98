"""Files to triples: readers, one a format, and counting."""
