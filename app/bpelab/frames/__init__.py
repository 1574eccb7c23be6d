"""Builds what the page draws from a run, an encoded text or an exercise."""
