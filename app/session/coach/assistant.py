"""The assistant, for a game played elsewhere: its clues go in, and help comes when asked for."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from app.session.coach.clues import ClueRow, boards_after, format_replies, read_turn, read_turns
from app.session.coach.finder import Finder
from app.session.coach.review import Review
from app.session.play.dealer import new_id
from app.session.play.help import HelpKind
from app.session.player import Player
from app.session.work import Situation, Stop
from core import MAX_TRIES, BadReply, Board, GameError, Record, Refusal, Reply, Round, Setup, Source
from core.coach import Correction
from core.coach.corrections import Repairs, repairs_for
from core.games.squares import read_row, read_shares


class Assistant:
    """The rows of a game that is being played elsewhere, and the boards that they make.

    The rows are saved as they change, and come back the next time for the same set-up.
    """

    rows: tuple[ClueRow, ...]
    boards: tuple[Board, ...]
    awaited: str
    """A guess that was given without its feedback, or empty if there is none."""
    _revealed: dict[int, str]
    """The secrets of boards that were lost, by the board's index."""
    _review: Review | None

    def __init__(self, player: Player, setup: Setup) -> None:
        self.player = player
        self.setup = setup
        self.tries = setup.tries or MAX_TRIES
        self.rules = player.library.rules(setup, any_word=True)
        self._pending_rows: list[ClueRow] = []
        """The rows that follow `rows`, from the first one whose squares came without a word."""
        self._help_used: list[HelpKind] = []
        self._set_rows(())
        self._restore_rows()

    def _restore_rows(self) -> None:
        """Take up the rows that were saved for this set-up, unless they make no sense."""
        with suppress(AttributeError, TypeError, ValueError):
            saved = self.player.settings.clues(self.setup)
            rows = [self._read_clue(f"{guess}={feedback}") for guess, feedback in saved]
            self._set_rows(tuple(rows))

    def _read_clue(self, text: str) -> ClueRow:
        return read_turn(self.rules, text, self.setup.boards)

    def _set_rows(self, rows: tuple[ClueRow, ...]) -> None:
        """Replace the rows, and forget all that depended on the old ones."""
        self.boards = boards_after(self.rules, rows, self.setup.boards)
        self.rows = rows
        self.awaited = ""
        self._revealed = {}
        self._review = None

    def _set_and_save_rows(self, rows: tuple[ClueRow, ...]) -> None:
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
    def stuck(self) -> Board | None:
        """The first board whose clues no secret fits, or None if there is no such board."""
        for board in self.boards:
            if not board.solved and not board.candidates:
                return board
        return None

    @property
    def round(self) -> Round | None:
        """The whole game as a round, or None until it is finished and its secrets are known."""
        secrets = []
        for index, board in enumerate(self.boards):
            secret = board.guesses[-1] if board.solved else self._revealed.get(index)
            if not secret or not self._could_be_secret(board, secret):
                return None
            secrets.append(secret)
        return Round(self.boards, tuple(secrets), self.tries)

    def _could_be_secret(self, board: Board, secret: str) -> bool:
        """Whether a secret explains a board's clues. It needn't be in our dictionary."""
        lacks_rows = not board.solved and len(board.clues) != len(self.rows)
        if lacks_rows:
            return False
        would_have_won_earlier = any(self.rules.wins(guess, secret) for guess in board.guesses[:-1])
        if would_have_won_earlier:
            return False
        return all(self.rules.fitting(clue, [secret]) for clue in board.clues)

    def open_boards(self, row: int) -> list[int]:
        """Return the indices of the boards that are unsolved before a row, and need feedback."""
        return [index for index, board in enumerate(self.boards) if not board.rewound(row).solved]

    @property
    def next_replies(self) -> tuple[Reply | None, ...] | None:
        """The next row's feedback, if its squares have come without their word."""
        return self._pending_rows[0].replies if self._pending_rows else None

    # Help

    @property
    def situation(self) -> Situation:
        """The boards and tries, as the coach is shown them."""
        return Situation(
            boards=self.boards,
            tries=self.tries - len(self.rows),
            vocabulary=self.player.settings.vocabulary,
            strategy=self.player.settings.strategy,
        )

    @property
    def turn(self) -> object:
        """A value that stays equal until there is another guess to make."""
        return self.situation

    @property
    def finder(self) -> Finder:
        """A word finder that can keep to the candidates of the nearest board."""
        board = self.boards[0] if self.solved else self.situation.nearest
        return Finder(self.setup.language, board)

    @property
    def can_rank_openers(self) -> bool:
        """Whether the game is on one board, and has no guess yet."""
        return not self.rows and self.setup.boards == 1

    @property
    def opening(self) -> Situation:
        """The situation in which openers are ranked: the set-up's secrets, all equally likely.

        This raises a `Refusal` unless `can_rank_openers`.
        """
        if not self.can_rank_openers:
            raise Refusal("Openers are ranked for one board, before the first guess")
        empty_board = Board(self.player.library.rules(self.setup))
        return self.situation._replace(boards=(empty_board,))

    def use_help(self, kind: HelpKind) -> None:
        """Record that the player has had this kind of help, or raise a `Refusal` if none can be."""
        if self.finished:
            raise Refusal("This game is finished")
        if self.stuck:
            raise Refusal("Nothing fits those clues")
        self._note_help(kind)

    def see_candidates(self) -> tuple[Board, ...]:
        """Return the boards, to list their candidates. Before the game's end, that is help."""
        if not self.finished:
            self._note_help(HelpKind.LIST)
        return self.boards

    def _note_help(self, kind: HelpKind) -> None:
        if kind not in self._help_used:
            self._help_used.append(kind)

    # Adding rows

    def tell(self, text: str) -> tuple[ClueRow, ...]:
        """Take whatever the player typed, and return the rows that it added, or raise `GameError`.

        It may be a guess, that guess's feedback, whole clues, or the answer to a lost game.
        """
        if self.round or self.solved:
            raise Refusal("This game is finished")
        rows_before = len(self.rows)
        if self.finished:
            self.reveal(text)
        elif self._is_guess(text):
            self._take_guess(self.rules.read(text))
        elif self._is_whole_clue(text):
            self.take(text)
        else:
            self.take(text, guess=self.awaited)
        return self.rows[rows_before:]

    def _is_guess(self, text: str) -> bool:
        """Whether a text is a guess by itself.

        While feedback is awaited only a real word is, since anything else is mistyped feedback.
        """
        if not self.awaited:
            return text.isalnum()
        if self._is_feedback(text):
            return False
        return self.rules.lexicon.accepts(self.rules.normalize(text))

    def _is_feedback(self, text: str) -> bool:
        try:
            self.rules.parse_reply(text)
        except BadReply:
            return False
        return True

    def _is_whole_clue(self, text: str) -> bool:
        """Whether a text has both a guess and its feedback."""
        try:
            self._read_clue(text)
        except GameError:
            return False
        return True

    def _take_guess(self, guess: str) -> None:
        """Make a row of a guess if its squares came first, or else await its feedback."""
        replies = self.next_replies
        if replies:
            self.put(len(self.rows), ClueRow(guess, replies))
        else:
            self.awaited = guess

    def take(self, text: str, row: int | None = None, guess: str = "") -> None:
        """Put the clues of a text on the board, from `row` on, or by default after the last row.

        Given that row's `guess`, the text may be its feedback alone. Squares without a word wait
        for it. This raises `GameError`, and takes nothing, unless all of the text can be read.
        """
        if row is None:
            row = len(self.rows)
        is_share = bool(read_shares(text))
        if not is_share and _is_feedback_alone(text) and guess:
            text = f"{guess}={text}"
        new_rows = read_turns(self.rules, text, self.setup.boards)

        # A share text always begins at the top.
        start = 0 if is_share else self._where_rows_begin(new_rows, row, guess)
        end = start + len(new_rows)
        if end > self.tries:
            raise GameError(f"That makes {end} rows, and this game has {self.tries}")
        if is_share:
            self._require_same_game(new_rows)

        known_words = {index: known.guess for index, known in enumerate(self.rows)}
        if guess:
            known_words[row] = guess
        all_rows = [*self.rows, *self._pending_rows]
        all_rows[start:end] = _with_known_words(new_rows, start, known_words)
        self._keep_rows_with_words(all_rows)

    def _where_rows_begin(self, new_rows: list[ClueRow], row: int, guess: str) -> int:
        """Return the index at which rows that were given for `row` belong.

        Squares without words go after any that wait, since a share may come a line at a time.
        """
        has_words = bool(guess) or any(new_row.guess for new_row in new_rows)
        if row == len(self.rows) and not has_words:
            return row + len(self._pending_rows)
        return row

    def _require_same_game(self, shared_rows: list[ClueRow]) -> None:
        """Raise `GameError` if a share text's squares differ from those on the board."""
        for own, shared in zip(self.rows, shared_rows, strict=False):
            if own.replies != shared.replies:
                raise GameError("That game isn't the one on this board: clear the board first")

    def _keep_rows_with_words(self, rows: list[ClueRow]) -> None:
        """Put the rows on the board as far as they have words, and leave the rest pending."""
        complete = tuple(takewhile(lambda row: row.guess, rows))
        boards_after(self.rules, complete, self.setup.boards, strict=True)  # for its errors
        self._set_and_save_rows(complete)
        self._pending_rows = rows[len(complete) :]

    # Changing rows

    def put(self, row: int, *turns: ClueRow) -> None:
        """Put a turn in a row's place, or after the last row. Without a turn, remove the row."""
        if row == len(self.rows) and self._pending_rows:
            self._pending_rows.pop(0)
        self._set_and_save_rows(self.rows[:row] + turns + self.rows[row + 1 :])

    def repairs(self, stop: Stop) -> Iterator[Repairs]:
        """Yield the ways to mend a board that is stuck, or nothing if none needs mending."""
        board = self.stuck
        if board and not self.round:
            yield repairs_for(board)

    def correct(self, correction: Correction) -> None:
        """Change one row's feedback on the board that is stuck."""
        stuck = self.stuck
        board_index = self.boards.index(stuck) if stuck else 0
        old_row = self.rows[correction.row]
        replies = list(old_row.replies)
        replies[board_index] = correction.reply
        self.put(correction.row, ClueRow(old_row.guess, tuple(replies)))

    def clear(self) -> None:
        """Empty the board for a new game."""
        self._set_and_save_rows(())
        self._pending_rows = []
        self._help_used = []

    # After the game

    def reveal(self, text: str) -> None:
        """Take the answer to the first lost board that it fits, or raise `GameError`."""
        secret = self.rules.read(text)
        for index, board in enumerate(self.boards):
            needs_answer = not board.solved and index not in self._revealed
            if needs_answer and self._could_be_secret(board, secret):
                self._revealed[index] = secret
                return
        raise GameError(f"{self.rules.capital(secret)} doesn't fit the clues")

    def review(self) -> Review:
        """Return the finished game's review, or raise `GameError`.

        It is the same review each time, so that logging the game keeps the skill that it found.
        """
        round = self.round
        if round is None:
            raise GameError("That works when the game is finished, and its answer known")
        if self._review is None:
            self._review = Review(self.player, self._record_of(round))
        return self._review

    def _record_of(self, round: Round) -> Record:
        """Return the record of this game as one played elsewhere, which has just ended."""
        now = self.player.clock()
        blank = Record(
            id=new_id(),
            setup=self.setup,
            secrets=round.secrets,
            started=now,
            source=Source.OUTSIDE,
            help=tuple(self._help_used),
        )
        return blank.advanced(round.give_up(), now)

    def log(self) -> None:
        """Store the game as played elsewhere and clear the board, or raise `GameError`."""
        self.player.save(self.review().record)
        self.clear()


def _is_feedback_alone(text: str) -> bool:
    """Whether a text is one line, with neither a guess and `=` nor a row of squares."""
    is_one_line = len(text.strip().splitlines()) == 1
    return is_one_line and "=" not in text and not read_row(text)


def _with_known_words(rows: list[ClueRow], start: int, words: dict[int, str]) -> list[ClueRow]:
    """Return rows that begin at index `start`, with any missing word taken from `words`."""
    filled = []
    for index, row in enumerate(rows, start):
        guess = row.guess or words.get(index, "")
        filled.append(ClueRow(guess, row.replies))
    return filled
