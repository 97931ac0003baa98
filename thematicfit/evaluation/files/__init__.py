"""Users' tables and published rating sets, read into items and ratings."""
