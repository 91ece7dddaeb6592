"""The coach, which rates guesses by the expected number of guesses, with a penalty for a loss.

A guess's cost is how much it raises that expectation above the best guess's. A reply's saving is
how much it lowers the expectation. Hints, reviews and the game shown beside the player's all come
from here, so they never disagree.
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

_OPENERS_COMPARED = 3  # to find the best first guess of a large game
_HINTS = 8  # guesses that are shown beside the best
_LEAST_RISK_OF_A_TRAP = 0.1  # even with the best play
_USUAL_INFORMATION = 0.7  # a good guess's bits, as a fraction of the most that a reply can give
_SPREAD_OF_EXTRA_GUESSES = 0.8  # scales how far a game on several boards strays from its estimate
_LEAST_EXTRA_GUESSES = 1e-9  # keeps the spread, which is a divisor, above zero
_EXPECTED_DIGITS = 9  # rounding makes equally good guesses tie on every machine


class Openers(Protocol):
    """A store for the evaluations of first guesses, which are by far the slowest to compute.

    Each value is a pair: the expected number of guesses, and the risk of losing.
    """

    def get(self, key: str, /) -> tuple[float, float] | None: ...
    def __setitem__(self, key: str, expected_and_risk: tuple[float, float], /) -> None: ...


class Coach:
    """Evaluates guesses for hints and reviews.

    In its suggestions, `expected` includes a penalty of `LOSS` guesses for a lost round. In its
    methods, `tries` is the number of guesses left, or None for no limit.
    """

    def __init__(
        self,
        vocabulary: Vocabulary = Vocabulary.EVERYDAY,
        cancelled: Callable[[], bool] | None = None,
        openers: Openers | None = None,
    ) -> None:
        """Make a coach that suggests only the words in `vocabulary`.

        `cancelled` is a function that returns True to stop the work. `openers` is a store that
        keeps the evaluations of first guesses between runs.
        """
        self._vocabulary = vocabulary
        self._meter = WorkMeter(cancelled)
        self._stored_openers: Openers = {} if openers is None else openers
        self._among_likely = lru_cache(maxsize=64)(partial(among_the_likely, vocabulary=vocabulary))
        """A cached function that narrows a board to its likely secrets."""
        self._splitter_for = lru_cache(maxsize=4)(Splitter)
        """A cached function that gives a board's `Splitter`."""
        self._known_advice: dict[tuple[tuple[Board, ...], int | None], Advice] = {}
        """The results of `best`, by the unsolved boards and the tries left."""

    def best(self, boards: Sequence[Board], tries: int | None) -> Advice:
        """Return advice whose first suggestion is the best guess for the boards, and cache it."""
        unsolved = self._unsolved_boards(boards)
        if (unsolved, tries) not in self._known_advice:
            ever_better_advice = list(self._rank(unsolved, tries, alternative_count=0))
            self._known_advice[unsolved, tries] = ever_better_advice[-1]
        return self._known_advice[unsolved, tries]

    def advise(self, boards: Sequence[Board], tries: int | None) -> Iterator[Advice]:
        """Return an iterator of advice: the best guess, and then more as each is evaluated."""
        return self._rank(self._unsolved_boards(boards), tries, alternative_count=_HINTS)

    def judge(self, boards: Sequence[Board], tries: int | None, guess: str) -> Judgement:
        """Compare a guess with the best one, using only what was known before its reply.

        If the guess risks a trap, a family of similar words too large for the tries left, the
        judgement also shows how the best guess deals with that family.
        """
        advice = self.best(boards, tries)
        best = advice.suggestions[0]
        unsolved = self._unsolved_boards(boards)
        if len(unsolved) > 1:
            played = self._evaluate_on_several(unsolved, tries, guess, best)
        else:
            played = self._evaluate(unsolved[0], tries, guess)
        judgement = Judgement(tuple(boards), tries, played, best, advice.proved)
        trap = judgement.trap
        if not trap:
            return judgement
        return replace(judgement, way_round=self._probe_family(judgement, trap))

    def review(self, round: Round) -> Iterator[Turn]:
        """Yield a review of each turn of a round: the skill of its guess, and its reply's luck.

        A turn's `saved` is the number of further guesses expected before the reply was seen, less
        the number expected after it. So a lucky reply saves a positive amount.
        """
        for row, guess in enumerate(round.guesses):
            before = round.rewound(row)
            after = round.rewound(row + 1)
            judgement = self.judge(before.boards, before.tries_left, guess)
            expected_with_players_guess = judgement.coachs_guess.expected + judgement.cost
            expected_before_reply = expected_with_players_guess - 1  # that guess is now spent
            saved = expected_before_reply - self._expected_remaining(after)
            yield Turn(judgement, after.boards, saved, self._trap_entered(judgement, after))

    def play_out(self, round: Round) -> Iterator[Round]:
        """Play a round to its end with the best guesses, and yield it after each one.

        The coach looks only at the boards, and never at the secrets.
        """
        while not round.over:
            round = round.play(self._best_suggestion(round.boards, round.tries_left).guess)
            yield round

    def _best_suggestion(self, boards: Sequence[Board], tries: int | None) -> Suggestion:
        """Return the `Suggestion` for the best guess on these boards."""
        return self.best(boards, tries).suggestions[0]

    def _expected_remaining(self, round: Round) -> float:
        """Return the further guesses expected in a round, including any penalty for a loss."""
        if round.won:
            return 0
        if round.tries_left == 0:
            return LOSS  # the penalty for a lost round, counted in guesses
        return self._best_suggestion(round.boards, round.tries_left).expected

    def _unsolved_boards(self, boards: Sequence[Board]) -> tuple[Board, ...]:
        """Return the boards that aren't solved, each narrowed to its likely secrets."""
        return tuple(self._among_likely(board) for board in boards if not board.solved)

    # Traps

    def _trap_entered(self, judgement: Judgement, after: Round) -> Trapped | None:
        """Return the trap that the player is in after a turn, or None if there is none.

        A trap is a family of similar words, such as _ATCH, that even the best play has a real risk
        of losing to. The result also shows how the best guess would have dealt with the family.
        Only an unfinished round on one board can have a trap.
        """
        if len(after.boards) > 1 or after.over:
            return None
        family = find_trap(after.boards[0], after.tries_left)
        if not family:
            return None
        if self._best_suggestion(after.boards, after.tries_left).risk < _LEAST_RISK_OF_A_TRAP:
            return None
        return Trapped(family, self._probe_family(judgement, family))

    def _probe_family(self, judgement: Judgement, family: Family) -> FamilyProbe | None:
        """Show how the best guess of a judged turn would have split a family of similar words.

        The result has the members that remain after the least helpful reply, and the guess to play
        next. It is None if that reply wins, if no try would be left, or if tries are unlimited.
        """
        board = judgement.board
        guess = judgement.coachs_guess.guess  # the coach's own guess
        family = family.among(board)  # adds the members that were still possible before this turn
        groups = board.rules.groups(guess, family.words)
        worst_reply = max(groups, key=lambda reply: len(groups[reply]))
        after = board.with_clue(guess, worst_reply)
        if after.solved or judgement.tries is None:
            return None
        tries_after = judgement.tries - 1
        if tries_after < 1:
            return None
        next_guess = self._best_suggestion([after], tries_after).guess
        return FamilyProbe(guess, family, tuple(groups[worst_reply]), next_guess, tries_after)

    # One board

    def _rank(
        self, boards: Sequence[Board], tries: int | None, alternative_count: int
    ) -> Iterator[Advice]:
        """Yield advice with the best guess, and again as each alternative is evaluated and added.

        With several boards, this yields just once, with advice that is estimated and not searched.
        """
        if len(boards) > 1:
            yield Advice(self._rank_on_several(boards, tries), progress=1, sampled=True)
            return
        [board] = boards
        guesses, is_proved_for_table = self._guesses_to_compare(board, tries, alternative_count)
        sampled = table_for(board, self._vocabulary).table.sampled
        # A table with only a sample of the candidates proves nothing about the whole board.
        proved = is_proved_for_table and not sampled
        suggestions = []
        for guess in guesses:
            suggestions.append(self._evaluate(board, tries, guess))
            suggestions.sort(key=lambda suggestion: suggestion.expected)
            progress = len(suggestions) / len(guesses)
            yield Advice(tuple(suggestions), progress, sampled, proved)

    def _guesses_to_compare(
        self, board: Board, tries: int | None, alternative_count: int
    ) -> tuple[list[str], bool]:
        """Return a list of the best guess and some alternatives, and whether the best is proved.

        The first turn of a large game is too slow to search. It gets a few promising guesses
        instead, in no sure order, whatever `alternative_count` is.
        """
        cached_table = table_for(board, self._vocabulary)
        position = cached_table.position(board, tries)
        is_too_slow_to_search = cached_table.is_large and not board.clues
        if is_too_slow_to_search:
            word_indices = []
            proved = False
            shortlist_size = _OPENERS_COMPARED
        else:
            best = cached_table.values.of(position, self._meter)
            word_indices = [best.guess]
            proved = best.proved
            shortlist_size = alternative_count
        has_several_candidates = len(position.group) > 1
        if shortlist_size and has_several_candidates:
            word_indices += cached_table.values.shortlist(position, shortlist_size, self._meter)
        distinct_indices = dict.fromkeys(word_indices)  # the shortlist may repeat the best guess
        return [cached_table.table.words[index] for index in distinct_indices], proved

    def _evaluate(self, board: Board, tries: int | None, guess: str) -> Suggestion:
        """Evaluate the given guess on one board, and return it as a `Suggestion`.

        Its expected guesses and its risk assume good play afterwards.
        """
        cached_table = table_for(board, self._vocabulary)
        if board.clues:
            position = cached_table.position(board, tries)
            expected, risk = cached_table.values.expected_guesses_and_risk(
                position, guess, self._meter
            )
        else:
            expected, risk = self._evaluate_opener(cached_table, board, tries, guess)

        expected += _guesses_for_unsampled_candidates(cached_table)
        split = self._splitter_for(board).split(guess)
        return split.suggestion(guess, round(expected, _EXPECTED_DIGITS), risk)

    def _evaluate_opener(
        self, cached_table: CachedTable, board: Board, tries: int | None, guess: str
    ) -> tuple[float, float]:
        """Return the expected guesses and the risk of a first guess, computing them if need be.

        The table's cache, which is in memory, is tried first. Next is this coach's store, which may
        last between runs. Both are updated if the store didn't have the result.
        """
        key = f"{cached_table.digest} {tries} {guess}"
        stored = self._stored_openers.get(key)
        in_memory = cached_table.openers.get(key)
        expected_and_risk = stored if in_memory is None else in_memory
        if expected_and_risk is None:  # neither cache has it
            position = cached_table.position(board, tries)
            expected_and_risk = cached_table.opener_values.expected_guesses_and_risk(
                position, guess, self._meter
            )
        if expected_and_risk != stored:  # the store lacks the value, or has a different one
            self._stored_openers[key] = expected_and_risk
            cached_table.openers[key] = expected_and_risk
        return expected_and_risk

    # Several boards

    def _rank_on_several(
        self, boards: Sequence[Board], tries: int | None, including: Sequence[str] = ()
    ) -> tuple[Suggestion, ...]:
        """Return suggestions for several boards: the best guesses, and then those in `including`.

        If the tries are limited, each has an estimated risk of losing.
        """
        advice = advise_several(
            boards, tries, self._meter, including=including, vocabulary=self._vocabulary
        )
        if tries is None:
            return advice.suggestions
        return tuple(_with_risk(estimate, len(boards), tries) for estimate in advice.suggestions)

    def _evaluate_on_several(
        self, boards: Sequence[Board], tries: int | None, guess: str, best: Suggestion
    ) -> Suggestion:
        """Estimate the given guess on several boards, and return it as a `Suggestion`.

        The estimate of its expected guesses is capped. After any guess, the player could still play
        the `best` one, so at worst this guess is one wasted turn.
        """
        suggestions = self._rank_on_several(boards, tries, including=[guess])
        estimate = next(suggestion for suggestion in suggestions if suggestion.guess == guess)
        # A guess that wins a board had to be played some time, so only its misses can cost.
        miss_chance = max(1 - estimate.chance, 0)
        # At worst, each miss wastes one guess, and may also bring the penalty for a loss.
        most_added_risk = min(estimate.risk, miss_chance)
        most_added_penalty = LOSS * most_added_risk
        cap = best.expected + miss_chance + most_added_penalty
        return estimate._replace(expected=min(estimate.expected, cap))


def _guesses_for_unsampled_candidates(cached_table: CachedTable) -> float:
    """Estimate the extra guesses needed for the candidates that a sampled table leaves out.

    If the table holds a quarter of the candidates, by probability, two more bits of information are
    needed. A guess is assumed to give a fixed fraction of the most bits that a reply can carry. For
    a complete table, the result is 0.
    """
    table = cached_table.table
    missing_bits = -log2(table.weight_share)
    most_bits_in_a_reply = log2(len(table.reply_codes))  # there is a code for each reply
    bits_per_guess = _USUAL_INFORMATION * most_bits_in_a_reply
    return missing_bits / bits_per_guess


def _with_risk(suggestion: Suggestion, board_count: int, tries: int) -> Suggestion:
    """Return a suggestion for several boards with its risk estimated, and a penalty for it added.

    Each board takes one guess to win. The round is lost if the extra guesses, which win no board,
    outnumber the spare tries.
    """
    spare_tries = tries - board_count
    if spare_tries < 0:  # a certain loss
        return suggestion._replace(expected=tries + float(LOSS), risk=1.0)
    extra_guesses = max(suggestion.expected - board_count, _LEAST_EXTRA_GUESSES)
    risk = _chance_of_running_out(extra_guesses, spare_tries)
    # A lost round stops at least one guess short. That happens with the probability `risk`, so on
    # average it takes `risk` guesses off the estimate.
    guesses_made = min(suggestion.expected - risk, tries)
    return suggestion._replace(expected=guesses_made + LOSS * risk, risk=risk)


def _chance_of_running_out(expected_guesses: float, tries: int) -> float:
    """Return the chance of needing more than `tries` guesses, given the mean number needed.

    The number needed is assumed to be normally distributed around `expected_guesses`.
    """
    # The spread shrinks to nothing as the mean nears zero, since the number can't be negative.
    spread = _SPREAD_OF_EXTRA_GUESSES * min(expected_guesses, 1) ** 0.5
    # Guesses are whole, so the line is drawn halfway between `tries` and one guess too many.
    overrun = expected_guesses - tries - 0.5
    return (1 + erf(overrun / spread)) / 2  # the area of the normal curve beyond that line
