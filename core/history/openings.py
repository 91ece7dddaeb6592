"""A player's opening book: their second guess after each common reply to their usual openers.

All of it is read from the verdicts that are stored with their rounds, so it needs no solver.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from core.games.catalog import Game
from core.games.rules import Clue, Rules
from core.games.setup import Setup
from core.history.insights import opener_costs
from core.history.record import Record, Verdict
from core.history.training import Trial
from core.history.trends import Trend, trend_between
from core.history.variant import Source

GAME = Game.WORDLE
"""The game that has opening books."""
DRILL_KIND = "openings"
"""The kind under which an attempt at a line's drill is stored."""
SECOND_ROW = 1
"""The row of the guess that a line is about, counted from zero."""
LATEST_GAMES_OF_A_LINE = 10
"""What the player plays in a line is taken from so many games, so that a new habit soon shows."""
FEWEST_ROUNDS_TO_SHOW = 5
"""A book of fewer rounds than this has nothing to tell a player."""

_GAMES_IN_A_YEAR = 365
_LATEST_ROUNDS = 100  # these say which mode and which openers are the player's today
_FEWEST_GAMES_OF_AN_OPENER = 3
_FEWEST_GAMES_OF_A_LINE = 2
_MOST_OPENERS = 5
_LEAST_SHARE_OF_A_REGULAR_OPENER = 0.2  # of the latest rounds
_MOST_LINES_OF_AN_OPENER = 12  # about half of a good opener's games, and as many as one can learn
_LEAST_COST_TO_LEARN = 0.03  # in guesses: a word that is closer than this to the best is as good


class SecondGuess(NamedTuple):
    """A word that the player has played in a line."""

    word: str
    games: int
    cost: float
    """The expected guesses that it loses each time, compared with the best word."""
    record: Record
    """The latest round in which it was played."""


class OpeningLine(NamedTuple):
    """An opener and a reply to it, with what the player does next."""

    opener: str
    feedback: str
    """The reply as a record holds it, such as "00001"."""
    records: list[Record]
    """The rounds that began in this way, oldest first."""
    second_guesses: list[SecondGuess]
    """The words played in the line's latest games, the commonest first, and then the latest."""
    best: str
    """The coach's word, which is legal in the book's mode."""
    times_a_year: float
    """How often the line comes up at a game a day, with the openers that are played today."""

    @property
    def games(self) -> int:
        return len(self.records)

    @property
    def usual(self) -> SecondGuess:
        return self.second_guesses[0]

    @property
    def mean_cost(self) -> float:
        """The guesses that the second guess lost in an average one of the line's latest games."""
        costs = [guess.cost for guess in self.second_guesses]
        games = [guess.games for guess in self.second_guesses]
        return fmean(costs, weights=games)

    @property
    def yearly_cost(self) -> float:
        """The guesses that the line loses in a year, at a game a day."""
        return self.mean_cost * self.times_a_year

    @property
    def is_worth_learning(self) -> bool:
        """Whether the best word would gain the player anything that matters."""
        return self.mean_cost >= _LEAST_COST_TO_LEARN

    def clue(self, rules: Rules) -> Clue:
        return Clue(self.opener, rules.parse_reply(self.feedback))

    @property
    def subject(self) -> str:
        """The key under which attempts at this line's drill are stored."""
        return f"{_subject_prefix(self.usual.record.setup)}{self.opener}:{self.feedback}"


class Progress(NamedTuple):
    """The mean cost of second guesses in real games, before some point and since."""

    drilled_since: datetime | None
    """When the player first drilled the book. If they have, only the book's lines are compared.
    Otherwise the comparison is of all second guesses, the latest against the earlier."""
    before: float
    since: float
    games_since: int
    trend: Trend


class OpeningBook(NamedTuple):
    """What a player's second guesses cost under one set of rules."""

    setup: Setup
    records: list[Record]
    """The reviewed rounds that had a second guess, oldest first."""
    lines: list[OpeningLine]
    """The lines by opener, today's regular ones first, and then by how common the reply is."""
    progress: Progress | None

    @property
    def yearly_cost(self) -> float:
        """The guesses that second guesses lose in a year, at a game a day, in a line or not."""
        return _GAMES_IN_A_YEAR * fmean(_second_guess_costs(self.records[-_LATEST_ROUNDS:]))

    @property
    def latest_openers(self) -> Counter[str]:
        """How many of the latest rounds began with each word."""
        return _count_latest_openers(self.records)

    @property
    def keeps_to_an_opener(self) -> bool:
        """Whether some opener is played so often that its lines will come up again."""
        openers = self.latest_openers
        return any(_is_regular(opener, openers) for opener in openers)

    @property
    def best_opener(self) -> str:
        """The least costly of the openers of the latest rounds."""
        costs = opener_costs(self.records[-_LATEST_ROUNDS:])
        return min(costs, key=lambda opener: costs[opener])


def opening_books(records: Sequence[Record], trials: Sequence[Trial] = ()) -> list[OpeningBook]:
    """Return a book for each set-up that has been played, with today's most played first.

    `records` are finished rounds and `trials` are attempts at puzzles, both oldest first.
    """
    reviewed = [record for record in records if len(record.verdicts or ()) > SECOND_ROW]
    counted = [record for record in reviewed if suits_a_book(record)]
    rounds_by_setup: dict[Setup, list[Record]] = defaultdict(list)
    for record in counted:
        rounds_by_setup[record.setup].append(record)

    books = []
    for setup, rounds in rounds_by_setup.items():
        lines = _lines_in(rounds)
        progress = _progress(rounds, lines, _when_first_drilled(setup, trials))
        books.append(OpeningBook(setup, rounds, lines, progress))
    latest_setups = Counter(record.setup for record in counted[-_LATEST_ROUNDS:])
    return sorted(books, key=lambda book: latest_setups[book.setup], reverse=True)


def suits_a_book(record: Record) -> bool:
    """Whether a round has a second guess that the player chose unaided, on one board.

    Against an opponent, the best guess depends on more than the first reply.
    """
    setup = record.setup
    if setup.game is not GAME or setup.boards > 1 or setup.adversary or setup.opponent:
        return False
    if record.help or record.source is Source.PRACTICE:
        return False
    return record.turns > SECOND_ROW


def _second_verdict(record: Record) -> Verdict:
    verdicts = record.verdicts or ()  # never None in a book, though its type allows that
    return verdicts[SECOND_ROW]


def _second_guess_costs(rounds: Sequence[Record]) -> list[float]:
    return [_second_verdict(record).guesses_lost for record in rounds]


def _count_latest_openers(rounds: Sequence[Record]) -> Counter[str]:
    return Counter(record.guesses[0] for record in rounds[-_LATEST_ROUNDS:])


def _is_regular(opener: str, latest_openers: Counter[str]) -> bool:
    share = latest_openers[opener] / latest_openers.total()
    return share >= _LEAST_SHARE_OF_A_REGULAR_OPENER


def _lines_in(rounds: Sequence[Record]) -> list[OpeningLine]:
    """Return the lines of the openers that are still played, in the order that a book has them."""
    rounds_by_opener: dict[str, list[Record]] = defaultdict(list)
    for record in rounds:
        rounds_by_opener[record.guesses[0]].append(record)

    latest_openers = _count_latest_openers(rounds)

    def prominence(opener: str) -> tuple[bool, int]:
        return _is_regular(opener, latest_openers), len(rounds_by_opener[opener])

    lines_of_each_opener = []
    for opener in sorted(latest_openers, key=prominence, reverse=True):
        games_a_year = _GAMES_IN_A_YEAR * latest_openers[opener] / latest_openers.total()
        lines = _lines_of_opener(rounds_by_opener[opener], games_a_year)
        if lines:
            lines_of_each_opener.append(lines)
    return [line for lines in lines_of_each_opener[:_MOST_OPENERS] for line in lines]


def _lines_of_opener(rounds: Sequence[Record], games_a_year: float) -> list[OpeningLine]:
    """Return the commonest lines in the rounds of one opener, which is played so often a year."""
    if len(rounds) < _FEWEST_GAMES_OF_AN_OPENER:
        return []
    rounds_by_feedback: dict[str, list[Record]] = defaultdict(list)
    for record in rounds:
        rounds_by_feedback[record.replies[0]].append(record)

    lines = []
    for feedback, records in rounds_by_feedback.items():
        if len(records) < _FEWEST_GAMES_OF_A_LINE:
            continue
        second_guesses = _second_guesses(records[-LATEST_GAMES_OF_A_LINE:])
        line = OpeningLine(
            opener=records[0].guesses[0],
            feedback=feedback,
            records=records,
            second_guesses=second_guesses,
            best=_second_verdict(second_guesses[0].record).best,
            times_a_year=games_a_year * len(records) / len(rounds),
        )
        lines.append(line)
    lines.sort(key=lambda line: (line.games, line.mean_cost), reverse=True)
    return lines[:_MOST_LINES_OF_AN_OPENER]


def _second_guesses(rounds: Sequence[Record]) -> list[SecondGuess]:
    """Return the second guesses of one line's rounds, the commonest first, and then the latest."""
    latest_round_by_word = {record.guesses[SECOND_ROW]: record for record in rounds}
    # Among equal counts, a counter keeps first what it met first.
    games_by_word = Counter(record.guesses[SECOND_ROW] for record in reversed(rounds))
    second_guesses = []
    for word, games in games_by_word.most_common():
        record = latest_round_by_word[word]
        cost = _second_verdict(record).guesses_lost
        second_guesses.append(SecondGuess(word, games, cost, record))
    return second_guesses


def _subject_prefix(setup: Setup) -> str:
    return f"{setup.key}:"


def _when_first_drilled(setup: Setup, trials: Sequence[Trial]) -> datetime | None:
    """Return when a line of this set-up's book was first drilled, or None if none has been."""
    prefix = _subject_prefix(setup)
    for trial in trials:
        if trial.kind == DRILL_KIND and trial.subject.startswith(prefix):
            return trial.when
    return None


def _progress(
    rounds: Sequence[Record], lines: Sequence[OpeningLine], drilled_since: datetime | None
) -> Progress | None:
    """Compare the later second guesses with the earlier, or return None if none is earlier."""
    if drilled_since is None:
        latest_count = min(len(rounds) // 2, _LATEST_ROUNDS)
        count_before = len(rounds) - latest_count
        before = _second_guess_costs(rounds[:count_before])
        since = _second_guess_costs(rounds[count_before:])
    else:
        in_lines = [record for line in lines for record in line.records]
        before = _second_guess_costs([game for game in in_lines if game.started <= drilled_since])
        since = _second_guess_costs([game for game in in_lines if game.started > drilled_since])
    if not before:
        return None
    return Progress(
        drilled_since=drilled_since,
        before=fmean(before),
        since=fmean(since) if since else 0.0,
        games_since=len(since),
        trend=trend_between(before, since, habit_count=1),
    )
