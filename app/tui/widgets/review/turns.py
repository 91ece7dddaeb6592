"""The pictures of a review: each guess with its scores, and how it split the candidates."""

from collections.abc import Callable, Sequence
from functools import partial

from app.session.coach.review import ReplyGroup
from app.tui.widgets.board.games import GameLook
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, around, gap, table, width_of
from core import Round
from core.coach.lessons import Judgement
from core.coach.story import Turn
from core.phrases import counted, percent

_BLUNDER = 0.3  # guesses


def _guess(
    round: Round, board: int, row: int, look: GameLook, inks: Inks, width: int, height: int
) -> Line:
    clues = round.boards[board].clues
    if row >= len(clues):  # that board was solved already
        return [Span(look.capital(round.guesses[row]), "faint")]
    return look.in_line(clues[row], inks, width, spaced=2 * len(round.guesses) <= height)


def _rows(rows: list[list[Line]], selected: int, width: int, height: int) -> list[Line]:
    """Under a heading, and spaced out if there is room."""
    heading, *lines = table(rows, width, most_spacing=4)
    if 2 * len(lines) > height:
        return [heading, *around(lines, selected, height - 1)]
    return [heading, *(spaced for line in lines for spaced in (line, []))]


def _left(round: Round, board: int, row: int) -> str:
    then = round.boards[board].rewound(row + 1)
    return "" if then.solved else f"{len(then.likely):,}"


def your_game(
    round: Round,
    board: int,
    turns: Sequence[Turn],
    selected: int,
    select: Callable[[int], None],
    look: GameLook,
    inks: Inks,
    size: tuple[int, int],
) -> list[Line]:
    width, height = size
    names = "left", "cost", "skill", "luck", "better"
    rows = [[[], *([Span(name, "faint")] for name in names)]]
    for row in range(len(round.guesses)):
        scores = (
            _scores(turns[row], look) if row < len(turns) else [[Span("…", "faint")], [], [], []]
        )
        marker = Span("▸ " if row == selected else "  ", "accent")
        guess = _guess(round, board, row, look, inks, width - 28 - round.rules.length, height)
        cells = [[marker, *guess], [Span(_left(round, board, row), "muted")], *scores]
        rows.append([[s._replace(target=partial(select, row)) for s in cell] for cell in cells])
    return _rows(rows, selected, width, height)


def _scores(turn: Turn, look: GameLook) -> list[Line]:
    judgement = turn.judgement
    ink = "good" if not judgement.faulted else "alert" if turn.cost >= _BLUNDER else "strong"
    skill = Span("forced", "faint") if judgement.forced else Span(str(turn.skill))
    better = look.spelled(turn.best.guess) if judgement.faulted else []
    return [[Span(f"{turn.cost:.2f}", ink)], [skill], [Span(str(turn.luck))], better]


def solvers_game(
    round: Round, board: int, selected: int, look: GameLook, inks: Inks, size: tuple[int, int]
) -> list[Line]:
    width, height = size
    rows = [[[], [Span("left", "faint")]]]
    rows += [
        [
            _guess(round, board, row, look, inks, width - 5, height),
            [Span(_left(round, board, row), "muted")],
        ]
        for row in range(len(round.guesses))
    ]
    if not round.over:
        rows.append([[Span("…", "faint")], []])
    return _rows(rows, selected, width, height)


def group_list(
    groups: Sequence[ReplyGroup], look: GameLook, inks: Inks, size: tuple[int, int]
) -> list[Line]:
    """The largest groups, each with its reply. The secret's is always among them, and marked."""
    width, height = size
    shown = list(groups[: max(height - (len(groups) > height), 1)])
    if groups and not any(group.has_secret for group in shown):
        shown[-1:] = [group for group in groups if group.has_secret] or shown[-1:]
    digits, lines = len(f"{groups[0].size:,}") if groups else 0, []
    for group in shown:
        ink, length = "strong" if group.has_secret else "muted", len(group.clue.guess)
        line = [
            Span("▸" if group.has_secret else " ", "accent"),
            *look.in_line(group.clue, inks, length),
            Span(f" {group.size:>{digits},} ", ink),
        ]
        room = (width - width_of(line)) // (length + 1)
        words = group.words[:room]
        line += [Span(f" {look.capital(word)}", ink) for word in words]
        if words and len(words) < group.size and width_of(line) < width:
            line.append(Span("…", "faint"))
        lines.append(line)
    if more := len(groups) - len(shown):
        lines.append([gap(1), Span(f"and {counted(more, 'more group')}", "faint")])
    return lines


def mathematics(judgement: Judgement, look: GameLook, width: int) -> list[Line]:
    names = "guesses to go", "bits", "worst", "loses"
    rows = [[[], *([Span(name, "faint")] for name in names)]]
    for s in dict.fromkeys([judgement.played, judgement.best]):
        figures = f"{s.expected:.3f}", f"{s.information:.2f}", f"{s.largest_group:,}"
        rows.append([look.spelled(s.guess), *([Span(f)] for f in (*figures, percent(s.risk)))])
    return table(rows, min(width, 46))
