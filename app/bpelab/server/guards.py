"""Keeps other sites out: the Origin and Host checks, and the headers that lock the page down."""

from urllib.parse import urlsplit

from flask import Request, Response

from bpelab.classroom.network import is_loopback

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)


def names_loopback(request: Request) -> bool:
    """A site that points its own name at 127.0.0.1 still sends that name as the Host."""
    try:
        return is_loopback(urlsplit(f"//{request.host}").hostname or "")
    except ValueError:
        return False


def is_own_origin(request: Request) -> bool:
    """Browsers always send an Origin with a websocket. Other programs need not."""
    origin = request.headers.get("Origin")
    return origin is None or origin.lower().partition("://")[2] == request.host.lower()


def lock_down(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
