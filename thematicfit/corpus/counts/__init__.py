"""Readers for corpora that are already counted: tables, sparse matrices and the DM tensor."""
