"""A daily's leaderboard, on the friends' page."""

from app.session.accounts.leaderboard import DAYS_COUNTED, Leaderboard, Standing
from app.text.figures import mean_text
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, stacked, table

_ROWS_FOR_TWO_TABLES = 8
_ROWS_BESIDE_TWO_TABLES = 3  # a heading each, and a gap


class Leaders(Drawing):
    """Today's leaders and, if there is room, those of the last days."""

    _board: Leaderboard | None = None

    def __init__(self, own_id: int) -> None:
        super().__init__(classes="panel")
        self._own_id = own_id

    def show(self, board: Leaderboard) -> None:
        self._board = board
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        board = self._board
        if board is None:
            return []
        if height >= _ROWS_FOR_TWO_TABLES:
            most_rows = (height - _ROWS_BESIDE_TWO_TABLES) // 2
        else:
            most_rows = max(height - 1, 1)
        todays_scores = [(standing, standing.results[0].score) for standing in board.today]
        recent_scores = [(standing, _recent_score(standing)) for standing in board.dailies]
        today = [
            [Span(f"Today, #{board.daily_number}", "accent")],
            *self._table(todays_scores, width, most_rows),
        ]
        recent = [
            [Span(f"The last {DAYS_COUNTED} days", "accent")],
            *self._table(recent_scores, width, most_rows),
        ]
        return stacked([today, recent])

    def _table(self, scores: list[tuple[Standing, str]], width: int, most_rows: int) -> list[Line]:
        """Return the leaders and, if they are further down, this visitor."""
        if not scores:
            return [[Span("Nobody yet", "muted")]]
        own_further_down = [
            (standing, score)
            for standing, score in scores[most_rows:]
            if standing.account_id == self._own_id
        ]
        shown = scores[: most_rows - len(own_further_down)] + own_further_down
        return table([self._row(standing, score) for standing, score in shown], width)

    def _row(self, standing: Standing, score: str) -> list[Line]:
        who = [Span(f"{standing.place:>2} ", "muted"), Span(standing.name)]
        if standing.account_id == self._own_id:
            who.append(Span(" (you)", "muted"))
        return [who, [Span(score, "muted")]]


def _recent_score(standing: Standing) -> str:
    if not standing.wins:
        return "none won"
    return f"{standing.wins} won in {mean_text(standing.mean_guesses)}"
