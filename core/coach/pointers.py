"""Things a coach might say short of naming a guess: a nudge, and two warnings."""

from collections.abc import Sequence

from core.board import Board
from core.coach.families import BLANK, trapping
from core.phrases import listed, number, ordinal

_MOST_COUNTED = 20_000  # more candidates than this aren't looked through one by one
_SYMBOLS_NAMED = 2  # more would give the guess away


def nudge(board: Board, best: str) -> str:
    """Return a sentence that points towards a good guess without giving it away."""
    candidates = board.likely
    left = len(candidates)
    symbols = list(dict.fromkeys(best))
    if left > _MOST_COUNTED:
        return f"Try {_name_first_few(board, symbols)} next."

    counts = {symbol: sum(symbol in word for word in candidates) for symbol in symbols}
    doubtful = [symbol for symbol in symbols if 0 < counts[symbol] < left]
    if left > 2 and doubtful:
        # The nearer a symbol is to being in half of the candidates, the more it tells.
        doubtful.sort(key=lambda symbol: abs(counts[symbol] - left / 2))
        most_telling = doubtful[0]
        return (
            f"Test {_name_first_few(board, doubtful)} next: {board.rules.name(most_telling)} "
            f"is in {counts[most_telling]:,} of the {left:,} {board.likely_noun}s left."
        )

    place = _place_to_reveal(board, best)
    revealed = f"{board.rules.name(best[place])} {ordinal(place)}"
    if left == 1:
        return f"Only one {board.likely_noun} fits. It has {revealed}."
    return f"A good guess has {revealed}."


def _name_first_few(board: Board, symbols: Sequence[str]) -> str:
    return listed(board.rules.name(symbol) for symbol in symbols[:_SYMBOLS_NAMED])


def _place_to_reveal(board: Board, best: str) -> int:
    """Return the first place in which a guess has something untried, or else its first place."""
    if board.rules.positional:
        for place, symbol in enumerate(best):
            if all(guess[place] != symbol for guess in board.guesses):
                return place
    return 0


def broken_rows(board: Board, guess: str) -> list[int]:
    """Return the rows by which a guess can't be the secret, counted from zero."""
    return [
        row
        for row, clue in enumerate(board.clues)
        if guess == clue.guess or board.rules.objection(guess, clue)
    ]


def contradiction(board: Board, guess: str) -> str | None:
    """Return a warning of the first row by which a guess can't be the secret, if there is one."""
    rows = broken_rows(board, guess)
    if not rows:
        return None
    row = rows[0]
    clue = board.clues[row]
    if guess == clue.guess:
        return f"You played that in row {row + 1}"
    return f"Row {row + 1} rules that out: {board.rules.objection(guess, clue)}"


def trap(board: Board, tries: int | None) -> str | None:
    """Return a warning if most candidates differ in one place only, and outnumber the tries."""
    if tries is None or tries <= 1:  # on the last try, it is too late to do anything else
        return None
    family = trapping(board, tries)
    if not family or not family.pattern:
        return None
    if family.pattern.startswith(BLANK):
        verb = "end in"
    elif family.pattern.endswith(BLANK):
        verb = "start with"
    else:
        verb = "fit"
    words = f"{number(len(family.words)).capitalize()} {board.rules.secret_name}s"
    letters = board.rules.capital(family.pattern.strip(BLANK))
    return f"{words} {verb} {letters} and {number(tries)} tries are left"
