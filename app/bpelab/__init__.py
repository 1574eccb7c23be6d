"""Byte-pair encoding, exact under each course's conventions."""
