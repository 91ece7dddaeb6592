"""What each bad habit would have a player guess, the most tempting first."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice

from core.board import Board
from core.coach.count_lessons import absent_symbols, changed_places
from core.coach.lesson_kinds import SEVERAL_BOARDS_ONLY, Lesson
from core.coach.recall import (
    allowed_by_mode,
    best_splitters_first,
    everyday_guesses,
    familiar_candidates,
    familiar_secrets,
    words_fitting_best_row,
)
from core.games.rules import Mark, Rules, has_repeats

_MOST_TEMPTING = 3  # words, among which a player with a habit chooses at random
_MOST_TEMPTING_PROBES = 20
_SAMPLING_STEP = 7  # looking at every seventh everyday word finds enough, and sooner


def _earlier_guesses(board: Board) -> list[str]:
    return list(reversed(board.guesses))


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

    return [word for word in words_fitting_best_row(board).words if rows_broken(word) == 1]


def _probes(board: Board) -> list[str]:
    """Return everyday words that split the candidates well, but can't be the secret."""
    sample = everyday_guesses(board.rules)[::_SAMPLING_STEP]
    best = best_splitters_first(sample, board.likely)[:_MOST_TEMPTING_PROBES]
    return [word for word in best if board.chance(word) == 0]


def _with_dead_letters(board: Board) -> list[str]:
    """Return some everyday words that waste at least two letters known not to be in the secret.

    For speed, only a sample of words is searched. Those that best split the candidates come first.
    """
    absent_letters = {symbol for symbol, mark in board.marks.items() if mark is Mark.MISS}
    sample = everyday_guesses(board.rules)[::_SAMPLING_STEP]
    wasteful = [word for word in sample if len(absent_letters.intersection(word)) >= 2]
    return best_splitters_first(wasteful, board.likely)


def _with_known_score(board: Board) -> list[str]:
    """Return some everyday words, unplayed and unable to win, whose reply is certain."""
    score = board.rules.score
    first, *others = board.likely

    def has_known_score(word: str) -> bool:
        reply = score(word, first)
        return all(score(word, other) == reply for other in others)

    sample = everyday_guesses(board.rules)[::_SAMPLING_STEP]
    words = [word for word in _one_change_away(board) + sample if word not in board.guesses]
    return list(islice(filter(has_known_score, words), _MOST_TEMPTING))


def _of_one_color(board: Board) -> list[str]:
    """Return the unplayed codes of one colour, that which best splits the candidates first."""
    rules = board.rules
    codes = [symbol * rules.length for symbol in rules.alphabet]
    unplayed = [code for code in codes if code in rules.lexicon and code not in board.guesses]
    return best_splitters_first(unplayed, board.likely)


def _one_change_away(board: Board) -> list[str]:
    """Return the everyday words that are the last row with one symbol changed."""
    rules = board.rules
    last = board.guesses[-1]
    words = [word for word in everyday_guesses(rules) if changed_places(rules, word, last) == 1]
    return best_splitters_first(words, board.likely)


def _with_symbols_deduced_out(board: Board) -> list[str]:
    """Return some everyday words with symbols that only a deduction rules out, the most first."""
    marked = {symbol for symbol, mark in board.marks.items() if mark is Mark.MISS}
    unmarked = absent_symbols(board) - marked
    sample = everyday_guesses(board.rules)[::_SAMPLING_STEP]
    words = [word for word in sample if marked.isdisjoint(word) and unmarked.intersection(word)]
    return sorted(words, key=lambda word: len(unmarked.intersection(word)), reverse=True)


def _with_doubled_letters(board: Board) -> list[str]:
    """Return the well-known candidates that repeat a letter, the fewest distinct letters first."""
    repeating = filter(has_repeats, familiar_candidates(board))
    return sorted(repeating, key=lambda word: len(set(word)))


def _worst_splitting_candidates(board: Board) -> list[str]:
    """Return the well-known candidates, those that split the others worst coming first."""
    best_first = best_splitters_first(familiar_candidates(board), board.likely)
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
    words = [word for word in everyday_guesses(rules) if not has_repeats(word)]
    return best_splitters_first(words, familiar_secrets(rules))


def _rest_of_opening(boards: Sequence[Board]) -> list[str]:
    return opening_words(boards[0].rules, boards[0].guesses)


def _words_of_hardest_board(boards: Sequence[Board]) -> list[str]:
    """Return the well-known candidates of the board that has the most."""
    return familiar_candidates(max(boards, key=lambda board: len(board.likely)))


def _words_of_easiest_board_in_doubt(boards: Sequence[Board]) -> list[str]:
    """Return the well-known candidates of the board that has the fewest, but more than one."""
    in_doubt = [board for board in boards if len(board.likely) > 1]
    if not in_doubt:
        return []
    return familiar_candidates(min(in_doubt, key=lambda board: len(board.likely)))


def most_tempting(habit: Lesson, boards: Sequence[Board]) -> list[str]:
    """Return the few guesses among which a player with a habit would choose."""
    return allowed_by_mode(boards[0], _tempting_words(habit, boards))[:_MOST_TEMPTING]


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
    Lesson.TRAP: familiar_candidates,
    Lesson.MISSED_WIN: _probes,
    Lesson.TOO_EAGER: familiar_candidates,
    Lesson.DEAD_LETTERS: _with_dead_letters,
    Lesson.DOUBLED: _with_doubled_letters,
    Lesson.KNOWN_LETTERS: familiar_candidates,
    Lesson.RARE_LETTERS: _worst_splitting_candidates,
    Lesson.WEAK_SPLIT: _worst_splitting_candidates,
}
