"""Fits the weights of the measure plausibility, and reports on it. See docs/plausibility.md."""
