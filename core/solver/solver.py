"""The solver as its users see it: advice for a board, and whole games, under any strategy.

It turns a board into a table of numbers, hands that to the search, and turns the search's columns
and costs back into words and figures. Nothing is kept from one question to the next.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import log2

from core.advice import (
    Advice,
    Checkpoint,
    Effort,
    Placing,
    Placings,
    Solution,
    Strategy,
    Suggestion,
    Vocabulary,
)
from core.board import Board
from core.errors import GameError
from core.games.rules import capital
from core.round import Round
from core.solver.exact.guess_coster import TableRecipe, Workers
from core.solver.meter import WorkMeter
from core.solver.search.branch_and_bound import GuessCost
from core.solver.search.driver import SearchDriver
from core.solver.search.opener_ranking import OpenerRanking, RankedGuess
from core.solver.several_boards import advise_several
from core.solver.tables.reply_table import ReplyTable, fits
from core.solver.tables.split import Split, Splitter
from core.solver.whole_games import WholeGames

MOST_PROVED = 5_000
"""The most candidates for which a proof is attempted."""
MOST_GAMES = 50_000
"""The most games in one go, which is more than any built-in list has words of one length."""

_GLANCE_CANDIDATES = 100  # in the sample behind a first answer
_QUICK_SAMPLE_BYTES = 12 << 20

_SplitBy = Callable[[str], Split]
"""A function that says what a guess makes of one board's candidates."""


@dataclass(frozen=True)
class Solver:
    """A way of choosing guesses. The same question always gets the same answer.

    In its methods, `tries` is the number of guesses left, or None for no limit.
    """

    strategy: Strategy = Strategy.SEARCH
    effort: Effort = Effort.NORMAL
    memory: int = 192 << 20
    """The most bytes for a table of replies. A larger problem is sampled."""
    cancelled: Callable[[], bool] | None = None
    """This is asked every few milliseconds. When it says yes, the solver raises `Cancelled`."""
    vocabulary: Vocabulary = Vocabulary.ALL

    def __post_init__(self) -> None:
        """Accept the strategy, the effort and the vocabulary as strings too."""
        object.__setattr__(self, "strategy", Strategy(self.strategy))
        object.__setattr__(self, "effort", Effort(self.effort))
        object.__setattr__(self, "vocabulary", Vocabulary(self.vocabulary))

    def suggest(
        self,
        board: Board | Sequence[Board],
        tries: int | None = None,
        *,
        including: Sequence[str] = (),
    ) -> Advice:
        """Return the last advice that `advise` would give."""
        *_, advice = self.advise(board, tries, including=including, glance=False)
        return advice

    def advise(
        self,
        board: Board | Sequence[Board],
        tries: int | None = None,
        *,
        including: Sequence[str] = (),
        glance: bool = True,
    ) -> Iterator[Advice]:
        """Yield a quick answer, unless `glance` is off, and then better ones.

        Several boards get advice for all of them together. The guesses in `including` are judged
        whether or not they are any good. Raises `GameError` at once for a proof that is too large.
        """
        given = [board] if isinstance(board, Board) else board
        boards = [board for board in given if _needs_a_guess(board, tries)]
        meter = WorkMeter(self.cancelled)
        if not boards:
            yield Advice(suggestions=(), progress=1, sampled=False)
        elif len(boards) == 1:
            yield from self._advise_one(boards[0], tries, including, meter, glance=glance)
        elif self._must_prove:
            raise GameError("Advice for several boards is an estimate, and can't be exact")
        else:
            yield advise_several(
                boards,
                tries,
                meter,
                including=including,
                vocabulary=self.vocabulary,
                strategy=self.strategy,
            )

    def play_out(self, round: Round) -> Iterator[tuple[Suggestion, Round]]:
        """Finish a round, seeing only its boards. Yield each choice, and the round after it."""
        while not round.over:
            choice = self.suggest(round.boards, round.tries_left).suggestions[0]
            round = round.play(choice.guess)
            yield choice, round

    def solve(
        self,
        board: Board,
        tries: int | None = None,
        *,
        secrets: Sequence[str] | None = None,
        opener: str | None = None,
        progress: Callable[[float], None] = lambda share: None,
    ) -> Solution:
        """Play against each of these secrets, or every candidate. The choices never depend on them.

        A game that runs out of tries is played to its end all the same. Raises `GameError` at
        once for more than `MOST_GAMES` secrets.
        """
        if secrets is None:
            secrets = board.candidates
        if len(secrets) > MOST_GAMES:
            raise GameError(f"That is {len(secrets):,} games; the most in one go is {MOST_GAMES:,}")
        if len(secrets) > 0 and self._must_prove:
            self._require_provable(board)
        secrets = list(dict.fromkeys(secrets))
        impossible = set(secrets).difference(board.candidates)
        if impossible:
            raise GameError(f"{capital(min(impossible))} can't be the secret here")

        make_driver = partial(self._driver, WorkMeter(self.cancelled))
        every_word = self.vocabulary is Vocabulary.ALL
        games = WholeGames(make_driver, tries, opener, progress, every_word=every_word)
        return games.play(board, secrets)

    def rank_by_games(
        self,
        board: Board,
        tries: int | None = None,
        top: int = 6,
        *,
        workers: Workers | None = None,
        resume: Checkpoint | None = None,
    ) -> Generator[Placings, None, None]:
        """Yield better and better lists of the `top` guesses, by searching their whole games.

        The exact effort settles every guess, with any `workers`, and can `resume` from an earlier
        list's checkpoint. It raises `GameError` at once for the checkpoint of another problem.
        """
        if not _needs_a_guess(board, tries):
            yield Placings(best=(), progress=1, sampled=False)
            return
        is_exact = self.effort is Effort.EXACT
        if is_exact:
            self._require_provable(board)
        meter = WorkMeter(self.cancelled)
        split_by = cache(Splitter(board).split)
        table = self._table(meter, board)
        ranking = OpenerRanking(table, meter, tries, top, self.effort)
        if is_exact:
            recipe = TableRecipe(board, tries, self.memory, self.vocabulary)
            steps = ranking.prove(recipe, workers, resume)
        else:
            provable = not table.sampled and len(board.candidates) <= MOST_PROVED
            steps = ranking.estimate(provable=provable)

        # Most steps change few of the leaders.
        placing_of = cache(partial(_placing, table, split_by, len(board.candidates)))
        for progress in steps:
            yield Placings(
                best=tuple(map(placing_of, ranking.leaders())),
                progress=progress,
                sampled=table.sampled,
                proved=not ranking.unsettled,
                checkpoint=ranking.checkpoint() if is_exact else None,
                unsettled=ranking.unsettled,
            )

    def advise_by_games(
        self, board: Board, tries: int | None = None, top: int = 6
    ) -> Iterator[Advice]:
        """Yield the lists of `rank_by_games` as advice, without the early ones that are empty."""
        for placings in self.rank_by_games(board, tries, top):
            if placings.best or placings.progress == 1:
                yield placings.advice

    def _advise_one(
        self,
        board: Board,
        tries: int | None,
        including: Sequence[str],
        meter: WorkMeter,
        *,
        glance: bool,
    ) -> Iterator[Advice]:
        """Yield advice for one board: from a small sample if that is wanted, and then in full."""
        if self._must_prove:
            self._require_provable(board)
        split_by = cache(Splitter(board).split)
        meter.tick(len(board.candidates))
        if glance and len(board.candidates) > 2 * _GLANCE_CANDIDATES:
            driver = self._driver(meter, board, including, most_rows=_GLANCE_CANDIDATES)
            for advice in _advice_from(driver, tries, including, split_by, glance=True):
                if advice.progress == 1:
                    yield advice._replace(progress=0)
        driver = self._driver(meter, board, including)
        yield from _advice_from(driver, tries, including, split_by, glance=False)

    @property
    def _must_prove(self) -> bool:
        """Whether advice and whole games have to be proved the best."""
        return self.effort is Effort.EXACT and self.strategy is Strategy.SEARCH

    def _require_provable(self, board: Board) -> None:
        """Raise `GameError` if a board is too large for a proof."""
        candidates = len(board.candidates)
        guesses = len(board.rules.lexicon.guesses)
        if candidates > MOST_PROVED or not fits(board, self.memory):
            raise GameError(
                f"{candidates:,} candidates and {guesses:,} guesses are too many for a proof, "
                f"which takes {MOST_PROVED:,} candidates at most, "
                f"and {self.memory >> 20} MB of replies"
            )

    def _table(
        self,
        meter: WorkMeter,
        board: Board,
        extra: Sequence[str] = (),
        most_rows: int | None = None,
        *,
        lean: bool = False,
    ) -> ReplyTable:
        """Return a board's table, within this solver's memory and for its vocabulary."""
        memory = self.memory
        if self.effort is Effort.QUICK and not fits(board, memory):
            memory = min(memory, _QUICK_SAMPLE_BYTES)  # the advice is an estimate either way
        return ReplyTable(
            board,
            meter,
            memory,
            most_rows=most_rows,
            extra=extra,
            vocabulary=self.vocabulary,
            lean=lean,
        )

    def _driver(
        self, meter: WorkMeter, board: Board, extra: Sequence[str], most_rows: int | None = None
    ) -> SearchDriver:
        """Return a driver for a new table of this board, which has the `extra` guesses."""
        table = self._table(meter, board, extra, most_rows, lean=self.strategy is Strategy.SEARCH)
        # Whoever has a guess judged will want to know for certain whether another was better.
        thorough = bool(extra) or self.effort is Effort.MAX
        return SearchDriver(table, meter, self.strategy, self.effort, thorough=thorough)


def _needs_a_guess(board: Board, tries: int | None) -> bool:
    """Whether a board is unsolved, has a candidate, and has a try left."""
    has_a_try = tries is None or tries >= 1
    return has_a_try and not board.solved and bool(board.candidates)


def _advice_from(
    driver: SearchDriver,
    tries: int | None,
    including: Sequence[str],
    split_by: _SplitBy,
    *,
    glance: bool,
) -> Iterator[Advice]:
    """Yield each of a driver's rankings as advice, once it has a guess."""
    table = driver.table
    # A guess that was asked about keeps its own spelling, though an anagram may stand for it.
    asked_by_column = {table.column(guess): guess for guess in including}
    suggestion_for = cache(partial(_suggestion, table, split_by))  # most steps change few guesses
    for progress, costs in driver.rank(table.start(tries), list(asked_by_column), glance=glance):
        suggestions = []
        for column, cost in costs.items():
            guess = asked_by_column.get(column, table.words[column])
            suggestions.append(suggestion_for(guess, cost))
        if suggestions:
            yield Advice(tuple(suggestions), progress, table.sampled, driver.proved)


def _suggestion(table: ReplyTable, split_by: _SplitBy, guess: str, cost: GuessCost) -> Suggestion:
    """Return a guess as a suggestion, with the search's sums turned into means."""
    split = split_by(guess)
    # The candidates that a sample leaves out take more bits to tell apart, at this guess's rate.
    unsampled_bits = -log2(table.weight_share)
    expected = cost.guesses / cost.weight + unsampled_bits / max(split.information, 1)
    return split.suggestion(guess, expected, risk=cost.lost / cost.weight)


def _placing(table: ReplyTable, split_by: _SplitBy, games: int, leader: RankedGuess) -> Placing:
    """Return a ranked guess with its totals over this many games."""
    suggestion = _suggestion(table, split_by, table.words[leader.guess], leader.cost)
    total = round(games * suggestion.expected, 2)
    lost = round(games * suggestion.risk, 9)
    return Placing(suggestion, total, lost, proved=leader.exact)
