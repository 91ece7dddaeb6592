"""Simulated players of graded strength, used to generate training puzzles and to rate them.

They imitate people. They think of words that fit the board's best row, commoner words more readily,
and check each against the other rows. A stronger player thinks of more words, and also considers
probes: guesses that can't win, but that distinguish between the candidates.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from core.board import Board, unsolved_among
from core.coach.lesson_kinds import Lesson
from core.coach.recall import (
    PEOPLES_RECALL,
    Recall,
    allowed_by_mode,
    best_splitters_first,
    everyday_guesses,
    words_fitting_best_row,
)
from core.coach.temptations import most_tempting

_MOST_HELD_IN_MIND = 12  # words
_FIRST_IDEAS = 2  # a player who never probes chooses between the first words that fit
_GLANCES_PER_PROBE = 12  # of so many words that are glanced at as probes, one is thought through


class _Recalled(NamedTuple):
    """The candidates of one board that a player has in mind."""

    board: Board
    words: Sequence[str]


class SimulatedPlayer(NamedTuple):
    """A player of a given strength, perhaps with one bad habit."""

    rating: int
    patience: int
    """The number of words that it draws from memory in a turn, counting repeats."""
    probes_sampled: int
    """The number of words that it considers as probes, which are guesses that can't win."""
    habit: Lesson | None = None
    recall: Recall = PEOPLES_RECALL

    def recalls(self, board: Board, rng: Random) -> list[str]:
        """Return the likely candidates among the words that this player happens to think of."""
        likely = set(board.likely)
        return [word for word in self._words_thought_of(board, rng) if word in likely]

    def guess(self, boards: Sequence[Board], tries_left: int | None, rng: Random) -> str:
        """Return this player's next guess. `tries_left` is None if there is no limit.

        A player with a bad habit follows it whenever it can. Otherwise it recalls some candidates
        for each board, and plays the word that best splits them. That may be a probe: a guess made
        only for information.
        """
        boards = unsolved_among(boards)
        if self.habit:
            tempting = most_tempting(self.habit, boards)
            if tempting:
                return rng.choice(tempting)

        recalled = [
            _Recalled(board, self.recalls(board, rng)[:_MOST_HELD_IN_MIND]) for board in boards
        ]
        in_mind = [each for each in recalled if each.words]
        if not in_mind:
            return self._fallback_guess(boards[0], rng)
        has_spare_try = tries_left is None or tries_left > len(boards)
        options = self._options(in_mind, rng, has_spare_try=has_spare_try)
        if tries_left and has_spare_try and not boards[0].rules.marks_each_place:
            options = self._safe_options(options, in_mind[0], tries_left, rng) or options
        return max(options, key=lambda word: sum(_guess_value(word, each) for each in in_mind))

    def _options(
        self, in_mind: Sequence[_Recalled], rng: Random, *, has_spare_try: bool
    ) -> list[str]:
        """Return the guesses that this player chooses among, given the words that it recalls."""
        if self.probes_sampled == 0:  # the weakest players never probe
            return [word for each in in_mind for word in each.words[:_FIRST_IDEAS]]
        candidates = [word for each in in_mind for word in each.words]
        # A probe can't win, so it is wasted without a try to spare, or between only two words.
        if not has_spare_try or all(len(each.words) <= 2 for each in in_mind):
            return candidates
        return candidates + self._promising_probes(in_mind, rng)

    def _safe_options(
        self, options: Sequence[str], recalled: _Recalled, tries_left: int, rng: Random
    ) -> list[str]:
        """Return the guesses that leave a try for each word in mind, whatever their reply.

        Where replies are counts, no look-alikes warn of a trap, so a player who probes checks for
        one. If none of its options is safe, it thinks through some more.
        """
        if self.probes_sampled == 0:
            return []
        rules = recalled.board.rules

        def is_safe(guess: str) -> bool:
            groups = rules.groups(guess, recalled.words)
            return all(len(group) < tries_left for group in groups.values())

        if safe := list(filter(is_safe, options)):
            return safe
        return list(filter(is_safe, rng.choices(everyday_guesses(rules), k=self.probes_sampled)))

    def _fallback_guess(self, board: Board, rng: Random) -> str:
        """Return a guess for when the player can't think of any word that fits all the clues.

        It is the first legal, unplayed word that comes to mind, or else the likeliest candidate.
        """
        unplayed = [
            word for word in self._words_thought_of(board, rng) if word not in board.guesses
        ]
        legal = allowed_by_mode(board, unplayed)
        return legal[0] if legal else board.likely[0]

    def _promising_probes(self, in_mind: Sequence[_Recalled], rng: Random) -> list[str]:
        """Return a few legal guesses that would split the recalled candidates well.

        The player glances at some random everyday words, and keeps only the best of them.
        """
        board = in_mind[0].board  # only a round on one board has a mode to obey
        sampled_words = rng.choices(everyday_guesses(board.rules), k=self.probes_sampled)
        best_first = best_splitters_first(sampled_words, *(each.words for each in in_mind))
        kept_count = self.probes_sampled // _GLANCES_PER_PROBE
        return allowed_by_mode(board, best_first[:kept_count])

    def _words_thought_of(self, board: Board, rng: Random) -> list[str]:
        """Return the words that come to this player's mind in a turn, without duplicates.

        They are drawn at random, common words more often, and a more patient player draws more.
        They fit the row that came nearest to a win, but may contradict the board's other rows.
        """
        words, cumulative_weights = words_fitting_best_row(board, self.recall)
        thoughts = rng.choices(words, cum_weights=cumulative_weights, k=self.patience)
        return list(dict.fromkeys(thoughts))


GRADES = (
    SimulatedPlayer(rating=600, patience=4, probes_sampled=0),
    SimulatedPlayer(rating=900, patience=12, probes_sampled=0),
    SimulatedPlayer(rating=1200, patience=40, probes_sampled=24),
    SimulatedPlayer(rating=1500, patience=130, probes_sampled=120),
    SimulatedPlayer(rating=1800, patience=400, probes_sampled=300),
)
"""The players by whom a puzzle is rated, the weakest first."""


def _guess_value(guess: str, recalled: _Recalled) -> float:
    """Return a rough value for a guess on one board, where higher is better.

    The guess gets a point for each different reply that the candidates can give it. If it is a
    candidate itself, it also gets a bonus for its chance of winning. The points are divided by the
    number of candidates, so that every board has the same say.
    """
    board, candidates = recalled
    points: float = len(board.rules.groups(guess, candidates))
    if guess in candidates:
        # Scale the chance so that a candidate of average likelihood gets a bonus of one point.
        points += len(candidates) * board.chance(guess)
    return points / len(candidates)
