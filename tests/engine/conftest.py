import pytest

from tests.engine.viewer import Viewer


@pytest.fixture
def viewer():
    return Viewer.opened()
