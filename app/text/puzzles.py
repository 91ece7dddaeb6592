"""What a training puzzle asks, and what is said of an answer to it."""

from collections.abc import Sequence
from typing import NamedTuple

from app.text.comparison import MOST_CONFUSED
from app.text.habits import habit_advice, habit_name
from app.text.lessons import lesson_text
from app.text.position import BoardPhrases, sentence
from app.text.remark import BoardMessage
from app.text.rounds import past_round
from core import Board
from core.coach.drills import Drill, Task
from core.coach.lessons import Judgement, Lesson
from core.coach.pointers import broken_rows, contradiction
from core.history.insights import CostlyGuess
from core.phrases import counted, listed, number, percent, spelled_out

_KIND_NAMES = {
    "mixed": "mixed",
    "daily": "the day's puzzle",
    "rush": "rush",
    "recall": "recall",
    "middle": "middle games",
    "finish": "finishes",
    "trap": "traps",
    "split": "splits",
    "only": "the only one",
    "mistakes": "my mistakes",
}
"""What each kind of training is called on the screen, by the value of its `TrainingKind`."""

_MOST_CANDIDATES_HINTED = 12

_SHORTEST_BEGINNING = 2
"""The fewest symbols that a hint gives of a word's beginning."""


class PuzzleQuestion(NamedTuple):
    """A puzzle's title, and what it asks the player to do."""

    title: str
    task: str


def kind_name(kind: str, habit: str) -> str:
    """Return what is being trained: the habit if there is one, or else the kind of puzzle."""
    return habit_name(habit).lower() if habit else _KIND_NAMES[kind]


# Questions


def question(drill: Drill) -> PuzzleQuestion:
    """Return the question for a drill's own task."""
    noun = drill.board.likely_noun
    left = number(len(drill.board.likely))
    tries = spelled_out(drill.tries or 0, "try")
    match drill.task:
        case Task.RECALL:
            return PuzzleQuestion(
                "What is left",
                f"Name the {noun}s that fit every clue, one at a time, and then press Enter alone. "
                "Three quarters of the chances will do.",
            )
        case Task.MIDDLE:
            return PuzzleQuestion(
                "Your move",
                "Think of what could be left, and make the guess that does most.",
            )
        case Task.FINISH:
            return PuzzleQuestion(
                "Finish it",
                f"Win within {tries}. Every guess will get the reply that hurts you most.",
            )
        case Task.TRAP:
            return PuzzleQuestion(
                "Escape the trap",
                f"There are {left} {noun}s and {tries} left. Find the best guess that can't lose.",
            )
        case Task.SPLIT:
            return PuzzleQuestion(
                "Split them",
                f"There are {left} {noun}s left. "
                "Which guess finds the right one soonest, on average?",
            )
        case Task.ONLY:
            return PuzzleQuestion("Find the only one", f"Only one {noun} fits every clue. Which?")


def habit_question(drill: Drill, lesson: str) -> PuzzleQuestion:
    """Return the question for a drill that trains a habit."""
    title = habit_name(lesson)
    if not drill.board.clues:
        return PuzzleQuestion(title, "Find an opener that costs next to nothing.")

    advice = habit_advice(lesson)
    if lesson == Lesson.TRAP:
        tries = spelled_out(drill.tries or 0, "try")
        return PuzzleQuestion(title, f"Make a good guess. You have {tries} left. {advice}")
    return PuzzleQuestion(title, f"Make a good guess. {advice}")


def mistake_question(slip: CostlyGuess, board: Board) -> PuzzleQuestion:
    """Return the question for a position in which the player once made a mistake."""
    played = board.rules.capital(slip.record.guesses[slip.row])
    task = f"{past_round(slip.record)}. You played {played} here. Find a better guess."
    return PuzzleQuestion("My mistakes", task)


# Answers that name the words that are left


def with_chances(board: Board, words: Sequence[str]) -> str:
    """Return a list of candidates, each with its chance unless all are equally likely."""
    rules = board.rules
    if not rules.lexicon.weights:
        return ", ".join(rules.capital(word) for word in words)
    return ", ".join(f"{rules.capital(word)} {percent(board.chance(word))}" for word in words)


def ruled_out(board: Board, word: str) -> BoardMessage:
    """Return a message about the first row that rules a word out."""
    first_row = broken_rows(board, word)[:1]
    return BoardMessage(f"{contradiction(board, word)}.", frozenset(first_row))


def unlikely(board: Board, word: str) -> BoardMessage:
    """Return the reply to a word that fits the clues but isn't among the likely ones."""
    name = board.rules.capital(word)
    return BoardMessage(f"{name} fits, but would seldom be an answer. Think of another.")


def recalled(board: Board, named: Sequence[str]) -> BoardMessage:
    """Return which of the likely candidates the player missed, or that they named them all."""
    missed = [word for word in board.likely if word not in named]
    if not missed and len(named) == 1:
        return BoardMessage("That is the one.")
    if not missed:
        return BoardMessage(f"You named all {number(len(named))}.")
    if len(board.likely) == 1:
        return BoardMessage(f"It is {board.rules.capital(missed[0])}.")
    return BoardMessage(f"You missed {with_chances(board, missed)}.")


# Answers that are a guess


def fault(judgement: Judgement) -> BoardMessage:
    """Return why a guess falls short. No better one is named, so that the player can try again."""
    if judgement.lesson in (Lesson.REPEAT, Lesson.IGNORED_CLUE):
        return ruled_out(judgement.board, judgement.played.guess)
    guess = judgement.rules.capital(judgement.played.guess)
    why = _why_it_falls_short(judgement)
    return BoardMessage(f"{guess} costs {judgement.cost:.2f} of a guess: {why}.")


def _why_it_falls_short(judgement: Judgement) -> str:
    """Return a clause on the main fault of a guess, which calls the guess "it"."""
    phrases = BoardPhrases(judgement.board)
    lesson = judgement.lesson
    played = judgement.played
    candidates = len(judgement.board.likely)
    largest_group = max(judgement.played_groups.values(), key=len)

    if candidates > 1 and len(largest_group) == candidates:
        return "it tells you nothing about what is left"
    if lesson is Lesson.LONG_SHOT:
        return "it would seldom be the answer"
    if lesson is Lesson.TRAP:
        assert judgement.trap
        look_alikes = phrases.count_family(judgement.trap)
        return f"it could leave {look_alikes}, and so loses {percent(played.risk)} of the time"
    if lesson is Lesson.MISSED_WIN or len(largest_group) == 1:
        return "it isn't the likeliest" if played.candidate else "it can't win now"
    if lesson is Lesson.DEAD_LETTERS:
        return f"{phrases.list_symbols(judgement.dead_letters)} can tell you nothing more"
    if lesson is Lesson.DOUBLED:
        return f"it spends two places on {judgement.rules.name(judgement.doubled)}"
    if len(largest_group) <= MOST_CONFUSED and all(map(phrases.is_known, largest_group)):
        return f"it can't tell {phrases.list_words(largest_group)} apart"
    return f"it could leave {len(largest_group):,} of the {candidates:,} together"


def verdict(judgement: Judgement) -> BoardMessage:
    """Return what a review would say of a guess, which may name a better one."""
    return BoardMessage(lesson_text(judgement))


def solution(judgement: Judgement) -> BoardMessage:
    """Return the answer to a puzzle, given the judgement of its best guess."""
    best = judgement.rules.capital(judgement.played.guess)
    return BoardMessage(f"The best guess is {best}.")


# Puzzles that are played to the end


def replied(board: Board, tries: int) -> BoardMessage:
    """Return how many candidates and tries are left after the latest reply."""
    candidates = BoardPhrases(board).count_left
    return BoardMessage(f"That leaves {candidates}, and {spelled_out(tries, 'try')}.")


def trap_closed(after: Board, tries: int) -> BoardMessage:
    """Return the news that the latest guess has left more candidates than the tries can settle."""
    guess = after.rules.capital(after.guesses[-1])
    candidates = after.rules.capital(" ".join(after.likely))
    if not tries:
        return BoardMessage(f"{guess} was your last try, and it was {candidates}.")
    tries_left = spelled_out(tries, "try")
    return BoardMessage(f"After {guess} the trap closes: {candidates}, with {tries_left} left.")


def from_the_start(closed: BoardMessage) -> BoardMessage:
    """Return the news of a closed trap, followed by word that the puzzle starts again."""
    return BoardMessage(f"{closed.text} The board is back where it began.")


def finished(board: Board) -> BoardMessage:
    """Return the news that the latest guess has won against the hardest replies."""
    guess = board.rules.capital(board.guesses[-1])
    return BoardMessage(f"{guess} it is, whatever the replies.")


# Hints


def how_many(board: Board) -> BoardMessage:
    """Return a hint that gives the number of likely candidates."""
    return BoardMessage(sentence(f"{BoardPhrases(board).count_left} in all"))


def beginnings(board: Board, words: Sequence[str]) -> BoardMessage:
    """Return a hint that gives the beginning of each word: "Look for BA___ and CA___."."""
    patterns = []
    for word in words:
        beginning = board.rules.capital(_own_beginning(word, words))
        patterns.append(beginning.ljust(len(word), "_"))
    return BoardMessage(f"Look for {listed(patterns)}.")


def _own_beginning(word: str, words: Sequence[str]) -> str:
    """Return the shortest beginning of a word that the others lack, but never the whole word."""
    others = [other for other in words if other != word]
    for length in range(_SHORTEST_BEGINNING, len(word)):
        beginning = word[:length]
        if not any(other.startswith(beginning) for other in others):
            return beginning
    return word[:-1]


def candidates(board: Board) -> BoardMessage:
    """Return a hint that lists some candidates that the player would know."""
    known = BoardPhrases(board).known_left[:_MOST_CANDIDATES_HINTED]
    names = board.rules.capital(" ".join(known))
    return BoardMessage(f"Among those left: {names}.")


# The end of a sitting


def summary(scores: Sequence[float], change: int, rating: float) -> str:
    """Return how many of a sitting's puzzles were solved, and how the rating moved."""
    solved = [score for score in scores if score]
    tally = f"You solved {len(solved)} of {len(scores)}."
    if change > 0:
        return f"{tally} Your rating is up {change}, to {rating:.0f}."
    if change < 0:
        return f"{tally} Your rating is down {-change}, to {rating:.0f}."
    return f"{tally} Your rating is still {rating:.0f}."


def rush_summary(solved: int, best: int) -> str:
    """Return how many puzzles a rush solved, beside the player's `best` before it."""
    tally = f"The rush is over, with {counted(solved, 'puzzle')} solved."
    if solved > best:
        return f"{tally} A new personal best!"
    return f"{tally} Your best is {best}."
