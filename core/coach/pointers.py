"""Hints and warnings that stop short of naming the best guess."""

from collections.abc import Sequence

from core.board import Board, unsolved_among
from core.coach.families import BLANK, find_trap
from core.phrases import listed, number, ordinal

_MOST_COUNTED = 20_000  # more candidates than this aren't looked through one by one
_SYMBOLS_NAMED = 2  # more would give the guess away


def nudge(board: Board, best: str) -> str:
    """Return a hint that points towards `best`, the best guess, without giving it away.

    It names some of the guess's symbols or, if that wouldn't help, reveals one and its position.
    """
    candidate_count = len(board.likely)
    symbols = list(dict.fromkeys(best))
    if candidate_count > _MOST_COUNTED:  # too many to find out which symbols split them best
        return f"Try {_name_first_few(board, symbols)} next."
    if candidate_count > 2:  # with fewer, it is better to guess one than to test symbols
        hint = _hint_of_symbols_to_test(board, symbols)
        if hint is not None:
            return hint
    return _hint_of_one_place(board, best)


def board_best_served(boards: Sequence[Board], guess: str) -> Board:
    """Return the unsolved board that a guess is likeliest to win, or else that it splits finest."""

    def service(board: Board) -> tuple[float, int]:
        return board.chance(guess), len(board.rules.groups(guess, board.likely))

    return max(unsolved_among(boards), key=service)


def _hint_of_symbols_to_test(board: Board, symbols: Sequence[str]) -> str | None:
    """Return a hint that names the symbols which best split the candidates, or None if none does.

    An example is "Test F and L next: F is in 2 of the 4 words left."
    """
    candidates = board.likely
    candidate_count = len(candidates)
    candidates_with = {symbol: sum(symbol in word for word in candidates) for symbol in symbols}
    uncertain_symbols = [
        symbol for symbol in symbols if 0 < candidates_with[symbol] < candidate_count
    ]
    if not uncertain_symbols:
        return None
    # The nearer a symbol is to being in half of the candidates, the more informative it is.
    uncertain_symbols.sort(key=lambda symbol: abs(candidates_with[symbol] - candidate_count / 2))
    most_informative = uncertain_symbols[0]
    return (
        f"Test {_name_first_few(board, uncertain_symbols)} next: "
        f"{board.rules.name(most_informative)} is in {candidates_with[most_informative]:,} "
        f"of the {candidate_count:,} {board.likely_noun}s left."
    )


def _hint_of_one_place(board: Board, best_guess: str) -> str:
    """Return a hint that reveals one symbol of the best guess, and its position."""
    place = _place_to_reveal(board, best_guess)
    revealed = f"{board.rules.name(best_guess[place])} {ordinal(place)}"
    if len(board.likely) == 1:
        return f"Only one {board.likely_noun} fits. It has {revealed}."
    return f"A good guess has {revealed}."


def _name_first_few(board: Board, symbols: Sequence[str]) -> str:
    """Return the first few symbols as a phrase, such as "E and R" or "red and blue"."""
    return listed(board.rules.name(symbol) for symbol in symbols[:_SYMBOLS_NAMED])


def _place_to_reveal(board: Board, best_guess: str) -> int:
    """Return the first position where `best_guess` has a symbol not yet tried there, or else 0.

    It is always 0 in a game such as Jotto, whose feedback says nothing about positions.
    """
    if board.rules.positional:
        for place, symbol in enumerate(best_guess):
            if all(guess[place] != symbol for guess in board.guesses):
                return place
    return 0


def broken_rows(board: Board, guess: str) -> list[int]:
    """Return the indices of the rows that rule a guess out as the secret.

    A row does so if it has that very guess. It also does if its reply would have been different
    with the guess as the secret, in which case the rules have an objection.
    """
    return [
        row
        for row, clue in enumerate(board.clues)
        if guess == clue.guess or board.rules.objection(guess, clue)
    ]


def contradiction(board: Board, guess: str) -> str | None:
    """Return a warning that names the first row to rule a guess out as the secret, or else None."""
    rows = broken_rows(board, guess)
    if not rows:
        return None
    row = rows[0]
    clue = board.clues[row]
    if guess == clue.guess:
        return f"You played that in row {row + 1}"
    return f"Row {row + 1} rules that out: {board.rules.objection(guess, clue)}"


def trap(board: Board, tries: int | None) -> str | None:
    """Return a warning if most candidates differ in just one position and outnumber the tries.

    An example is "Five words end in ATCH and three tries are left". Otherwise return None.
    `tries` is the number of tries left, or None if there is no limit.
    """
    if tries is None or tries <= 1:  # on the last try, it is too late to do anything else
        return None
    # A family is a set of look-alike words. Its pattern has a blank where they differ: `_atch`.
    family = find_trap(board, tries)
    if family is None:
        return None
    is_anagrams = not family.pattern  # as in Jotto, where no letter has a fixed place to name
    if is_anagrams:
        return None
    if family.pattern.startswith(BLANK):
        verb = "end in"
    elif family.pattern.endswith(BLANK):
        verb = "start with"
    else:
        verb = "fit"
    how_many = number(len(family.words)).capitalize()
    subject = f"{how_many} {board.rules.secret_name}s"
    shared_letters = board.rules.capital(family.pattern.strip(BLANK))
    return f"{subject} {verb} {shared_letters} and {number(tries)} tries are left"
