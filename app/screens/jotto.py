"""Jotto adds the scratch alphabet, and the aids to deduction."""

from functools import cached_property
from typing import TYPE_CHECKING

from textual.widget import Widget

from app.play import Play
from app.screens.noting import NotingScreen, noting_keys
from app.screens.page import key
from app.widgets.board import Sheet
from app.widgets.keyboard import Keyboard
from app.widgets.looks import Marks

if TYPE_CHECKING:
    from app.widgets.aids import AidPanel


class JottoScreen(NotingScreen):
    BINDINGS = noting_keys("Mark", key("semicolon", "aid", "Aids"))
    how = "Marking: a letter's key steps it through out, in and unmarked"
    _aid: str | None = None

    def start(self, play: Play) -> None:
        self._aid = None
        super().start(play)

    def marks(self) -> Marks:
        return self.play.notes.marks()

    def note(self, character: str) -> None:
        letter = self.rules.normalize(character)
        if len(letter) == 1 and letter in self.rules.alphabet:
            self.play.cycle_note(letter)
            self.show_round()

    def on_keyboard_right_clicked(self, event: Keyboard.RightClicked) -> None:
        self.note(event.symbol)

    def played(self) -> None:
        super().played()
        common, solved = self.round.boards[0].clues[-1].reply if self.round.guesses else (0, 0)
        if common == self.rules.length and not solved and not self.play.record.over:
            self.say("The right letters, but another word", "accent")

    def action_aid(self) -> None:
        from app.widgets.aids import AIDS

        pages = [None, *AIDS, None]
        self._aid, self.coach.hinting = pages[pages.index(self._aid) + 1], False
        self.show_round()

    def action_list(self) -> None:
        self._aid = None
        super().action_list()

    @cached_property
    def _aids(self) -> "AidPanel":
        from app.widgets.aids import AidPanel

        return AidPanel()

    def panel(self, sheet: Sheet) -> Widget:
        if not self._aid or self.coach.hinting or self.play.record.over:
            return super().panel(sheet)
        self.play.use_help(self._aid)
        self._aids.show(self._aid, self.round.boards[0], self.play.notes)
        return self._aids
