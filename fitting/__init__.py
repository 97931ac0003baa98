"""The scripts that made the shipped data and weights, and that report on them."""
