import pytest
from textual import strip
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet

from app.tui.remote.internals import _NoCache, _parse_once


@pytest.fixture(autouse=True, scope="session")
def _apps_share_parsed_stylesheets():
    """Share parsed stylesheets as a server does, since the tests start hundreds of apps."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", _parse_once)
        yield


@pytest.fixture(autouse=True, scope="session")
def _textual_does_less_bookkeeping():
    """Spare Textual two costs that make no difference to what it draws."""
    no_cache = _NoCache()
    with pytest.MonkeyPatch.context() as patch:
        # Each painted line makes seven caches, which a server does without too.
        patch.setattr(strip, "FIFOCache", lambda size: no_cache)
        # Every rule is hashed for every widget. Textual also hashes by identity, but in Python.
        patch.setattr(RuleSet, "__hash__", object.__hash__)
        yield
