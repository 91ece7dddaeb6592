import pytest

from app.text.figures import guess_cost_text


@pytest.mark.parametrize(
    ("cost", "text"),
    [(0.046, "0.04"), (0.05, "0.05"), (0.146, "0.15"), (0.246, "0.24"), (0.499, "0.49")],
)
def test_a_cost_is_never_rounded_up_to_a_worse_grade(cost, text):
    assert guess_cost_text(cost) == text
