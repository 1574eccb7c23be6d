"""What leaves the program and comes back: links, saved files, tables."""
