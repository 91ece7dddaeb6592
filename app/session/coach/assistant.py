"""The assistant, for a game played elsewhere: its clues go in, and help comes when asked for."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from app.session.coach.clues import ClueRow, boards_after, format_replies, read_turn, read_turns
from app.session.coach.finder import Finder
from app.session.coach.review import Review
from app.session.play.dealer import new_id
from app.session.player import Player
from app.session.work import Situation, Stop
from core import MAX_TRIES, BadReply, Board, GameError, Record, Refusal, Reply, Round, Setup, Source
from core.coach import Correction
from core.coach.corrections import Repairs, repairs_for
from core.games.squares import read_row, read_shares


class Assistant:
    """Its rows are saved as they change."""

    def __init__(self, player: Player, setup: Setup) -> None:
        self.player, self.setup, self.tries = player, setup, setup.tries or MAX_TRIES
        self.rules = player.library.rules(setup, any_word=True)
        self._waiting: list[ClueRow] = []
        """Squares that came without their words."""
        self.awaited = ""
        """A guess whose feedback is to come."""
        self._help: dict[str, None] = {}
        self._review: Review | None
        self._set(())
        with suppress(AttributeError, TypeError, ValueError):
            self._set(
                tuple(
                    self._read(f"{guess}={replies}")
                    for guess, replies in player.settings.clues(setup)
                )
            )

    def _read(self, text: str) -> ClueRow:
        return read_turn(self.rules, text, self.setup.boards)

    @property
    def solved(self) -> bool:
        return all(board.solved for board in self.boards)

    @property
    def finished(self) -> bool:
        return self.solved or len(self.rows) >= self.tries

    @property
    def stuck(self) -> Board | None:
        """A board that no secret fits."""
        return next((b for b in self.boards if not b.solved and not b.candidates), None)

    @property
    def finder(self) -> Finder:
        return Finder(
            self.setup.language, self.boards[0] if self.solved else self.situation.nearest
        )

    def see_candidates(self) -> tuple[Board, ...]:
        if not self.finished:
            self._help["list"] = None
        return self.boards

    @property
    def round(self) -> Round | None:
        """The whole game, once it is finished and its secrets are known."""
        secrets = [
            b.guesses[-1] if b.solved else self._secrets.get(n, "")
            for n, b in enumerate(self.boards)
        ]
        whole = all(secrets) and all(map(self._fits, self.boards, secrets))
        return Round(self.boards, tuple(secrets), self.tries) if whole else None

    def open_boards(self, row: int) -> list[int]:
        """Those that a row has feedback for."""
        return [n for n, board in enumerate(self.boards) if not board.rewound(row).solved]

    # What `Hints` needs

    @property
    def situation(self) -> Situation:
        settings = self.player.settings
        return Situation(
            self.boards, self.tries - len(self.rows), settings.vocabulary, settings.strategy
        )

    turn = situation

    @property
    def can_rank_openers(self) -> bool:
        return not self.rows and self.setup.boards == 1

    @property
    def opening(self) -> Situation:
        """With the set-up's own secrets, all equally likely. Raises a `Refusal`."""
        if not self.can_rank_openers:
            raise Refusal("Openers are ranked for one board, before the first guess")
        return self.situation._replace(boards=(Board(self.player.library.rules(self.setup)),))

    def use_help(self, kind: str) -> None:
        if self.finished or self.stuck:
            raise Refusal("This game is finished" if self.finished else "Nothing fits those clues")
        self._help[kind] = None

    # Changing the rows

    def tell(self, text: str) -> tuple[ClueRow, ...]:
        """One turn: a guess, its feedback, whole clues, or the answer to a game that was lost.

        Returns the rows that it added. Raises `GameError`.
        """
        before, rules = len(self.rows), self.rules
        if self.round or self.solved:
            raise Refusal("This game is finished")
        if self.finished:
            self.reveal(text)
        elif not self._is_a_guess(text):
            self.take(text, guess="" if self._is_a_clue(text) else self.awaited)
        elif replies := self.next_replies:
            self.put(before, ClueRow(rules.read(text), replies))
        else:
            self.awaited = rules.read(text)
        return self.rows[before:]

    def _is_a_clue(self, text: str) -> bool:
        """A guess of its own, with its feedback."""
        with suppress(GameError):
            return bool(self._read(text))
        return False

    def _is_a_guess(self, text: str) -> bool:
        """While feedback is awaited, only a real word is: anything else is a slip in that."""
        if not self.awaited:
            return text.isalnum()
        with suppress(BadReply):
            return not self.rules.parse_reply(text)
        return self.rules.lexicon.accepts(self.rules.normalize(text))

    def put(self, row: int, *turns: ClueRow) -> None:
        """A turn in place of a row's or after the last, or none to remove the row."""
        if row == len(self.rows):
            del self._waiting[:1]
        self._keep(self.rows[:row] + turns + self.rows[row + 1 :])

    def take(self, text: str, row: int | None = None, guess: str = "") -> None:
        """Clues from this row on, or the feedback on a `guess`. Squares wait for their words.

        Raises `GameError`, and takes nothing, unless all of it can be read.
        """
        shared, here = bool(read_shares(text)), len(self.rows) if row is None else row
        bare = len(text.strip().splitlines()) == 1 and not (shared or "=" in text or read_row(text))
        turns = read_turns(
            self.rules, f"{guess}={text}" if guess and bare else text, self.setup.boards
        )
        known = [*self.rows, *self._waiting]
        # Squares without a word follow those that wait, since a share may come a line at a time.
        wordless = here == len(self.rows) and not guess and not any(turn.guess for turn in turns)
        first = 0 if shared else len(known) if wordless else here
        if first + len(turns) > self.tries:
            raise GameError(f"That makes {first + len(turns)} rows, and this game has {self.tries}")
        if shared and any(a.replies != b.replies for a, b in zip(self.rows, turns, strict=False)):
            raise GameError("That game isn't the one on this board: clear the board first")
        words = {n: turn.guess for n, turn in enumerate(self.rows)} | (
            {here: guess} if guess else {}
        )
        known[first : first + len(turns)] = [
            ClueRow(word or words.get(n, ""), replies)
            for n, (word, replies) in enumerate(turns, first)
        ]
        complete = tuple(takewhile(lambda turn: turn.guess, known))
        boards_after(self.rules, complete, self.setup.boards, strict=True)
        self._keep(complete)
        self._waiting = known[len(complete) :]

    @property
    def next_replies(self) -> tuple[Reply | None, ...] | None:
        return self._waiting[0].replies if self._waiting else None

    def repairs(self, stop: Stop) -> Iterator[Repairs]:
        """If a board is stuck."""
        if (board := self.stuck) and not self.round:
            yield repairs_for(board)

    def correct(self, correction: Correction) -> None:
        """On the board that is stuck."""
        guess, replies = self.rows[correction.row]
        number = self.boards.index(self.stuck) if self.stuck else 0
        self.put(
            correction.row,
            ClueRow(guess, (*replies[:number], correction.reply, *replies[number + 1 :])),
        )

    def clear(self) -> None:
        self._keep(())
        self._waiting, self._help = [], {}

    def reveal(self, text: str) -> None:
        """The answer to the next board that was lost. Raises `GameError`."""
        secret = self.rules.read(text)
        for number, board in enumerate(self.boards):
            if not board.solved and number not in self._secrets and self._fits(board, secret):
                self._secrets[number] = secret
                return
        raise GameError(f"{self.rules.capital(secret)} doesn't fit the clues")

    # Afterwards

    def review(self) -> Review:
        """Always the same one, so that logging the game keeps its skill. Raises `GameError`."""
        round, now = self.round, self.player.clock()
        if round is None:
            raise GameError("That works when the game is finished, and its answer known")
        if self._review is None:
            record = Record(
                new_id(), self.setup, round.secrets, now, Source.OUTSIDE, help=(*self._help,)
            )
            self._review = Review(self.player, record.advanced(round.give_up(), now))
        return self._review

    def log(self) -> None:
        """Stores the game as played elsewhere, and clears the board. Raises `GameError`."""
        self.player.save(self.review().record)
        self.clear()

    def _keep(self, rows: tuple[ClueRow, ...]) -> None:
        self._set(rows)
        self.player.settings.keep_clues(
            self.setup, [[g, format_replies(self.rules, r)] for g, r in rows]
        )

    def _set(self, rows: tuple[ClueRow, ...]) -> None:
        self.rows, self.boards = rows, boards_after(self.rules, rows, self.setup.boards)
        self._secrets: dict[int, str] = {}
        self._review, self.awaited = None, ""

    def _fits(self, board: Board, secret: str) -> bool:
        """By the clues alone, since the answer may be a word that the dictionary lacks."""
        whole = board.solved or len(board.clues) == len(self.rows)
        won_early = any(self.rules.wins(guess, secret) for guess in board.guesses[:-1])
        return whole and not won_early and all(self.rules.fitting(c, [secret]) for c in board.clues)
