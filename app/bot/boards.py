"""Boards as rows of emoji, narrow enough for a phone and short enough for a message."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from app.bot.cards import lines, message_length, paragraphs, small
from app.text.emoji import monospaced, squares
from app.text.games import WORDINGS
from core import Board, Duel, Game, Mark, Round
from core.board import found_so_far, shared_marks
from core.phrases import counted

_MOST_SQUARES_ACROSS = 10
"""How many squares a phone shows on one line, beside a word."""
_MOST_TRIES_IN_A_GRID = 6
"""Up to this many tries, each one that is left has an empty row."""
_COLUMN_GAP = " \u2003 "  # an em space, between the sides of a duel


def clue_rows(game: Game, board: Board, hidden: int = 0) -> str:
    """Return a row for each of a board's clues, apart from the first `hidden`."""
    look = WORDINGS[game].emoji
    return "\n".join(look.row(board.rules, clue) for clue in board.clues[hidden:])


def empty_rows(game: Game, round: Round) -> str:
    """Return the empty rows under a single board: the rest of a small grid, or else one row."""
    if round.over or len(round.boards) > 1:
        return ""
    count = 1
    if round.tries and round.tries <= _MOST_TRIES_IN_A_GRID:
        count = round.tries_left or 0
    empty_row = WORDINGS[game].emoji.blank * round.rules.length
    rows = [empty_row] * count
    return lines(*rows)


def keyboard_summary(round: Round) -> str:
    """Return what a keyboard would show: the symbols that are ruled out, and those untried."""
    rules = round.rules
    marks = shared_marks(round.boards)
    played = set("".join(round.guesses))
    ruled_out = [symbol for symbol in rules.alphabet if marks.get(symbol) is Mark.MISS]
    known = played.union(ruled_out)
    untried = [symbol for symbol in rules.alphabet if symbol not in known]
    summary = []
    if ruled_out:
        summary.append(f"Ruled out: **{rules.capital(' '.join(ruled_out))}**")
    if played and untried:
        summary.append(small(f"Untried: {rules.capital(' '.join(untried))}"))
    return lines(*summary)


def draw_round(game: Game, round: Round, most_characters: int) -> str:
    """Draw as much of a round as fits. Solved boards go first, and then the earliest rows."""
    if len(round.boards) == 1:
        drawings = _drawings_of_one_board(game, round.boards[0])
    else:
        drawings = _drawings_of_several_boards(game, round)
    return _first_that_fits(drawings, most_characters)


def draw_duel(game: Game, duel: Duel, names: tuple[str, str], most_characters: int) -> str:
    """Draw a duel's two sides next to each other, without the earliest rows if they don't fit."""
    return _first_that_fits(_drawings_of_duel(game, duel, names), most_characters)


def _first_that_fits(drawings: Iterable[str], most_characters: int) -> str:
    """Return the first drawing that is short enough, or nothing if none is."""
    for drawing in drawings:
        if message_length(drawing) <= most_characters:
            return drawing
    return ""


def _drawings_of_duel(game: Game, duel: Duel, names: tuple[str, str]) -> Iterator[str]:
    """Yield ever shorter drawings of a duel, each with one more of its earliest turns hidden."""
    left_rows = clue_rows(game, duel.player.boards[0]).splitlines()
    right_rows = clue_rows(game, duel.rival.boards[0]).splitlines()
    not_yet_guessed = f"❔ `{'.' * duel.player.rules.length}`"
    pairs = zip_longest(left_rows, right_rows, fillvalue=not_yet_guessed)
    turns = [_COLUMN_GAP.join(pair) for pair in pairs]
    left_name, right_name = names
    heading = small(f"{left_name} on the left, {right_name} on the right") if turns else ""
    for hidden in range(len(turns) + 1):
        yield lines(heading, _hidden_rows_note(hidden), *turns[hidden:])


def _drawings_of_one_board(game: Game, board: Board) -> Iterator[str]:
    """Yield ever shorter drawings of a board, each with one more of its earliest rows hidden."""
    for hidden in range(len(board.clues)):
        yield lines(_hidden_rows_note(hidden), clue_rows(game, board, hidden))


def _drawings_of_several_boards(game: Game, round: Round) -> Iterator[str]:
    """Yield ever shorter drawings: all the boards, then the unsolved ones with fewer rows."""
    boards = dict(enumerate(round.boards, start=1))
    yield _draw_grids(game, boards, hidden=0)

    solved_lines = []
    unsolved = {}
    for number, board in boards.items():
        if board.solved:
            secret = monospaced(round.rules, board.guesses[-1])
            solved_lines.append(f"✅ Board {number}: {secret} in {len(board.clues)}")
        else:
            unsolved[number] = board
    for hidden in range(len(round.guesses) + 1):
        grids = lines(_hidden_rows_note(hidden), _draw_grids(game, unsolved, hidden))
        yield paragraphs(lines(*solved_lines), grids)


def _draw_grids(game: Game, boards: dict[int, Board], hidden: int) -> str:
    """Draw numbered boards one below another, in pairs if two fit across a phone."""
    numbered = list(boards.items())
    pairs_fit = all(2 * board.rules.length <= _MOST_SQUARES_ACROSS for board in boards.values())
    abreast = 2 if pairs_fit else 1
    grids = []
    for start in range(0, len(numbered), abreast):
        neighbours = dict(numbered[start : start + abreast])
        grids.append(_draw_side_by_side(game, neighbours, hidden))
    return paragraphs(*grids)


def _draw_side_by_side(game: Game, boards: dict[int, Board], hidden: int) -> str:
    """Draw numbered boards next to each other, with each guess after its rows of squares."""
    longest = max(boards.values(), key=lambda board: len(board.clues))
    rules = longest.rules
    empty_row = WORDINGS[game].emoji.blank * rules.length
    titles = [_board_title(number, board) for number, board in boards.items()]
    drawn = [small(" · ".join(titles))]
    if hidden:
        drawn += [f"{number}: {_letters_found(board)}" for number, board in boards.items()]
    for row, guess in enumerate(longest.guesses[hidden:], start=hidden):
        replies = [
            squares(rules, board.clues[row]) if row < len(board.clues) else empty_row
            for board in boards.values()
        ]
        drawn.append(f"{' '.join(replies)} {monospaced(rules, guess)}")
    if not longest.clues:
        drawn.append(" ".join(empty_row for _ in boards))
    return lines(*drawn)


def _board_title(number: int, board: Board) -> str:
    return f"Board {number} ✅" if board.solved else f"Board {number}"


def _letters_found(board: Board) -> str:
    """Sum up what all of a board's rows have shown, as in `..A.E` has R T."""
    placed, unplaced = found_so_far(board)
    pattern = monospaced(board.rules, "".join(letter or "." for letter in placed))
    if not unplaced:
        return pattern
    return f"{pattern} has {board.rules.capital(' '.join(unplaced))}"


def _hidden_rows_note(count: int) -> str:
    """Return a line that says how many rows are left out, if any are."""
    return small(f"No room for {counted(count, 'earlier row')}") if count else ""
