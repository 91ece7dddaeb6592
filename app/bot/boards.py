"""Boards as rows of emoji, narrow enough for a phone and short enough for a message."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from app.bot.cards import lines, paragraphs, size, small
from app.bot.games import LOOKS, squares, word
from core import Board, Duel, Game, Mark, Round
from core.board import found_so_far, shared_marks
from core.phrases import counted

_WIDEST = 10  # squares, beside a word
_FULL_GRID = 6  # tries, up to which each has its empty row


def rows(game: Game, board: Board, first: int = 0) -> str:
    return lines(*(LOOKS[game].row(board.rules, clue) for clue in board.clues[first:]))


def empty_rows(game: Game, round: Round) -> str:
    """For one board: the rest of a small grid, or else just the next row."""
    if round.over or len(round.boards) > 1:
        return ""
    count = (round.tries_left or 0) if round.tries and round.tries <= _FULL_GRID else 1
    return lines(*[LOOKS[game].blank * round.rules.length] * count)


def symbols(round: Round) -> str:
    """What a keyboard would show."""
    rules, marks, played = round.rules, shared_marks(round.boards), "".join(round.guesses)
    out = [symbol for symbol in rules.alphabet if marks.get(symbol) is Mark.MISS]
    untried = [symbol for symbol in rules.alphabet if symbol not in (*played, *out)]
    return lines(
        f"Ruled out: **{rules.capital(' '.join(out))}**" if out else "",
        small(f"Untried: {rules.capital(' '.join(untried))}") if untried and played else "",
    )


def fitted(game: Game, round: Round, room: int) -> str:
    """As much as there is room for: solved boards give way first, and then the earliest rows."""
    drawings = _one(game, round.boards[0]) if len(round.boards) == 1 else _several(round)
    return _first_within(room, drawings)


def fitted_duel(game: Game, duel: Duel, names: tuple[str, str], room: int) -> str:
    sides = [rows(game, side.boards[0]).splitlines() for side in (duel.player, duel.rival)]
    waiting = f"❔ `{'.' * duel.player.rules.length}`"
    turns = [" \u2003 ".join(pair) for pair in zip_longest(*sides, fillvalue=waiting)]
    heading = small("{} on the left, {} on the right".format(*names)) if turns else ""
    return _first_within(
        room, (lines(heading, _hidden(first), *turns[first:]) for first in range(len(turns) + 1))
    )


def _first_within(room: int, drawings: Iterator[str]) -> str:
    return next((drawing for drawing in drawings if size(drawing) <= room), "")


def _one(game: Game, board: Board) -> Iterator[str]:
    for first in range(len(board.clues)):
        yield lines(_hidden(first), rows(game, board, first))


def _several(round: Round) -> Iterator[str]:
    numbered = list(enumerate(round.boards, 1))
    yield _grids(numbered, 0)
    solved = lines(
        *(
            f"✅ Board {number}: {word(round.rules, board.guesses[-1])} in {len(board.clues)}"
            for number, board in numbered
            if board.solved
        )
    )
    unsolved = [(number, board) for number, board in numbered if not board.solved]
    for first in range(len(round.guesses) + 1):
        yield paragraphs(solved, lines(_hidden(first), _grids(unsolved, first)))


def _grids(numbered: Sequence[tuple[int, Board]], first: int) -> str:
    abreast = 2 if numbered and 2 * numbered[0][1].rules.length <= _WIDEST else 1
    groups = (numbered[start : start + abreast] for start in range(0, len(numbered), abreast))
    return paragraphs(*(_grid(dict(group), first) for group in groups))


def _grid(boards: dict[int, Board], first: int) -> str:
    """Side by side, with each guess after its squares."""
    longest = max(boards.values(), key=lambda board: len(board.clues))
    rules, blank = longest.rules, LOOKS[Game.WORDLE].blank * longest.rules.length
    names = (f"Board {number}{' ✅' if board.solved else ''}" for number, board in boards.items())
    drawn = [small(" · ".join(names))]
    if first:
        drawn += [f"{number}: {_found(board)}" for number, board in boards.items()]
    for row, guess in list(enumerate(longest.guesses))[first:]:
        cells = (
            squares(rules, board.clues[row]) if row < len(board.clues) else blank
            for board in boards.values()
        )
        drawn.append(f"{' '.join(cells)} {word(rules, guess)}")
    return lines(*drawn, "" if longest.clues else " ".join([blank] * len(boards)))


def _found(board: Board) -> str:
    """What all the rows have shown, for when some are hidden."""
    placed, loose = found_so_far(board)
    has = f" has {board.rules.capital(' '.join(loose))}" if loose else ""
    return word(board.rules, "".join(letter or "." for letter in placed)) + has


def _hidden(count: int) -> str:
    return small(f"No room for {counted(count, 'earlier row')}") if count else ""
