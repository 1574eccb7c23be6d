"""Rooms, in which a class follows one presenter's engine and votes."""
