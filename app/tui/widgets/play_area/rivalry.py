"""The panels that say how things stand against an opponent, in a duel and in a match."""

from collections.abc import Sequence

from app.session.play.view import View
from app.session.settings import CountDisplay
from app.text.rounds import side_names
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    centred_block,
    heading_row,
    paragraph,
    spaced_out,
    stacked,
    table,
)
from app.tui.widgets.play_area.candidates import narrowing_bars
from app.tui.widgets.play_area.status import Status
from core.history.match import Match

_THREATS = {1: "knows your word!", 10: "is very close.", 100: "is closing in."}
"""The warning about a rival who has at most this many candidates left, the most urgent first."""

# A scoreboard is no wider than it needs for its names and totals, and for its games.
_NAMES_AND_TOTALS_WIDTH = 16
_WIDTH_PER_GAME = 4


def rival_warning(rival: str, own_left: int, rivals_left: int) -> str:
    """Return a warning that the named rival is close to finding the player's word, or "".

    `own_left` and `rivals_left` are the numbers of candidates that each side has left. There is no
    warning if the player has fewer, or if the rival still has many.
    """
    if own_left < rivals_left:
        return ""
    for most_left, warning in _THREATS.items():  # the most urgent warning comes first
        if rivals_left <= most_left:
            return f"{rival} {warning}"
    return ""


class DuelRace(Status):
    """A duel's status panel: the number of candidates each side has left, and a comment."""

    def show(self, view: View) -> None:
        """Redraw for the duel's new state. Counts show during play, unless they are turned off."""
        self._view = view
        self._shows_counts = view.under_way and view.counting is not CountDisplay.OFF
        self.border_title = "Words left" if self._shows_counts else "The duel"
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw the bars of candidates left, if they are shown, with the comment under them."""
        bars = self._draw_bars(width) if self._shows_counts else []
        comment_ink = "" if bars else "muted"  # "" is the style of ordinary text
        comment_height = max(height - len(bars), 1)
        comment = paragraph(self._comment(), width, comment_ink, most_lines=comment_height)
        return centred_block(stacked([bars, comment], height), width, height)

    def _candidate_counts(self) -> list[int]:
        """Return the number of candidates that each side has left."""
        return [len(round.boards[0].candidates) for round in self._view.rounds]

    def _draw_bars(self, width: int) -> list[Line]:
        """Draw a bar for each side's candidates left. A full bar is the number at the start."""
        rows = list(zip(side_names(self._view.record), self._candidate_counts(), strict=True))
        _, second_round = self._view.rounds  # one side's count sets the scale for both bars
        [board] = second_round.boards
        at_start = board.counts[0]  # the number of candidates before any guess
        return narrowing_bars(rows, at_start, width, highlight_count=len(rows))

    def _comment(self) -> str:
        """Return the text to show under the bars, which may be empty.

        The computer's remark comes first. While the counts are hidden, the instructions are shown.
        Otherwise there may be a warning that the rival is close to winning.
        """
        view = self._view
        if view.remark:
            return f"“{view.remark}”"
        if not self._shows_counts:
            return self._instruction()
        if view.at_one_keyboard:  # both sides read this screen, so neither is warned of the other
            return ""
        _, rival = side_names(view.record)
        own_left, rivals_left = self._candidate_counts()
        return rival_warning(rival, own_left, rivals_left)

    def _instruction(self) -> str:
        """Return the instructions for a duel. Before it starts, they say who will guess first."""
        view = self._view
        instruction = "Take turns at guessing each other's word."
        if view.under_way:
            return instruction
        names = side_names(view.record)  # in display order, where this side is at `view.own_index`
        own_name = names[view.own_index]
        rival_name = names[1 - view.own_index]
        rival_opens = view.record.rival is not None and view.record.rival.opens
        opener = rival_name if rival_opens else own_name
        return f"{instruction} {opener} will guess first."


class Scoreboard(Status):
    """A match's status, with each side's guesses in every game so far."""

    BORDER_TITLE = "Fewest guesses wins"

    def show(self, view: View) -> None:
        """Redraw with the match's latest scores, noting which sides have finished this game."""
        assert view.match
        self._match = view.match
        self._sides_done = [round.over for round in view.rounds]
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        return centred_block(
            scoreboard(self._match, width, height, self._sides_done), width, height
        )


def scoreboard(
    match: Match, width: int, height: int, sides_done: Sequence[bool] = (False, False)
) -> list[Line]:
    """Draw a match's scores, with a row for each side, a column for each game, and totals.

    A side's points are the guesses that it took. `sides_done` says whether each side has finished
    guessing in the current game. A side that hasn't is shown no points for that game yet.
    """
    game_count = match.games[0].setup.games
    game_numbers = range(1, game_count + 1)
    rows = [heading_row("game", *map(str, game_numbers), "all")]
    for side, name in enumerate(side_names(match.games[-1])):
        points = _final_points_by_game_number(match, side, is_done=sides_done[side])
        cells = [_points_cell(points.get(number)) for number in game_numbers]
        total = Span(str(sum(points.values())), "accent")
        rows.append([[Span(name, "muted")], *cells, [total]])
    table_width = min(width, _NAMES_AND_TOTALS_WIDTH + _WIDTH_PER_GAME * game_count)
    return spaced_out(table(rows, table_width), height)


def _final_points_by_game_number(match: Match, side: int, *, is_done: bool) -> dict[int, int]:
    """Map the number of each game of a match to one side's points, if those can't change any more.

    `side` is 0 or 1. `is_done` says that this side has finished guessing in the current game.
    """
    points = {}
    for game in match.games:
        points_are_final = game.over or is_done
        # `place` has the game's number. It is None only for a round that isn't in a match.
        if game.place and points_are_final:
            points[game.place.number] = game.points[side]
    return points


def _points_cell(points: int | None) -> Line:
    """Return a scoreboard's cell for some points, which is a dot if they aren't known yet."""
    if points is None:
        return [Span("·", "faint")]
    return [Span(str(points))]
