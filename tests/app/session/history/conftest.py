from datetime import timedelta
from itertools import count

import pytest

from app.storage.history import History
from tests.histories import NOON, someone


@pytest.fixture
def machines(tmp_path):
    """Returns one player on two machines, whose clock moves on whenever it is read."""
    minutes = count()

    def clock():
        return NOON + timedelta(minutes=next(minutes))

    return [someone(History(tmp_path / n / "history.sqlite3"), clock, seed=ord(n)) for n in "ab"]
