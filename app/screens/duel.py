"""A Jotto duel: the two sheets side by side. It begins with the choice of a secret."""

from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.containers import Container
from textual.widget import Widget

from app.duel_play import DuelPlay
from app.play import Play
from app.screens.jotto import JottoScreen
from app.screens.noting import noting_keys
from app.screens.page import key
from app.styles import stylesheet
from app.widgets.board import BoardView, Sheet, open_rows
from app.widgets.candidates import funnel
from app.widgets.drawing import Sketch
from app.widgets.lines import Line, middle, paragraph, stacked
from core import Refusal, Round, capital

if TYPE_CHECKING:
    from core.solver import Move

_WHILE_CHOOSING = {"enter", "erase", "draw", "set_up", "stats"}
_CLOSE = {1: "knows your word!", 10: "is very close.", 100: "is closing in."}


class DuelScreen(JottoScreen):
    DEFAULT_CSS = stylesheet("duel")
    SCOPED_CSS = False
    BINDINGS = [
        key("tab", "draw", "Draw a word"),
        *noting_keys("Mark", key("semicolon", "aid", "Aids")),
    ]

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._remark = ""
        self._rival = BoardView(self._rival_sheet(), id="rival", classes="panel")
        self.board.add_class("panel")
        self.add_class("-duel")

    @property
    def duel(self) -> DuelPlay:
        return cast(DuelPlay, self.play)

    def status(self, sheet: Sheet) -> Widget:
        self._race = Sketch(self._draw_race, classes="panel side")
        return self._race

    def content(self) -> ComposeResult:
        yield self.title_bar
        yield Container(self.board, self._rival, self.keyboard, self._race, id="table")
        yield self.message

    def start(self, play: Play) -> None:
        self._remark = ""
        super().start(play)
        self._prompt_rival()

    # Whose turn it is

    @property
    def _second_player(self) -> bool:
        """Whether typing goes on the right-hand sheet: a guess, or the secret behind it."""
        return self.duel.choosing == 0 or self.duel.friend_to_play

    @property
    def round(self) -> Round:
        return self.duel.duel.rival if self._second_player else self.play.round

    @property
    def row(self) -> str:
        masked = self.duel.between_friends and self.duel.choosing is not None
        return "●" * len(self.draft) if masked else self.draft

    def edit(self, draft: str) -> None:
        self.draft = draft
        self._show_sheets()
        self.say()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.duel.choosing is not None:
            return action in _WHILE_CHOOSING
        return action != "draw" and super().check_action(action, parameters)

    def action_enter(self) -> None:
        if self.duel.choosing is not None:
            self._choose(self.draft)
            return
        # Typing ahead is welcome, so the rival must have moved first, here and now if need be.
        if self.duel.computer_to_play:
            self.stop_thinking("rival")
            self._rival_plays(self.duel.thinking()())
        if not self.play.record.over:
            super().action_enter()

    async def action_give_up(self) -> None:
        if self.duel.friend_to_play:  # it will be refused, so there is nothing to confirm
            self.give_up()
        else:
            await super().action_give_up()

    def action_draw(self) -> None:
        self._choose(None)

    def _choose(self, word: str | None) -> None:
        try:
            self.duel.choose(word)
        except Refusal as refusal:
            self.say(str(refusal), "alert")
            return
        self.draft = ""
        self.show_round()
        self.refresh_bindings()
        self.say()
        self._prompt_rival()

    def played(self) -> None:
        super().played()
        self._prompt_rival()

    def _prompt_rival(self) -> None:
        if self.duel.computer_to_play:
            think = self.duel.thinking()
            self.think("rival", lambda stop: [think()], self._rival_plays)

    def _rival_plays(self, move: "Move") -> None:
        if self.duel.computer_to_play:  # the player may have given up meanwhile
            try:
                self.play.guess(move.guess)
                self._remark = move.remark
                if move.remark and not self._race.region.overlaps(self.query_one("#table").region):
                    self.say(f"“{move.remark}”")
            except Refusal as refusal:
                self.say(str(refusal), "alert")
                self._prompt_rival()
        self.show_round()

    # Drawing

    def say(self, text: str = "", ink: str = "muted") -> None:
        if self.duel.choosing is not None and ink != "alert":
            text, ink = self._request(), "accent"
        super().say(text, ink)

    def _request(self) -> str:
        if not self.duel.between_friends:
            return "Type your secret word, or press Tab to draw one"
        chooser, other = self.duel.names[:: -1 if self.duel.choosing else 1]
        return f"{chooser}, type your secret word. {other}, look away"

    def progress(self) -> str:
        duel = self.duel
        if duel.choosing is not None:
            return "choose a secret"
        if duel.between_friends:
            return f"{duel.names[self._second_player]} to guess"
        return "thinking…" if duel.computer_to_play else super().progress()

    def _rival_sheet(self) -> Sheet:
        draft = self.row if self._second_player else None
        return Sheet(
            self.duel.duel.rival.boards, self.look, None, draft, self.duel.rival.notes.marks()
        )

    def _show_sheets(self) -> None:
        record, theirs = self.play.record, self._rival_sheet()
        own = self._sheet()._replace(marks=record.notes.marks())
        # The same rows on both sheets, so that each turn reads across.
        rows = (
            max(own.played, theirs.played, 1)
            if record.over
            else open_rows(max(own.played, theirs.played))
        )
        self.board.show(own._replace(draft=None if self._second_player else own.draft, tries=rows))
        self._rival.show(theirs._replace(tries=rows))

    def panel(self, sheet: Sheet) -> Widget:
        return self._race if self.duel.choosing is not None else super().panel(sheet)

    def show_round(self) -> None:
        super().show_round()
        self._show_sheets()
        duel = self.duel
        self.board.border_title, self._rival.border_title = duel.names
        shown = duel.rival.secret and not duel.between_friends
        self._rival.border_subtitle = f"yours: {capital(duel.rival.secret)}" if shown else ""
        self._race.border_title = "Words left" if duel.choosing is None else "The duel"
        self._race.redraw()

    def _draw_race(self, width: int, height: int) -> list[Line]:
        duel, names = self.duel.duel, self.duel.names
        if self.duel.choosing is not None:
            opener = f"{names[duel.rival_opens]} will guess first."
            rules = f"Take turns at guessing each other's word. {opener}"
            return middle(paragraph(rules, width, "muted"), width, height)
        boards = duel.player.boards[0], duel.rival.boards[0]
        left = [len(board.candidates) for board in boards]
        bars = funnel(list(zip(names, left, strict=True)), boards[1].counts[0], width, current=2)
        news = next((f"{names[1]} {text}" for most, text in _CLOSE.items() if left[1] <= most), "")
        words = f"“{self._remark}”" if self._remark else "" if self.duel.between_friends else news
        return middle(
            stacked([bars, paragraph(words, width, most=max(height - 2, 1))], height), width, height
        )
