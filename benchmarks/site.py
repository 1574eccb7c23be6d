"""The static site in Chromium, beside the server, a bare Pyodide and native Python, all in one run."""

import gzip
import io
import statistics
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, ClassVar

from playwright.sync_api import Browser, BrowserType, Page, sync_playwright

import bpelab
from benchmarks.corpora import bible
from benchmarks.page import CLICK, PAINTED
from benchmarks.processes import print_table, verdict
from benchmarks.sockets import milliseconds, percentile
from bpelab.site.build import build_site
from bpelab.site.fetching import runtime_files
from scripts.chromium import launch_arguments
from scripts.serving import serving
from scripts.static_site import FileHandler, serving_site

Row = tuple[str, str, str, str]
_MERGES, _REPEATS = 8000, 5
_PYTHON_FILES = ("pyodide", "python-", "bpelab.")
_COMPRESSED = (".html", ".js", ".mjs", ".css", ".svg", ".json", ".wasm")

_WATCH_WORKER = """window.ready = new Promise((resolve) => {
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => data.kind === "ready" && resolve(performance.now() / 1000));
    }
  };
})"""
_BARE = {
    "index.html": b'<link rel="icon" href="data:,"><script>new Worker("bare.js", { type: "module" })</script>',
    "bare.js": b'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage({ kind: "ready" });',
}


class _PlainHost(FileHandler):
    """Notes each response: its path, and the bytes of its headers and of its body."""

    sent: ClassVar[list[tuple[str, int]]] = []

    def flush_headers(self) -> None:
        self.sent.append((self.path, sum(map(len, vars(self)["_headers_buffer"]))))
        super().flush_headers()

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            self.sent.append((self.path, int(value)))
        super().send_header(keyword, value)


class _GzipHost(_PlainHost):
    """Also gzips text and WebAssembly and keeps connections open, as real static hosts do."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def send_head(self) -> BinaryIO | None:
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if not (file.is_file() and file.suffix in _COMPRESSED) or "If-Modified-Since" in self.headers:
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(_gzipped(file))))
        self.send_header("Last-Modified", self.date_time_string(file.stat().st_mtime))
        self.end_headers()
        return io.BytesIO(_gzipped(file))


@cache
def _gzipped(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6)


def _blank(browser: Browser) -> Page:
    """A page with an empty cache."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(_WATCH_WORKER)
    page.wait_for_timeout(500)
    return page


def _first_paint(page: Page, url: str) -> float:
    page.goto(url, wait_until="commit")
    painted: float = page.evaluate(PAINTED, ["metric-phase", ""]) - page.evaluate("performance.timeOrigin / 1000")
    return painted


def _starts(browser: Browser, site: str, bare: str, server: str) -> Iterator[Row]:
    rounds = []
    for _ in range(1 + _REPEATS):  # The first round fills the host's own caches.
        with _blank(browser) as page:
            site_paint, ready = _first_paint(page, site), page.evaluate("ready")
        with _blank(browser) as page:
            server_paint = _first_paint(page, server)
        with _blank(browser) as page:
            page.goto(bare)
            rounds.append((site_paint, server_paint, ready, page.evaluate("ready")))
    paint, server_paint, ready, bare_ready = map(statistics.median, zip(*rounds[1:], strict=True))
    beside = f"{paint / server_paint:.2f} times the server's"
    yield "First paint", f"{paint:.2f} s", beside, f"1.0 times, {verdict(paint <= server_paint)}"
    beside = f"{ready / bare_ready:.2f} times a bare Pyodide's {bare_ready:.2f} s"
    yield "Engine ready", f"{ready:.2f} s", beside, f"1.4 times, {verdict(ready <= 1.4 * bare_ready)}"


def _bytes_sent(chromium: BrowserType, folder: Path, host: type[_PlainHost]) -> tuple[int, int, int]:
    """The bytes of all but Python, of a whole first visit, and of a second visit with the same profile."""
    visits = []
    with TemporaryDirectory() as profile, serving_site(folder, "course", host) as site:
        for _ in range(2):
            host.sent.clear()
            with chromium.launch_persistent_context(profile, **launch_arguments()) as context:
                context.add_init_script(_WATCH_WORKER)
                page = context.new_page()
                page.goto(site.url)
                page.evaluate("ready")
            first = sum(size for path, size in host.sent if not Path(path).name.startswith(_PYTHON_FILES))
            visits.append((first, sum(size for _, size in host.sent)))
    return visits[0][0], visits[0][1], visits[1][1]


def _transfers(chromium: BrowserType, folder: Path) -> Iterator[Row]:
    cases = ("For the first paint", 300), ("A first visit", 12_000), ("A second visit", 100)
    sizes = _bytes_sent(chromium, folder, _GzipHost), _bytes_sent(chromium, folder, _PlainHost)
    for (case, most), size, plain in zip(cases, *sizes, strict=True):
        beside = f"{plain / 1000:,.0f} kB from a host that does not compress"
        yield case, f"{size / 1000:,.0f} kB", beside, f"{most:,} kB, {verdict(size < most * 1000)}"


def _settled(browser: Browser, url: str, is_site: bool) -> Page:
    page = _blank(browser)
    _first_paint(page, url)
    if is_site:
        page.evaluate("ready")
    page.wait_for_timeout(1500)
    return page


def _click(page: Page) -> float:
    clicks = []
    for _ in range(36):
        clicks.append(page.evaluate(CLICK))
        page.wait_for_timeout(200)
    page.close()
    return percentile(clicks, 0.95)


def _book(page: Page) -> float:
    started = time.time()
    page.set_input_files("#file", bible())
    seconds: float = page.evaluate(PAINTED, ["metric-tokens", "95"]) - started
    page.close()
    return seconds


def _native_book() -> float:
    started = time.time()
    bpelab.train(bible().read_text(encoding="utf-8"), _MERGES)
    return time.time() - started


def _books(browser: Browser, site: str) -> Iterator[Row]:
    link, rounds = f"#v=1&preset=classic&merges={_MERGES}", []
    for _ in range(_REPEATS):
        with serving() as server:  # A fresh one, since a server keeps its runs.
            on_server = _book(_settled(browser, server.url + link, False))
        rounds.append((_book(_settled(browser, site + link, True)), on_server, _native_book()))
    ours, on_server, native = map(statistics.median, zip(*rounds, strict=True))
    for peer, seconds in (("the server's", on_server), ("bpelab.train alone,", native)):
        beside = f"{ours / seconds:.2f} times {peer} {seconds:.2f} s"
        yield "The Bible's first frame", f"{ours:.2f} s", beside, f"2.5 times, {verdict(ours <= 2.5 * seconds)}"


def main() -> None:
    bible()
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, bare_folder = Path(name, "site"), Path(name, "bare")
        build_site(folder)
        bare_folder.mkdir()
        for file, data in (runtime_files() | _BARE).items():
            (bare_folder / file).write_bytes(data)
        rows = list(_transfers(playwright.chromium, folder))
        browser = playwright.chromium.launch(**launch_arguments())
        with serving_site(folder, "course", _GzipHost) as site, serving_site(bare_folder, "", _GzipHost) as bare:
            with serving() as server:
                rows += _starts(browser, site.url, bare.url, server.url)
                click, peer = _click(_settled(browser, site.url, True)), _click(_settled(browser, server.url, False))
            beside = f"{click / peer:.2f} times the server's"
            rows.append(("A click, p95", milliseconds(click), beside, f"50 ms, {verdict(click < 0.05)}"))
            rows += _books(browser, site.url)
    print_table(("Case", "Figure", "Beside", "Target"), rows)


if __name__ == "__main__":
    main()
