"""The ranking of one row's good guesses, with the player's among them."""

from collections.abc import Mapping

from app.text.review_figures import alternative_figure
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.lines import Line, Span, apart, first_to_fit, gap
from app.tui.widgets.review.turns import GRADE_INKS
from core.coach.alternatives import Alternative, leading

_MOST_SHOWN = 8
_PLACE_WIDTH = 2
_FIGURE_WIDTH = len("<0.1%")


def ranking(
    alternatives: list[Alternative],
    labels: Mapping[str, str],
    look: GameLook,
    size: tuple[int, int],
) -> list[Line]:
    """Draw the best guesses that fit. Those in `labels` are the player's, and are always drawn."""
    width, height = size
    shown = leading(alternatives, min(height, _MOST_SHOWN), kept=labels)
    return [_draw_guess(each, labels.get(each.guess, ""), look, width) for each in shown]


def _draw_guess(alternative: Alternative, label: str, look: GameLook, width: int) -> Line:
    """Draw a guess between its place and its figure, with any label, such as "yours"."""
    place = "…" if alternative.place is None else str(alternative.place)
    guess = [Span(f"{place:>{_PLACE_WIDTH}} ", "faint"), *look.draw_word(alternative.guess)]
    value = alternative_figure(alternative).value.rjust(_FIGURE_WIDTH)
    if not label:
        return apart(guess, [Span(value, "muted")], width)

    figure = [Span(value, GRADE_INKS[alternative.judgement.grade])]
    labelled = apart([*guess, gap(1), Span(f"◂ {label}", "accent")], figure, width)
    marked = apart([*guess, Span("◂", "accent")], figure, width)
    return first_to_fit(width, labelled, marked)
