"""Writes a run in each export format."""
