import os

import pytest
from hypothesis import settings

os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _private_home(tmp_path_factory, monkeypatch):
    """No test may touch the data of whoever runs it."""
    monkeypatch.setenv("RETRO_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(autouse=True)
def _no_spare_thinking(request, monkeypatch):
    """Playing every deal twice would double the tests' time, so a test has to ask for it."""
    if not request.node.get_closest_marker("spare_frames"):
        monkeypatch.setattr("retro.bots.replay.SPARE_SLICES", 0)
