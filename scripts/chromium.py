"""Finds the Chromium that tests and benchmarks drive. As a program, it exits with 1 if there is none."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

# The headless shell takes about half the processor time of the whole browser.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


def system_chromium() -> str | None:
    found = (shutil.which(name) for name in _NAMES)
    return os.environ.get("CHROMIUM") or next((path for path in found if path and "/snap/" not in path), None)


def launch_arguments() -> dict[str, Any]:
    """With no path, Playwright takes the build that it installed."""
    return {
        "executable_path": system_chromium(),
        "args": ["--disable-background-networking", "--disable-component-update"],
    }


def _is_installed() -> bool:
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


if __name__ == "__main__":
    sys.exit(0 if system_chromium() or _is_installed() else 1)
