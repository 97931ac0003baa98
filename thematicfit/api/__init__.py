"""The Python API: the jobs that join files, models and the store."""
