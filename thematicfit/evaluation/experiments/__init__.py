"""The priming and lexical relation experiments of Padó & Lapata (2003)."""
