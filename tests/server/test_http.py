import gzip
from contextlib import closing
from http.client import HTTPConnection

import pytest

from bpelab.server.app import create_app
from tests.server.client import PATIENCE


@pytest.fixture
def get(server):
    def get(path, headers=None):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
            connection.request("GET", path, headers=headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response

    return get


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/", "text/html"),
        ("/healthz", "text/plain"),
        ("/static/js/entries/main.js", "text/javascript"),
        ("/styles.css", "text/css"),
        ("/static/icon.svg", "image/svg+xml"),
    ],
)
def test_what_is_served(get, path, kind):
    response = get(path)
    assert (response.status, response.headers.get_content_type()) == (200, kind)


@pytest.mark.parametrize("path", ["/", "/static/icon.svg", "/missing"])
def test_every_response_is_locked_down(get, path):
    headers = get(path).headers
    policy = dict(rule.split(maxsplit=1) for rule in headers["Content-Security-Policy"].split(";"))
    assert (policy["default-src"], policy["script-src"], policy["connect-src"]) == ("'none'", "'self'", "'self'")
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "no-referrer")


@pytest.mark.parametrize(
    "name", ["", "js", "js/missing.js", "../pyproject.toml", "%2e%2e/templates/page.html", "css/../js/entries/main.js"]
)
def test_static_serves_only_the_listed_files(get, name):
    assert get(f"/static/{name}").status == 404


def test_files_are_compressed_and_checked_on_every_load(get):
    plain, zipped = get("/static/js/core/store.js"), get("/static/js/core/store.js", {"Accept-Encoding": "gzip"})
    assert gzip.decompress(zipped.body) == plain.body
    assert plain.headers["Cache-Control"] == "no-cache"
    assert get("/static/js/core/store.js", {"If-None-Match": plain.headers["ETag"]}).status == 304


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost", 200), ("[::1]:80", 200), ("other.invalid", 403), ("localhost.other.invalid", 403), ("[", 403)],
)
def test_on_loopback_the_host_must_name_it(get, host, status):
    assert get("/healthz", {"Host": host}).status == status


def test_a_hosted_app_answers_to_any_name():
    assert create_app().test_client().get("/healthz", headers={"Host": "course.invalid"}).status_code == 200
