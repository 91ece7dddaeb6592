"""The stored form of a round, from which it is resumed and statistics are derived."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple, Self

from core.errors import GameError
from core.games.duel import Duel, Opponent
from core.games.notes import Notes
from core.games.rules import SOLVED, Rules
from core.games.setup import Setup
from core.history.replies import read_boards, write_replies
from core.history.validation import check_record
from core.history.variant import Source, Variant
from core.round import Round


class Absence(StrEnum):
    """Why somebody was put out of a live game that they hadn't chosen to give up."""

    TIMED_OUT = "timed_out"
    DISCONNECTED = "disconnected"


class Rival(NamedTuple):
    """The opponent's side of a duel or a match: their guesses at the player's own secret."""

    secret: str
    """The secret that the rival is looking for."""
    opens: bool = False
    guesses: tuple[str, ...] = ()
    replies: tuple[str, ...] = ()
    notes: Notes = Notes()
    """The letters that a human rival has noted as in or out of the secret."""
    name: str = ""
    """The friend's name, if they played at another keyboard."""


_NO_RIVAL = Rival(secret="")


class Place(NamedTuple):
    """Where a game stands in a match."""

    match: str
    """The match's id."""
    number: int
    """The game's number, counted from one."""


class Points(NamedTuple):
    """The guesses that each side of a match has needed. The side with fewer is ahead."""

    player: int
    rival: int


@dataclass(frozen=True, slots=True)
class Verdict:
    """The stored review of one guess."""

    lesson: str
    """The diagnosis of the guess, as a value of `Lesson`, such as "good" or "trap"."""
    skill: int
    luck: int
    best: str
    """The coach's guess, or the one played if that was no worse."""
    forced: bool = False
    """Whether the player had no real choice, so that the guess shows no skill."""
    guesses_lost: float = 0
    """The expected guesses that it added to the round, compared with the best guess."""
    saved: float = 0
    """The guesses that its reply saved compared with an average one. Bad luck is negative."""


@dataclass(frozen=True, slots=True)
class Record:
    """All that is stored of one round, whether it is finished or not.

    Its times carry the UTC offset of the place where they were taken, so their dates are local.
    """

    id: str
    setup: Setup
    secrets: tuple[str, ...]
    """The secret of each board. Against the adversary, it is any that fits the replies."""
    started: datetime
    source: Source = Source.RANDOM
    daily: int | None = None
    """The puzzle's number, if it is a daily."""
    guesses: tuple[str, ...] = ()
    replies: tuple[str, ...] = ()
    """The reply to each guess, as `write_replies` serializes it."""
    ended: datetime | None = None
    notes: Notes = Notes()  # noqa: RUF009 (a named tuple is immutable)
    help: tuple[str, ...] = ()
    """The kinds of help that the player used."""
    rival: Rival | None = None
    skill: int | None = field(default=None, compare=False)
    """The mean skill of its guesses, once it has been reviewed."""
    verdicts: tuple[Verdict, ...] | None = field(default=None, compare=False)
    """A verdict for each guess, once it has been reviewed."""
    rival_resigned: bool = False
    any_word: bool = False
    """Whether the secret may be any word, though the set-up names a list."""
    place: Place | None = None
    """Where it stands in a match, if it is a game of one."""
    puzzle: int | None = None
    """The New York Times's number, if it is that day's Wordle, played there."""
    markings: int = 0
    """How many times the letter notes have changed. Of two copies, the higher is the later."""
    absence: Absence | None = None
    """Why the side that resigned a live duel did so, if it wasn't by choice."""

    @property
    def variant(self) -> Variant:
        return Variant(self.setup, self.source)

    @property
    def day(self) -> date:
        """The local date on which the round ended or, until it has, on which it began."""
        return (self.ended or self.started).date()

    @property
    def turns(self) -> int:
        """The number of guesses that the player has made."""
        return len(self.guesses)

    @property
    def at_one_keyboard(self) -> bool:
        """Whether the opponent is a friend who shares the player's keyboard."""
        rival = self.rival or _NO_RIVAL
        plays_remotely = bool(rival.name)  # only a friend at another keyboard has a stored name
        if plays_remotely or self.source is Source.OUTSIDE:
            return False
        return self.setup.opponent is Opponent.FRIEND

    # How it went

    @property
    def over(self) -> bool:
        return self.ended is not None

    @property
    def won(self) -> bool:
        """Whether the player won. A game of a match is won by needing fewer guesses."""
        if self.setup.is_match:
            return self.over and self.points.player < self.points.rival  # points count guesses
        if self.rival_resigned:
            return True
        return self.solved and not self._rival_solved  # a duel that both solve is a draw

    @property
    def solved(self) -> bool:
        """Whether the player found every secret. Against an opponent, that may not be a win."""
        if len(self.secrets) > 1:
            return set(self.secrets).issubset(self.guesses)
        ends_with_secret = self.turns > 0 and self.guesses[-1] in self.secrets
        # An anagram can win without being the secret, and then only the reply shows the win.
        return ends_with_secret or _ends_in_a_win(self.replies)

    @property
    def beaten(self) -> bool:
        """Whether the rival in a duel found the word first."""
        return self._rival_solved and not self.solved

    @property
    def drawn(self) -> bool:
        """Whether the player and the rival needed the same number of guesses."""
        if self.setup.is_match:
            return self.over and self.points.player == self.points.rival  # points count guesses
        # In a duel, both can find their words only if both have had the same number of guesses.
        return self._rival_solved and self.solved

    @property
    def _rival_solved(self) -> bool:
        """Whether the rival in a duel has found the player's word."""
        return self.rival is not None and _ends_in_a_win(self.rival.replies)

    @property
    def gave_up(self) -> bool:
        """Whether the round ended undecided, with tries still left."""
        if not self.over:
            return False
        decided = self.solved or self.beaten or self.rival_resigned
        out_of_tries = self.turns == self.setup.tries
        return not decided and not out_of_tries

    @property
    def points(self) -> Points:
        """The number of guesses that each side used in this game of a match. Fewer is better.

        A side that didn't find its secret is charged one more than the limit on tries.
        """
        rival = self.rival or _NO_RIVAL
        tries = self.setup.tries or 0  # never None in a match, which always has a limit
        points_if_unsolved = tries + 1
        return Points(
            player=self.turns if self.solved else points_if_unsolved,
            rival=len(rival.guesses) if rival.secret in rival.guesses else points_if_unsolved,
        )

    @property
    def score(self) -> str:
        """The score as it is shared: `4/6` for a win in four of six tries, `X/6` for a loss."""
        turns = self.turns if self.won else "X"
        tries = self.setup.tries or "∞"
        return f"{turns}/{tries}"

    @property
    def result(self) -> str:
        """The score or, against an opponent, how it went: `won in 7`, or a match's `4 to 5`."""
        if self.setup.is_match:
            return f"{self.points.player} to {self.points.rival}"
        if self.rival is None:
            return self.score
        if self.drawn:
            return f"drew in {self.turns}"
        if self.solved:
            return f"won in {self.turns}"
        # The player didn't find the secret, so can have won only by the rival's resigning.
        return "won" if self.won else "lost"

    # Its review

    @property
    def rated(self) -> bool:
        """Whether the round counts in measures of skill: it was reviewed, and not given up.

        A round that was given up has too few guesses for its cost to be comparable.
        """
        return bool(self.verdicts) and not self.gave_up

    @property
    def cost(self) -> float:
        """The expected guesses lost to poor choices in the round, or 0 until it is reviewed."""
        if self.verdicts is None:  # the review gives a verdict on each guess
            return 0
        return sum(verdict.guesses_lost for verdict in self.verdicts)

    @property
    def saved(self) -> float:
        """The guesses saved by lucky replies in the round, or 0 until it is reviewed."""
        if self.verdicts is None:  # the review gives a verdict on each guess
            return 0
        return sum(verdict.saved for verdict in self.verdicts)

    # To and from a round in play

    def replay(self, rules: Rules) -> Round:
        """Rebuild the player's `Round` from this record.

        The guesses aren't validated, because the word list may have changed since they were played.
        """
        # A duel ends early if the rival finds their word first. A `Round` knows nothing of rivals,
        # so it is told that the player gave up.
        ended_by_rivals_win = self.over and self.beaten
        return Round(
            boards=read_boards(rules, self.guesses, self.replies, count=len(self.secrets)),
            secrets=self.secrets,
            tries=self.setup.tries,
            adversary=self.setup.adversary,
            gave_up=self.gave_up or ended_by_rivals_win,
        )

    def replay_duel(self, rules: Rules, rival_rules: Rules) -> Duel:
        """Rebuild the duel, with both sides' rounds, or raise `GameError` if there is no rival.

        The rival has separate rules because the secret that the player set may be any word.
        """
        rival = self._require_rival()
        rival_round = Round(
            boards=read_boards(rival_rules, rival.guesses, rival.replies),
            secrets=(rival.secret,),
            tries=self.setup.tries,
            gave_up=self.rival_resigned,
        )
        players_round = self.replay(rules)
        return self.setup.pair(players_round, rival_round, rival_opens=rival.opens)

    def _require_rival(self) -> Rival:
        """Return the opponent's side of the round, or raise `GameError` if it has no opponent."""
        if self.rival is None:
            raise GameError("This round isn't a duel")
        return self.rival

    def advanced(self, played: Round | Duel, now: datetime) -> Self:
        """Return a copy of this record, updated with the guesses and replies in `played`.

        If the round or duel has just finished, `now` becomes its end time.
        """
        if isinstance(played, Duel):
            round = played.player
            rival: Rival | None = self._updated_rival(played)
            # A game of a match is a `Duel` too, but giving up there only costs points.
            rival_resigned = self.setup.is_duel and played.rival.gave_up
        else:
            round = played
            rival = self.rival
            rival_resigned = False
        ended = None
        if played.over:
            # A clock that was put back mustn't end a round before its start.
            ended = self.ended or max(now, self.started)
        return replace(
            self,
            secrets=round.secrets,
            guesses=round.guesses,
            replies=write_replies(round),
            rival=rival,
            rival_resigned=rival_resigned,
            ended=ended,
        )

    def _updated_rival(self, duel: Duel) -> Rival:
        """Return this record's rival with the moves from `duel`, keeping their name and notes."""
        rival = self.rival or _NO_RIVAL
        return rival._replace(
            secret=duel.rival.secrets[0],
            opens=duel.rival_opens,
            guesses=duel.rival.guesses,
            replies=write_replies(duel.rival),
        )

    # Changed copies

    def mirrored(self) -> Self:
        """Return the record of this duel or match game with the two sides swapped.

        The review is dropped, since it is about the original player's guesses.
        """
        rival = self._require_rival()
        player_as_rival = Rival(
            secret=self.secrets[0],
            opens=not rival.opens,
            guesses=self.guesses,
            replies=self.replies,
            notes=self.notes,
        )
        return replace(
            self,
            secrets=(rival.secret,),
            guesses=rival.guesses,
            replies=rival.replies,
            notes=rival.notes,
            rival=player_as_rival,
            # Only a duel can be resigned. In a match, giving up only costs points.
            rival_resigned=self.gave_up and self.setup.is_duel,
            skill=None,
            verdicts=None,
        )

    def against(self, name: str) -> Self:
        """Return a copy that is played against the person with this name.

        Only the rival's name changes. A record without a rival is returned as it is.
        """
        if self.rival is None:
            return self
        return replace(self, rival=self.rival._replace(name=name))

    def veiled(self, found: tuple[str, ...] | None = None) -> Self:
        """Return a copy without anything that would spoil the round for its player.

        The secrets are blanked. If the player has found them already, pass them as `found` to keep
        them. The rival's letter notes are removed. So is the id, which may contain a challenge code
        and hence the secret.
        """
        rival = self.rival._replace(notes=Notes()) if self.rival else None
        blanks = ("",) * len(self.secrets)
        shown_secrets = found if found else blanks
        return replace(self, id="", secrets=shown_secrets, rival=rival)

    def helped(self, kind: str) -> Self:
        """Return a copy that records that the player used this kind of help, such as a hint."""
        if kind in self.help:
            return self
        return replace(self, help=(*self.help, kind))

    # Checks

    def check(self) -> None:
        """Raise `GameError` unless playing these guesses gives exactly this record."""
        check_record(self)

    def continues(self, earlier: "Record") -> bool:
        """Whether this record is the same game as `earlier`, at the same point or further on.

        If so, it can replace `earlier` without losing a guess. The secrets must match, except
        against the adversary, whose secret changes. If `earlier` is finished, this one must be
        finished too, with the same guesses.
        """
        rival = self.rival or _NO_RIVAL
        earlier_rival = earlier.rival or _NO_RIVAL
        if self.secrets != earlier.secrets and not self.setup.adversary:
            return False
        if rival.secret != earlier_rival.secret or rival.opens != earlier_rival.opens:
            return False
        if earlier.over:
            same_moves = self.guesses == earlier.guesses and rival.guesses == earlier_rival.guesses
            return self.over and same_moves
        if not _begins_with(self.guesses, earlier.guesses):
            return False
        return _begins_with(rival.guesses, earlier_rival.guesses)


def _ends_in_a_win(replies: tuple[str, ...]) -> bool:
    """Whether the last of a round's stored replies says that the secret was found."""
    return bool(replies) and replies[-1] == SOLVED


def _begins_with(guesses: tuple[str, ...], beginning: tuple[str, ...]) -> bool:
    return guesses[: len(beginning)] == beginning
