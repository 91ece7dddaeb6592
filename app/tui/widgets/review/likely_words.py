"""The list of every word that was likely at one row of a review, each with its chance."""

from math import ceil

from app.session.coach.review import LikelyWord, Review
from app.text.review_figures import chance_text
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.lines import Line, Span, gap, joined, width_of
from app.tui.widgets.canvas.long_list import LongList
from core.phrases import counted

_CHANCE_WIDTH = len("0.03%")
_COLUMN_GAP = 1


class LikelyWords(LongList):
    """A scrolling list in columns, which reads across from the likeliest word."""

    def __init__(self, review: Review, look: GameLook) -> None:
        super().__init__(id="words", classes="panel")
        self._review = review
        self._look = look
        self._words: list[LikelyWord] = []
        self._position: tuple[int, int] | None = None
        """The row and the index of the board that are on show."""

    def show(self, row: int, board_index: int) -> None:
        """List the words that one board had before a row's guess, unless they are on show."""
        if self._position == (row, board_index):
            return
        self._position = (row, board_index)
        self._words = self._review.likely_words(row, board_index)
        self.border_title = self._title(row, board_index)
        self.border_subtitle = self._about_the_secret()
        self.scroll_home(animate=False)
        self.reload()

    def _title(self, row: int, board_index: int) -> str:
        boards = self._review.round.boards
        board = boards[board_index].rewound(row)
        when = f"Before guess {row + 1}"
        if len(boards) > 1:
            when += f", board {board_index + 1}"
        if board.solved:
            return f"{when}: solved"
        return f"{when}: {counted(len(board.likely), board.likely_noun)}"

    def _about_the_secret(self) -> str:
        """Return a key to the secret's mark. It gives the chance, as the word may be far down."""
        for word, chance, is_secret in self._words:
            if is_secret:
                return f"▸ the secret: {self._look.capital(word)} {chance_text(chance)}"
        return "the secret isn't among them" if self._words else ""

    @property
    def _column_count(self) -> int:
        if not self._words:
            return 1
        entry_width = width_of(self._draw_entry(self._words[0]))
        return max((self.row_width + _COLUMN_GAP) // (entry_width + _COLUMN_GAP), 1)

    def row_count(self) -> int:
        return ceil(len(self._words) / self._column_count)

    def row(self, index: int) -> Line:
        count = self._column_count
        words = self._words[index * count : (index + 1) * count]
        return joined(map(self._draw_entry, words), gap(_COLUMN_GAP))

    def _draw_entry(self, likely: LikelyWord) -> Line:
        chance = f" {chance_text(likely.chance):<{_CHANCE_WIDTH}}"
        if likely.is_secret:
            return [Span(f"▸{self._look.capital(likely.word)}{chance}", "accent")]
        return [gap(1), *self._look.draw_word(likely.word), Span(chance, "muted")]
