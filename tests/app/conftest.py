import pytest
from textual.css.stylesheet import Stylesheet

from app.tui.remote.internals import _parse_once


@pytest.fixture(autouse=True, scope="session")
def _apps_share_parsed_stylesheets():
    """Share parsed stylesheets as a server does, since the tests start hundreds of apps."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", _parse_once)
        yield
