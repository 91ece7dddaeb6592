"""The sleuth: a Jotto opponent that plays as a person with a pencil does, and thinks aloud.

It changes a letter or two of an earlier guess, so that the change in the reply says something
about just those letters.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

from core.board import Board
from core.coach import anagram_groups, proved_marks
from core.games.rules import Mark, in_common
from core.phrases import listed, number
from core.solver.tables.arrays import Array, Flags

_FAMILIAR_FREQUENCY = 3.5  # on the Zipf scale: some three uses in a million words
_MOST_SETS_TO_MENTION = 10  # of letters; with more left, it speaks of single letters instead


def preferred_words(
    board: Board, words: Sequence[str], playable: Flags, is_informative: Flags, frequencies: Array
) -> Flags:
    """Return a flag for each of `words`: whether the sleuth opponent would consider playing it.

    The sleuth is the computer opponent that plays as a person would.

    Starting from the `playable` words, it keeps those that are informative, then those that are
    familiar, and then those that differ by a letter or two from an earlier guess. A step that would
    leave no word is skipped.
    """
    is_familiar = frequencies >= _FAMILIAR_FREQUENCY
    preferred = _narrowed_if_any(playable, is_informative)
    preferred = _narrowed_if_any(preferred, is_familiar)

    # This test is slow, so only the words that are still preferred take it.
    is_small_change = preferred.copy()
    words_left = compress(words, preferred)
    is_small_change[preferred] = [_is_small_change(board, word) for word in words_left]
    return _narrowed_if_any(preferred, is_small_change)


def _narrowed_if_any(flags: Flags, wanted: Flags) -> Flags:
    """Return the `flags` that are also `wanted`, or all the `flags` if none of them is."""
    narrowed = flags & wanted
    return narrowed if narrowed.any() else flags


def remark(board: Board, guess: str) -> str:
    """Return what the sleuth opponent says with a guess: what it knows, and what it is trying.

    For example: "A and E are in. What if CRANE had T for N?"
    """
    if not board.clues:
        return "I'll start with some common letters."
    # Anagrams, such as LEAST and STEAL, have the same set of letters.
    letter_set_count = len(anagram_groups(board.candidates))
    if letter_set_count == 1:
        return "I have the letters. Now for the order."
    if letter_set_count <= _MOST_SETS_TO_MENTION:
        knowledge = f"Only {number(letter_set_count)} sets of letters still fit"
    else:
        knowledge = _certain_letters(board)

    shown_guess = board.rules.capital(guess)
    if not _is_small_change(board, guess):
        return f"{knowledge}. I'll try {shown_guess}."
    earlier = board.rules.capital(_most_alike_guess(board, guess))
    added = _letters_not_in(shown_guess, earlier)
    dropped = _letters_not_in(earlier, shown_guess)
    return f"{knowledge}. What if {earlier} had {added} for {dropped}?"


def _certain_letters(board: Board) -> str:
    """Return a clause such as "A and E are in", about played letters proved to be in the secret.

    Failing that, it names those proved absent, as in "S is out". Failing that too, it says that no
    letter is certain.
    """
    marks = proved_marks(board)  # here MISPLACED means only that a letter is in the secret
    played = set("".join(board.guesses))
    for mark, side in ((Mark.MISPLACED, "in"), (Mark.MISS, "out")):
        letters = [letter for letter in marks if marks[letter] is mark and letter in played]
        if letters:
            capitals = [board.rules.capital(letter) for letter in letters]
            verb = "are" if len(letters) > 1 else "is"
            return f"{listed(capitals)} {verb} {side}"
    return "No letter is certain yet"


def _is_small_change(board: Board, word: str) -> bool:
    """Whether a word differs by one or two letters from the earlier guess that it is most like."""
    earlier_guess = _most_alike_guess(board, word)
    letters_kept = in_common(earlier_guess, word)  # in any position
    letters_changed = len(word) - letters_kept
    return letters_changed in (1, 2)


def _most_alike_guess(board: Board, word: str) -> str:
    """Return the earlier guess that shares the most letters with a word, the latest in a tie.

    If there has been no guess, the word itself is returned.
    """
    return max(reversed(board.guesses), key=lambda guess: in_common(guess, word), default=word)


def _letters_not_in(word: str, other: str) -> str:
    """Return the letters of a word that are left when those of another are taken away."""
    return "".join((Counter(word) - Counter(other)).elements())
