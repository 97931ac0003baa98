"""Thematic fit inside PostgreSQL."""
