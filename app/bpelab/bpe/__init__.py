"""Conventions, training, history and encoding. No I/O."""
