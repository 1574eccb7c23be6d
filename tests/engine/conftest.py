import pytest

from bpelab.server.config import Bounds
from bpelab.server.services import Services
from tests.engine.viewer import Viewer


@pytest.fixture
def make_services():
    made = []

    def make(**bounds):
        made.append(Services(Bounds(**bounds)))
        return made[-1]

    yield make
    for services in made:
        services.close()


@pytest.fixture
def services(make_services):
    return make_services()


@pytest.fixture
def viewer(services):
    """At the start of the default preset."""
    viewer = Viewer(services)
    viewer.send("open")
    return viewer
