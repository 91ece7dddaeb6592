"""What a puzzle asks, and what is said of an answer to it."""

from collections.abc import Sequence

from app.text.habits import habit_advice, habit_name
from app.text.lessons import lesson_text
from app.text.position import BoardPhrases
from app.text.remark import BoardMessage
from app.text.rounds import past_round
from core import Board
from core.coach.drills import Drill, Task
from core.coach.lessons import Judgement
from core.coach.pointers import broken_rows, contradiction
from core.history.insights import Slip
from core.phrases import counted, listed, number, percent, spelled_out

KIND_NAMES = {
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
_TASKS = {
    Task.RECALL: (
        "What is left",
        "Name the {noun}s that fit every clue, one at a time, and then press Enter alone. "
        "Three quarters of the chances will do.",
    ),
    Task.MIDDLE: ("Your move", "Think of what could be left, and make the guess that does most."),
    Task.FINISH: (
        "Finish it",
        "Win within {tries}. Every guess will get the reply that hurts you most.",
    ),
    Task.TRAP: (
        "Escape the trap",
        "There are {left} {noun}s and {tries} left. Find the best guess that can't lose.",
    ),
    Task.SPLIT: (
        "Split them",
        "There are {left} {noun}s left. Which guess finds the right one soonest, on average?",
    ),
    Task.ONLY: ("Find the only one", "Only one {noun} fits every clue. Which?"),
}


def kind_name(kind: str, habit: str) -> str:
    return habit_name(habit).lower() if habit else KIND_NAMES[kind]


def question(drill: Drill) -> tuple[str, str]:
    """A title, and the task."""
    title, task = _TASKS[drill.task]
    tries, left = spelled_out(drill.tries or 0, "try"), number(len(drill.board.likely))
    return title, task.format(noun=drill.board.likely_noun, left=left, tries=tries)


def habit_question(drill: Drill, lesson: str) -> tuple[str, str]:
    left = f" You have {spelled_out(drill.tries or 0, 'try')} left." * (lesson == "trap")
    task = "Find an opener that costs next to nothing." if not drill.board.clues else ""
    return habit_name(lesson), task or f"Make a good guess.{left} {habit_advice(lesson)}"


def mistake_question(slip: Slip, board: Board) -> tuple[str, str]:
    played = board.rules.capital(slip.record.guesses[slip.row])
    return (
        "My mistakes",
        f"{past_round(slip.record)}. You played {played} here. Find a better guess.",
    )


def with_chances(board: Board, words: Sequence[str]) -> str:
    """Their chances are left out where all are alike."""
    capital, weighted = board.rules.capital, board.rules.lexicon.weights
    return ", ".join(
        f"{capital(word)} {percent(board.chance(word))}" if weighted else capital(word)
        for word in words
    )


def ruled_out(board: Board, word: str) -> BoardMessage:
    return BoardMessage(f"{contradiction(board, word)}.", frozenset(broken_rows(board, word)[:1]))


def unlikely(board: Board, word: str) -> BoardMessage:
    return BoardMessage(
        f"{board.rules.capital(word)} fits, but would seldom be an answer. Think of another."
    )


def recalled(board: Board, named: Sequence[str]) -> BoardMessage:
    missed = [word for word in board.likely if word not in named]
    if not missed:
        return BoardMessage(
            "That is the one." if len(named) == 1 else f"You named all {number(len(named))}."
        )
    if len(board.likely) == 1:
        return BoardMessage(f"It is {board.rules.capital(missed[0])}.")
    return BoardMessage(f"You missed {with_chances(board, missed)}.")


def fault(judgement: Judgement) -> BoardMessage:
    """Why a guess falls short, without naming a better one, so that it can be tried again."""
    board, played, say = judgement.board, judgement.played, BoardPhrases(judgement.board)
    guess, cost = board.rules.capital(played.guess), f"costs {judgement.cost:.2f} of a guess"
    together = max(judgement.played_groups.values(), key=len)
    if judgement.lesson in ("repeat", "ignored-clue"):
        return ruled_out(board, played.guess)
    if len(together) == len(board.likely) > 1:
        why = "it tells you nothing about what is left"
    elif judgement.lesson == "long-shot":
        why = "it would seldom be the answer"
    elif played.risk > judgement.best.risk and judgement.lesson == "trap":
        why = f"it could leave {say.family(judgement.trap)}" if judgement.trap else ""
        why += f", and so loses {percent(played.risk)} of the time"
    elif judgement.lesson == "missed-win" or len(together) == 1:
        why = "it can't win now" if not played.candidate else "it isn't the likeliest"
    elif judgement.lesson == "dead-letters":
        why = f"{say.symbols(judgement.dead_letters)} can tell you nothing more"
    elif judgement.lesson == "doubled":
        why = f"it spends two places on {board.rules.name(judgement.doubled)}"
    elif len(together) <= 4 and len(say.known(together)) == len(together):
        why = f"it can't tell {listed(map(board.rules.capital, together))} apart"
    else:
        why = f"it could leave {len(together):,} of the {len(board.likely):,} together"
    return BoardMessage(f"{guess} {cost}: {why}.")


def verdict(judgement: Judgement) -> BoardMessage:
    """The review's own."""
    return BoardMessage(lesson_text(judgement))


def solution(judgement: Judgement) -> BoardMessage:
    best = judgement.rules.capital(judgement.played.guess)
    return BoardMessage(f"The best guess is {best}.")


def replied(board: Board, tries: int) -> BoardMessage:
    left = spelled_out(len(board.likely), board.likely_noun)
    return BoardMessage(f"That leaves {left}, and {spelled_out(tries, 'try')}.")


def trap_closed(after: Board, tries: int) -> BoardMessage:
    guess, words = (
        after.rules.capital(each) for each in (after.guesses[-1], " ".join(after.likely))
    )
    if not tries:
        return BoardMessage(f"{guess} was your last try, and it was {words}.")
    return BoardMessage(
        f"After {guess} the trap closes: {words}, with {spelled_out(tries, 'try')} left."
    )


def from_the_start(closed: BoardMessage) -> BoardMessage:
    return BoardMessage(f"{closed.text} The board is back where it began.")


def finished(board: Board) -> BoardMessage:
    return BoardMessage(f"{board.rules.capital(board.guesses[-1])} it is, whatever the replies.")


def how_many(board: Board) -> BoardMessage:
    return BoardMessage(f"{spelled_out(len(board.likely), board.likely_noun).capitalize()} in all.")


def beginnings(board: Board, words: Sequence[str]) -> BoardMessage:
    """Each up to its first symbol that the others don't share, and never whole."""

    def start(word: str) -> str:
        starts = [word[:length] for length in range(2, len(word))]
        own = (each for each in starts if sum(other.startswith(each) for other in words) == 1)
        return board.rules.capital(next(own, word[:-1]))

    starts = (start(word).ljust(len(word), "_") for word in words)
    return BoardMessage(f"Look for {listed(starts)}.")


def candidates(board: Board) -> BoardMessage:
    known = BoardPhrases(board).known(board.likely)[:12]
    return BoardMessage(f"Among those left: {board.rules.capital(' '.join(known))}.")


def summary(scores: Sequence[float], change: int, rating: float) -> str:
    solved = f"You solved {sum(map(bool, scores))} of {len(scores)}"
    moved = f"{'up' if change > 0 else 'down'} {abs(change)}, to" if change else "still"
    return f"{solved}. Your rating is {moved} {rating:.0f}."


def rush_summary(solved: int, best: int) -> str:
    record = "A new personal best!" if solved > best else f"Your best is {best}."
    return f"The rush is over, with {counted(solved, 'puzzle')} solved. {record}"
