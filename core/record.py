"""A round as it is remembered. Resuming replays a record; statistics are derived from records."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Self

from core.board import Board
from core.errors import GameError
from core.jotto import Notes
from core.lexicon import Lexicon
from core.round import Round
from core.rules import Clue, Rules
from core.setup import WORD_LENGTH, Setup


class Source(StrEnum):
    """Where a secret came from."""

    RANDOM = "random"
    DAILY = "daily"
    CHOSEN = "chosen"
    """By a person: typed by a friend, or sent as a challenge."""


class Variant(NamedTuple):
    """Rounds with the same odds, which may share a histogram."""

    setup: Setup
    source: Source = Source.RANDOM

    @property
    def name(self) -> str:
        origin = {Source.DAILY: ["daily"], Source.CHOSEN: ["challenge"]}.get(self.source, [])
        return ", ".join(origin + self.setup.traits) or "standard"


@dataclass(frozen=True, slots=True)
class Record:
    """Times carry the UTC offset of the place they were taken, so their dates are local."""

    id: str
    setup: Setup
    secret: str
    started: datetime
    source: Source = Source.RANDOM
    daily: int | None = None
    """The puzzle's number, if it is a daily."""
    guesses: tuple[str, ...] = ()
    replies: tuple[str, ...] = ()
    """As `Rules.format_reply` writes them."""
    ended: datetime | None = None
    notes: Notes = Notes()  # noqa: RUF009 (a named tuple is immutable)
    help: tuple[str, ...] = ()
    """The kinds of help that the player used."""

    @property
    def variant(self) -> Variant:
        return Variant(self.setup, self.source)

    @property
    def over(self) -> bool:
        return self.ended is not None

    @property
    def won(self) -> bool:
        return self.guesses[-1:] == (self.secret,)

    @property
    def gave_up(self) -> bool:
        return self.over and not self.won and len(self.guesses) < self.setup.tries

    @property
    def score(self) -> str:
        """`4/6` for a win in four of six tries, `X/6` for a loss."""
        return f"{len(self.guesses) if self.won else 'X'}/{self.setup.tries}"

    def replay(self, rules: Rules) -> Round:
        """The round as it stood. Guesses aren't checked again: the word list may have changed."""
        clues = tuple(map(Clue, self.guesses, map(rules.parse_reply, self.replies)))
        return Round(Board(rules, clues), self.secret, self.setup.tries, self.gave_up)

    def advanced(self, round: Round, now: datetime) -> Self:
        """This record, brought up to date with its round."""
        board = round.board
        return replace(
            self,
            guesses=tuple(clue.guess for clue in board.clues),
            replies=tuple(board.rules.format_reply(clue.reply) for clue in board.clues),
            ended=(self.ended or now) if round.over else None,
        )

    def helped(self, kind: str) -> Self:
        return self if kind in self.help else replace(self, help=(*self.help, kind))

    def check(self) -> None:
        """Raises `GameError` unless playing these guesses gives exactly this record."""
        rules = self.setup.rules(Lexicon.of(["x" * WORD_LENGTH]))
        for word in (self.secret, *self.guesses):
            try:
                if (spelling := rules.read(word)) != word:
                    raise GameError(f"it should be written {spelling!r}")
            except GameError as error:
                raise GameError(f"{word!r} can't be played: {error}") from None
        if len(self.guesses) != len(self.replies):
            raise GameError("there isn't one reply for each guess")
        for guess, reply in zip(self.guesses, self.replies, strict=True):
            if reply != (true := rules.format_reply(rules.score(guess, self.secret))):
                raise GameError(f"{guess!r} scores {true}, not {reply!r}")
        if len(self.guesses) > self.setup.tries or self.secret in self.guesses[:-1]:
            raise GameError("there are guesses after the end of the round")
        if not self.over and self.replay(rules).over:
            raise GameError("the round is over but has no end time")
        if (self.daily is None) == (self.source is Source.DAILY):
            raise GameError("a daily has a puzzle number, and no other round does")

    def continues(self, earlier: "Record") -> bool:
        """Whether this is `earlier` as it stood or played further, so that it can replace it."""
        return (
            not earlier.over
            and (self.setup, self.secret) == (earlier.setup, earlier.secret)
            and self.guesses[: len(earlier.guesses)] == earlier.guesses
        )
