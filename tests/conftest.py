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
