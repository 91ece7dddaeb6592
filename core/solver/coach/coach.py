"""The coach's view of a position: what each guess is worth, with one price on a loss.

A guess costs the difference between its value and the best guess's. A reply saves the difference
between what was expected before it and after. Hints, reviews and the game shown beside the
player's all come from here, so they never disagree.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from math import erf, log2
from typing import Protocol

from core.advice import Advice, Suggestion, Vocabulary
from core.board import Board
from core.coach.families import Family, FamilyProbe, find_trap
from core.coach.lessons import Judgement
from core.coach.story import Trapped, Turn
from core.ledger import LOSS
from core.round import Round
from core.solver.coach.cached_tables import CachedTable, among_the_likely, table_for
from core.solver.meter import WorkMeter
from core.solver.several_boards import advise_several
from core.solver.tables.split import Splitter

_OPENERS_COMPARED = 3  # to find par
_HINTS = 8  # guesses that are shown beside the best
_LEAST_RISK_OF_A_TRAP = 0.1  # even with the best play
_USUAL_INFORMATION = 0.7  # the share that a good guess gives of the most bits that a reply can hold
_SPREAD_OF_EXTRA_GUESSES = 0.8  # scales how far a game on several boards strays from its estimate


class Openers(Protocol):
    """A store of first guesses' figures, since they are by far the dearest to work out.

    The figures are the guesses to expect, and the risk.
    """

    def get(self, key: str, /) -> tuple[float, float] | None: ...
    def __setitem__(self, key: str, figures: tuple[float, float], /) -> None: ...


class Coach:
    """A judge of guesses. In its suggestions, `expected` counts a lost round at its price."""

    def __init__(
        self,
        vocabulary: Vocabulary = Vocabulary.EVERYDAY,
        cancelled: Callable[[], bool] | None = None,
        openers: Openers | None = None,
    ) -> None:
        self._vocabulary = vocabulary
        self._meter = WorkMeter(cancelled)
        self._stored_openers: Openers = {} if openers is None else openers
        self._among_likely = lru_cache(maxsize=64)(partial(among_the_likely, vocabulary=vocabulary))
        self._splitter_for = lru_cache(maxsize=4)(Splitter)
        self._known_advice: dict[tuple[tuple[Board, ...], int | None], Advice] = {}

    def best(self, boards: Sequence[Board], tries: int | None) -> Advice:
        """Return advice whose first suggestion is the best guess, and so the position's value."""
        unsolved = self._unsolved(boards)
        if (unsolved, tries) not in self._known_advice:
            *_, advice = self._rank(unsolved, tries, alternatives=0)
            self._known_advice[unsolved, tries] = advice
        return self._known_advice[unsolved, tries]

    def advise(self, boards: Sequence[Board], tries: int | None) -> Iterator[Advice]:
        """Yield advice with the best guess, and again as each of some others is added to it."""
        return self._rank(self._unsolved(boards), tries, alternatives=_HINTS)

    def judge(self, boards: Sequence[Board], tries: int | None, guess: str) -> Judgement:
        """Compare a guess with the best one, by what could be known before its reply."""
        advice = self.best(boards, tries)
        best = advice.suggestions[0]
        unsolved = self._unsolved(boards)
        if len(unsolved) > 1:
            played = self._value_on_several(unsolved, tries, guess, best)
        else:
            played = self._value(unsolved[0], tries, guess)
        judgement = Judgement(tuple(boards), tries, played, best, advice.proved)
        trap = judgement.trap
        if not trap:
            return judgement
        return replace(judgement, way_round=self._way_round(judgement, trap))

    def review(self, round: Round) -> Iterator[Turn]:
        """Yield each turn of a round: what its guess cost, and what its reply saved."""
        for row, guess in enumerate(round.guesses):
            before = round.rewound(row)
            after = round.rewound(row + 1)
            judgement = self.judge(before.boards, before.tries_left, guess)
            expected_after_guess = judgement.standard.expected + judgement.cost - 1
            saved = expected_after_guess - self._still_to_add(after)
            yield Turn(judgement, after.boards, saved, self._trap_entered(judgement, after))

    def play_out(self, round: Round) -> Iterator[Round]:
        """Finish a round, seeing only its boards, and yield it after each guess."""
        while not round.over:
            round = round.play(self._best_suggestion(round.boards, round.tries_left).guess)
            yield round

    def _best_suggestion(self, boards: Sequence[Board], tries: int | None) -> Suggestion:
        """Return the best guess with its figures."""
        return self.best(boards, tries).suggestions[0]

    def _still_to_add(self, round: Round) -> float:
        """Return what a round is expected to add to the guesses that it has had."""
        if round.won:
            return 0
        if round.tries_left == 0:
            return LOSS
        return self._best_suggestion(round.boards, round.tries_left).expected

    def _unsolved(self, boards: Sequence[Board]) -> tuple[Board, ...]:
        """Return the boards that aren't solved, each narrowed to its likely secrets."""
        return tuple(self._among_likely(board) for board in boards if not board.solved)

    # Traps

    def _trap_entered(self, judgement: Judgement, after: Round) -> Trapped | None:
        """Return the family that a turn has left the player trapped in, if the risk is real."""
        if len(after.boards) > 1 or after.over:
            return None
        family = find_trap(after.boards[0], after.tries_left)
        if not family:
            return None
        if self._best_suggestion(after.boards, after.tries_left).risk < _LEAST_RISK_OF_A_TRAP:
            return None
        return Trapped(family, self._way_round(judgement, family))

    def _way_round(self, judgement: Judgement, family: Family) -> FamilyProbe | None:
        """Return how the best guess deals with a family, given the reply that leaves the most."""
        board = judgement.board
        guess = judgement.standard.guess
        family = family.among(board)
        groups = board.rules.groups(guess, family.words)
        worst_reply = max(groups, key=lambda reply: len(groups[reply]))
        after = board.with_clue(guess, worst_reply)
        if after.solved or judgement.tries is None or judgement.tries < 2:
            return None
        tries = judgement.tries - 1
        next_guess = self._best_suggestion([after], tries).guess
        return FamilyProbe(guess, family, tuple(groups[worst_reply]), next_guess, tries)

    # One board

    def _rank(
        self, boards: Sequence[Board], tries: int | None, alternatives: int
    ) -> Iterator[Advice]:
        """Yield advice with the best guess, and again as each of some alternatives is added."""
        if len(boards) > 1:
            yield Advice(self._rank_on_several(boards, tries), progress=1, sampled=True)
            return
        [board] = boards
        guesses, proved = self._guesses_to_compare(board, tries, alternatives)
        sampled = table_for(board, self._vocabulary).table.sampled
        suggestions = []
        for guess in guesses:
            suggestions.append(self._value(board, tries, guess))
            suggestions.sort(key=lambda suggestion: suggestion.expected)
            progress = len(suggestions) / len(guesses)
            yield Advice(tuple(suggestions), progress, sampled, proved and not sampled)

    def _guesses_to_compare(
        self, board: Board, tries: int | None, alternatives: int
    ) -> tuple[list[str], bool]:
        """Return the best guess and some alternatives, and whether the first is proved the best.

        The opening of a large game is too dear to search, so it gets only a few promising guesses.
        """
        cached = table_for(board, self._vocabulary)
        position = cached.position(board, tries)
        columns = []
        proved = False
        if cached.is_large and not board.clues:
            alternatives = _OPENERS_COMPARED
        else:
            best = cached.values.of(position, self._meter)
            columns.append(best.guess)
            proved = best.proved
        if alternatives and len(position.group) > 1:
            columns += cached.values.shortlist(position, alternatives, self._meter)
        return [cached.table.words[column] for column in dict.fromkeys(columns)], proved

    def _value(self, board: Board, tries: int | None, guess: str) -> Suggestion:
        """Return any guess on one board, with the figures of good play after it."""
        cached = table_for(board, self._vocabulary)
        if board.clues:
            position = cached.position(board, tries)
            expected, risk = cached.values.means_after(position, guess, self._meter)
        else:
            expected, risk = self._opener_figures(cached, board, tries, guess)

        # The candidates that a sample leaves out take more bits to tell apart, at the usual rate.
        unsampled_bits = -log2(cached.table.weight_share)
        bits_per_guess = _USUAL_INFORMATION * log2(len(cached.table.reply_codes))
        expected += unsampled_bits / bits_per_guess
        return self._splitter_for(board).split(guess).suggestion(guess, round(expected, 9), risk)

    def _opener_figures(
        self, cached: CachedTable, board: Board, tries: int | None, guess: str
    ) -> tuple[float, float]:
        """Return a first guess's guesses to expect and its risk, and store them for next time."""
        key = f"{cached.digest} {tries} {guess}"
        stored = self._stored_openers.get(key)
        figures = cached.openers.get(key, stored)
        if figures is None:
            position = cached.position(board, tries)
            figures = cached.opener_values.means_after(position, guess, self._meter)
        if figures != stored:
            self._stored_openers[key] = figures
            cached.openers[key] = figures
        return figures

    # Several boards

    def _rank_on_several(
        self, boards: Sequence[Board], tries: int | None, including: Sequence[str] = ()
    ) -> tuple[Suggestion, ...]:
        """Return the best guesses for several boards, and then any in `including`."""
        advice = advise_several(
            boards, tries, self._meter, including=including, vocabulary=self._vocabulary
        )
        if tries is None:
            return advice.suggestions
        return tuple(_with_risk(estimate, len(boards), tries) for estimate in advice.suggestions)

    def _value_on_several(
        self, boards: Sequence[Board], tries: int | None, guess: str, best: Suggestion
    ) -> Suggestion:
        """Return any guess on several boards, with its estimated figures."""
        suggestions = self._rank_on_several(boards, tries, including=[guess])
        played = next(suggestion for suggestion in suggestions if suggestion.guess == guess)
        # A guess that wins a board had to be played some time, so only its misses can cost.
        miss_chance = max(1 - played.chance, 0)
        most_expected = best.expected + miss_chance + LOSS * min(played.risk, miss_chance)
        return played._replace(expected=min(played.expected, most_expected))


def _with_risk(suggestion: Suggestion, boards: int, tries: int) -> Suggestion:
    """Return a suggestion for several boards with an estimated risk, and that risk's price added.

    Each board takes one guess to win. The extra guesses are taken to fall on a bell curve around
    their estimate, and the risk is the chance that they are more than the spare tries.
    """
    spare_tries = tries - boards
    if spare_tries < 0:
        return suggestion._replace(expected=tries + float(LOSS), risk=1.0)
    extra_guesses = max(suggestion.expected - boards, 1e-9)
    spread = _SPREAD_OF_EXTRA_GUESSES * min(extra_guesses, 1) ** 0.5
    overrun = extra_guesses - spare_tries - 0.5  # halfway to the first guess too many
    risk = (1 + erf(overrun / spread)) / 2
    guesses_made = min(suggestion.expected - risk, tries)
    return suggestion._replace(expected=guesses_made + LOSS * risk, risk=risk)
