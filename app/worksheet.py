"""The assistant's board, on which every guess and every reply is typed in and can be changed."""

from dataclasses import replace

from core import BadReply, Board, Clue, GameError, Reply, Round, Rules, Wordle, capital


class Worksheet:
    """One row is under edit: a guess first and then, without a pause, its feedback."""

    def __init__(self, rules: Rules, tries: int) -> None:
        self.board, self.tries = Board(rules), tries
        self.secret = ""
        """The answer to a game that was lost, once the player has given it."""
        win = rules.score(*[rules.lexicon.guesses[0]] * 2)
        self._zero = (0,) * len(win)
        self._digits = len(self._keys(self._zero))
        self.select(0)

    def select(self, row: int) -> None:
        """Any row that has a clue, or the one after them."""
        clues = self.board.clues
        self.row = max(0, min(row, len(clues)))
        self.guess = clues[self.row].guess if self.row < len(clues) else ""
        self.feedback = ""

    @property
    def finished(self) -> bool:
        return self.board.solved or len(self.board.clues) >= self.tries

    @property
    def at_end(self) -> bool:
        """Whether the game is finished, with no row under edit."""
        return self.finished and self.row == len(self.board.clues)

    @property
    def scoring(self) -> bool:
        return len(self.guess) == self.board.rules.length and not self.at_end

    @property
    def reply(self) -> Reply | None:
        """The feedback so far, or else what the row had."""
        if self.feedback:
            return self._parse(self.feedback)
        clues = self.board.clues[self.row :]
        return clues[0].reply if clues and self.scoring else None

    def mark(self, character: str) -> None:
        """One more key of feedback. Raises `BadReply`."""
        if len(self.feedback) < self._digits:
            self._parse(self.feedback + character)
            self.feedback += character

    def cycle(self, row: int, place: int) -> None:
        """A click: the next colour for a Wordle tile, and the next reply in the other games."""
        if row != self.row:
            self.select(row)
        rules, reply = self.board.rules, self.reply
        if isinstance(rules, Wordle):
            reply = tuple((m + (n == place)) % 3 for n, m in enumerate(reply or self._zero))
        else:
            replies = rules.replies
            reply = replies[(replies.index(reply) + 1) % len(replies) if reply in replies else 0]
        self.feedback = self._keys(reply)
        if row < len(self.board.clues):
            self.put(row, Clue(self.guess, reply))

    def erase(self) -> None:
        if self.feedback:
            self.feedback = self.feedback[:-1]
        else:
            self.guess = self.guess[:-1]

    def enter(self) -> None:
        """Raises `GameError` if the row isn't complete."""
        guess, reply = self.board.rules.read(self.guess), self.reply
        if self.at_end:
            if not self._fits(guess):
                raise GameError(f"{capital(guess)} doesn't fit the clues")
            self.secret = guess
        elif reply is None or 0 < len(self.feedback) < self._digits:
            raise BadReply("The feedback isn't complete")
        else:
            self.put(self.row, Clue(guess, reply))

    def put(self, row: int, *clues: Clue) -> None:
        """A clue in place of a row's, or none to remove the row."""
        rest = self.board.clues
        self.board, self.secret = (
            replace(self.board, clues=rest[:row] + clues + rest[row + 1 :]),
            "",
        )
        self.select(len(self.board.clues))

    @property
    def round(self) -> Round | None:
        """The whole game, once it is finished and its secret known."""
        secret = self.board.guesses[-1] if self.board.solved else self.secret
        if not secret or not self._fits(secret):
            return None
        return Round((self.board,), (secret,), self.tries)

    def _fits(self, secret: str) -> bool:
        """By the clues alone, since the answer may be a word that the dictionary lacks."""
        rules, guesses = self.board.rules, self.board.guesses
        won_early = any(rules.wins(guess, secret) for guess in guesses[:-1])
        return not won_early and all(rules.fitting(clue, [secret]) for clue in self.board.clues)

    def _parse(self, keys: str) -> Reply:
        return self.board.rules.parse_reply(keys.ljust(self._digits, "0"))

    def _keys(self, reply: Reply) -> str:
        """What to type for a reply."""
        return self.board.rules.format_reply(reply).replace(",", "").replace("solved", "w")
