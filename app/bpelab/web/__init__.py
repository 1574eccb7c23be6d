"""Flask, the socket and the server: the only package that knows of HTTP."""
