"""Lines of text are measured in a terminal's cells."""

import pytest

from app.tui.widgets.canvas.lines import shortened


@pytest.mark.parametrize(
    ("text", "width", "expected"),
    [
        ("Annabel", 7, "Annabel"),
        ("Annabel", 5, "Anna…"),
        ("山田太郎さん", 7, "山田太…"),
        ("山田太郎さん", 6, "山田…"),
    ],
)
def test_shortened_text_fits_its_width_even_with_wide_letters(text, width, expected):
    assert shortened(text, width) == expected
