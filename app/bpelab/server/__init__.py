"""The engine's host on a server: Flask, the socket and the worker processes."""
