"""Makes the README's picture: `.venv/bin/python -m scripts.screenshot`."""

from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from scripts.chromium import launch_arguments
from scripts.serving import serving

PICTURE = Path(__file__).parents[1] / "docs" / "screenshot.png"


def main() -> None:
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_arguments())
        page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=1.5)
        page.goto(server.url + "#v=1&preset=classic&merges=10&step=4&phase=best")
        expect(page.get_by_test_id("metric-best")).to_have_text("l + o")
        expect(page.locator("#growth polyline")).to_have_count(2)
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
