"""The questions, feedback and hints of training puzzles."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from app.text.comparison import MOST_CONFUSED
from app.text.count_lessons import count_fault_text, has_count_lesson
from app.text.habits import habit_advice, habit_name
from app.text.lessons import lesson_text
from app.text.position import BoardPhrases, sentence
from app.text.remark import BoardMessage, repeated
from app.text.rounds import past_round
from core import Board
from core.coach.drills import Drill, Task, rows_played
from core.coach.lesson_kinds import Lesson
from core.coach.lessons import Judgement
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
_MOST_COUNTS_HINTED = 4

_SHORTEST_PREFIX = 2
"""The fewest symbols that a hint gives of a word's beginning."""


class PuzzleQuestion(NamedTuple):
    """A puzzle's title, and what it asks the player to do."""

    title: str
    task: str


def kind_name(kind: str, habit: str) -> str:
    """Return the display name of what is being trained.

    That is the habit's name or, if `habit` is "", the name of this kind of puzzle.
    """
    return habit_name(habit).lower() if habit else _KIND_NAMES[kind]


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
    """Return the title and the instructions for a puzzle that trains the habit `lesson`."""
    title = habit_name(lesson)
    if rows_played(drill.boards) == 0:
        return PuzzleQuestion(title, "Find an opener that costs next to nothing.")

    advice = habit_advice(lesson)
    if lesson == Lesson.TRAP or len(drill.boards) > 1:
        tries = spelled_out(drill.tries or 0, "try")  # None means that there is no limit
        return PuzzleQuestion(title, f"Make a good guess. You have {tries} left. {advice}")
    return PuzzleQuestion(title, f"Make a good guess. {advice}")


def mistake_question(slip: CostlyGuess, drill: Drill) -> PuzzleQuestion:
    """Return the title and the instructions for replaying one of the player's past mistakes."""
    played = drill.rules.capital(slip.record.guesses[slip.row])
    when = "here"
    if len(drill.boards) > 1 and drill.tries:  # the empty rows don't show how many
        when = f"here, with {spelled_out(drill.tries, 'try')} left"
    task = f"{past_round(slip.record)}. You played {played} {when}. Find a better guess."
    return PuzzleQuestion("My mistakes", task)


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


def missed_words_message(board: Board, named: Sequence[str]) -> BoardMessage:
    """Return a message on which likely candidates the player left out of the words `named`."""
    missed = [word for word in board.likely if word not in named]
    if not missed and len(named) == 1:
        return BoardMessage("That is the one.")
    if not missed:
        return BoardMessage(f"You named all {number(len(named))}.")
    if len(board.likely) == 1:
        return BoardMessage(f"It is {board.rules.capital(missed[0])}.")
    return BoardMessage(f"You missed {with_chances(board, missed)}.")


# Feedback in puzzles where the player makes one guess


def fault_message(judgement: Judgement) -> BoardMessage:
    """Return a message on why a guess doesn't solve the puzzle.

    It doesn't name a better guess, so that the player can try again.
    """
    guess = judgement.played.guess
    board = judgement.board
    if judgement.lesson is Lesson.REPEAT:
        warning = repeated(board.guesses.index(guess))
        return warning._replace(text=f"{warning.text}.")
    if judgement.lesson is Lesson.IGNORED_CLUE:
        return about_board(judgement.boards, board, ruled_out_message(board, guess))
    if has_count_lesson(judgement):
        fault = count_fault_text(judgement)
        return BoardMessage(f"That costs {judgement.cost:.2f} of a guess. {fault}")
    if judgement.joint:
        why = _why_it_falls_short_on_several_boards(judgement)
    else:
        why = _why_it_falls_short(judgement)
    name = judgement.rules.capital(guess)
    return BoardMessage(f"{name} costs {judgement.cost:.2f} of a guess: {why}.")


def _why_it_falls_short_on_several_boards(judgement: Judgement) -> str:
    """Return a clause on the main fault of a guess, which names the board where its cost arose."""
    diagnosis = judgement.joint
    assert diagnosis, "this is for guesses with several boards unsolved"
    phrases = BoardPhrases(judgement.board)
    board = f"board {judgement.board_number}"
    match judgement.lesson:
        case Lesson.FIXED_OPENING if diagnosis.was_time_to_win:
            return f"it goes on testing new letters, when it is time to try for {board}"
        case Lesson.FIXED_OPENING:
            return "it goes on testing new letters, and some can't be on any board"
        case Lesson.CERTAIN_WORD:
            return f"the word on {board} is as good as certain, and should come first"
        case Lesson.WRONG_BOARD:
            return f"there is a better chance of a win on {board}"
        case Lesson.ONE_BOARD:
            return "it tries to win one board, where a probe would serve several"
        case Lesson.LONG_SHOT:
            return f"another word is likelier to win {board}"
        case Lesson.MISSED_WIN:
            return "it can't win any board"
        case Lesson.TRAP | Lesson.TOO_EAGER if diagnosis.look_alikes:
            return f"on {board}, it tries just one of {phrases.count_family(diagnosis.look_alikes)}"
        case Lesson.DEAD_LETTERS:
            letters = phrases.list_symbols(list(dict.fromkeys(diagnosis.dead_letters)))
            return f"{letters} can tell you nothing more on any board"
    if not diagnosis.shortfalls:
        return "another guess leaves the boards easier to finish"
    return f"on {board}, {_what_it_leaves_together(judgement)}"


def _why_it_falls_short(judgement: Judgement) -> str:
    """Return a clause on the main fault of a guess, such as "it would seldom be the answer".

    The first fault that applies is used. The last resort is the number of candidates that the guess
    leaves at worst.
    """
    phrases = BoardPhrases(judgement.board)
    lesson = judgement.lesson
    played = judgement.played
    candidate_count = len(judgement.board.likely)
    largest_group = _largest_group(judgement)

    if candidate_count > 1 and len(largest_group) == candidate_count:
        return _what_it_leaves_together(judgement)
    if lesson is Lesson.LONG_SHOT:
        return "it would seldom be the answer"
    if lesson is Lesson.TRAP:
        assert judgement.trap
        look_alikes = phrases.count_family(judgement.trap)
        return f"it could leave {look_alikes}, and so loses {percent(played.risk)} of the time"
    # A guess that distinguishes every candidate can only be worse in its chance of winning now.
    if lesson is Lesson.MISSED_WIN or len(largest_group) == 1:
        could_be_secret = played.candidate
        return "it isn't the likeliest" if could_be_secret else "it can't win now"
    if lesson is Lesson.DEAD_LETTERS:
        return f"{phrases.list_symbols(judgement.dead_letters)} can tell you nothing more"
    if lesson is Lesson.DOUBLED:
        return f"it spends two places on {judgement.rules.name(judgement.doubled)}"
    return _what_it_leaves_together(judgement)


def _largest_group(judgement: Judgement) -> Sequence[str]:
    """Return the most candidates that would give the guess one reply, on the lesson's board."""
    return max(judgement.played_groups.values(), key=len)


def _what_it_leaves_together(judgement: Judgement) -> str:
    """Return a clause on the words that a guess fails to tell apart, on the lesson's board."""
    phrases = BoardPhrases(judgement.board)
    candidate_count = len(judgement.board.likely)
    largest_group = _largest_group(judgement)
    if len(largest_group) == candidate_count:
        return "it tells you nothing about what is left"
    if len(largest_group) <= MOST_CONFUSED and all(map(phrases.is_known, largest_group)):
        return f"it can't tell {phrases.list_words(largest_group)} apart"
    return f"it could leave {len(largest_group):,} of the {candidate_count:,} together"


def verdict_message(judgement: Judgement) -> BoardMessage:
    """Return the full explanation that a review gives of a guess, which may name a better one."""
    return BoardMessage(lesson_text(judgement))


def best_guess_message(judgement: Judgement) -> BoardMessage:
    """Return a message that reveals a puzzle's best guess.

    The caller has had the best guess judged as if it were played, so it is `judgement.played`.
    """
    best = judgement.rules.capital(judgement.played.guess)
    return BoardMessage(f"The best guess is {best}.")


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
    candidates = after.rules.capital(" ".join(after.likely))
    if tries == 0:  # the round is lost, so the message names what the secret could have been
        return BoardMessage(f"{guess} was your last try, and it was {candidates}.")
    tries_left = spelled_out(tries, "try")
    return BoardMessage(f"After {guess} the trap closes: {candidates}, with {tries_left} left.")


def restart_message(closed: BoardMessage) -> BoardMessage:
    """Return a `win_not_certain_message`, with a note added that the puzzle has been reset."""
    return BoardMessage(f"{closed.text} The board is back where it began.")


def forced_win_message(board: Board) -> BoardMessage:
    """Return a message that the board's latest guess won, despite the worst possible replies."""
    guess = board.rules.capital(board.guesses[-1])
    return BoardMessage(f"{guess} it is, whatever the replies.")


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


# The end of a set of puzzles


def set_summary(scores: Sequence[float], change: int, rating: float) -> str:
    """Return how many puzzles of a training set were solved, and how the player's rating moved.

    `scores` has a score for each puzzle, which is 0 if it wasn't solved. `rating` is the new
    rating, and `change` is the points gained or, if negative, lost.
    """
    solved = [score for score in scores if score]
    tally = f"You solved {len(solved)} of {len(scores)}."
    if change > 0:
        return f"{tally} Your rating is up {change}, to {rating:.0f}."
    if change < 0:
        return f"{tally} Your rating is down {-change}, to {rating:.0f}."
    return f"{tally} Your rating is still {rating:.0f}."


def rush_summary(solved: int, best: int) -> str:
    """Return a summary of a rush, which is a run of puzzles scored by how many are solved.

    `best` is the most that the player had solved in any earlier rush.
    """
    tally = f"The rush is over, with {counted(solved, 'puzzle')} solved."
    if solved > best:
        return f"{tally} A new personal best!"
    return f"{tally} Your best is {best}."
