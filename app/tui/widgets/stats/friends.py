"""The panels about friends: the record against each, and the latest games with one."""

from collections.abc import Callable

from app.text.figures import signed
from app.text.friends import cost_text, score_text
from app.tui.widgets.canvas.lines import Line, Span, around, heading_row, table
from app.tui.widgets.stats.parts import selectable_name
from core.history.rivalry import (
    HeadToHead,
    HeadToHeadScore,
    NamedGame,
    best_played,
    contenders,
    winners,
)

_GamePair = tuple[NamedGame, NamedGame]
"""The player's game of a puzzle, and then the friend's."""


def friends_panel(
    friends: list[HeadToHead], cursor: int, select: Callable[[int], None], size: tuple[int, int]
) -> list[Line]:
    """Draw a table of the player's head-to-head record against each friend.

    "Results" counts who had the better score, and "play" who made the better decisions. The row at
    index `cursor` is kept in view, and a click on a name calls `select` with its index.
    """
    width, height = size
    if not friends:
        return [[Span("Finish a puzzle that a friend has sent you.", "muted")]]
    rows = [heading_row("", "results", "play", "your luck", "games")]
    for index, friend in enumerate(friends):
        name = selectable_name(friend.name, index, cursor, select)
        luck = [Span(signed(friend.luck), "muted")]
        games = [Span(f"{len(friend.games):,}", "muted")]
        rows.append(
            [name, _wins_cell(friend.results), _wins_cell(friend.guess_quality), luck, games]
        )
    heading, *lines = table(rows, width, max_column_gap=4)
    return [heading, *around(lines, cursor, height - 1)]


def _wins_cell(wins: HeadToHeadScore) -> Line:
    """Return a score of wins and losses, coloured by who is ahead."""
    if wins.ours > wins.theirs:
        return [Span(score_text(wins), "good")]
    if wins.ours < wins.theirs:
        return [Span(score_text(wins), "alert")]
    return [Span(score_text(wins))]


def shared_games_panel(friend: HeadToHead, width: int, height: int) -> list[Line]:
    """Draw a table of the latest puzzles that the player and a friend both played."""
    rows = [heading_row("", "you", "them", "your cost", "theirs", "played better")]
    height_under_heading = height - 1
    for pair in friend.games[:height_under_heading]:
        own_game, _ = pair
        played_on = own_game.record.day
        day = f"{played_on.day} {played_on:%b}"  # such as "3 May"
        puzzle = [Span(f"{day:>6} ", "muted"), Span(own_game.record.setup.game.title())]
        scores = [_score_cell(game, pair) for game in pair]
        costs = [[Span(cost_text(game.record), "muted")] for game in pair]
        rows.append([puzzle, *scores, *costs, [Span(_better_player(pair))]])
    return table(rows, width, max_column_gap=4)


def _score_cell(game: NamedGame, pair: _GamePair) -> Line:
    """Return a game's score, highlighted if it beat the other of its pair."""
    is_sole_winner = winners(pair) == [game]
    return [Span(game.record.score, "good" if is_sole_winner else "")]


def _better_player(pair: _GamePair) -> str:
    """Return the name of the player whose decisions cost less, or "level" for a tie.

    Return "" if either game can't be judged: it is unreviewed, was given up, or had help.
    """
    both_can_be_judged = len(contenders(pair)) == len(pair)
    if not both_can_be_judged:
        return ""
    match best_played(pair):
        case [better_game]:
            return better_game.name
        case [_, _]:
            return "level"
        case _:  # only a damaged cost, such as infinity, leaves no game as the best
            return ""
