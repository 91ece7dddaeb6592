"""Advice for a board, and whole games, under any strategy."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from math import log2
from typing import NamedTuple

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
from core.solver.search.opener_ranking import Entrant, OpenerRanking
from core.solver.search.several_boards import advise_several
from core.solver.tables.reply_table import ReplyTable, fits
from core.solver.tables.split import Split, Splitter

_GLANCED = 100  # candidates behind a first answer
_Path = tuple[str, ...]
_QUICK_SAMPLE = 12 << 20  # bytes
_OWN_SHARE = 0.1
MOST_PROVED = 5_000
MOST_GAMES = 50_000
"""More than any built-in list has words of one length."""


class _Part(NamedTuple):
    board: Board
    secrets: list[str]
    before: _Path
    share: float


@dataclass(frozen=True)
class Solver:
    """The same question always gets the same answer.

    `tries` is the number of guesses left, or None for no limit.
    """

    strategy: Strategy = Strategy.SEARCH
    effort: Effort = Effort.NORMAL
    memory: int = 192 << 20
    """The most bytes for a table of replies. A larger problem is sampled."""
    cancelled: Callable[[], bool] | None = None
    """Asked every few milliseconds. When it says yes, the solver raises `Cancelled`."""
    vocabulary: Vocabulary = Vocabulary.ALL

    def __post_init__(self) -> None:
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
        """The last advice that `advise` would give."""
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
        """A quick answer, unless `glance` is off, and then better ones.

        Several boards get advice for all of them together. The guesses in `including` are judged
        whether or not they are any good. Raises `GameError` at once for a proof that is too large.
        """
        boards = [board] if isinstance(board, Board) else board
        boards = [board for board in boards if not board.solved and board.candidates]
        meter = WorkMeter(self.cancelled)
        if not boards or (tries is not None and tries < 1):
            yield Advice((), 1, sampled=False)
        elif len(boards) > 1:
            if self._proves:
                raise GameError("Advice for several boards is an estimate, and can't be exact")
            yield advise_several(boards, tries, self.strategy, including, meter, self.vocabulary)
        else:
            yield from self._advise(boards[0], tries, including, glance, meter)

    def _advise(
        self,
        board: Board,
        tries: int | None,
        including: Sequence[str],
        glance: bool,
        meter: WorkMeter,
    ) -> Iterator[Advice]:
        self._check_provable(board)
        split = cache(Splitter(board))
        meter.tick(len(board.candidates))
        for most in (
            (_GLANCED, None) if glance and len(board.candidates) > 2 * _GLANCED else (None,)
        ):
            adviser = self._adviser(board, meter, including, most)
            table = adviser.table
            seeded = {table.column(guess): guess for guess in including}
            judge = cache(partial(_judge, share=table.share, split=split))  # most steps change few
            for progress, outlooks in adviser.rank(
                table.start(tries), list(seeded), glance=bool(most)
            ):
                if outlooks and (progress == 1 or not most):
                    words = {seeded.get(g, table.words[g]): each for g, each in outlooks.items()}
                    judged = tuple(map(judge, words, words.values()))
                    yield Advice(judged, 0 if most else progress, table.sampled, adviser.proved)

    def rank_by_games(
        self,
        board: Board,
        tries: int | None = None,
        top: int = 6,
        *,
        workers: Workers | None = None,
        resume: Checkpoint | None = None,
    ) -> Generator[Placings, None, None]:
        """Better and better lists of the `top` guesses, by searching their whole games.

        The exact effort settles every guess, with any `workers`, and can `resume` from an earlier
        list's checkpoint. It raises `GameError` at once for the checkpoint of another problem.
        """
        if board.solved or not board.candidates or (tries is not None and tries < 1):
            yield Placings((), 1, sampled=False)
            return
        replace(self, strategy=Strategy.SEARCH)._check_provable(board)
        meter, split = WorkMeter(self.cancelled), cache(Splitter(board))
        table = self._table(board, meter)
        contest = OpenerRanking(table, meter, tries, top, self.effort)

        @cache
        def placing(entrant: Entrant) -> Placing:
            word, games = table.words[entrant.guess], len(board.candidates)
            judged = _judge(word, entrant.outlook, split, table.share)
            total, lost = round(games * judged.expected, 2), round(games * judged.risk, 9)
            return Placing(judged, total, lost, entrant.exact)

        if self.effort is Effort.EXACT:
            recipe = TableRecipe(board, tries, self.memory, self.vocabulary)
            steps = contest.prove(recipe, workers, resume)
        else:
            provable = not table.sampled and len(board.candidates) <= MOST_PROVED
            steps = contest.estimate(provable=provable)
        for progress in steps:
            best = tuple(map(placing, contest.leaders()))
            checkpoint = contest.checkpoint() if self.effort is Effort.EXACT else None
            left = contest.unsettled
            yield Placings(best, progress, table.sampled, not left, checkpoint, left)

    def advise_by_games(
        self, board: Board, tries: int | None = None, top: int = 6
    ) -> Iterator[Advice]:
        """`rank_by_games`, as advice. Each has at least one suggestion, if there is any."""
        for placings in self.rank_by_games(board, tries, top):
            if placings.best or placings.progress == 1:
                yield placings.advice

    @property
    def _proves(self) -> bool:
        return self.effort is Effort.EXACT and self.strategy is Strategy.SEARCH

    def _check_provable(self, board: Board) -> None:
        size = len(board.candidates), len(board.rules.lexicon.guesses)
        if self._proves and (size[0] > MOST_PROVED or not fits(board, self.memory)):
            raise GameError(
                f"{size[0]:,} candidates and {size[1]:,} guesses are too many for a proof, which "
                f"takes {MOST_PROVED:,} candidates at most, and {self.memory >> 20} MB of replies"
            )

    def _table(
        self,
        board: Board,
        meter: WorkMeter,
        extra: Sequence[str] = (),
        most: int | None = None,
        *,
        lean: bool = False,
    ) -> ReplyTable:
        memory = self.memory
        if self.effort is Effort.QUICK and not fits(board, memory):
            memory = min(memory, _QUICK_SAMPLE)  # an estimate either way
        return ReplyTable(
            board, meter, memory, most=most, extra=extra, vocabulary=self.vocabulary, lean=lean
        )

    def _adviser(
        self, board: Board, meter: WorkMeter, extra: Sequence[str], most: int | None = None
    ) -> SearchDriver:
        table = self._table(board, meter, extra, most, lean=self.strategy is Strategy.SEARCH)
        # Whoever has a guess judged will want to know for certain whether another was better.
        thorough = bool(extra) or self.effort is Effort.MAX
        return SearchDriver(table, meter, self.strategy, self.effort, thorough=thorough)

    def play_out(self, round: Round) -> Iterator[tuple[Suggestion, Round]]:
        """Finishes a round, seeing only its boards. Yields each choice, and its result."""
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
        """The games against these secrets, or every candidate. The choices never depend on them.

        A game that runs out of tries is played to its end all the same. Raises `GameError` at
        once for more than `MOST_GAMES` secrets.
        """
        if (games := len(board.candidates if secrets is None else secrets)) > MOST_GAMES:
            raise GameError(f"That is {games:,} games; the most in one go is {MOST_GAMES:,}")
        if games:
            self._check_provable(board)
        secrets = list(dict.fromkeys(board.candidates if secrets is None else secrets))
        if strangers := set(secrets).difference(board.candidates):
            raise GameError(f"{capital(min(strangers))} can't be the secret here")
        paths: dict[str, _Path] = {}
        meter, sampled, proved, done = WorkMeter(self.cancelled), False, False, 0.0
        unavoidable = 0
        # Each part of the job has its share of the progress, and passes most of it on to its own.
        pending = [_Part(board, secrets, (), 1.0)] if secrets else []

        def report(fraction: float) -> None:
            progress(min(done + fraction * own, 1))

        while pending:
            board, wanted, before, share = pending.pop()
            given = [opener] if opener and not before else []
            adviser = self._adviser(board, meter, given)
            table = adviser.table
            own = share * max(_OWN_SHARE, 1 / len(wanted) ** 0.5 / 2) if table.sampled else share
            left = None if tries is None or tries <= len(before) else tries - len(before)
            position, opening = table.start(left), table.column(given[0]) if given else None
            first = adviser.open(position, opening, lambda fraction: report(0.8 * fraction))
            proved = adviser.proved and not sampled
            if not before:
                every_word = self.vocabulary is Vocabulary.ALL
                unavoidable += adviser.unavoidable(position, opening, every_word=every_word)
            if table.sampled:  # its plans don't cover the rest, so each reply starts afresh
                sampled, guess, groups = True, table.words[first], defaultdict(list)
                for secret in wanted:
                    if board.rules.wins(guess, secret):
                        paths[secret] = (*before, guess)
                    else:
                        groups[board.rules.score(guess, secret)].append(secret)
                each = (share - own) / max(sum(map(len, groups.values())), 1)
                pending += [
                    _Part(board.with_clue(guess, reply), group, (*before, guess), each * len(group))
                    for reply, group in groups.items()
                ]
            else:
                rows = {secret: table.column(secret) for secret in wanted}
                found = {}
                for row, path in adviser.follow(position, first, set(rows.values()), before):
                    found[row] = path
                    report(0.8 + 0.2 * len(found) / len(rows))
                paths |= {secret: found[row] for secret, row in rows.items()}
            done += own
            del table, adviser  # before the next are made
        progress(1)
        paths = {secret: paths[secret] for secret in secrets}
        return Solution(paths, tries, sampled, proved, unavoidable)


def _judge(
    guess: str, outlook: GuessCost, split: Callable[[str], Split], share: float
) -> Suggestion:
    # The candidates that a sample leaves out take more bits to tell apart, at this guess's rate.
    expected = outlook.guesses / outlook.weight - log2(share) / max(split(guess).information, 1)
    return split(guess).suggestion(guess, expected, outlook.lost / outlook.weight)
