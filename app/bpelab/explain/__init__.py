"""Tokens and steps put into words, for the page, the terminal and documents alike."""
