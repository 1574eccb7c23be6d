"""The page's own files, compressed. A request can only pick from the list made at start-up."""

import gzip
from functools import lru_cache
from pathlib import Path

from flask import Request, Response

from bpelab._templates import MEDIA_TYPES


def file_response(file: Path, request: Request) -> Response:
    return compressed(file.read_bytes(), MEDIA_TYPES[file.suffix], request)


def compressed(body: bytes, mimetype: str, request: Request) -> Response:
    zipped = request.accept_encodings["gzip"] > 0
    response = Response(_gzip(body) if zipped else body, mimetype=mimetype)
    if zipped:
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    # Checked on every load, so that a page never mixes files from before and after an update.
    response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response


@lru_cache(maxsize=256)
def _gzip(body: bytes) -> bytes:
    return gzip.compress(body, mtime=0)
