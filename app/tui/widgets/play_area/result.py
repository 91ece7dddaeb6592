"""The panel at the end of a round, with the outcome, the secret and the player's statistics."""

from app.session.coach.insights import take_ledger_explanation
from app.session.play.any_seat import AnySeat
from app.session.player import Player
from app.text.figures import duration, ledger_figures, ledger_meanings
from app.text.rounds import match_score_text, meaning, outcome
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.tiles import ONE_LINE, SQUARE, first_fitting_shape, tile_row
from app.tui.widgets.canvas.charts import distribution
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    beside,
    blank_if,
    centred_block,
    first_to_fit,
    gap,
    joined,
    padded,
    paragraph,
    stacked,
    width_of,
)
from app.tui.widgets.play_area.rivalry import scoreboard
from core.history.match import Match
from core.ledger import Ledger
from core.phrases import counted

_TWO_COLUMNS_MIN_WIDTH = 70
_COLUMN_GAP = 3
_WIDEST_STATISTICS = 40

_CHART_LINES_BESIDES_WINS = 2  # the heading and the row of losses
_MOST_LINES_KEPT_FOR_CHART = 10
_BLANKS_BETWEEN_PARTS = 2  # one over the metrics, and one over the statistics

# Each part of the panel is drawn more generously if it has this many lines.
_BLANK_UNDER_OUTCOME_MIN_HEIGHT = 5
_SQUARE_TILES_MIN_HEIGHT = 5
_BLANKS_OVER_STATISTICS_MIN_HEIGHT = 11
_BLANK_OVER_CHART_MIN_HEIGHT = 12

_FIGURE_WIDTH = len("luck +0.00")
_LEAST_OUTCOME_HEIGHT = 3  # the outcome, the secret and its definition

_MOST_DEFINITION_LINES = 3
_DEFINITION_GAP = 2
_NARROWEST_DEFINITION = 12


class ResultView(Drawing):
    """The panel for a finished round, which has three parts.

    The verdict is the outcome and the secret. The metrics are the round's par, cost and luck, and a
    daily's streak. The standings are the player's statistics, or a match's scoreboard.
    """

    DEFAULT_CLASSES = "panel side"

    _ledger: Ledger | None = None
    _ledger_round_id = ""
    _explains_ledger = False

    def show(self, seat: AnySeat) -> None:
        """Show the result of a seat's finished round."""
        view = seat.view
        self._record = view.record
        self._match = view.match
        self._round_end_stats = seat.player.round_end_stats(view.record)
        self._look = look_for(view.setup.game, view.rules)
        self.border_title = ""
        is_daily = self._round_end_stats.streak is not None  # only dailies have a streak
        if is_daily:
            self.border_subtitle = f"next in {duration(seat.player.time_to_next_daily())}"
        else:
            self.border_subtitle = ""
        self.redraw()

    def show_ledger(self, player: Player, round_id: str, ledger: Ledger) -> None:
        """Take the ledger (the par, cost and luck) that was worked out for a round, and redraw.

        It is shown only while the round with `round_id` is the one on display. A player's
        first few ledgers are explained.
        """
        self._explains_ledger = take_ledger_explanation(player)
        self._ledger = ledger
        self._ledger_round_id = round_id
        self.redraw()

    # Sharing out the room

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw the outcome, the round's figures and the statistics, in two columns if they fit."""
        if width >= _TWO_COLUMNS_MIN_WIDTH:
            return self._draw_in_two_columns(width, height)
        return self._draw_in_one_column(width, height)

    def _draw_in_two_columns(self, width: int, height: int) -> list[Line]:
        """Draw the outcome above the metrics at the left, and statistics at the right."""
        right_width = min(width // 2, _WIDEST_STATISTICS)
        left_width = width - right_width - _COLUMN_GAP
        metrics = self._draw_metrics(left_width, height)
        outcome_lines = self._draw_outcome_and_secrets(left_width, height - len(metrics))
        left_lines = stacked([outcome_lines, metrics], height)
        right_lines = self._draw_scoreboard_or_statistics(right_width, height)
        left = centred_block(left_lines, left_width, height)
        right = centred_block(right_lines, right_width, height)
        return beside([left, right], _COLUMN_GAP)

    def _draw_in_one_column(self, width: int, height: int) -> list[Line]:
        """Draw the outcome, the metrics and the statistics, from top to bottom.

        Height is reserved for the statistics' bar chart first, and the outcome is fitted into the
        rest. The statistics then get all the height that the outcome didn't use.
        """
        metrics = self._draw_metrics(width, height)
        outcome_height = height - self._height_reserved_for_chart(height) - len(metrics)
        if outcome_height >= _BLANK_UNDER_OUTCOME_MIN_HEIGHT:
            outcome_height -= 1  # for a blank line under it
        outcome_lines = self._draw_outcome_and_secrets(width, outcome_height)

        statistics_height = height - len(outcome_lines) - len(metrics)
        if statistics_height >= _BLANKS_OVER_STATISTICS_MIN_HEIGHT:
            statistics_height -= _BLANKS_BETWEEN_PARTS
        elif self._explains_ledger and statistics_height > self._height_reserved_for_chart(height):
            metrics = [*metrics, []]  # its words would run into those of the statistics
            statistics_height -= 1
        statistics_width = min(width, _WIDEST_STATISTICS)
        statistics = self._draw_scoreboard_or_statistics(statistics_width, statistics_height)
        return centred_block(stacked([outcome_lines, metrics, statistics], height), width, height)

    # The outcome and the secrets

    def _height_reserved_for_chart(self, panel_height: int) -> int:
        """Return the lines to keep for the bar chart: all it needs, but at most half the panel."""
        win_bar_count = len(self._round_end_stats.stats.possible_wins)
        full_chart_height = win_bar_count + _CHART_LINES_BESIDES_WINS
        return min(full_chart_height, _MOST_LINES_KEPT_FOR_CHART, panel_height // 2)

    def _draw_outcome_and_secrets(self, width: int, height: int) -> list[Line]:
        """Draw the round's outcome, over its secret or secrets."""
        headline = paragraph(outcome(self._record), width, self._outcome_ink())
        height_left = height - len(headline)
        secrets = self._secrets()
        if len(secrets) == 1:
            return headline + self._draw_secret(secrets[0], width, height_left)
        two_lines_for_each = 2 * len(secrets)  # so that definitions can wrap
        has_lines_to_spare = height_left > two_lines_for_each
        secret_lines = self._draw_several_secrets(secrets, width, height_left)
        return headline + blank_if(has_lines_to_spare) + secret_lines

    def _outcome_ink(self) -> str:
        """Return the style name for a win, a secret found without winning, or a loss."""
        if self._record.won:
            return "good"
        if self._record.solved:
            return "accent"
        return "alert"

    def _secrets(self) -> list[str]:
        """Return the secrets to reveal: each board's and, in a duel, the player's own."""
        secrets = list(self._record.secrets)
        # Duels and matches both have a rival, but only a duel's result shows both secrets.
        if self._record.rival and not self._match:
            players_own = self._record.rival.secret  # the one that the rival was looking for
            secrets.append(players_own)
        return secrets

    def _draw_secret(self, secret: str, width: int, height: int) -> list[Line]:
        """Draw a secret in tiles, over its part of speech and definition."""
        tiles = self._look.secret_tiles(secret, won=self._record.solved)
        has_room_for_squares = height >= _SQUARE_TILES_MIN_HEIGHT
        preferred_shapes = list(ONE_LINE)  # the tile shapes that are one line high
        if has_room_for_squares:
            preferred_shapes.insert(0, SQUARE)
        shape = first_fitting_shape(len(tiles), width, preferred_shapes)
        lines = tile_row(tiles, shape, self.inks)
        definition = ": ".join(meaning(self._record, secret))  # "noun: a wading bird", or ""
        most_lines = _max_definition_lines(height - len(lines))
        return lines + paragraph(definition, width, "muted", most_lines)

    def _draw_several_secrets(self, secrets: list[str], width: int, height: int) -> list[Line]:
        """Draw each secret beside its definition.

        If there is no room for definitions, or no secret has one, only the secrets are listed.
        """
        words = [self._look.capital(secret) for secret in secrets]
        definitions = [self._definition(secret) for secret in secrets]
        definition_width = width - len(secrets[0]) - _DEFINITION_GAP
        has_room = height >= len(secrets) and definition_width >= _NARROWEST_DEFINITION
        if not has_room or not any(definitions):
            return paragraph(" ".join(words), width, "strong")

        most_lines = _max_definition_lines(height // len(secrets))
        lines = []
        for word, definition in zip(words, definitions, strict=True):
            left = [[Span(word, "strong")]]
            right = paragraph(definition, definition_width, "muted", most_lines)
            lines += beside([left, right], _DEFINITION_GAP)
        return [padded(line, width) for line in lines]

    def _definition(self, word: str) -> str:
        """Return a word's definition without its part of speech, or "" if it has none."""
        entry = meaning(self._record, word)
        if not entry:
            return ""
        _part_of_speech, definition = entry
        return definition

    # The metrics

    def _draw_metrics(self, width: int, height: int) -> list[Line]:
        """Draw the round's ledger once it has been worked out, and any streak."""
        streak = self._draw_streak(width)
        if self._ledger is None or self._ledger_round_id != self._record.id:
            return streak
        if self._explains_ledger:
            explained = _draw_explained_ledger(self._ledger, width)
            if len(explained) + len(streak) + _LEAST_OUTCOME_HEIGHT <= height:
                return explained + streak
        return _draw_ledger(self._ledger, width) + streak

    def _draw_streak(self, width: int) -> list[Line]:
        """Draw the player's streak of dailies, if the round was a daily."""
        streak = self._round_end_stats.streak
        if not streak:
            return []
        text = f"Streak {counted(streak.current, 'day')}, best {streak.best}"
        return paragraph(text, width, "accent")

    # The scoreboard or the statistics

    def _draw_scoreboard_or_statistics(self, width: int, height: int) -> list[Line]:
        """Draw a match's scoreboard or, for any other round, the player's statistics."""
        if self._match:
            return _draw_match(self._match, width, height)
        return self._draw_statistics(width, height)

    def _draw_statistics(self, width: int, height: int) -> list[Line]:
        """Draw the rounds played and the win rate, above a bar chart of guesses per round."""
        stats = self._round_end_stats.stats
        totals = [
            Span(f"{stats.played:,}", "strong"),
            Span(" played, ", "muted"),
            Span(f"{stats.win_percent}%", "strong"),
            Span(" won", "muted"),
        ]
        named_totals = apart([Span(f"{self._round_end_stats.name} ", "muted")], totals, width)
        heading = first_to_fit(width, named_totals, totals)

        chart_height = height - 1  # the heading takes a line
        if height >= _BLANK_OVER_CHART_MIN_HEIGHT:
            chart_height -= 1  # for a blank line over it
        chart = [padded(line, width) for line in distribution(stats, width, chart_height)]
        return stacked([[heading], chart], height)


def _draw_ledger(ledger: Ledger, width: int) -> list[Line]:
    """Draw par, cost and luck on one line. If it is too wide, par is dropped, and then luck."""
    par, cost, luck = (
        [Span(f"{figure.label} ", "muted"), Span(figure.value, "strong")]
        for figure in ledger_figures(ledger)
    )
    roomy = joined([par, cost, luck], gap(2))
    tight = joined([par, cost, luck], gap(1))
    without_par = joined([cost, luck], gap(1))
    return [first_to_fit(width, roomy, tight, without_par, cost)]


def _draw_explained_ledger(ledger: Ledger, width: int) -> list[Line]:
    """Draw par, cost and luck one under another, each beside its meaning."""
    lines = []
    for figure, explanation in zip(ledger_figures(ledger), ledger_meanings(ledger), strict=True):
        label = [Span(figure.label, "muted")]
        named_value = apart(label, [Span(figure.value, "strong")], _FIGURE_WIDTH)
        words = paragraph(explanation, width - _FIGURE_WIDTH - 1, "muted")
        lines += beside([[named_value], words], spacing=1)
    block_width = max(map(width_of, lines))
    return [padded(line, block_width) for line in lines]


def _max_definition_lines(lines_free: int) -> int:
    """Return how many lines a definition may take. It gets one even if no line is free."""
    return max(min(lines_free, _MOST_DEFINITION_LINES), 1)


def _draw_match(match: Match, width: int, height: int) -> list[Line]:
    """Draw a match's scoreboard, over a sentence that says who leads or has won."""
    has_no_winner = not match.over or match.lead == 0
    if has_no_winner:
        ink = "accent"
    elif match.lead > 0:  # the player has won
        ink = "good"
    else:
        ink = "alert"
    who_leads = match_score_text(match)
    sentence = paragraph(who_leads, width, ink)
    scores_height = height - len(sentence) - 1  # a blank line goes between the two
    scores = scoreboard(match, width, scores_height)
    return stacked([scores, sentence], height)
