import pytest

from tests.browser.scenes import START, scenes

OVERFLOW = """() => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
    return { sideways: scrollWidth - clientWidth, down: scrollHeight - clientHeight };
}"""


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_the_page_does_not_scroll_on_a_projector(open_lab, width, height):
    lab = open_lab(START, viewport={"width": width, "height": height})
    for scene in scenes(lab):
        assert lab.page.evaluate(OVERFLOW) == {"sideways": 0, "down": 0}, scene
        metrics = lab.page.locator("#metrics").bounding_box()
        assert metrics["y"] + metrics["height"] <= height, scene


def test_the_page_does_not_scroll_sideways_on_a_phone(open_lab):
    lab = open_lab(START, viewport={"width": 390, "height": 844}, has_touch=True)
    for scene in scenes(lab):
        assert lab.page.evaluate(OVERFLOW)["sideways"] == 0, scene
