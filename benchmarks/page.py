"""The page in Chromium: starting, clicking, running, and a whole book. Each figure has a floor from the same run."""

import asyncio
import random
import statistics
import time
from collections.abc import Iterator
from itertools import pairwise

from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.corpora import bible
from benchmarks.processes import BPELAB, measure, print_table, verdict
from benchmarks.sockets import Client, bare_server, milliseconds, percentile
from scripts.chromium import launch_arguments
from scripts.serving import Served, serving

Row = tuple[str, str, str, str]
_MERGES, _REPEATS = 8000, 7

PAINTED = """([id, unless]) => new Promise((resolve) => {
  const look = () => {
    const text = document.querySelector(`[data-testid=${id}]`)?.textContent;
    if (text && text !== unless) setTimeout(resolve, 0, Date.now() / 1000);
    else requestAnimationFrame(look);
  };
  look();
})"""
CLICK = """() => new Promise((resolve) => {
  const started = performance.now();
  const metric = document.querySelector("[data-testid=metric-phase]");
  const before = metric.textContent;
  // This observer reports after a frame's layout, so the timer fires once that frame has been painted.
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.position = "fixed";
  new ResizeObserver((_, observer) => {
    if (metric.textContent === before) return;
    observer.disconnect();
    setTimeout(() => resolve((performance.now() - started) / 1000, probe.remove()));
  }).observe(probe);
  new MutationObserver(() => (probe.style.width = "1px")).observe(metric, { childList: true });
  document.querySelector("#transport [value=next]").click();
})"""
_FRAME_TIMES = """(seconds) => new Promise((resolve) => {
  const times = [];
  const note = (time) => {
    times.push(time / 1000);
    if (time / 1000 - times[0] < seconds) requestAnimationFrame(note);
    else resolve(times);
  };
  requestAnimationFrame(note);
})"""
_WATCH_TASKS = """() => {
  window.longTasks = [];
  const note = (list) => longTasks.push(...list.getEntries().map((task) => task.duration));
  new PerformanceObserver(note).observe({ type: "longtask" });
}"""


def _new_page(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 1280, "height": 720})


def _opened(browser: Browser, server: Served, fragment: str = "") -> Page:
    page = _new_page(browser)
    page.goto(server.url + fragment)
    expect(page.get_by_test_id("metric-phase")).to_have_text("Idle")
    page.wait_for_timeout(2000)
    return page


def _start(browser: Browser) -> Iterator[Row]:
    times, floors = [], []
    for _ in range(_REPEATS):
        page = _new_page(browser)
        page.wait_for_timeout(1000)  # The browser is already running when the command is given.
        started = time.time()
        with serving() as server:
            page.goto(server.url, wait_until="commit")
            times.append(page.evaluate(PAINTED, ["metric-phase", ""]) - started)
            size = page.evaluate("performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)")
        page.close()
        started = time.time()
        with bare_server():
            floors.append(time.time() - started)
    usable, floor = statistics.median(times), statistics.median(floors)
    peer = f"{usable / floor:.1f} times a bare server's start"
    figure = f"{usable:.2f} s, from {min(times):.2f} to {max(times):.2f}"
    yield "From the command to a usable page", figure, peer, f"1 s, {verdict(usable < 1)}"
    yield "Transferred", f"{size / 1000:.0f} kB", "", f"200 kB, {verdict(size < 200_000)}"


def _rate(page: Page, seconds: float) -> tuple[float, int]:
    times = page.evaluate(_FRAME_TIMES, seconds)
    return (len(times) - 1) / (times[-1] - times[0]), sum(b - a > 0.025 for a, b in pairwise(times))


def _play(browser: Browser, server: Served) -> Iterator[Row]:
    page = _opened(browser, server)
    idle, _ = _rate(page, 2)
    clicks = []
    for _ in range(36):
        clicks.append(page.evaluate(CLICK))
        page.wait_for_timeout(250)
    click = percentile(clicks, 0.95)
    yield (
        "A click's first change, p95",
        milliseconds(click),
        f"{click * idle:.1f} screen frames",
        f"50 ms, {verdict(click < 0.05)}",
    )
    page.close()
    for speed, fragment in ((5, ""), (10, "#v=1&preset=prose&merges=200&speed=10")):
        page = _opened(browser, server, fragment)
        page.keyboard.press(" ")
        rate, late = _rate(page, 8 if speed == 5 else 3)
        figure = f"{rate:.1f} frames a second, {late} late"
        yield (
            f"Run at speed {speed}",
            figure,
            f"{rate / idle:.2f} of the idle page's",
            f"60, {verdict(rate > 0.98 * idle)}",
        )
        page.close()


def _book(browser: Browser) -> Iterator[Row]:
    times = []
    for repeat in range(_REPEATS):
        with serving() as server:
            page = _opened(browser, server, f"#v=1&preset=classic&merges={_MERGES}")
            started = time.time()
            page.set_input_files("#file", bible())
            times.append(page.evaluate(PAINTED, ["metric-tokens", "95"]) - started)
            if repeat == _REPEATS - 1:
                long_tasks = _scrub(page)
            page.close()
    first, command = statistics.median(times), measure([*BPELAB, "train", bible(), "--merges", str(_MERGES)]).seconds
    yield (
        "The Bible's first frame",
        f"{first:.2f} s",
        f"{first / command:.1f} times bpelab train",
        f"1.5 s, {verdict(first < 1.5)}",
    )
    longest = f", the longest {max(long_tasks):.0f} ms" if long_tasks else ""
    yield "Scrubbing it: tasks over 50 ms", f"{len(long_tasks)}{longest}", "", f"none, {verdict(not long_tasks)}"


def _scrub(page: Page) -> list[float]:
    box = page.get_by_label("Timeline").bounding_box()
    assert box
    page.wait_for_timeout(1000)
    page.evaluate(_WATCH_TASKS)
    page.mouse.move(box["x"] + 1, box["y"] + 8)
    page.mouse.down()
    for share in (0.99, 0.01, 0.5):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + 8, steps=100)
    page.mouse.up()
    expect(page.get_by_test_id("metric-phase")).to_have_text("Add to vocabulary")
    tasks: list[float] = page.evaluate("longTasks")
    return tasks


async def _jumps(port: int, book: bytes) -> tuple[float, int]:
    client = await Client.to(port)
    await client.send("open")
    if book:
        await client.send("merges", merges=_MERGES)
        await client.send("text", book, name="book.txt")
    times, sizes = [], []
    for step in [*range(1, 21), *random.Random(1).sample(range(_MERGES), 480)]:
        await asyncio.sleep(0.01)
        started = time.perf_counter()
        await client.send("seek", step=step)
        times.append(time.perf_counter() - started)
        sizes.append(client.last_size)
    await client.websocket.close()
    return percentile(times, 0.95), max(sizes)


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_arguments())
        rows = list(_start(browser))
        with serving() as server:
            rows += _play(browser, server)
        rows += _book(browser)
    with serving() as server, bare_server() as (port, _):
        (jump, size), (floor, _) = (
            asyncio.run(_jumps(server.port, bible().read_bytes())),
            asyncio.run(_jumps(port, b"")),
        )
    rows.append(
        (
            "A jump in it, p95",
            milliseconds(jump),
            f"{jump / floor:.1f} bare round trips",
            f"10 ms, {verdict(jump < 0.01)}",
        )
    )
    rows.append(("Its largest frame", f"{size / 1000:.1f} kB", "", f"32 kB, {verdict(size < 32_000)}"))
    print_table(("Case", "Figure", "Beside its floor", "Target"), rows)


if __name__ == "__main__":
    main()
