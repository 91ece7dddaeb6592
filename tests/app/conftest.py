import pytest
from textual.css.stylesheet import Stylesheet


@pytest.fixture(autouse=True, scope="session")
def _apps_share_parsed_stylesheets():
    """Textual keeps what it has parsed for one app only, and the tests start hundreds."""
    parse_rules = Stylesheet._parse_rules
    parsed = {}

    def parse_once(stylesheet, css, **options):
        theme_variables = tuple(stylesheet._variables.items())
        key = (css, theme_variables, *options.items())
        if key not in parsed:
            parsed[key] = parse_rules(stylesheet, css, **options)
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", parse_once)
        yield
