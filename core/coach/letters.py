"""Jotto's kind of deduction: which letters, wherever they stand."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from core.board import Board
from core.games.notes import Notes
from core.phrases import number


def combinations(board: Board, row: int) -> list[str]:
    """The letters of a past guess that could still be its matching ones, the likeliest first."""
    guess = board.clues[row].guess
    # A letter's second use in the guess matches only a second use in the secret.
    uses = [(letter, guess[:place].count(letter)) for place, letter in enumerate(guess)]
    found = Counter(
        "".join([letter for letter, earlier in uses if word.count(letter) > earlier])
        for word in board.candidates
    )
    return [letters for letters, _ in found.most_common()]


def fits_notes(word: str, notes: Notes) -> bool:
    letters = set(word)
    return letters.issuperset(notes.inside) and letters.isdisjoint(notes.outside)


def conflict(board: Board, notes: Notes) -> str | None:
    """Why the player's marks can't all be right, if they can't."""
    for guess, (common, _) in board.clues:
        inside = len(set(guess) & set(notes.inside))
        open_ = sum(letter not in notes.outside for letter in guess)
        scored = f"{board.rules.capital(guess)} scored {common}, but"
        if inside > common:
            return f"{scored} you marked {number(inside)} of its letters in"
        if open_ < common:
            marked = f"all but {number(open_)}" if open_ else "it all"
            return f"{scored} you marked {marked} out"
    if any(notes) and not any(fits_notes(word, notes) for word in board.candidates):
        return "No word fits both the scores and your marks"
    return None


def anagram_groups(words: Iterable[str]) -> list[list[str]]:
    """In the order of each group's first word."""
    groups = defaultdict(list)
    for word in words:
        groups["".join(sorted(word))].append(word)
    return list(groups.values())
