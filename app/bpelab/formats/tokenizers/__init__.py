"""The files of the real libraries, in and out."""
