import shutil

import pytest

from app.storage.history import History
from tests.app.storage.files import RECORDS


@pytest.fixture
def file(home):
    """The path of a history that doesn't exist yet."""
    home.mkdir()
    return home / "history.sqlite3"


@pytest.fixture(scope="session")
def _file_to_copy(tmp_path_factory):
    path = tmp_path_factory.mktemp("stored") / "history.sqlite3"
    History(path).merge(RECORDS)
    return path


@pytest.fixture
def stored(file, _file_to_copy):
    """The path of a history that holds `RECORDS`."""
    shutil.copy(_file_to_copy, file)
    return file
