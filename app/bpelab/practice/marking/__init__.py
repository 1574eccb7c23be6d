"""Marks a class's answers to a set of worksheets."""
