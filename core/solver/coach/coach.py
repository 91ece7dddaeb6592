"""The coach's view of a position: what each guess is worth, with one price on a loss.

Hints, reviews and the game shown beside the player's all come from here, so they never disagree.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import erf, log2
from typing import Protocol

from core.advice import Advice, Strategy, Suggestion, Vocabulary
from core.board import Board
from core.coach.families import Family, FamilyProbe, trapping
from core.coach.lessons import Judgement
from core.coach.story import Trapped, Turn
from core.ledger import LOSS
from core.round import Round
from core.solver.coach.cached_tables import among_the_likely, book_for
from core.solver.meter import WorkMeter
from core.solver.search.several_boards import advise_several
from core.solver.tables.split import Splitter

_OPENERS = 3  # that are compared, to find par
_HINTS = 8
_IN_A_TRAP = 0.1  # the risk of losing, even with the best play


class Openers(Protocol):
    """Where first guesses are remembered, since they are by far the dearest to appraise."""

    def get(self, key: str, /) -> tuple[float, float] | None: ...
    def __setitem__(self, key: str, figures: tuple[float, float], /) -> None: ...


class Coach:
    """In its suggestions, `expected` counts a lost round at its price."""

    def __init__(
        self,
        vocabulary: Vocabulary = Vocabulary.EVERYDAY,
        cancelled: Callable[[], bool] | None = None,
        openers: Openers | None = None,
    ) -> None:
        self._vocabulary, self._meter = vocabulary, WorkMeter(cancelled)
        self._openers: Openers = {} if openers is None else openers
        self._narrowed = lru_cache(maxsize=64)(lambda board: among_the_likely(board, vocabulary))
        self._splitter = lru_cache(maxsize=4)(Splitter)
        self._bests: dict[tuple[tuple[Board, ...], int | None], Advice] = {}

    def best(self, boards: Sequence[Board], tries: int | None) -> Advice:
        """Its first suggestion is what the position is worth."""
        key = self._unsolved(boards), tries
        if key not in self._bests:
            *_, self._bests[key] = self._ranked(*key, more=0)
        return self._bests[key]

    def advise(self, boards: Sequence[Board], tries: int | None) -> Iterator[Advice]:
        """The best guess and some others, as each is appraised."""
        return self._ranked(self._unsolved(boards), tries, more=_HINTS)

    def judge(self, boards: Sequence[Board], tries: int | None, guess: str) -> Judgement:
        """By what could be known at the time, and so not by what came of it."""
        advice, unsolved = self.best(boards, tries), self._unsolved(boards)
        if len(unsolved) > 1:
            played = next(s for s in self._several(unsolved, tries, guess) if s.guess == guess)
            # A guess that wins a board had to be played some time, so only its misses can cost.
            miss, best = max(1 - played.chance, 0), advice.suggestions[0]
            most = best.expected + miss + LOSS * min(played.risk, miss)
            played = played._replace(expected=min(played.expected, most))
        else:
            played = self._appraised(unsolved[0], tries, guess)
        judgement = Judgement(tuple(boards), tries, played, advice.suggestions[0], advice.proved)
        trap = judgement.trap
        return replace(judgement, way_round=self.way_round(judgement, trap)) if trap else judgement

    def review(self, round: Round, row: int) -> Turn:
        then, now = round.rewound(row), round.rewound(row + 1)
        judgement = self.judge(then.boards, then.tries_left, round.guesses[row])
        saved = judgement.standard.expected + judgement.cost - 1 - self.worth(now)
        family = len(now.boards) == 1 and not now.over and trapping(*now.boards, now.tries_left)
        trapped = None
        if family and self.best(now.boards, now.tries_left).suggestions[0].risk >= _IN_A_TRAP:
            trapped = Trapped(family, self.way_round(judgement, family))
        return Turn(judgement, now.boards, saved, trapped)

    def way_round(self, judgement: Judgement, family: Family) -> FamilyProbe | None:
        """How the best guess deals with a family, if the reply leaves most of it together."""
        board, guess = judgement.board, judgement.standard.guess
        family = family.among(board)
        reply, together = max(
            board.rules.groups(guess, family.words).items(), key=lambda group: len(group[1])
        )
        after = board.with_clue(guess, reply)
        if after.solved or (tries := (judgement.tries or 0) - 1) < 1:
            return None
        then = self.best([after], tries).suggestions[0]
        return FamilyProbe(guess, family, tuple(together), then.guess, tries)

    def worth(self, round: Round) -> float:
        """What is still to be added to the guesses made."""
        if round.won or round.tries_left == 0:
            return 0 if round.won else LOSS
        return self.best(round.boards, round.tries_left).suggestions[0].expected

    def play_out(self, round: Round) -> Iterator[Round]:
        """Finishes a round, seeing only its boards."""
        while not round.over:
            round = round.play(self.best(round.boards, round.tries_left).suggestions[0].guess)
            yield round

    def _unsolved(self, boards: Sequence[Board]) -> tuple[Board, ...]:
        return tuple(self._narrowed(board) for board in boards if not board.solved)

    def _ranked(self, boards: Sequence[Board], tries: int | None, more: int) -> Iterator[Advice]:
        if len(boards) > 1:
            yield Advice(self._several(boards, tries), 1, sampled=True)
            return
        [board], proved, rows = boards, False, []
        book = book_for(board, self._vocabulary)
        position = book.position(board, tries)
        if not board.clues and book.opening is not book.values:
            more = _OPENERS
        else:
            *_, first, proved = book.values.of(position, self._meter)
            rows = [first]
        if more and len(position.group) > 1:
            rows += book.values.shortlist(position, more, self._meter)
        guesses, found = list(dict.fromkeys(book.table.words[row] for row in rows)), []
        proved = proved and not book.table.sampled
        for guess in guesses:
            found.append(self._appraised(board, tries, guess))
            found.sort(key=lambda suggestion: suggestion.expected)
            yield Advice(tuple(found), len(found) / len(guesses), book.table.sampled, proved)

    def _appraised(self, board: Board, tries: int | None, guess: str) -> Suggestion:
        book, split = book_for(board, self._vocabulary), self._splitter(board)(guess)
        key = "" if board.clues else f"{book.name} {tries} {guess}"
        if not (figures := key and (book.openers.get(key) or self._openers.get(key))):
            values, position = book.opening if key else book.values, book.position(board, tries)
            guesses, lost = values.after_word(position, guess, self._meter)
            figures = guesses / (weight := values.weight(position.group)), lost / weight
        if key and figures != self._openers.get(key):
            self._openers[key] = book.openers[key] = figures
        # The candidates that a sample leaves out take more bits to tell apart, at the usual rate.
        unsampled = -log2(book.table.share) / (0.7 * log2(len(book.table.codes)))
        return split.suggestion(guess, round(figures[0] + unsampled, 9), figures[1])

    def _several(
        self, boards: Sequence[Board], tries: int | None, *including: str
    ) -> tuple[Suggestion, ...]:
        advice = advise_several(
            boards, tries, Strategy.SEARCH, including, self._meter, self._vocabulary
        )
        return tuple(_priced(each, len(boards), tries) for each in advice.suggestions)


def _priced(suggestion: Suggestion, boards: int, tries: int | None) -> Suggestion:
    """On several boards the risk is estimated, from the guesses beyond one for each board."""
    if tries is None:
        return suggestion
    extra, spare = max(suggestion.expected - boards, 1e-9), tries - boards
    risk = 1.0 if spare < 0 else (1 + erf((extra - spare - 0.5) / (0.8 * min(extra, 1) ** 0.5))) / 2
    made = tries if spare < 0 else min(suggestion.expected - risk, tries)
    return suggestion._replace(expected=made + LOSS * risk, risk=risk)
