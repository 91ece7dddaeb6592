"""The assistant, a clue at a time."""

from app.plain import lines
from app.plain.activity import Command, Lines, Prompt
from app.plain.games import TELLINGS
from app.plain.reviewing import Reviewing
from app.session.coach.assistant import Assistant
from app.session.coach.finder import Finder
from app.session.coach.hints import Hints
from app.session.player import Player
from app.session.work import Stop
from app.text.repairs import correction_text, diagnosis, nothing_fits
from app.text.rounds import game_name, labelled
from core import Setup
from core.coach import Correction
from core.phrases import counted

_CORRECTIONS = 5


class Assisting:
    def __init__(self, player: Player, setup: Setup, reviews: Reviewing, stop: Stop) -> None:
        self.setup, self._reviews, self._stop = setup, reviews, stop
        self._assistant = Assistant(player, setup)
        self._hints = Hints(self._assistant)
        self._corrections: list[Correction] = []
        self.commands = {
            "hint": Command(self._hint, "the next step of a hint"),
            "openers": Command(self._openers, "the best first guesses, by their whole games"),
            "list": Command(self._list, "the candidates", "[all]"),
            "board": Command(lambda _: self.begin(), "the clues so far"),
            "undo": Command(self._undo, "remove the last row, or another", "[ROW]"),
            "fix": Command(self._fix, "take one of the corrections offered", "[NUMBER]"),
            "clear": Command(self._clear, "remove every row"),
            "review": Command(self._review, "once it is finished, how good each guess was"),
            "log": Command(self._log, "once it is finished, add it to your statistics"),
        }

    @property
    def finder(self) -> Finder:
        return self._assistant.finder

    @property
    def prompt(self) -> Prompt:
        assistant = self._assistant
        if assistant.awaited:
            return Prompt(f"Feedback on {assistant.rules.capital(assistant.awaited)}: ")
        if assistant.round or assistant.solved:
            return Prompt("Command: ")
        if assistant.finished:
            return Prompt("The answer was: ")
        return Prompt(f"Your guess {len(assistant.rows) + 1}: ")

    def introduce(self) -> Lines:
        yield f"\nThe assistant: {game_name(self.setup)}."
        feedback = TELLINGS[self.setup.game].feedback
        yield f"Type each guess that you played, then its feedback: {feedback}."
        if self.setup.boards > 1:
            yield "Give each board's feedback, with / between. A solved board's is left empty."
        yield "Nothing is given away until you ask for !hint or !list."

    def begin(self) -> Lines:
        yield from lines.replay(self.setup.game, self._assistant.boards, "You guessed")
        yield from self._report()

    def take(self, text: str) -> Lines:
        assistant, rules = self._assistant, self._assistant.rules
        before, finished = assistant.rows, assistant.finished
        if not text:
            return
        if not assistant.tell(text) and not finished:
            if not text.isalnum():  # squares, or the line above them
                yield "Noted. After the squares, type each word in turn."
            return
        for label, board in labelled(assistant.boards):
            for clue in board.clues[len(before) :]:
                yield label + lines.clue(self.setup.game, rules, clue)
        yield from self._report()

    def _report(self) -> Lines:
        assistant = self._assistant
        assistant.awaited, self._corrections = "", []
        if repairs := next(assistant.repairs(self._stop), None):
            self._corrections = repairs.corrections[:_CORRECTIONS]
            yield f"{nothing_fits(assistant.boards, repairs.board)}. {diagnosis(repairs).text}"
            for number, correction in enumerate(self._corrections, 1):
                yield f"!fix {number} takes {correction_text(repairs.board, correction)}."
        elif not assistant.finished:
            yield from lines.standing(assistant.boards)
        elif assistant.round:
            guesses = counted(len(assistant.rows), "guess")
            result = f"Solved in {guesses}" if assistant.solved else "Lost"
            yield f"{result}. !review reviews it, !log logs it, and !clear starts another."
        else:
            yield "Out of tries. Type the answer, to review this game or log it."

    def _hint(self, _: str) -> Lines:
        return lines.hint(self._hints.climb(), self._assistant.boards, self._stop)

    def _openers(self, _: str) -> Lines:
        opening = self._assistant.opening
        self._hints.skip_to_top()
        yield "Searching whole games, which may take a minute."
        yield from lines.hint(opening.ranking, opening.boards, self._stop)

    def _list(self, text: str) -> Lines:
        return lines.candidates(self._assistant.see_candidates(), every=text.lower() == "all")

    def _undo(self, text: str) -> Lines:
        rows = len(self._assistant.rows)
        if text or not self._assistant.awaited:
            self._assistant.put(lines.number(text or str(rows), rows, "row") - 1)
        return self.begin()

    def _fix(self, text: str) -> Lines:
        number = lines.number(text or "1", len(self._corrections), "correction")
        self._assistant.correct(self._corrections[number - 1])
        return self.begin()

    def _clear(self, _: str) -> Lines:
        self._assistant.clear()
        return self._report()

    def _review(self, _: str) -> Lines:
        return self._reviews.show(self._assistant.review())

    def _log(self, _: str) -> Lines:
        self._assistant.log()
        yield "Logged in your statistics, under “played elsewhere”."
