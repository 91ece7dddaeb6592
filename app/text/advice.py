"""What the solver found, in a player's words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from app.text.figures import percent
from core import Board, Rules, Strategy, Suggestion
from core.phrases import counted

if TYPE_CHECKING:
    from core.solver import Turn

_FORTUNES = {
    85: "which was very lucky",
    62: "which was lucky",
    38: "as one would expect",
    15: "which was unlucky",
    0: "which was very unlucky",
}


def describe(suggestion: Suggestion, boards: Sequence[Board]) -> str:
    """A suggestion in a player's words."""
    word, noun = boards[0].rules.capital(suggestion.guess), boards[0].rules.secret_name
    if suggestion.chance >= 1:
        return f"{word} must be {'one of the words' if len(boards) > 1 else f'the {noun}'}."
    odds = f"could be the {noun}" if suggestion.candidate else "can't win"
    return (
        f"{word} {odds}, {'and' if suggestion.candidate else 'but'} leaves "
        f"{counted(suggestion.largest_group, noun)} at worst."
    )


def reason(strategy: Strategy, choice: Suggestion, board: Board) -> str:
    """Why the solver chose a guess, in its own voice."""
    left, noun = len(board.candidates), board.rules.secret_name
    if left == 1:
        return f"Only one {noun} fits every clue."
    if choice.chance >= 0.4:
        return f"It has a {choice.chance:.0%} chance of being the {noun}, so I'll go for the win."
    why = {
        Strategy.SEARCH: f"Looking ahead, it ends soonest: {choice.expected:.2f} guesses to go.",
        Strategy.ENTROPY: f"It tells me the most: {choice.information:.1f} bits.",
        Strategy.SPREAD: "It splits what is left most evenly.",
        Strategy.LETTERS: f"It has the commonest {board.rules.symbol_name}s among those left.",
        Strategy.MINIMAX: "Its worst case is the least bad.",
        Strategy.PARTS: "It has the most different replies.",
    }
    return (
        f"{why[strategy]} It sorts {counted(left, noun)} into {counted(choice.groups, 'group')}, "
        f"the largest of {choice.largest_group:,}."
    )


def verdict(turn: "Turn", rules: Rules, *, everyday: bool) -> str:
    """A turn of a review, in a player's words."""
    played, best, noun, capital = turn.played, turn.best, rules.secret_name, rules.capital
    if played.guess == best.guess:
        choice = "No everyday word was better." if everyday else "No guess was better."
        choice = choice if turn.proved else "None that I found was better."
    elif played.risk > best.risk + 0.01:
        chances = f"{percent(1 - best.risk)}, against your {percent(1 - played.risk)}"
        choice = f"{capital(best.guess)} was safer: its chance of a win was {chances}."
    else:
        saving = f"{played.expected - best.expected:.2f}"
        choice = f"{capital(best.guess)} would save {saving} of a guess on average."
    fortune = next(words for least, words in _FORTUNES.items() if turn.luck >= least)
    result = f"{capital(played.guess)} left {turn.after:,} of {counted(turn.before, noun)}"
    if turn.won:
        result = f"{capital(played.guess)} won from among {counted(turn.before, noun)}"
    if turn.before == 1:
        return f"Only one {noun} was left. {choice}"
    return f"{result}, {fortune}. {choice}"
