import gc
import sqlite3
from contextlib import suppress
from functools import lru_cache

import pytest
from hypothesis import HealthCheck, settings

from app.tui import clipboard
from core.solver import crowd
from core.solver.coach import cached_tables
from tests.app.short_lists import use_short_lists
from tests.processes import compile_program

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


def pytest_configure():
    """Compile the program once, before the workers and the tests' own processes import it."""
    compile_program()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the user's data folder and clipboard, and in full colour."""
    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("LANGUAGE", "en")  # or the menu would offer the machine's own language
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(clipboard, "copy", lambda text: False)
    return tmp_path / "home"


@pytest.fixture
def short_lists(monkeypatch):
    """Play on a few dozen words, which spares the solver nearly all its work."""
    use_short_lists(monkeypatch)


@pytest.fixture(autouse=True, scope="session")
def _the_coach_keeps_more_tables():
    """Tests change games far oftener than a player does, and a table's values are dear to redo."""
    make_table = cached_tables._whole_game_table.__wrapped__
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cached_tables, "_whole_game_table", lru_cache(maxsize=32)(make_table))
        yield


@pytest.fixture(autouse=True, scope="session")
def _the_crowd_is_small():
    """Every review of a standard Wordle asks the crowd, and few tests need its precision."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(crowd, "PLAYER_COUNT", 100)
        yield


@pytest.fixture(autouse=True, scope="session")
def _commits_do_not_wait_for_the_disk():
    """Only a power cut could tell the difference, and waiting takes most of a commit's time."""
    connect = sqlite3.connect

    def connect_without_syncing(*arguments, **options):
        connection = connect(*arguments, **options)
        with suppress(sqlite3.Error):  # a damaged or locked file is for the app to find
            connection.execute("PRAGMA synchronous = OFF")
        return connection

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect_without_syncing)
        yield
