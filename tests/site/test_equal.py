"""A built site's worker must give the replies that the native engine gives.

Each session is played natively, and what it sent is then sent again to the worker, in Chromium.
"""

import base64
import gzip
import json
import re
from dataclasses import asdict

import pytest

from bpelab._limits import PAGE_LIMITS
from bpelab.engine.wire import encode
from bpelab.protocol.replies import Failure
from scripts.static_site import serving_site
from tests.browser.conftest import base_url, browser_type_launch_args  # noqa: F401
from tests.engine.viewer import Viewer
from tests.site.sessions import SESSIONS

START = """async (site) => {
  window.worker = new Worker(site.worker, { type: "module" });
  window.until = (message, isLast) => new Promise((resolve, reject) => {
    worker.onerror = reject;
    worker.onmessage = ({ data }) => {
      if (data.kind === "crashed") reject(new Error(data.cause));
      else if (typeof data === "string") heard.push(data);
      else if (data instanceof ArrayBuffer) heard.push(JSON.stringify(new Uint8Array(data).toBase64()));
      if (isLast(typeof data === "string" ? JSON.parse(data) : data)) resolve();
    };
    message.forEach((part) => worker.postMessage(part));
  });
  await until([{ kind: "start", site, base: location.href }], (news) => news.kind === "ready");
}"""
REPLAY = """async (messages) => {
  window.heard = [];
  for (const [text, payload] of messages) {
    const { seq } = JSON.parse(text);
    const ends = (reply) => reply.ack === seq || (reply.seq === seq && /answer|file|error/.test(reply.type));
    await until(payload ? [text, Uint8Array.fromBase64(payload)] : [text], ends);
    await until([{ kind: "ping" }], (news) => news.kind === "free");
  }
  return heard.join("\\n");
}"""
RECORDING = re.compile(r"(?<![\w+/])H4sI[\w+/=]+")


class RecordedViewer(Viewer):
    def __init__(self):
        super().__init__()
        assert asdict(self.host.limits) == asdict(PAGE_LIMITS)
        self.sent = []

    def post(self, kind, data=b"", **fields):
        super().post(kind, data, **fields)
        message = json.dumps({"type": kind, "seq": self.seq, "size": len(data), **fields})
        self.sent.append((message, base64.b64encode(data).decode()))


@pytest.fixture(scope="module")
def hosts(browser, site_folder):
    """The native engine and the site's, which have heard the same messages so far."""
    index = (site_folder / "index.html").read_text(encoding="utf-8")
    constants = json.loads(re.search(r'id="constants"[^>]*>(.*?)</script>', index, re.DOTALL)[1])
    with serving_site(site_folder, "/") as served, browser.new_page() as page:
        # The page itself would start a second worker.
        page.route(served.url, lambda route: route.fulfill(body="", content_type="text/html"))
        page.goto(served.url)
        page.evaluate(START, constants["site"])
        yield RecordedViewer(), page


def comparable(part):
    """A reply, or a file's lines. An html export's recording is unpacked, since gzip's header names the platform."""
    if not isinstance(part, bytes):
        return part
    text = part.decode(errors="surrogateescape")
    return RECORDING.sub(lambda found: gzip.decompress(base64.b64decode(found[0])).decode(), text).split("\n")


@pytest.mark.parametrize("session", SESSIONS)
def test_both_hosts_reply_alike(hosts, session):
    native, page = hosts
    native.sent.clear()
    native.heard.clear()
    try:
        native.send("open")
        native.look()
        session(native)
    finally:
        lines = page.evaluate(REPLAY, native.sent).split("\n")
    assert "failed" not in [failure.code for failure in native.all(Failure)]

    expected = [part if kind == "data" else json.loads(part) for reply in native.heard for kind, part in encode(reply)]
    found = [base64.b64decode(part) if isinstance(part, str) else part for part in map(json.loads, lines)]
    found = [part for part in found if isinstance(part, bytes) or part["type"] != "progress"]
    for on_site, natively in zip(found, expected, strict=True):
        assert comparable(on_site) == comparable(natively)
