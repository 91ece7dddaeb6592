"""How things stand against an opponent: in a duel, and in a match."""

from app.session.play.view import View
from app.text.rounds import side_names
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, middle, paragraph, stacked, table
from app.tui.widgets.table.candidates import funnel
from core.history.match import Match

_CLOSE = {1: "knows your word!", 10: "is very close.", 100: "is closing in."}


class DuelRace(Drawing):
    """How many words each side has left, if that is wanted, and what the computer has to say."""

    DEFAULT_CLASSES = "panel side"

    def show(self, view: View) -> None:
        self._view, self._counting = view, view.under_way and view.counting != "off"
        self.border_title = "Words left" if self._counting else "The duel"
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        view, names = self._view, side_names(self._view.setup)
        boards, bars = [round.boards[0] for round in view.rounds], []
        words = f"“{view.remark}”" if view.remark else ""
        if self._counting:
            left = [len(board.candidates) for board in boards]
            bars = funnel(
                list(zip(names, left, strict=True)), boards[1].counts[0], width, current=2
            )
            news = (f"{names[1]} {text}" for most, text in _CLOSE.items() if left[1] <= most)
            words = words or ("" if view.between_friends else next(news, ""))
        elif not words:
            follows = bool(view.record.rival and view.record.rival.opens)
            opens = "" if view.under_way else f" {names[view.side != follows]} will guess first."
            words = f"Take turns at guessing each other's word.{opens}"
        said = paragraph(words, width, "" if bars else "muted", most=max(height - len(bars), 1))
        return middle(stacked([bars, said], height), width, height)


class Scoreboard(Drawing):
    BORDER_TITLE = "Fewest guesses wins"
    DEFAULT_CLASSES = "panel side"

    def show(self, view: View) -> None:
        assert view.match
        self._match, self._making = view.match, view.awaits_computer or view.choosing
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        return middle(scoreboard(self._match, width, height, making=self._making), width, height)


def scoreboard(match: Match, width: int, height: int, *, making: bool = False) -> list[Line]:
    """A row for each side, and a column for each game. If `making`, the last has no score yet."""
    setup = match.games[0].setup
    games = {game.place.number: game for game in match.games if game.place}
    numbers = range(1, setup.games + 1)
    rows = [
        [
            [Span("game", "faint")],
            *([Span(str(n), "faint")] for n in numbers),
            [Span("all", "faint")],
        ]
    ]
    for side, name in enumerate(side_names(setup)):
        known = {n: g.points[side] for n, g in games.items() if g.over or (side and not making)}
        cells = ([Span(str(known[n])) if n in known else Span("·", "faint")] for n in numbers)
        rows.append([[Span(name, "muted")], *cells, [Span(str(sum(known.values())), "accent")]])
    return stacked([[line] for line in table(rows, min(width, 16 + 4 * setup.games))], height)
