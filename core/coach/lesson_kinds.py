"""The kinds of lesson that a review draws from a guess. Their values are stored with it."""

from enum import StrEnum


class Lesson(StrEnum):
    """The diagnosis of a guess. On one board, it is the first of these that applies."""

    REPEAT = "repeat"
    """The guess had been played already."""
    GOOD = "good"
    """It was the best guess, or nearly as good."""
    RACE = "race"
    """It gave up a real part of the chance of winning a duel or a match."""
    OPENER = "opener"
    """It was a weak first guess."""
    FIXED_OPENING = "fixed-opening"
    """On several boards, it went on with a fixed opening when it was time to win a board."""
    CERTAIN_WORD = "certain-word"
    """On several boards, it came before a certain word, whose replies would have been free."""
    WRONG_BOARD = "wrong-board"
    """It tried to win one board, when another had a far better chance."""
    ONE_BOARD = "one-board"
    """It tried to win one board, where a probe would have served several."""
    LONG_SHOT = "long-shot"
    """It could have been the secret, but another candidate was far likelier."""
    IGNORED_CLUE = "ignored-clue"
    """It looks like an attempt to win, but a clue had ruled it out."""
    TRAP = "trap"
    """It risked leaving more look-alike words than tries."""
    MISSED_WIN = "missed-win"
    """It passed up a worthwhile chance of winning at once."""
    TOO_EAGER = "too-eager"
    """It tried one of several look-alike words, where a probe would have tested more of them."""
    DEAD_LETTERS = "dead-letters"
    """It reused letters that were known not to be in the secret."""
    DOUBLED = "doubled"
    """It repeated a letter that few candidates repeat."""
    KNOWN_LETTERS = "known-letters"
    """It replayed green letters instead of testing new ones."""
    RARE_LETTERS = "rare-letters"
    """It tested letters that few candidates have."""
    WEAK_SPLIT = "weak-split"
    """It split the candidates poorly, for none of the reasons above."""


SEVERAL_BOARDS_ONLY = (
    Lesson.FIXED_OPENING,
    Lesson.CERTAIN_WORD,
    Lesson.WRONG_BOARD,
    Lesson.ONE_BOARD,
)
"""The mistakes that can be made only while two or more boards are unsolved."""
