"""The assistant, for a game played elsewhere: its clues go in, and help comes when asked for."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from app.session.coach.clues import ClueRow, boards_after, format_replies, read_turn, read_turns
from app.session.coach.finder import Finder
from app.session.coach.review import Review
from app.session.coach.shares import looks_like_share, read_shared_game
from app.session.play.dealer import new_id
from app.session.play.help import HelpKind
from app.session.player import Player
from app.session.work import Situation, Stop
from core import MAX_TRIES, BadReply, Board, GameError, Record, Refusal, Reply, Round, Setup, Source
from core.coach import Correction
from core.coach.corrections import Repairs, repairs_for
from core.games.squares import read_row


class Assistant:
    """Tracks a game that is being played outside this program, from the clues that are typed in.

    A "row" is one guess with its feedback on each board. The rows are saved whenever they change,
    and are restored the next time that the same set-up is opened.
    """

    rows: tuple[ClueRow, ...]
    boards: tuple[Board, ...]
    guess_awaiting_feedback: str
    """A guess that was given without its feedback, or empty if there is none."""
    _revealed: dict[int, str]
    """The secrets of boards that were lost, by the board's index."""
    _review: Review | None

    def __init__(self, player: Player, setup: Setup) -> None:
        """Start tracking a game that is played elsewhere, from any rows saved for this set-up."""
        self.player = player
        self.setup = setup
        self.tries = setup.tries or MAX_TRIES  # a game with no limit gets the highest one
        # The other program's list of answers is unknown, so any word may be the secret.
        self.rules = player.library.rules(setup, any_word=True)
        self._pending_rows: list[ClueRow] = []
        """Rows that come after `rows`, but can't be added until the first of them has its guess.
        A pasted share text gives such rows, because it has coloured squares and no words."""
        self._help_used: list[HelpKind] = []
        self._set_rows(())  # start empty, in case no valid rows were saved
        self._restore_rows()

    def _restore_rows(self) -> None:
        """Load the rows that were saved for this set-up. Invalid saved data is ignored."""
        # Data of the wrong shape may raise any of these. A bad clue raises a `ValueError`.
        with suppress(AttributeError, TypeError, ValueError):
            saved = self.player.settings.clues(self.setup)
            rows = [self._read_clue(f"{guess}={feedback}") for guess, feedback in saved]
            self._set_rows(tuple(rows))

    def _read_clue(self, text: str) -> ClueRow:
        return read_turn(self.rules, text, self.setup.boards)

    def _set_rows(self, rows: tuple[ClueRow, ...]) -> None:
        """Replace the rows, rebuild the boards, and reset the state that depends on them."""
        self.boards = boards_after(self.rules, rows, self.setup.boards)
        self.rows = rows
        self.guess_awaiting_feedback = ""
        self._revealed = {}  # the secrets given for lost boards may no longer fit
        self._review = None

    def _set_and_save_rows(self, rows: tuple[ClueRow, ...]) -> None:
        """Replace the board's rows, and store them so that they are restored next time."""
        self._set_rows(rows)
        as_text = [[row.guess, format_replies(self.rules, row.replies)] for row in rows]
        self.player.settings.keep_clues(self.setup, as_text)

    # How the game stands

    @property
    def solved(self) -> bool:
        """Whether every board is solved."""
        return all(board.solved for board in self.boards)

    @property
    def finished(self) -> bool:
        """Whether the game is won, or has run out of tries."""
        return self.solved or len(self.rows) >= self.tries

    @property
    def stuck_board(self) -> Board | None:
        """The first unsolved board whose clues contradict each other, or None if there is none."""
        for board in self.boards:
            if not board.solved and not board.candidates:
                return board
        return None

    @property
    def round(self) -> Round | None:
        """The finished game as a `Round`, or None unless every board has a secret that fits it.

        A solved board's secret is its last guess. A lost board's has to be given to `reveal`.
        """
        secrets = []
        for index, board in enumerate(self.boards):
            secret = board.guesses[-1] if board.solved else self._revealed.get(index)
            if not secret or not self._could_be_secret(board, secret):
                return None
            secrets.append(secret)
        return Round(self.boards, tuple(secrets), self.tries)

    @property
    def knows_secrets(self) -> bool:
        """Whether the secret of every board is known, because it was found or revealed."""
        return self.round is not None

    def _could_be_secret(self, board: Board, secret: str) -> bool:
        """Whether a secret would have given the board's clues. It needn't be a known word."""
        # A board gets a clue from every row until it is solved. Fewer means missing feedback.
        lacks_feedback = not board.solved and len(board.clues) != len(self.rows)
        if lacks_feedback:
            return False
        would_have_won_earlier = any(self.rules.wins(guess, secret) for guess in board.guesses[:-1])
        if would_have_won_earlier:
            return False
        return all(self.rules.fitting(clue, [secret]) for clue in board.clues)

    def open_boards(self, row: int) -> list[int]:
        """Return the indices of the boards that are unsolved before a row, and need feedback."""
        return [index for index, board in enumerate(self.boards) if not board.rewound(row).solved]

    @property
    def pasted_replies(self) -> tuple[Reply | None, ...] | None:
        """The feedback for the next row if it was pasted before its guess, or else None."""
        return self._pending_rows[0].replies if self._pending_rows else None

    # Help

    @property
    def situation(self) -> Situation:
        """The boards and the remaining tries, for the coach to advise on."""
        return Situation(
            boards=self.boards,
            tries=self.tries - len(self.rows),
            vocabulary=self.player.settings.vocabulary,
            strategy=self.player.settings.strategy,
        )

    @property
    def turn(self) -> object:
        """A value to compare with an earlier one, to tell whether the game has moved on since.

        The situation serves for this, because it changes whenever the clues do.
        """
        return self.situation

    @property
    def finder(self) -> Finder:
        """A word finder, whose searches can be limited to one board's candidates.

        That board is the unsolved one with the fewest likely candidates.
        """
        if self.solved:  # there is no unsolved board to choose
            return Finder(self.setup.language, self.boards[0])
        nearest_to_solved = self.situation.nearest
        return Finder(self.setup.language, nearest_to_solved)

    @property
    def can_rank_openers(self) -> bool:
        """Whether first guesses can be ranked, which needs a single board with no guess on it."""
        return not self.rows and self.setup.boards == 1

    @property
    def opening(self) -> Situation:
        """The empty position in which first guesses are ranked.

        Its candidates are the secrets of the set-up's word list, all equally likely. Raise a
        `Refusal` unless `can_rank_openers` is true.
        """
        if not self.can_rank_openers:
            raise Refusal("Openers are ranked for one board, before the first guess")
        empty_board = Board(self.player.library.rules(self.setup))
        return self.situation._replace(boards=(empty_board,))

    def use_help(self, kind: HelpKind) -> None:
        """Record that the player has had this kind of help.

        Raise a `Refusal` if the game is finished, or if no secret fits its clues.
        """
        if self.finished:
            raise Refusal("This game is finished")
        if self.stuck_board:
            raise Refusal("Nothing fits those clues")
        self._record_help(kind)

    def see_candidates(self) -> tuple[Board, ...]:
        """Return the boards so that their candidates can be listed, and record that as help.

        It isn't recorded if the game is already finished.
        """
        if not self.finished:
            self._record_help(HelpKind.LIST)
        return self.boards

    def _record_help(self, kind: HelpKind) -> None:
        if kind not in self._help_used:
            self._help_used.append(kind)

    # Adding rows

    def tell(self, text: str) -> tuple[ClueRow, ...]:
        """Interpret whatever the player typed, and return the rows that it added, if any.

        The text may be a guess, the feedback for the guess typed before it, one or more complete
        clues, or the secret of a lost game. Raise `GameError` if it can't be used.
        """
        if self.solved or self.knows_secrets:
            raise Refusal("This game is finished")
        rows_before = len(self.rows)
        is_lost = self.finished  # it isn't solved, so it has run out of tries
        if is_lost:
            self.reveal(text)
        elif self._is_guess(text):
            self._enter_lone_guess(self.rules.read(text))
        elif self.is_whole_clue(text):
            self.enter_clues(text)
        else:  # feedback on the guess typed before, or several clues
            self.enter_clues(text, guess=self.guess_awaiting_feedback)
        return self.rows[rows_before:]

    def _is_guess(self, text: str) -> bool:
        """Whether a typed text should be read as a guess without feedback.

        Normally any run of letters or digits is. If the previous guess still awaits its feedback,
        only a valid guess is, because anything else is more likely to be mistyped feedback.
        """
        awaits_feedback = bool(self.guess_awaiting_feedback)
        if not awaits_feedback:
            return text.isalnum()
        if self._is_feedback(text):
            return False
        return self.rules.lexicon.accepts(self.rules.normalize(text))

    def _is_feedback(self, text: str) -> bool:
        """Whether a text can be read as the feedback to a guess, such as `..gy.` in Wordle."""
        try:
            self.rules.parse_reply(text)
        except BadReply:
            return False
        return True

    def is_whole_clue(self, text: str) -> bool:
        """Whether a text has both a guess and its feedback."""
        try:
            self._read_clue(text)
        except GameError:
            return False
        return True

    def _enter_lone_guess(self, guess: str) -> None:
        """Add a row if this guess's feedback was pasted earlier, or else wait for its feedback."""
        pasted_feedback = self.pasted_replies
        if pasted_feedback:
            self.replace_row(len(self.rows), ClueRow(guess, pasted_feedback))
        else:
            self.guess_awaiting_feedback = guess

    def enter_clues(self, text: str, row: int | None = None, guess: str = "") -> None:
        """Parse the clues in a text, and write them to the board starting at the index `row`.

        By default they go after the last row. The text may be clues such as `crane=..gy.`, rows of
        coloured squares, or a whole share text. If `guess` gives the word for `row`, the text may
        be just its feedback. Rows without a word are kept pending until their words are typed.

        If any of the text can't be used, this raises `GameError` and changes nothing. For a share
        text that `with_boards` would take, the error is an `OtherBoardCount`.
        """
        if row is None:
            row = len(self.rows)
        shared_rows = self._shared_rows(text)
        is_share = shared_rows is not None
        if shared_rows is not None:
            new_rows = shared_rows
        elif guess and _is_feedback_alone(text):
            new_rows = read_turns(self.rules, f"{guess}={text}", self.setup.boards)
        else:
            new_rows = read_turns(self.rules, text, self.setup.boards)

        # A share text always begins at the top.
        start = 0 if is_share else self._index_for_new_rows(new_rows, row, guess)
        end = start + len(new_rows)
        if end > self.tries:
            raise GameError(f"That makes {end} rows, and this game has {self.tries}")
        if is_share:
            self._require_same_game(new_rows)
        typed_words = {row: guess} if guess else {}
        self._write_rows(new_rows, start, typed_words)

    def _shared_rows(self, text: str) -> list[ClueRow] | None:
        """Return the rows of a share text, or None if the text is something else."""
        if not self.rules.marks_each_place and looks_like_share(text):
            raise GameError(f"That is a game of Wordle, and this is {self.setup.game.title()}")
        return read_shared_game(self.rules, text, self.setup.boards)

    def with_boards(self, count: int) -> Setup:
        """Return this game's set-up for another number of boards, with the usual tries for them."""
        return self.setup.making_room(boards=count, tries=None)

    def _write_rows(self, new_rows: list[ClueRow], start: int, typed_words: dict[int, str]) -> None:
        """Write rows over the board's own, from the index `start`.

        A row of coloured squares has no word. It takes the one that `typed_words` has for its
        index, or else the one that is already in that row of the board.
        """
        words_on_board = {index: row.guess for index, row in enumerate(self.rows)}
        filled_rows = _with_known_words(new_rows, start, words_on_board | typed_words)
        # The pending rows are pasted squares that still lack words. They may be overwritten too.
        all_rows = [*self.rows, *self._pending_rows]
        all_rows[start : start + len(new_rows)] = filled_rows
        self._save_rows_or_keep_pending(all_rows)

    def _index_for_new_rows(self, new_rows: list[ClueRow], row: int, typed_word: str) -> int:
        """Return the index at which to write new rows that were entered at the index `row`.

        That is normally `row` itself. But a share text, which has squares and no words, may be
        pasted a line at a time. Each line then goes after the earlier ones, which are pending
        until their words are typed. `typed_word` is the word already typed for `row`, or "".
        """
        has_words = bool(typed_word) or any(new_row.guess for new_row in new_rows)
        is_at_end = row == len(self.rows)
        if is_at_end and not has_words:
            return row + len(self._pending_rows)
        return row

    def _require_same_game(self, shared_rows: list[ClueRow]) -> None:
        """Raise `GameError` if a share text's squares differ from those already on the board.

        Only the rows that both have are compared, since either may be the longer.
        """
        for own, shared in zip(self.rows, shared_rows, strict=False):
            if own.replies != shared.replies:
                raise GameError("That game isn't the one on this board: clear the board first")

    def _save_rows_or_keep_pending(self, rows: list[ClueRow]) -> None:
        """Save the rows up to the first one that lacks a guess, and keep the rest as pending."""
        complete = tuple(takewhile(lambda row: row.guess != "", rows))
        boards_after(self.rules, complete, self.setup.boards, strict=True)  # only to validate them
        self._set_and_save_rows(complete)
        self._pending_rows = rows[len(complete) :]

    # Changing rows

    def replace_row(self, row: int, *new_rows: ClueRow) -> None:
        """Replace the row at the index `row` with the given rows, and save the result.

        An index just past the last row appends. If feedback was pasted for that row and is still
        pending, it is used up.
        """
        if row == len(self.rows) and self._pending_rows:
            self._pending_rows.pop(0)
        self._set_and_save_rows(self.rows[:row] + new_rows + self.rows[row + 1 :])

    def delete_row(self, row: int) -> None:
        """Delete the row at the index `row`, and save the result."""
        self.replace_row(row)  # with no new rows in its place

    def repairs(self, stop: Stop) -> Iterator[Repairs]:
        """Yield the suggested corrections for a board whose clues no secret fits.

        Nothing is yielded if there is no such board, or if the game's secrets are already known.
        """
        board = self.stuck_board
        if board and not self.knows_secrets:
            yield repairs_for(board)

    def correct(self, correction: Correction) -> None:
        """Apply a suggested correction to one row's feedback, on the board that no secret fits.

        If there is no such board, the first board is corrected.
        """
        stuck_board = self.stuck_board
        board_index = 0 if stuck_board is None else self.boards.index(stuck_board)
        old_row = self.rows[correction.row]
        replies = list(old_row.replies)
        replies[board_index] = correction.reply
        self.replace_row(correction.row, ClueRow(old_row.guess, tuple(replies)))

    def clear(self) -> None:
        """Empty the board for a new game."""
        self._set_and_save_rows(())
        self._pending_rows = []
        self._help_used = []

    # After the game

    def reveal(self, text: str) -> None:
        """Record a typed word as the secret of the first lost board whose clues it fits.

        Raise `GameError` if it fits none of the boards whose secret is still unknown.
        """
        secret = self.rules.read(text)
        for index, board in enumerate(self.boards):
            needs_answer = not board.solved and index not in self._revealed
            if needs_answer and self._could_be_secret(board, secret):
                self._revealed[index] = secret
                return
        raise GameError(f"{self.rules.capital(secret)} doesn't fit the clues")

    def review(self) -> Review:
        """Return the finished game's review, or raise `GameError` if a secret is still unknown.

        The same object is returned until the rows change. Whatever it has worked out is thus still
        there when `log` stores the game.
        """
        round = self.round
        if round is None:
            raise GameError("That works when the game is finished, and its answer known")
        if self._review is None:
            self._review = Review(self.player, self._record_of(round))
        return self._review

    def _record_of(self, round: Round) -> Record:
        """Return a finished record of this round, dated now and marked as played elsewhere."""
        now = self.player.clock()
        blank = Record(
            id=new_id(),
            setup=self.setup,
            secrets=round.secrets,
            started=now,
            source=Source.OUTSIDE,
            help=tuple(self._help_used),
        )
        ended_round = round.give_up()  # this leaves a round that is already over as it is
        return blank.advanced(ended_round, now)

    def log(self) -> None:
        """Add the finished game to the player's history, and clear the board.

        Raise `GameError` if a secret is still unknown.
        """
        self.player.save(self.review().record)
        self.clear()


def _is_feedback_alone(text: str) -> bool:
    """Whether a text could be bare feedback: a single line that has no `=` and no squares."""
    is_one_line = len(text.strip().splitlines()) == 1
    if not is_one_line or "=" in text:
        return False
    is_row_of_squares = bool(read_row(text))
    return not is_row_of_squares


def _with_known_words(rows: list[ClueRow], start: int, words: dict[int, str]) -> list[ClueRow]:
    """Return the rows with their missing guesses filled in from `words`, where it has them.

    `words` maps a row's index on the board to its guess. `start` is the index of the first row.
    """
    filled = []
    for index, row in enumerate(rows, start):
        guess = row.guess or words.get(index, "")
        filled.append(ClueRow(guess, row.replies))
    return filled
