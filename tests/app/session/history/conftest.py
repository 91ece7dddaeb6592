from datetime import timedelta
from itertools import count

import pytest

from app.storage.history import History
from tests.histories import NOON, someone


@pytest.fixture
def machines(tmp_path):
    """Return one player on two machines, whose clock moves on whenever it is read."""
    minutes = count()

    def clock():
        return NOON + timedelta(minutes=next(minutes))

    first = someone(History(tmp_path / "a" / "history.sqlite3"), clock, seed=97)
    second = someone(History(tmp_path / "b" / "history.sqlite3"), clock, seed=98)
    return first, second
