"""Boards as rows of emoji, narrow enough for a phone and short enough for a message."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from app.bot.cards import lines, message_length, paragraphs, small
from app.text.emoji import monospaced, squares
from app.text.games import wording_for
from core import Board, Duel, Game, Mark, Round
from core.board import found_so_far, shared_marks
from core.phrases import counted

_MOST_SQUARES_ACROSS = 10
"""How many squares a phone shows on one line, beside a word."""
_MOST_TRIES_IN_A_GRID = 6
"""In a game with up to this many tries, an empty row is drawn for each remaining try."""
_COLUMN_GAP = " \u2003 "  # an em space, between the sides of a duel


def clue_rows(game: Game, board: Board, hidden_count: int = 0) -> str:
    """Return a line of emoji for each of a board's guesses, except the first `hidden_count`."""
    emoji_style = wording_for(game, board.rules).emoji
    return "\n".join(emoji_style.row(board.rules, clue) for clue in board.clues[hidden_count:])


def empty_rows(game: Game, round: Round) -> str:
    """Return the blank rows to draw under a round's guesses.

    A game with few tries gets a row for each try that is left, and any other game gets one row. The
    result is "" if the round is over or has several boards.
    """
    if round.over or len(round.boards) > 1:
        return ""
    row_count = 1
    has_few_tries = round.tries is not None and round.tries <= _MOST_TRIES_IN_A_GRID
    if has_few_tries:
        assert round.tries_left is not None  # since the tries are limited
        row_count = round.tries_left
    empty_row = wording_for(game, round.rules).emoji.blank * round.rules.length
    rows = [empty_row] * row_count
    return lines(*rows)


def keyboard_summary(round: Round) -> str:
    """Return lines that list the ruled-out and the untried letters or colours of a round.

    They stand in for an on-screen keyboard. A line with nothing to list is left out.
    """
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
        untried_text = rules.capital(" ".join(untried))
        summary.append(small(f"Untried: {untried_text}"))
    return lines(*summary)


def draw_round(game: Game, round: Round, most_characters: int) -> str:
    """Return a round's boards as text, shortened if need be to fit in `most_characters`.

    To shorten it, solved boards are first reduced to a line each, and then the earliest rows are
    left out.
    """
    if len(round.boards) == 1:
        drawings = _drawings_of_one_board(game, round.boards[0])
    else:
        drawings = _drawings_of_several_boards(game, round)
    return _first_that_fits(drawings, most_characters)


def draw_duel(game: Game, duel: Duel, names: tuple[str, str], most_characters: int) -> str:
    """Return a duel's two boards side by side, as text that fits in `most_characters`.

    The earliest turns are left out if need be. `names` label the left and the right side.
    """
    return _first_that_fits(_drawings_of_duel(game, duel, names), most_characters)


def _first_that_fits(drawings: Iterable[str], most_characters: int) -> str:
    """Return the first of the drawings that fits in `most_characters`, or "" if none does."""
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
    for hidden_count in range(len(turns) + 1):
        yield lines(heading, _hidden_rows_note(hidden_count), *turns[hidden_count:])


def _drawings_of_one_board(game: Game, board: Board) -> Iterator[str]:
    """Yield ever shorter drawings of a board, each with one more of its earliest rows hidden."""
    for hidden_count in range(len(board.clues)):
        yield lines(_hidden_rows_note(hidden_count), clue_rows(game, board, hidden_count))


def _drawings_of_several_boards(game: Game, round: Round) -> Iterator[str]:
    """Yield ever shorter drawings of a round with several boards.

    The first shows everything. The later ones reduce each solved board to one line, and hide more
    and more of the unsolved boards' earliest rows.
    """
    boards = dict(enumerate(round.boards, start=1))
    yield _draw_grids(game, boards, hidden_count=0)

    solved_lines = []
    unsolved = {}
    for number, board in boards.items():
        if board.solved:
            secret = monospaced(round.rules, board.guesses[-1])
            solved_lines.append(f"✅ Board {number}: {secret} in {len(board.clues)}")
        else:
            unsolved[number] = board
    for hidden_count in range(len(round.guesses) + 1):
        grids = lines(_hidden_rows_note(hidden_count), _draw_grids(game, unsolved, hidden_count))
        yield paragraphs(lines(*solved_lines), grids)


def _draw_grids(game: Game, boards: dict[int, Board], hidden_count: int) -> str:
    """Draw boards one below another, or in pairs if two fit across a phone's screen.

    `boards` maps each board's number to the board. The first `hidden_count` rows are left out.
    """
    numbered = list(boards.items())
    pairs_fit = all(2 * board.rules.length <= _MOST_SQUARES_ACROSS for board in boards.values())
    boards_per_row = 2 if pairs_fit else 1
    grids = []
    for start in range(0, len(numbered), boards_per_row):
        neighbours = dict(numbered[start : start + boards_per_row])
        grids.append(_draw_side_by_side(game, neighbours, hidden_count))
    return paragraphs(*grids)


def _draw_side_by_side(game: Game, boards: dict[int, Board], hidden_count: int) -> str:
    """Draw boards next to each other: each line has every board's squares, and then the guess.

    `boards` maps each board's number to the board. If the first `hidden_count` rows are left out, a
    summary of each board's known letters takes their place.
    """
    longest_board = max(boards.values(), key=lambda board: len(board.clues))
    rules = longest_board.rules
    empty_row = wording_for(game, rules).emoji.blank * rules.length
    titles = [_board_title(number, board) for number, board in boards.items()]
    text_lines = [small(" · ".join(titles))]
    if hidden_count:
        text_lines += [f"{number}: {_letters_found(board)}" for number, board in boards.items()]
    for row, guess in enumerate(longest_board.guesses[hidden_count:], start=hidden_count):
        # A board that was solved before this row has no feedback in it.
        replies = [
            squares(rules, board.clues[row]) if row < len(board.clues) else empty_row
            for board in boards.values()
        ]
        text_lines.append(f"{' '.join(replies)} {monospaced(rules, guess)}")
    if not longest_board.clues:  # before the first guess, a blank row shows the boards' shape
        text_lines.append(" ".join(empty_row for _ in boards))
    return lines(*text_lines)


def _board_title(number: int, board: Board) -> str:
    return f"Board {number} ✅" if board.solved else f"Board {number}"


def _letters_found(board: Board) -> str:
    """Return a summary of the letters known to be in a board's secret, as in "..A.E has R T".

    The pattern shows the letters whose positions are known, and the other letters follow it.
    """
    letters_by_position, misplaced_letters = found_so_far(board)
    pattern = monospaced(board.rules, "".join(letter or "." for letter in letters_by_position))
    if not misplaced_letters:
        return pattern
    return f"{pattern} has {board.rules.capital(' '.join(misplaced_letters))}"


def _hidden_rows_note(count: int) -> str:
    """Return a line that says how many rows are left out, or "" if the count is 0."""
    return small(f"No room for {counted(count, 'earlier row')}") if count else ""
