import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.scenes import START, scenes

# Axe would otherwise fetch the stylesheets itself, which is slow and which the page's policy may refuse.
OPTIONS = "{resultTypes: ['violations'], preload: false}"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violation(open_lab, scheme):
    lab = open_lab(START, color_scheme=scheme)
    lab.page.evaluate(Axe().axe_script)
    found = [
        f"{scene}: {violation['id']} at {node['target']}: {node['failureSummary']}"
        for scene in scenes(lab)
        for violation in lab.page.evaluate(f"axe.run({OPTIONS}).then((results) => results.violations)")
        for node in violation["nodes"]
    ]
    assert not found, "\n".join(found)
