"""Cuts text into words. It knows nothing of merges."""
