"""Triples to a model: weights, rankings and prototypes."""
