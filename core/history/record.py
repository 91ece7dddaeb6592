"""A round as it is remembered. Resuming replays a record; statistics are derived from records."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum
from operator import eq, lt
from typing import NamedTuple, Self

from core.board import Board
from core.errors import GameError
from core.games.duel import Duel, MatchGame, Opponent
from core.games.jotto import SOLVED, Notes
from core.games.rules import Clue, Rules
from core.games.setup import Setup
from core.round import Round
from core.words.language import ENGLISH
from core.words.lexicon import Lexicon


class Source(StrEnum):
    """Where a secret came from."""

    RANDOM = "random"
    DAILY = "daily"
    CHOSEN = "chosen"
    """By a person: typed by a friend, or sent as a challenge."""
    OUTSIDE = "outside"
    """A game played elsewhere, and logged afterwards."""
    PRACTICE = "practice"
    """An earlier round, retried. It counts in no statistics."""


_HEADINGS = {
    Source.DAILY: "daily",
    Source.CHOSEN: "from a friend",
    Source.OUTSIDE: "played elsewhere",
    Source.PRACTICE: "practice",
}


class Absence(StrEnum):
    """Why somebody was put out of a live game that they hadn't chosen to give up."""

    TIMED_OUT = "timed_out"
    DISCONNECTED = "disconnected"


class Variant(NamedTuple):
    """Rounds with the same odds, which may share a histogram."""

    setup: Setup
    source: Source = Source.RANDOM

    @property
    def name(self) -> str:
        return self.name_in(None)

    def name_in(self, language: str | None) -> str:
        parts = filter(None, [_HEADINGS.get(self.source), *self.setup.traits_in(language)])
        return ", ".join(parts) or "standard"


class Rival(NamedTuple):
    """The other side of a duel: its guesses at the player's own secret."""

    secret: str
    opens: bool = False
    guesses: tuple[str, ...] = ()
    replies: tuple[str, ...] = ()
    notes: Notes = Notes()
    """A friend's own scratch alphabet."""
    name: str = ""
    """Of a friend who played at another keyboard."""


class Place(NamedTuple):
    """Of a game in a match."""

    match: str
    number: int


class Verdict(NamedTuple):
    """What a review made of one guess."""

    lesson: str
    skill: int
    luck: int
    best: str
    forced: bool = False
    guesses_lost: float = 0
    """Its cost in the round's ledger."""
    saved: float = 0
    """The guesses that its reply saved."""


@dataclass(frozen=True, slots=True)
class Record:
    """Times carry the UTC offset of the place they were taken, so their dates are local."""

    id: str
    setup: Setup
    secrets: tuple[str, ...]
    """One for each board. The adversary's is any that fits its replies."""
    started: datetime
    source: Source = Source.RANDOM
    daily: int | None = None
    """The puzzle's number, if it is a daily."""
    guesses: tuple[str, ...] = ()
    replies: tuple[str, ...] = ()
    """As `Rules.format_reply` writes them, joined by `/` for several boards; empty once solved."""
    ended: datetime | None = None
    notes: Notes = Notes()  # noqa: RUF009 (a named tuple is immutable)
    help: tuple[str, ...] = ()
    """The kinds of help that the player used."""
    rival: Rival | None = None
    skill: int | None = field(default=None, compare=False)
    """The mean from its review, once it has had one."""
    verdicts: tuple[Verdict, ...] | None = field(default=None, compare=False)
    """From that review, one for each guess."""
    rival_resigned: bool = False
    any_word: bool = False
    """Whether the secret may be any word, though the set-up names a list."""
    place: Place | None = None
    puzzle: int | None = None
    """The New York Times's number, if it is that day's Wordle, played there."""
    markings: int = 0
    """How often either side's notes have changed, which tells the later of two copies."""
    absence: Absence | None = None
    """Why the side that resigned a live duel did so, if it wasn't by choice."""

    @property
    def variant(self) -> Variant:
        return Variant(self.setup, self.source)

    @property
    def over(self) -> bool:
        return self.ended is not None

    @property
    def day(self) -> date:
        return (self.ended or self.started).date()

    @property
    def turns(self) -> int:
        return len(self.guesses)

    @property
    def won(self) -> bool:
        if self.setup.is_match:  # this game of it, by the fewer guesses
            return self.over and lt(*self.points)
        return self.rival_resigned or (self.solved and not self._rival_solved)

    @property
    def solved(self) -> bool:
        """Whether the player found every secret, which against an opponent may not be enough."""
        if len(self.secrets) > 1:
            return set(self.secrets).issubset(self.guesses)
        return self.guesses[-1:] == self.secrets or self.replies[-1:] == (SOLVED,)

    @property
    def beaten(self) -> bool:
        """Whether the rival in a duel found the word first."""
        return self._rival_solved and not self.solved

    @property
    def drawn(self) -> bool:
        if self.setup.is_match:
            return self.over and eq(*self.points)
        return self._rival_solved and self.solved

    @property
    def _rival_solved(self) -> bool:
        return self.rival is not None and self.rival.replies[-1:] == (SOLVED,)

    @property
    def gave_up(self) -> bool:
        decided = self.solved or self.beaten or self.rival_resigned
        return self.over and not (decided or len(self.guesses) == self.setup.tries)

    @property
    def score(self) -> str:
        """`4/6` for a win in four of six tries, `X/6` for a loss."""
        return f"{len(self.guesses) if self.won else 'X'}/{self.setup.tries or '∞'}"

    @property
    def rated(self) -> bool:
        """Whether it counts in a handicap. One that was given up has too few decisions to cost."""
        return bool(self.verdicts) and not self.gave_up

    @property
    def cost(self) -> float:
        """The guesses that its decisions cost, by its verdicts."""
        return sum(verdict.guesses_lost for verdict in self.verdicts or ())

    @property
    def saved(self) -> float:
        """The guesses that its replies saved, by its verdicts."""
        return sum(verdict.saved for verdict in self.verdicts or ())

    @property
    def points(self) -> tuple[int, int]:
        """In a match, each side's guesses. An unbroken code costs one more than the tries."""
        rival, unbroken = self.rival or Rival(""), (self.setup.tries or 0) + 1
        theirs = len(rival.guesses) if rival.secret in rival.guesses else unbroken
        return len(self.guesses) if self.solved else unbroken, theirs

    @property
    def result(self) -> str:
        """The score or, against an opponent, how it went: `won in 7`, or a match's `4 to 5`."""
        if self.setup.is_match:
            return "{} to {}".format(*self.points)
        if self.rival is None:
            return self.score
        if self.solved:
            return f"{'drew' if self.drawn else 'won'} in {len(self.guesses)}"
        return "won" if self.won else "lost"

    def replay(self, rules: Rules) -> Round:
        """The round as it stood. Guesses aren't checked again: the word list may have changed."""
        boards = _boards(rules, len(self.secrets), self.guesses, self.replies)
        stopped = self.gave_up or (self.over and self.beaten)
        return Round(boards, self.secrets, self.setup.tries, self.setup.adversary, stopped)

    def replay_duel(self, rules: Rules, rival_rules: Rules) -> Duel:
        """The rival has rules of its own, since the player's secret may be any word."""
        if self.rival is None:
            raise GameError("This round isn't a duel")
        secret, opens, guesses, replies, *_ = self.rival
        boards = _boards(rival_rules, 1, guesses, replies)
        rival = Round(boards, (secret,), self.setup.tries, gave_up=self.rival_resigned)
        return _paired(self.setup, self.replay(rules), rival, opens)

    def advanced(self, played: Round | Duel, now: datetime) -> Self:
        """This record, brought up to date. A clock put back can't end it before its start."""
        round, rival = played.player if isinstance(played, Duel) else played, self.rival
        if isinstance(played, Duel):
            theirs, known = played.rival, rival or Rival("")
            side = theirs.secrets[0], played.rival_opens, theirs.guesses, _replies(theirs)
            rival = Rival(*side, known.notes, known.name)
        return replace(
            self,
            secrets=round.secrets,
            guesses=round.guesses,
            replies=_replies(round),
            rival=rival,
            rival_resigned=isinstance(played, Duel) and self.setup.is_duel and played.rival.gave_up,
            ended=(self.ended or max(now, self.started)) if played.over else None,
        )

    def mirrored(self) -> Self:
        """A duel or a match from the other side's point of view, without this side's review."""
        if self.rival is None:
            raise GameError("This round isn't a duel")
        secret, opens, guesses, replies, notes, _ = self.rival
        return replace(
            self,
            secrets=(secret,),
            guesses=guesses,
            replies=replies,
            notes=notes,
            rival=Rival(self.secrets[0], not opens, self.guesses, self.replies, self.notes),
            rival_resigned=self.gave_up and self.setup.is_duel,
            skill=None,
            verdicts=None,
        )

    def against(self, name: str) -> Self:
        """A duel or a match with this friend, who is at another keyboard."""
        return replace(self, rival=self.rival and self.rival._replace(name=name))

    @property
    def at_one_keyboard(self) -> bool:
        return self.setup.opponent is Opponent.FRIEND and not (self.rival and self.rival.name)

    def veiled(self, found: tuple[str, ...] | None = None) -> Self:
        """Without what its player may not see yet. A challenge's id has its secret too."""
        rival = self.rival and self.rival._replace(notes=Notes())
        return replace(self, id="", secrets=found or ("",) * len(self.secrets), rival=rival)

    def helped(self, kind: str) -> Self:
        return self if kind in self.help else replace(self, help=(*self.help, kind))

    def check(self) -> None:
        """Raises `GameError` unless playing these guesses gives exactly this record."""
        setup, rival = self.setup, self.rival
        if len(self.secrets) != setup.boards:
            raise GameError("there isn't one secret for each board")
        if (self.daily is None) == (self.source is Source.DAILY):
            raise GameError("a daily has a puzzle number, and no other round does")
        if (rival is None) != (setup.opponent is None):
            raise GameError("a duel has a rival, and no other round does")
        if (self.place is None) == setup.is_match:
            raise GameError("a game of a match has a place in it, and no other round does")
        if self.place and not 1 <= self.place.number <= setup.games:
            raise GameError(f"this match has no game {self.place.number}")
        if self.puzzle is not None and (self.source is not Source.OUTSIDE or self.puzzle < 0):
            raise GameError("only a game played elsewhere has the newspaper's puzzle number")
        ours = _check_side(setup, self.secrets, self.guesses, self.replies)
        over = ours.over
        if rival:
            theirs = _check_side(setup, (rival.secret,), rival.guesses, rival.replies)
            duel = _paired(setup, ours.rewound(0), theirs.rewound(0), rival.opens)
            over = _check_turns(duel, ours, theirs).over
        if self.rival_resigned and (over or not setup.is_duel or not self.over):
            raise GameError("a rival can only resign a duel that is undecided, and so end it")
        if self.absence and not (setup.is_duel and self.over):
            raise GameError("only a finished duel can have been decided by an absence")
        if over and not self.over:
            raise GameError("the round is over but has no end time")

    def continues(self, earlier: "Record") -> bool:
        """Whether this is `earlier` as it stood or played further, so that it can replace it."""
        ours, theirs = self.rival or Rival(""), earlier.rival or Rival("")
        moves = self.guesses, ours.guesses
        if earlier.over and (not self.over or moves != (earlier.guesses, theirs.guesses)):
            return False
        return (
            (ours.secret, ours.opens) == (theirs.secret, theirs.opens)
            and (self.secrets == earlier.secrets or self.setup.adversary)
            and self.guesses[: len(earlier.guesses)] == earlier.guesses
            and ours.guesses[: len(theirs.guesses)] == theirs.guesses
        )


def _paired(setup: Setup, ours: Round, theirs: Round, rival_opens: bool) -> Duel:
    return (MatchGame if setup.is_match else Duel)(ours, theirs, rival_opens, setup.last_reply)


def _boards(
    rules: Rules, count: int, guesses: tuple[str, ...], replies: tuple[str, ...]
) -> tuple[Board, ...]:
    rows = [(guess, row.split("/")) for guess, row in zip(guesses, replies, strict=True)]
    return tuple(
        Board(rules, tuple(Clue(guess, rules.parse_reply(row[n])) for guess, row in rows if row[n]))
        for n in range(count)
    )


def _replies(round: Round) -> tuple[str, ...]:
    return tuple(
        "/".join(
            round.rules.format_reply(board.clues[n].reply) if n < len(board.clues) else ""
            for board in round.boards
        )
        for n in range(len(round.guesses))
    )


def _check_side(
    setup: Setup, secrets: tuple[str, ...], guesses: tuple[str, ...], replies: tuple[str, ...]
) -> Round:
    """Plays a side again, with its own words for a dictionary and without its mode's limits."""
    words = (*secrets, *guesses)
    plain = not setup.own_words and setup.language == ENGLISH
    known = [word for word in words if word.isalpha() and (word.isascii() or not plain)]
    lexicon = Lexicon.of(["x" * setup.length], map(str.lower, known))
    rules = setup.changed(mode="normal").rules(lexicon)
    for word in words:
        try:
            if (spelling := rules.read(word)) != word:
                raise GameError(f"it should be written {spelling!r}")
        except GameError as error:
            raise GameError(f"{word!r} can't be played: {error}") from None
    if len(guesses) != len(replies):
        raise GameError("there isn't one reply for each guess")
    round = Round.against(rules, *secrets, tries=setup.tries)
    for guess in guesses:
        if round.over:
            raise GameError("there are guesses after the end of the round")
        round = round.play(guess)
    for guess, reply, true in zip(guesses, replies, _replies(round), strict=True):
        if reply != true:
            raise GameError(f"{guess!r} scores {true}, not {reply!r}")
    return round


def _check_turns(duel: Duel, ours: Round, theirs: Round) -> Duel:
    """Deals both sides' guesses into a new duel, each when its turn comes."""
    for _ in ours.guesses + theirs.guesses:
        side, whole = (duel.rival, theirs) if duel.rival_to_play else (duel.player, ours)
        made = len(side.guesses)
        if duel.over or made == len(whole.guesses):
            raise GameError("the two sides didn't guess in turn")
        duel = duel.play(whole.guesses[made])
    return duel
