"""Things a coach might say short of naming a guess: a nudge, and two warnings."""

from core.board import Board
from core.coach.families import trapping
from core.phrases import listed, number, ordinal

_COUNTED = 20_000  # more candidates than this aren't looked through one by one


def nudge(board: Board, best: str) -> str:
    """Points towards a good guess without giving it away."""
    rules, candidates = board.rules, board.likely
    left, noun = len(candidates), board.likely_noun
    if left > _COUNTED:
        return f"Try {listed(map(rules.name, list(dict.fromkeys(best))[:2]))} next."
    having = {symbol: sum(symbol in word for word in candidates) for symbol in best}
    doubtful = [symbol for symbol, count in having.items() if 0 < count < left]
    if left > 2 and doubtful:
        doubtful.sort(key=lambda symbol: abs(2 * having[symbol] - left))
        first = doubtful[0]
        return (
            f"Test {listed(map(rules.name, doubtful[:2]))} next: "
            f"{rules.name(first)} is in {having[first]:,} of the {left:,} {noun}s left."
        )
    tried = {pair for guess in board.guesses for pair in enumerate(guess)}
    pairs = list(enumerate(best))
    place, symbol = min(pairs, key=tried.__contains__) if rules.positional else pairs[0]
    lead = f"Only one {noun} fits. It" if left == 1 else "A good guess"
    return f"{lead} has {rules.name(symbol)} {ordinal(place)}."


def broken_rows(board: Board, guess: str) -> list[int]:
    """Those by which a guess can't be the secret, counted from zero."""
    return [
        row
        for row, clue in enumerate(board.clues)
        if guess == clue.guess or board.rules.objection(guess, clue)
    ]


def contradiction(board: Board, guess: str) -> str | None:
    """The first clue by which a guess can't be the secret."""
    for row in broken_rows(board, guess):
        if guess == (clue := board.clues[row]).guess:
            return f"You played that in row {row + 1}"
        return f"Row {row + 1} rules that out: {board.rules.objection(guess, clue)}"
    return None


def trap(board: Board, tries: int | None) -> str | None:
    """Most candidates differ in one place only, and there aren't the tries to name them all."""
    if not tries or tries < 2 or not (found := trapping(board, tries)) or not found.pattern:
        return None
    pattern, count = found.pattern, len(found.words)
    shape = "end in" if pattern[0] == "_" else "start with" if pattern[-1] == "_" else "fit"
    letters = board.rules.capital(pattern.strip("_"))
    family = f"{number(count)} {board.rules.secret_name}s {shape} {letters}"
    return f"{family[0].upper()}{family[1:]} and {number(tries)} tries are left"
