"""The questions, feedback and hints of training puzzles."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from app.text.figures import cost_with_unit
from app.text.habits import habit_advice
from app.text.position import BoardPhrases, sentence
from app.text.remark import BoardMessage
from app.text.rounds import past_round
from core import Board
from core.coach.drills import Drill, Task, rows_played
from core.coach.pointers import broken_rows, contradiction
from core.history.insights import CostlyGuess
from core.history.openings import OpeningLine
from core.ledger import GOOD
from core.phrases import counted, listed, number, percent, spelled_out

_YOUR_MOVE = "Your move"
_MAKE_A_GUESS = "Think of what could be left, and make the guess that does most."

_MOST_CANDIDATES_HINTED = 12
_MOST_COUNTS_HINTED = 4
_UNEVEN_ODDS = 1.5

_SHORTEST_PREFIX = 2
"""The fewest symbols that a hint gives of a word's beginning."""


class PuzzleQuestion(NamedTuple):
    """A puzzle's title, what it asks the player to do, and any rule to take away from it."""

    title: str
    task: str
    advice: str = ""
    """This is kept back until the puzzle is over, since noticing when it applies is the test."""


def about_board(boards: Sequence[Board], board: Board, message: BoardMessage) -> BoardMessage:
    """Return a message with the number of the board that it is about, if there are several."""
    if len(boards) == 1:
        return message
    return message._replace(text=f"Board {boards.index(board) + 1}: {message.text}")


# Questions


def question(drill: Drill) -> PuzzleQuestion:
    """Return the title and the instructions for a training puzzle, according to its task."""
    [board] = drill.boards  # a drill on several is about a habit or a past mistake
    noun = board.likely_noun
    how_many_left = number(len(board.likely))
    tries_left = spelled_out(drill.tries or 0, "try")  # None means that there is no limit
    match drill.task:
        case Task.RECALL:
            return PuzzleQuestion(
                "What is left",
                f"Name the {noun}s that fit every clue, one at a time, and then press Enter alone. "
                "You may leave out the less likely ones, up to a quarter of the chances.",
            )
        case Task.MIDDLE:
            return PuzzleQuestion(_YOUR_MOVE, _MAKE_A_GUESS)
        case Task.FINISH:
            return PuzzleQuestion(
                "Finish it",
                f"Win within {tries_left}. Every guess will get the reply that hurts you most.",
            )
        case Task.TRAP:
            return PuzzleQuestion(
                "Escape the trap",
                f"There are {how_many_left} {noun}s and {tries_left} left. "
                "Find the best guess that can't lose.",
            )
        case Task.SPLIT:
            return PuzzleQuestion(
                "Split them",
                f"There are {how_many_left} {noun}s left. "
                "Which guess finds the right one soonest, on average?",
            )
        case Task.ONLY:
            return PuzzleQuestion("Find the only one", f"Only one {noun} fits every clue. Which?")


def habit_question(drill: Drill, lesson: str) -> PuzzleQuestion:
    """Return the question of a puzzle that trains the habit `lesson`, with no word of its cure."""
    advice = habit_advice(lesson)
    if rows_played(drill.boards) == 0:
        return PuzzleQuestion(_YOUR_MOVE, "Find an opener that costs next to nothing.", advice)
    if not drill.tries:  # there is no limit
        return PuzzleQuestion(_YOUR_MOVE, _MAKE_A_GUESS, advice)
    tries_left = spelled_out(drill.tries, "try")
    return PuzzleQuestion(_YOUR_MOVE, f"{_MAKE_A_GUESS} You have {tries_left} left.", advice)


def mistake_question(slip: CostlyGuess, drill: Drill) -> PuzzleQuestion:
    """Return the title and the instructions for replaying one of the player's past mistakes."""
    played = drill.rules.capital(slip.record.guesses[slip.row])
    when = "here"
    if len(drill.boards) > 1 and drill.tries:  # the empty rows don't show how many
        when = f"here, with {spelled_out(drill.tries, 'try')} left"
    task = f"{past_round(slip.record)}. You played {played} {when}. Find a better guess."
    return PuzzleQuestion("My mistakes", task)


def opening_question(line: OpeningLine, drill: Drill) -> PuzzleQuestion:
    """Return the question on a line of the player's opening book.

    Their usual word is named only afterwards, so that they must notice the reply by themselves.
    """
    capital = drill.rules.capital
    task = (
        f"{capital(line.opener)} got this reply in {number(line.games)} of your games. "
        "What do you play next?"
    )
    usual = line.usual
    advice = ""
    if usual.cost >= GOOD:
        cost = cost_with_unit(usual.cost)
        advice = f"Your usual {capital(usual.word)} costs {cost} each time."
    return PuzzleQuestion("My openings", task, advice)


def word_list(board: Board, words: Sequence[str]) -> str:
    """Return the words that a puzzle lists, with their chances if those differ enough to matter."""
    chances = [board.chance(word) for word in words]
    if max(chances) >= _UNEVEN_ODDS * min(chances):
        return with_chances(board, words)
    return board.rules.capital(" ".join(words))


# Feedback in puzzles where the player names the remaining candidates


def with_chances(board: Board, words: Sequence[str]) -> str:
    """Return candidates separated by commas, such as "CATCH 60%, HATCH 40%".

    Each percentage is the word's chance of being the secret. They are omitted if the word list
    makes all words equally likely.
    """
    rules = board.rules
    if not rules.lexicon.weights:
        return ", ".join(rules.capital(word) for word in words)
    return ", ".join(f"{rules.capital(word)} {percent(board.chance(word))}" for word in words)


def ruled_out_message(board: Board, word: str) -> BoardMessage:
    """Return a message about the first row that rules a word out."""
    rows_to_highlight = frozenset(broken_rows(board, word)[:1])  # only the first
    return BoardMessage(f"{contradiction(board, word)}.", rows_to_highlight)


def unlikely_word_message(board: Board, word: str) -> BoardMessage:
    """Return a message that a word matches the clues but is an unlikely answer."""
    name = board.rules.capital(word)
    return BoardMessage(f"{name} fits, but would seldom be an answer. Think of another.")


def missed_words_message(board: Board, named: Sequence[str], *, solved: bool) -> BoardMessage:
    """Return a message on which likely candidates the player left out of the words `named`."""
    missed = [word for word in board.likely if word not in named]
    if not missed:
        return BoardMessage(_named_them_all(len(named)))
    if len(board.likely) == 1:
        return BoardMessage(f"It is {board.rules.capital(missed[0])}.")
    words = with_chances(board, missed)
    if not named:
        return BoardMessage(f"They are {words}.")
    if solved:
        return BoardMessage(f"Those are enough. You could have added {words}.")
    return BoardMessage(f"You left out {words}.")


def _named_them_all(count: int) -> str:
    if count == 1:
        return "That is the one."
    if count == 2:
        return "You named both."
    return f"You named all {number(count)}."


def followed_by(first: BoardMessage, second: BoardMessage) -> BoardMessage:
    """Return two messages as one, which refers to the rows of both."""
    return BoardMessage(f"{first.text} {second.text}", first.rows | second.rows)


# Puzzles that are played to the end


def candidates_left_message(board: Board, tries: int) -> BoardMessage:
    """Return how many candidates and tries are left after the latest reply."""
    candidates = BoardPhrases(board).count_left
    return BoardMessage(f"That leaves {candidates}, and {spelled_out(tries, 'try')}.")


def win_not_certain_message(after: Board, tries: int) -> BoardMessage:
    """Return a message that the latest guess left too many candidates to be sure of winning.

    `after` is the board after that guess, and `tries` is the number of tries still left.
    """
    guess = after.rules.capital(after.guesses[-1])
    names = [after.rules.capital(word) for word in after.likely]
    if tries == 0:  # the round is lost, so the message names what the secret could have been
        return BoardMessage(f"{guess} was your last try, and it was {listed(names, 'or')}.")
    tries_left = spelled_out(tries, "try")
    return BoardMessage(
        f"After {guess} the trap closes: it could be {listed(names, 'or')}, with {tries_left} left."
    )


def restart_message(closed: BoardMessage) -> BoardMessage:
    """Return a `win_not_certain_message`, with a note added that the puzzle has been reset."""
    return BoardMessage(f"{closed.text} The board is back where it began.")


def forced_win_message(board: Board) -> BoardMessage:
    """Return a message that the board's latest guess won, despite the worst possible replies."""
    guess = board.rules.capital(board.guesses[-1])
    return BoardMessage(f"You found {guess} in time, against the hardest replies.")


# Hints


def count_hint(board: Board) -> BoardMessage:
    """Return a hint that gives the number of likely candidates."""
    return BoardMessage(sentence(f"{BoardPhrases(board).count_left} in all"))


def counts_hint(boards: Sequence[Board]) -> BoardMessage:
    """Return a hint such as "Words left: 1 on boards 2 and 3; 12 on board 1.", the fewest first."""
    numbers_by_count: dict[int, list[str]] = defaultdict(list)
    for board_number, board in enumerate(boards, 1):
        if not board.solved:
            numbers_by_count[len(board.likely)].append(str(board_number))

    parts = []
    for count, numbers in sorted(numbers_by_count.items())[:_MOST_COUNTS_HINTED]:
        noun = "board" if len(numbers) == 1 else "boards"
        parts.append(f"{count:,} on {noun} {listed(numbers)}")
    if len(numbers_by_count) > len(parts):
        parts.append("more elsewhere")
    counts_only_likely_words = bool(boards[0].rules.lexicon.weights)
    words = "Likely words" if counts_only_likely_words else "Words"
    return BoardMessage(f"{words} left: {'; '.join(parts)}.")


def beginnings_hint(board: Board, words: Sequence[str]) -> BoardMessage:
    """Return a hint that gives the beginning of each word: "Look for BA___ and CA___."."""
    patterns = []
    for word in words:
        beginning = board.rules.capital(_unique_prefix(word, words))
        patterns.append(beginning.ljust(len(word), "_"))
    return BoardMessage(f"Look for {listed(patterns)}.")


def _unique_prefix(word: str, words: Sequence[str]) -> str:
    """Return the shortest prefix of a word that no other of `words` has, for use in a hint.

    The prefix has a minimum length, and is never the whole word. If no such prefix is unique, the
    result is the word without its last letter.
    """
    others = [other for other in words if other != word]
    for length in range(_SHORTEST_PREFIX, len(word)):
        beginning = word[:length]
        if not any(other.startswith(beginning) for other in others):
            return beginning
    return word[:-1]


def candidates_hint(board: Board) -> BoardMessage:
    """Return a hint that lists some candidates that the player would know."""
    known = BoardPhrases(board).known_left[:_MOST_CANDIDATES_HINTED]
    names = board.rules.capital(" ".join(known))
    return BoardMessage(f"Among those left: {names}.")


def worth_text(points: int, hints_taken: int) -> str:
    """Return what a right answer would add to the player's rating, and what hints do to that."""
    worth = counted(points, "point")
    if hints_taken:
        return f"Now worth {worth}"
    return f"Worth {worth}, which a hint halves"
