"""Jotto's kind of deduction: which letters, wherever they stand."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from core.board import Board
from core.games.notes import Notes
from core.phrases import number


def combinations(board: Board, row: int) -> list[str]:
    """Return each set of a past guess's letters that could be its matches, the likeliest first."""
    guess = board.clues[row].guess
    # A letter's second use in the guess matches only a second use in the secret.
    uses = [(letter, guess[:place].count(letter)) for place, letter in enumerate(guess)]

    def matching_letters(secret: str) -> str:
        return "".join([letter for letter, earlier in uses if secret.count(letter) > earlier])

    counts = Counter(map(matching_letters, board.candidates))
    return [letters for letters, _ in counts.most_common()]


def fits_notes(word: str, notes: Notes) -> bool:
    """Whether a word has every letter that is marked in, and none that is marked out."""
    letters = set(word)
    return letters.issuperset(notes.inside) and letters.isdisjoint(notes.outside)


def conflict(board: Board, notes: Notes) -> str | None:
    """Return why the player's marks can't all be right, or None if they can."""
    for guess, (score, _) in board.clues:
        marked_in = len(set(guess) & set(notes.inside))
        not_marked_out = sum(1 for letter in guess if letter not in notes.outside)
        scored = f"{board.rules.capital(guess)} scored {score}"
        if marked_in > score:
            return f"{scored}, but you marked {number(marked_in)} of its letters in"
        if not_marked_out < score:
            marked = f"all but {number(not_marked_out)}" if not_marked_out else "it all"
            return f"{scored}, but you marked {marked} out"
    has_marks = bool(notes.inside or notes.outside)
    if has_marks and not any(fits_notes(word, notes) for word in board.candidates):
        return "No word fits both the scores and your marks"
    return None


def anagram_groups(words: Iterable[str]) -> list[list[str]]:
    """Group the words that are anagrams, in the order of each group's first word."""
    groups = defaultdict(list)
    for word in words:
        groups["".join(sorted(word))].append(word)
    return list(groups.values())
