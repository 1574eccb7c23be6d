"""The site in Firefox and WebKit. Neither needs a driver: smoke.html drives the site and posts what it saw."""

import json
import os
import queue
import shutil
import signal
import subprocess
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

PATIENCE = 120
# Whatever else a browser wants of the network goes to a closed port on loopback.
FIREFOX_SETTINGS = {"network.proxy.type": 1, "network.proxy.failover_direct": False, "network.dns.disabled": True} | {
    f"network.proxy.{scheme}{key}": value
    for scheme in ("http", "ssl")
    for key, value in (("", "127.0.0.1"), ("_port", 9))
}


def firefox(profile):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("firefox: not installed")
    settings = (f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in FIREFOX_SETTINGS.items())
    (profile / "user.js").write_text("".join(settings))
    return [program, "--headless", "--no-remote", "--profile", profile]


def webkit(profile):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (program and shutil.which("xvfb-run")):
        pytest.skip("webkit: WebKitGTK's MiniBrowser or xvfb is not installed")
    return ["xvfb-run", "--auto-servernum", program, "--enable-write-console-messages-to-stdout=true"]


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_preset_steps_and_own_words_train(browser, site_folder, tmp_path):
    reports, served, profile = queue.Queue(), tmp_path / "served", tmp_path / "profile"
    profile.mkdir()
    command = browser(profile)
    shutil.copytree(site_folder, served / "site")
    shutil.copy(Path(__file__).with_name("smoke.html"), served)

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self):
            reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *given):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/smoke.html"
        with subprocess.Popen(
            [*command, address], env=os.environ | {"HOME": str(profile)}, start_new_session=True
        ) as process:
            try:
                assert reports.get(timeout=PATIENCE) == {"preset": "86", "own": ["5 / 10", "5"]}
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)
                server.shutdown()
