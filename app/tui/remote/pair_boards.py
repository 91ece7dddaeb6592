"""The two sides of a duel or a match, as a watcher sees them."""

from app.session.rooms.watched import WatchedPair, WatchedSide
from app.tui.remote.game_cards import GameCard, GuessRow, clue_row, draw_cards, filled_up
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, centred_block, paragraph, stacked
from core import Setup
from core.phrases import counted, listed

_ROWS_IN_A_DUEL = 8  # at first, since a duel has no limit on tries


class PairBoards(Drawing):
    DEFAULT_CSS = stylesheet("remote")
    SCOPED_CSS = False
    _pair: WatchedPair | None = None

    def show(self, setup: Setup, pair: WatchedPair) -> None:
        if pair == self._pair:
            return
        self._pair = pair
        self._setup = setup
        self._look = look_for(setup.game, pair.rules)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        pair = self._pair
        if pair is None:
            return []
        news = paragraph(_progress(pair), width, "strong")
        news += paragraph(_standing_in_match(pair, self._setup), width, "muted")
        boards = self._boards(pair, width, height - len(news) - 1)
        return centred_block(stacked([boards, news], height), width, height)

    def _boards(self, pair: WatchedPair, width: int, height: int) -> list[Line]:
        """Draw both sides' guesses, or only their latest if there is no room for all."""
        most_guesses = max(len(side.clues) for side in pair.sides)
        is_over = any(side.secret for side in pair.sides)
        fewest_rows = 1 if is_over else self._setup.tries or _ROWS_IN_A_DUEL
        for row_count in range(max(most_guesses, fewest_rows), 0, -1):
            cards = []
            for side in pair.sides:
                rows = [clue_row(clue, self._look) for clue in side.clues[-row_count:]]
                rows = filled_up(rows, row_count, pair.rules.length, visible=not is_over)
                cards.append(self._card(side, rows))
            if lines := draw_cards(cards, self.inks, width, height):
                return lines
        return []

    def _card(self, side: WatchedSide, rows: list[GuessRow]) -> GameCard:
        is_awaited = side.is_choosing or side.is_guessing
        name = Span(side.name, "accent" if is_awaited else "strong")
        status = counted(len(side.clues), "guess") if side.clues else ""
        notes = []
        if side.secret:
            notes.append([Span("It was ", "muted"), *self._look.draw_word(side.secret)])
        return GameCard(name, status, rows, notes)


def _progress(pair: WatchedPair) -> str:
    """Return a sentence on whose turn it is, or on how the game ended."""
    choosers = [side.name for side in pair.sides if side.is_choosing]
    guessers = [side.name for side in pair.sides if side.is_guessing]
    if choosers:
        return f"Waiting for {listed(choosers)} to choose a {pair.rules.secret_name}"
    if guessers:
        return f"It is {guessers[0]}'s turn"
    if pair.deserter and pair.winner:
        return f"{pair.deserter} has gone, so {pair.winner} wins."
    if pair.deserter:
        return f"{pair.deserter} left before the guessing began."
    if pair.winner:
        return f"{pair.winner} won."
    return "A draw." if pair.is_over else f"Game {pair.game_number} is over."


def _standing_in_match(pair: WatchedPair, setup: Setup) -> str:
    """Return which game of a match this is and who is ahead, or "" in a duel."""
    if pair.game_number is None:
        return ""
    game = f"Game {pair.game_number} of {setup.games}"
    if pair.lead == 0:
        return game
    first, second = pair.sides
    leader = first if pair.lead > 0 else second
    return f"{game} · {leader.name} is {counted(abs(pair.lead), 'guess')} ahead"
