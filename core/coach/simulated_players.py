"""Simulated players of graded strength, used to generate training puzzles and to rate them.

They imitate people. They think of words that fit the board's best row, commoner words more readily,
and check each against the other rows. A stronger player thinks of more words, and also considers
probes: guesses that can't win, but that distinguish between the candidates.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, islice
from random import Random
from typing import NamedTuple

from core.board import Board, unsolved_among
from core.coach.count_lessons import absent_symbols, changed_places
from core.coach.lesson_kinds import SEVERAL_BOARDS_ONLY, Lesson
from core.errors import IgnoresClue
from core.games.rules import Clue, Mark, Rules, has_repeats

_MOST_HELD_IN_MIND = 12  # words
_FIRST_IDEAS = 2  # a player who never probes chooses between the first words that fit
_GLANCES_PER_PROBE = 12  # of so many words that are glanced at as probes, one is thought through
_MOST_TEMPTING = 3  # words, among which a player with a habit chooses at random
_MOST_TEMPTING_PROBES = 20
_SAMPLING_STEP = 7  # looking at every seventh everyday word finds enough, and sooner
_READINESS_EXPONENT = 0.25  # how readily a word comes to mind goes by this power of its frequency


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
        return list(filter(is_safe, rng.choices(_everyday_guesses(rules), k=self.probes_sampled)))

    def _fallback_guess(self, board: Board, rng: Random) -> str:
        """Return a guess for when the player can't think of any word that fits all the clues.

        It is the first legal, unplayed word that comes to mind, or else the likeliest candidate.
        """
        unplayed = [
            word for word in self._words_thought_of(board, rng) if word not in board.guesses
        ]
        legal = _allowed_by_mode(board, unplayed)
        return legal[0] if legal else board.likely[0]

    def _promising_probes(self, in_mind: Sequence[_Recalled], rng: Random) -> list[str]:
        """Return a few legal guesses that would split the recalled candidates well.

        The player glances at some random everyday words, and keeps only the best of them.
        """
        board = in_mind[0].board  # only a round on one board has a mode to obey
        sampled_words = rng.choices(_everyday_guesses(board.rules), k=self.probes_sampled)
        best_first = _best_splitters_first(sampled_words, *(each.words for each in in_mind))
        kept_count = self.probes_sampled // _GLANCES_PER_PROBE
        return _allowed_by_mode(board, best_first[:kept_count])

    def _words_thought_of(self, board: Board, rng: Random) -> list[str]:
        """Return the words that come to this player's mind in a turn, without duplicates.

        They are drawn at random, common words more often, and a more patient player draws more.
        They fit the row that came nearest to a win, but may contradict the board's other rows.
        """
        words, cumulative_weights = _words_fitting_best_row(board)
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


class WeightedWords(NamedTuple):
    """Words to draw from, with running totals of their weights as `Random.choices` takes them."""

    words: Sequence[str]
    cumulative_weights: list[float]


def cumulative_recall_weights(rules: Rules, words: Sequence[str]) -> list[float]:
    """Return cumulative weights for `Random.choices`, which favour the commoner words.

    A word's weight models how readily a person recalls it. It is the word's frequency raised to a
    power below 1, so a far commoner word is recalled only somewhat more often.
    """
    zipf = rules.lexicon.frequency  # a word's frequency is 10 ** its Zipf value
    weights = [10 ** (zipf.get(word, 0) * _READINESS_EXPONENT) for word in words]
    return list(accumulate(weights))


@lru_cache(maxsize=8)
def familiar_secrets(rules: Rules) -> list[str]:
    """Return the likely secrets that a player can be expected to know."""
    return _familiar_candidates(Board(rules))


@lru_cache(maxsize=8)
def _everyday_guesses(rules: Rules) -> list[str]:
    """Return the legal guesses that most people know."""
    return list(filter(rules.lexicon.is_known, rules.lexicon.guesses))


def _words_fitting_best_row(board: Board) -> WeightedWords:
    """Return the well-known words that are consistent with the best row, weighted for recall.

    The best row is the one whose reply is closest to a win, or the latest of several such. If no
    well-known word fits it, the board's likely candidates are returned instead.
    """

    def closeness_to_win(clue: Clue) -> int:
        """Score 2 for each exact square in the clue's reply, and 1 for each misplaced one."""
        return sum(mark.value for mark in board.rules.squares(clue.reply))

    latest_first = reversed(board.clues)  # `max` keeps the first of equals
    best_clue = max(latest_first, key=closeness_to_win)
    fitting = _familiar_words_fitting(board.rules, best_clue)
    if fitting.words:
        return fitting
    return WeightedWords(board.likely, cumulative_recall_weights(board.rules, board.likely))


@lru_cache(maxsize=32)
def _familiar_words_fitting(rules: Rules, clue: Clue) -> WeightedWords:
    """Return the well-known secrets that are consistent with one clue, weighted for recall."""
    words = rules.fitting(clue, familiar_secrets(rules))
    return WeightedWords(words, cumulative_recall_weights(rules, words))


def _allowed_by_mode(board: Board, words: Sequence[str]) -> list[str]:
    """Return the words that may be guessed next, without any that hard or strict mode forbids."""
    legal = []
    for word in words:
        with suppress(IgnoresClue):
            board.rules.obey(word, board.clues)
            legal.append(word)
    return legal


def _best_splitters_first(words: Sequence[str], *candidates_by_board: Sequence[str]) -> list[str]:
    """Sort words by how evenly their letters split the candidates, the best first.

    Each letter divides a board's candidates into those that have it and those that don't. A word
    scores the size of the smaller side, summed over its distinct letters and over the boards.
    """
    smaller_sides: Counter[str] = Counter()
    for candidates in candidates_by_board:
        counts = Counter(symbol for candidate in candidates for symbol in set(candidate))
        for symbol, count in counts.items():
            smaller_sides[symbol] += min(count, len(candidates) - count)

    def split_score(word: str) -> int:
        return sum([smaller_sides.get(symbol, 0) for symbol in set(word)])

    return sorted(words, key=split_score, reverse=True)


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


# What each habit would have a player guess, the most tempting first


def _earlier_guesses(board: Board) -> list[str]:
    return list(reversed(board.guesses))


def _familiar_candidates(board: Board) -> list[str]:
    """Return the likely candidates that most people know."""
    return list(filter(board.rules.lexicon.is_known, board.likely))


def _long_shots(board: Board) -> list[str]:
    """Return the well-known words that fit every clue, but are implausible as the secret."""
    is_known = board.rules.lexicon.is_known
    likely = set(board.likely)
    return [word for word in board.candidates if word not in likely and is_known(word)]


def _near_misses(board: Board) -> list[str]:
    """Return well-known words that contradict exactly one of the board's clues.

    Only words that fit the board's best row are searched, which is the row nearest to a win.
    """

    def rows_broken(word: str) -> int:
        return sum(board.rules.score(guess, word) != reply for guess, reply in board.clues)

    return [word for word in _words_fitting_best_row(board).words if rows_broken(word) == 1]


def _probes(board: Board) -> list[str]:
    """Return everyday words that split the candidates well, but can't be the secret."""
    sample = _everyday_guesses(board.rules)[::_SAMPLING_STEP]
    best = _best_splitters_first(sample, board.likely)[:_MOST_TEMPTING_PROBES]
    return [word for word in best if board.chance(word) == 0]


def _with_dead_letters(board: Board) -> list[str]:
    """Return some everyday words that waste at least two letters known not to be in the secret.

    For speed, only a sample of words is searched. Those that best split the candidates come first.
    """
    absent_letters = {symbol for symbol, mark in board.marks.items() if mark is Mark.MISS}
    sample = _everyday_guesses(board.rules)[::_SAMPLING_STEP]
    wasteful = [word for word in sample if len(absent_letters.intersection(word)) >= 2]
    return _best_splitters_first(wasteful, board.likely)


def _with_known_score(board: Board) -> list[str]:
    """Return some everyday words, unplayed and unable to win, whose reply is certain."""
    score = board.rules.score
    first, *others = board.likely

    def has_known_score(word: str) -> bool:
        reply = score(word, first)
        return all(score(word, other) == reply for other in others)

    sample = _everyday_guesses(board.rules)[::_SAMPLING_STEP]
    words = [word for word in _one_change_away(board) + sample if word not in board.guesses]
    return list(islice(filter(has_known_score, words), _MOST_TEMPTING))


def _of_one_color(board: Board) -> list[str]:
    """Return the unplayed codes of one colour, that which best splits the candidates first."""
    rules = board.rules
    codes = [symbol * rules.length for symbol in rules.alphabet]
    unplayed = [code for code in codes if code in rules.lexicon and code not in board.guesses]
    return _best_splitters_first(unplayed, board.likely)


def _one_change_away(board: Board) -> list[str]:
    """Return the everyday words that are the last row with one symbol changed."""
    rules = board.rules
    last = board.guesses[-1]
    words = [word for word in _everyday_guesses(rules) if changed_places(rules, word, last) == 1]
    return _best_splitters_first(words, board.likely)


def _with_symbols_deduced_out(board: Board) -> list[str]:
    """Return some everyday words with symbols that only a deduction rules out, the most first."""
    marked = {symbol for symbol, mark in board.marks.items() if mark is Mark.MISS}
    unmarked = absent_symbols(board) - marked
    sample = _everyday_guesses(board.rules)[::_SAMPLING_STEP]
    words = [word for word in sample if marked.isdisjoint(word) and unmarked.intersection(word)]
    return sorted(words, key=lambda word: len(unmarked.intersection(word)), reverse=True)


def _with_doubled_letters(board: Board) -> list[str]:
    """Return the well-known candidates that repeat a letter, the fewest distinct letters first."""
    repeating = filter(has_repeats, _familiar_candidates(board))
    return sorted(repeating, key=lambda word: len(set(word)))


def _worst_splitting_candidates(board: Board) -> list[str]:
    """Return the well-known candidates, those that split the others worst coming first."""
    best_first = _best_splitters_first(_familiar_candidates(board), board.likely)
    return best_first[::-1]


def opening_words(rules: Rules, guesses: Sequence[str], reused: int = 0) -> list[str]:
    """Return the words with which a fixed opening might go on, those of commonest letters first.

    They are everyday words whose letters are all new, but for exactly `reused` of them.
    """
    tried = set("".join(guesses))
    words = _by_commonness_of_letters(rules)
    return [word for word in words if len(tried.intersection(word)) == reused]


@lru_cache(maxsize=8)
def _by_commonness_of_letters(rules: Rules) -> list[str]:
    """Return the everyday words without a repeated letter, those of commonest letters first."""
    words = [word for word in _everyday_guesses(rules) if not has_repeats(word)]
    return _best_splitters_first(words, familiar_secrets(rules))


def _rest_of_opening(boards: Sequence[Board]) -> list[str]:
    return opening_words(boards[0].rules, boards[0].guesses)


def _words_of_hardest_board(boards: Sequence[Board]) -> list[str]:
    """Return the well-known candidates of the board that has the most."""
    return _familiar_candidates(max(boards, key=lambda board: len(board.likely)))


def _words_of_easiest_board_in_doubt(boards: Sequence[Board]) -> list[str]:
    """Return the well-known candidates of the board that has the fewest, but more than one."""
    in_doubt = [board for board in boards if len(board.likely) > 1]
    if not in_doubt:
        return []
    return _familiar_candidates(min(in_doubt, key=lambda board: len(board.likely)))


def most_tempting(habit: Lesson, boards: Sequence[Board]) -> list[str]:
    """Return the few guesses among which a player with a habit would choose."""
    return _allowed_by_mode(boards[0], _tempting_words(habit, boards))[:_MOST_TEMPTING]


def _tempting_words(habit: Lesson, boards: Sequence[Board]) -> Sequence[str]:
    """Return what a habit would have a player guess on these unsolved boards."""
    if habit in SEVERAL_BOARDS_ONLY:
        return _TEMPTATIONS_ON_SEVERAL_BOARDS[habit](boards)
    return TEMPTATIONS[habit](boards[0])


_TEMPTATIONS_ON_SEVERAL_BOARDS: dict[Lesson, Callable[[Sequence[Board]], Sequence[str]]] = {
    Lesson.FIXED_OPENING: _rest_of_opening,
    Lesson.CERTAIN_WORD: _words_of_easiest_board_in_doubt,
    Lesson.WRONG_BOARD: _words_of_hardest_board,
    Lesson.ONE_BOARD: _words_of_easiest_board_in_doubt,
}

TEMPTATIONS: dict[Lesson, Callable[[Board], Sequence[str]]] = {
    Lesson.REPEAT: _earlier_guesses,
    Lesson.LONG_SHOT: _long_shots,
    Lesson.KNOWN_SCORE: _with_known_score,
    Lesson.ONE_COLOR: _of_one_color,
    Lesson.ONE_CHANGE: _one_change_away,
    Lesson.MISSED_DEDUCTION: _with_symbols_deduced_out,
    Lesson.IGNORED_CLUE: _near_misses,
    Lesson.TRAP: _familiar_candidates,
    Lesson.MISSED_WIN: _probes,
    Lesson.TOO_EAGER: _familiar_candidates,
    Lesson.DEAD_LETTERS: _with_dead_letters,
    Lesson.DOUBLED: _with_doubled_letters,
    Lesson.KNOWN_LETTERS: _familiar_candidates,
    Lesson.RARE_LETTERS: _worst_splitting_candidates,
    Lesson.WEAK_SPLIT: _worst_splitting_candidates,
}
