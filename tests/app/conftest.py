import pytest
from textual.css.stylesheet import Stylesheet


@pytest.fixture(autouse=True, scope="session")
def _apps_share_parsed_stylesheets():
    """Parse each stylesheet once for each theme, and not again for every test's app."""
    parse_rules = Stylesheet._parse_rules
    parsed = {}

    def parse_once(stylesheet, *source, **options):
        key = (source, tuple(options.items()), frozenset(stylesheet._variables.items()))
        if key not in parsed:
            parsed[key] = parse_rules(stylesheet, *source, **options)
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", parse_once)
        yield
