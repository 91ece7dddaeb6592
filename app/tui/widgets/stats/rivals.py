"""The dashboard's page of friends: the record against each, and the games behind it."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from app.text.friends import cost_figure, score
from app.text.story import signed
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, around, table
from core.history.rivalry import HeadToHead, NamedGame, Score, best_played, contenders, winners


class FriendRecords(Container):
    def __init__(self) -> None:
        super().__init__(id="friends")
        self._friends: list[HeadToHead] = []
        self._selected = 0
        self._list = Sketch(self._draw_friends, classes="panel")
        self._games = Sketch(self._draw_games, classes="panel")
        self._list.border_title = "Head to head"

    def compose(self) -> ComposeResult:
        yield from (self._list, self._games)

    def show(self, friends: list[HeadToHead]) -> None:
        self._friends = friends
        self.move(0)

    def move(self, rows: int) -> None:
        self._selected = max(0, min(self._selected + rows, len(self._friends) - 1))
        self._games.border_title = f"Latest with {self.friend.name}" if self.friend else ""
        self._list.redraw()
        self._games.redraw()

    @property
    def friend(self) -> HeadToHead | None:
        return next(iter(self._friends[self._selected :]), None)

    def _draw_friends(self, width: int, height: int) -> list[Line]:
        if not self._friends:
            return [[Span("Finish a puzzle that a friend has sent you.", "muted")]]
        rows = [_headings("", "results", "play", "your luck", "games")]
        for place, friend in enumerate(self._friends):
            chosen, pick = place == self._selected, partial(self.move, place - self._selected)
            name = Span(friend.name, "strong" if chosen else "", pick)
            rows.append(
                [
                    [Span("▸ " if chosen else "  ", "accent"), name],
                    *([_score(each)] for each in (friend.results, friend.play)),
                    [Span(signed(friend.luck), "muted")],
                    [Span(f"{len(friend.games):,}", "muted")],
                ]
            )
        heading, *lines = table(rows, width, 4)
        return [heading, *around(lines, self._selected, height - 1)]

    def _draw_games(self, width: int, height: int) -> list[Line]:
        if not self.friend:
            return []
        rows = [_headings("", "you", "them", "your cost", "theirs", "played better")]
        for pair in self.friend.games[: height - 1]:
            record = pair[0].record
            day = f"{record.day.day} {record.day:%b}"
            best = best_played(pair) if len(contenders(pair)) == 2 else []
            rows.append(
                [
                    [Span(f"{day:>6} ", "muted"), Span(record.setup.game.title())],
                    *([Span(e.record.score, "good" if [e] == winners(pair) else "")] for e in pair),
                    *([Span(cost_figure(entry.record), "muted")] for entry in pair),
                    [Span(_better(best))],
                ]
            )
        return table(rows, width, 4)


def _headings(*names: str) -> list[Line]:
    return [[Span(name, "faint")] for name in names]


def _score(tally: Score) -> Span:
    ink = "good" if tally.ours > tally.theirs else "alert" if tally.ours < tally.theirs else ""
    return Span(score(tally), ink)


def _better(best: list[NamedGame]) -> str:
    return "level" if best[1:] else best[0].name if best else ""
