"""The panels that only the review of a duel or a match has."""

from collections.abc import Callable

from app.session.coach.review import Review
from app.text.figures import figures_text
from app.text.review_figures import race_figures
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, paragraph
from app.tui.widgets.review.both_sides import both_sides
from app.tui.widgets.review.chance_chart import chance_chart
from core.coach.lessons import Judgement


class DuelPanels:
    """Both sides' guesses, the chart of the chance of winning, and the player's own secret."""

    def __init__(self, review: Review, look: GameLook, select_row: Callable[[int], None]) -> None:
        """Make the panels. A click on a guess or on a bar calls `select_row` with its row."""
        self._review = review
        self._look = look
        self._select_row = select_row
        self._row = 0

        self.both_sides = Sketch(self._draw_both_sides, id="sides", classes="panel")
        self.both_sides.border_title = "Both sides"
        self.chart = Sketch(self._draw_chart, id="chart", classes="panel")
        is_match = review.record.setup.is_match
        self.chart.border_title = "Chance of the match" if is_match else "Chance of winning"
        self.own_secret = Sketch(self._draw_own_secret, id="own-secret", classes="panel")
        self.own_secret.border_title = "Your secret"

    def select(self, row: int, judgement: Judgement | None) -> None:
        """Point at a row, and give the chances of the guess that is on show there."""
        self._row = row
        self.chart.border_subtitle = self._chart_caption(judgement)

    def _chart_caption(self, judgement: Judgement | None) -> str:
        """Return the chance of winning with a guess, and with the best one."""
        if judgement is None or judgement.race is None:
            return ""
        guess = self._look.capital(judgement.played.guess)
        played, *at_best = race_figures(judgement)
        figures = [played._replace(label=guess)]
        figures += [figure._replace(label=figure.brief_label) for figure in at_best]
        return figures_text(figures, " · ")

    def _draw_both_sides(self, width: int, height: int) -> list[Line]:
        if self._review.duel is None:
            return []
        return both_sides(
            self._review.duel,
            self._review.side_names,
            list(self._review.turns),
            self._row,
            self._select_row,
            look=self._look,
            inks=self.both_sides.inks,
            size=(width, height),
        )

    def _draw_chart(self, width: int, height: int) -> list[Line]:
        story = self._review.race_story
        if story is None:
            return paragraph("Thinking…", width, "faint")
        return chance_chart(story, self._row, self._select_row, (width, height))

    def _draw_own_secret(self, width: int, height: int) -> list[Line]:
        return paragraph(self._review.about_own_secret, width, most_lines=max(height, 1))
