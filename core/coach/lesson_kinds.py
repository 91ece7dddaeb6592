"""The kinds of lesson that a review draws from a guess. Their values are stored with it."""

from enum import StrEnum

from core.games.rules import Rules


class Lesson(StrEnum):
    """The diagnosis of a guess. `Judgement.lesson` says which comes first if several apply."""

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
    KNOWN_SCORE = "known-score"
    """Where replies are counts, the earlier rows already gave its reply."""
    ONE_COLOR = "one-colour"
    """In Mastermind, it tested a single colour."""
    ONE_CHANGE = "one-change"
    """Where replies are counts, it was an earlier row with one symbol changed."""
    MISSED_DEDUCTION = "missed-deduction"
    """Where replies are counts, it had symbols that the rows together had ruled out."""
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


def can_arise(lesson: Lesson, rules: Rules) -> bool:
    """Whether a game's kind of reply and of secret leave room for a lesson."""
    if lesson is Lesson.ONE_COLOR:
        return not rules.has_words
    if lesson in (Lesson.KNOWN_SCORE, Lesson.ONE_CHANGE, Lesson.MISSED_DEDUCTION):
        return not rules.marks_each_place
    if lesson in (Lesson.KNOWN_LETTERS, Lesson.TOO_EAGER):
        return rules.marks_each_place
    if lesson in (Lesson.LONG_SHOT, Lesson.RARE_LETTERS):
        return rules.has_words
    return True
