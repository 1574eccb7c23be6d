"""A cursor and a clock over a run, and the frames that show it."""
