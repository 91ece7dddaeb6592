"""Advice for a board, and whole games, under any strategy."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import log2
from typing import NamedTuple

from core.advice import Advice, Effort, Solution, Strategy, Suggestion
from core.board import Board
from core.errors import GameError
from core.round import Round
from core.rules import capital
from core.solver.meter import Meter
from core.solver.race import ENTRANTS, GLANCE, HEATS, Heat, Standing, race
from core.solver.search import Outlook, Search
from core.solver.several import advise_several
from core.solver.split import Split, Splitter
from core.solver.strategies import favourites
from core.solver.table import Position, Table

_GLANCED = 100  # candidates behind a first answer
_Path = tuple[str, ...]
_OWN_SHARE = 0.1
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

    def __post_init__(self) -> None:
        object.__setattr__(self, "strategy", Strategy(self.strategy))
        object.__setattr__(self, "effort", Effort(self.effort))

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
        whether or not they are any good.
        """
        boards = [board] if isinstance(board, Board) else board
        boards = [board for board in boards if not board.solved and board.candidates]
        meter = Meter(self.cancelled)
        if not boards or (tries is not None and tries < 1):
            yield Advice((), 1, sampled=False)
        elif len(boards) > 1:
            yield advise_several(boards, tries, self.strategy, including, meter)
        else:
            yield from self._advise(boards[0], tries, including, glance, meter)

    def _advise(
        self, board: Board, tries: int | None, including: Sequence[str], glance: bool, meter: Meter
    ) -> Iterator[Advice]:
        split = cache(Splitter(board))
        meter.tick(len(board.candidates))
        passes: list[tuple[int | None, Sequence[Heat]]] = [(None, HEATS[self.effort])]
        if glance and len(board.candidates) > 2 * _GLANCED:
            passes.insert(0, (_GLANCED, GLANCE))
        for most, heats in passes:
            table = Table(board, meter, self.memory, most=most, extra=including)
            search, position = Search(table, meter), table.start(tries)
            seeded = {table.column(guess): guess for guess in including}
            for progress, outlooks in self._race(search, position, heats, list(seeded)):
                if outlooks and (progress == 1 or not most):
                    words = {
                        seeded.get(g, table.words[g]): outlook for g, outlook in outlooks.items()
                    }
                    judged = tuple(_judge(w, words[w], split(w), table.share) for w in words)
                    yield Advice(judged, 0 if most else progress, table.sampled)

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
        secrets = list(dict.fromkeys(board.candidates if secrets is None else secrets))
        if strangers := set(secrets).difference(board.candidates):
            raise GameError(f"{capital(min(strangers))} can't be the secret here")
        paths: dict[str, _Path] = {}
        meter, sampled, done = Meter(self.cancelled), False, 0.0
        # Each part of the job has its share of the progress, and passes most of it on to its own.
        pending = [_Part(board, secrets, (), 1.0)] if secrets else []

        def report(fraction: float) -> None:
            progress(min(done + fraction * own, 1))

        while pending:
            board, wanted, before, share = pending.pop()
            given = [opener] if opener and not before else []
            table = Table(board, meter, self.memory, extra=given)
            own = share * max(_OWN_SHARE, 1 / len(wanted) ** 0.5 / 2) if table.sampled else share
            left = None if tries is None or tries <= len(before) else tries - len(before)
            search, position = Search(table, meter), table.start(left)
            first = self._open(search, position, given, lambda fraction: report(0.8 * fraction))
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
                for row, path in self._follow(search, position, first, set(rows.values()), before):
                    found[row] = path
                    report(0.8 + 0.2 * len(found) / len(rows))
                paths |= {secret: found[row] for secret, row in rows.items()}
            done += own
            del table, search  # before the next are made
        progress(1)
        return Solution({secret: paths[secret] for secret in secrets}, tries, sampled)

    def _entrants(self, search: Search, position: Position, count: int) -> list[int]:
        if self.strategy is not Strategy.SEARCH:
            return favourites(self.strategy, search.table, position, count, search.meter)
        if position.tries <= 1 or len(position.group) <= 2:
            allowed = [row for row in position.group if search.table.allowed[row]]
            return allowed[:count] or [position.group[0]]
        return search.options(position, count).guesses[:count]

    def _race(
        self, search: Search, position: Position, heats: Sequence[Heat], seeded: Sequence[int]
    ) -> Iterator[Standing]:
        entrants = self._entrants(search, position, ENTRANTS)
        if self.strategy is Strategy.SEARCH:
            yield from race(search, position, entrants, heats, seeded)
            return
        # The strategy sets the order; playing out only tells how many guesses to expect.
        order = list(dict.fromkeys([*entrants, *seeded]))
        for progress, outlooks in race(search, position, entrants, heats[:1], seeded):
            yield Standing(progress, {g: outlooks[g] for g in order if g in outlooks})

    def _open(
        self,
        search: Search,
        position: Position,
        given: list[str],
        progress: Callable[[float], None],
    ) -> int:
        """The first guess of a game. A search also leaves the plans that follow it."""
        opener = [search.table.column(word) for word in given]
        if self.strategy is not Strategy.SEARCH or (opener and search.table.sampled):
            return (opener or self._entrants(search, position, 1))[0]
        entrants = opener or self._entrants(search, position, ENTRANTS)
        # With no rivals to thin out, the first heat has no use.
        for standing in race(search, position, entrants, HEATS[self.effort][len(opener) :]):
            progress(standing.progress)
        return next(iter(standing.outlooks))

    def _follow(
        self, search: Search, position: Position, guess: int, targets: set[int], path: _Path
    ) -> Iterator[tuple[int, _Path]]:
        table = search.table
        path = (*path, table.words[guess])
        if guess in targets and guess in position.group:
            yield guess, path
        for reply, group in table.split(position.group, guess).items():
            if targets.isdisjoint(group):
                continue
            if len(group) == 1:
                yield group[0], (*path, table.words[group[0]])
                continue
            after = table.after(position, guess, reply, group)
            after = after if after.tries > 0 else after._replace(tries=len(group))
            if self.strategy is Strategy.SEARCH:
                then = search.choice(after, HEATS[self.effort][1].depth)
            else:
                [then] = self._entrants(search, after, 1)
            yield from self._follow(search, after, then, targets, path)


def _judge(guess: str, outlook: Outlook, split: Split, share: float) -> Suggestion:
    # The candidates that a sample leaves out take more bits to tell apart, at this guess's rate.
    expected = outlook.guesses / outlook.weight - log2(share) / max(split.information, 1)
    risk, sizes = outlook.lost / outlook.weight, split.sizes
    return Suggestion(guess, expected, risk, split.information, len(sizes), sizes[0], split.winning)
