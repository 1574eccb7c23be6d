import pytest

from tests.browser.axe import violations
from tests.browser.scenes import START, scenes


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_axe_finds_no_violation(open_lab, scheme):
    lab = open_lab(START, color_scheme=scheme)
    found = [f"{scene}: {violation}" for scene in scenes(lab) for violation in violations(lab)]
    assert not found, "\n".join(found)
