"""Every run tries the same examples, so a failure can be repeated. `--hypothesis-profile=thorough` tries new ones."""

import pytest
from hypothesis import HealthCheck, settings

from scripts.serving import serving
from tests.gate import Gate

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=1000, derandomize=False)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def server():
    """The real server, with its default bounds. A test that stops or bounds one starts its own."""
    with serving() as served:
        yield served


@pytest.fixture
def gate(tmp_path_factory):
    gate = Gate(tmp_path_factory.mktemp("gate"))
    yield gate
    gate.open()
