"""Builds the whole app as a folder for static hosting."""
