"""The assistant, for a game played elsewhere: its clues go in, and the best guesses come out."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from app.session.clues import Repairs, read_rows
from app.session.dealer import new_id
from app.session.player import Player
from app.session.review import Review
from app.session.work import Situation, Stop, Work
from core import (
    MAX_TRIES,
    Advice,
    Board,
    Clue,
    GameError,
    Record,
    Reply,
    Round,
    Setup,
    Source,
)
from core.coach import Correction
from core.elsewhere import Row, read_row, read_shares


class Assistant:
    """Its board is saved as it changes."""

    def __init__(self, player: Player, setup: Setup) -> None:
        self.setup, self.tries = setup, setup.tries or MAX_TRIES
        self.rules = player.library.rules(setup, any_word=True)
        self.board = Board(self.rules, player.settings.clues(setup, self.rules))
        self._player = player
        self._secret = ""
        self._waiting: list[Row] = []
        self._review: Review | None = None

    @property
    def finished(self) -> bool:
        return self.board.solved or len(self.board.clues) >= self.tries

    @property
    def round(self) -> Round | None:
        """The whole game, once it is finished and its secret known."""
        secret = self.board.guesses[-1] if self.board.solved else self._secret
        if not secret or not self._fits(secret):
            return None
        return Round((self.board,), (secret,), self.tries)

    def put(self, row: int, *clues: Clue) -> None:
        """A clue in place of a row's or after the last, or none to remove the row."""
        old = self.board.clues
        if row == len(old):
            del self._waiting[:1]
        self._set(old[:row] + clues + old[row + 1 :])

    def take(self, text: str, row: int | None = None, guess: str = "") -> None:
        """Clues from this row on, or the feedback on a `guess`. Squares wait for their words.

        Raises `GameError`, and takes nothing, unless all of it can be read.
        """
        clues, shared = self.board.clues, bool(read_shares(text))
        one_line = len(text.strip().splitlines()) == 1 and not (
            shared or "=" in text or read_row(text)
        )
        rows = read_rows(self.rules, f"{guess}={text}" if guess and one_line else text)
        known, here = (
            [*(Row(*clue) for clue in clues), *self._waiting],
            len(clues) if row is None else row,
        )
        # Squares without a word follow those that wait, since a share may come a line at a time.
        wordless = here == len(clues) and not guess and not any(each.guess for each in rows)
        first = 0 if shared else len(known) if wordless else here
        if first + len(rows) > self.tries:
            raise GameError(f"That makes {first + len(rows)} rows, and this game has {self.tries}")
        if shared and any(
            ours.reply != theirs.reply for ours, theirs in zip(clues, rows, strict=False)
        ):
            raise GameError("That game isn't the one on this board: clear the board first")
        words = dict(enumerate(self.board.guesses)) | ({here: guess} if guess else {})
        known[first : first + len(rows)] = [
            Row(word or words.get(place, ""), reply)
            for place, (word, reply) in enumerate(rows, first)
        ]
        complete = tuple(Clue(*each) for each in takewhile(lambda each: each.guess, known))
        self._set(complete)
        self._waiting = known[len(complete) :]

    @property
    def next_reply(self) -> Reply | None:
        """From squares that came without their word."""
        return self._waiting[0].reply if self._waiting else None

    def correct(self, correction: Correction) -> None:
        self.put(correction.row, Clue(self.board.guesses[correction.row], correction.reply))

    def clear(self) -> None:
        self._set(())
        self._waiting = []

    def reveal(self, text: str) -> None:
        """The answer to a game that was lost. Raises `GameError`."""
        secret = self.rules.read(text)
        if not self._fits(secret):
            raise GameError(f"{self.rules.capital(secret)} doesn't fit the clues")
        self._secret, self._review = secret, None

    def consult(self) -> Work[Advice | Repairs]:
        """On the board as it is now: the best guesses, or corrections if nothing fits."""
        board, strategy = self.board, self._player.settings["strategy"]
        situation = Situation(
            (board,), self.tries - len(board.clues), self._player.settings["vocabulary"]
        )
        finished, whole = self.finished, self.round is not None

        def work(stop: Stop) -> Iterator[Advice | Repairs]:
            if not board.candidates and not whole:
                yield Repairs.of(board)
            elif not finished:
                yield from situation.advice(stop, strategy)

        return work

    def review(self) -> Review:
        """Always the same one, so that logging the game keeps its skill. Raises `GameError`."""
        round, now = self.round, self._player.clock()
        if round is None:
            raise GameError("That works when the game is finished, and its answer known")
        if self._review is None:
            record = Record(new_id(), self.setup, round.secrets, now, Source.OUTSIDE)
            self._review = Review(self._player, record.advanced(round.give_up(), now))
        return self._review

    def log(self) -> None:
        """Stores the game as played elsewhere, and clears the board. Raises `GameError`."""
        self._player.save(self.review().record)
        self.clear()

    def _set(self, clues: tuple[Clue, ...]) -> None:
        self.board, self._secret, self._review = replace(self.board, clues=clues), "", None
        self._player.settings.keep_clues(self.setup, self.board)

    def _fits(self, secret: str) -> bool:
        """By the clues alone, since the answer may be a word that the dictionary lacks."""
        won_early = any(self.rules.wins(guess, secret) for guess in self.board.guesses[:-1])
        return not won_early and all(self.rules.fitting(c, [secret]) for c in self.board.clues)
