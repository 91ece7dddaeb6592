"""How things stand against an opponent: in a duel, and in a match."""

from collections.abc import Sequence

from app.session.play.view import View
from app.text.rounds import side_names
from app.tui.widgets.canvas.lines import Line, Span, middle, paragraph, stacked, table
from app.tui.widgets.play_area.candidates import funnel
from app.tui.widgets.play_area.status import Status
from core.history.match import Match

_CLOSE = {1: "knows your word!", 10: "is very close.", 100: "is closing in."}


def threat(rival: str, own_left: int, rivals_left: int) -> str:
    """Nothing is said of a rival who is behind."""
    news = (f"{rival} {text}" for most, text in _CLOSE.items() if rivals_left <= most)
    return next(news, "") if rivals_left <= own_left else ""


class DuelRace(Status):
    """How many words each side has left, if that is wanted, and what the computer has to say."""

    def show(self, view: View) -> None:
        self._view, self._counting = view, view.under_way and view.counting != "off"
        self.border_title = "Words left" if self._counting else "The duel"
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        view, names = self._view, side_names(self._view.record)
        boards, bars = [round.boards[0] for round in view.rounds], []
        words = f"“{view.remark}”" if view.remark else ""
        if self._counting:
            left = [len(board.candidates) for board in boards]
            bars = funnel(
                list(zip(names, left, strict=True)), boards[1].counts[0], width, current=2
            )
            words = words or ("" if view.between_friends else threat(names[1], *left))
        elif not words:
            follows = bool(view.record.rival and view.record.rival.opens)
            opens = "" if view.under_way else f" {names[view.place != follows]} will guess first."
            words = f"Take turns at guessing each other's word.{opens}"
        said = paragraph(words, width, "" if bars else "muted", most=max(height - len(bars), 1))
        return middle(stacked([bars, said], height), width, height)


class Scoreboard(Status):
    BORDER_TITLE = "Fewest guesses wins"

    def show(self, view: View) -> None:
        assert view.match
        self._match, self._done = view.match, [round.over for round in view.rounds]
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        return middle(scoreboard(self._match, width, height, self._done), width, height)


def scoreboard(match: Match, width: int, height: int, done: Sequence[bool] = ()) -> list[Line]:
    """A row for each side, and a column for each game. A side may be `done` with the last."""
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
    for side, name in enumerate(side_names(match.games[-1])):
        known = {n: g.points[side] for n, g in games.items() if g.over or done[side]}
        cells = ([Span(str(known[n])) if n in known else Span("·", "faint")] for n in numbers)
        rows.append([[Span(name, "muted")], *cells, [Span(str(sum(known.values())), "accent")]])
    return stacked([[line] for line in table(rows, min(width, 16 + 4 * setup.games))], height)
