"""Deductions for Jotto, whose replies count the letters in common and ignore their positions."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from core.board import Board
from core.games.notes import Notes
from core.phrases import number


def combinations(board: Board, row: int) -> list[str]:
    """Return each combination of a past guess's letters that could account for its Jotto score.

    A combination is the letters that the guess in `row` shares with some candidate. If CRANE
    scored 2, the candidate STORE gives "re". Those shared with the most candidates come first.
    """
    guess = board.clues[row].guess
    # A letter's second use in the guess matches only a second use in the secret.
    letters_with_earlier_uses = [
        (letter, guess[:place].count(letter)) for place, letter in enumerate(guess)
    ]

    def matching_letters(secret: str) -> str:
        return "".join(
            [
                letter
                for letter, earlier_uses in letters_with_earlier_uses
                if secret.count(letter) > earlier_uses
            ]
        )

    counts = Counter(map(matching_letters, board.candidates))
    return [letters for letters, _ in counts.most_common()]


def fits_notes(word: str, notes: Notes) -> bool:
    """Whether a word has every letter noted as in the secret, and none noted as out of it."""
    letters = set(word)
    return letters.issuperset(notes.inside) and letters.isdisjoint(notes.outside)


def conflict(board: Board, notes: Notes) -> str | None:
    """Return a message that says how a player's letter notes contradict the clues, or else None.

    The notes are the letters that a Jotto player has marked as in the secret or out of it. They are
    checked against each guess's score, and then against the remaining candidates. For example:
    "CRANE scored 1, but you marked two of its letters in".
    """
    for guess, reply in board.clues:
        score, _is_win = reply
        marked_in_count = len(set(guess) & set(notes.inside))
        not_marked_out_count = sum(1 for letter in guess if letter not in notes.outside)
        scored = f"{board.rules.capital(guess)} scored {score}"
        if marked_in_count > score:
            return f"{scored}, but you marked {number(marked_in_count)} of its letters in"
        if not_marked_out_count < score:
            if not_marked_out_count == 0:
                return f"{scored}, but you marked it all out"
            return f"{scored}, but you marked all but {number(not_marked_out_count)} out"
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
