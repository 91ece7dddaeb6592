import gc

import pytest
from hypothesis import HealthCheck, settings

from app.tui import clipboard

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
gc.set_threshold(50_000, 20, 100)  # hundreds of apps make the usual collections a large cost


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the user's data folder and clipboard, and in full colour."""
    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(clipboard, "copy", lambda text: False)
    return tmp_path / "home"
