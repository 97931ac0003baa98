"""Scores against human judgments."""
