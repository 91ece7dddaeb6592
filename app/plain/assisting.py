"""The assistant, a clue at a time."""

from app.plain import lines
from app.plain.activity import Command, Lines, Prompt
from app.plain.games import TELLINGS
from app.session.assistant import Assistant
from app.session.clues import Repairs
from app.session.finder import Finder
from app.session.player import Player
from app.session.work import Stop
from app.text.rounds import game_name
from core import Clue, GameError, Setup
from core.coach import Correction
from core.phrases import counted

_CORRECTIONS = 5


class Assisting:
    def __init__(self, player: Player, setup: Setup, stop: Stop) -> None:
        self.setup, self._stop = setup, stop
        self._assistant = Assistant(player, setup)
        self._guess = ""
        """One that waits for its feedback."""
        self._corrections: list[Correction] = []
        self.commands = {
            "hint": Command(lambda _: self._advise(), "the best guesses again"),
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
        return Finder(self._assistant.board)

    @property
    def prompt(self) -> Prompt:
        assistant = self._assistant
        if self._guess:
            return Prompt(f"Feedback on {assistant.rules.capital(self._guess)}: ")
        if assistant.round or assistant.board.solved:
            return Prompt("Command: ")
        if assistant.finished:
            return Prompt("The answer was: ")
        return Prompt(f"Your guess {len(assistant.board.clues) + 1}: ")

    def introduce(self) -> Lines:
        yield f"\nThe assistant: {game_name(self.setup)}."
        feedback = TELLINGS[self.setup.game].feedback
        yield f"Type each guess that you played, then its feedback: {feedback}."

    def begin(self) -> Lines:
        yield from lines.replay(self.setup.game, [self._assistant.board], "You guessed")
        yield from self._advise()

    def take(self, text: str) -> Lines:
        assistant, rules = self._assistant, self._assistant.rules
        before = assistant.board.clues
        if not text:
            return
        if assistant.round or assistant.board.solved:
            raise GameError("This game is finished, so it takes a command such as !log or !clear")
        if assistant.finished:
            assistant.reveal(text)
        elif not self._guess and text.isalnum():
            guess = rules.read(text)
            if not (reply := assistant.next_reply):
                self._guess = guess
                return
            assistant.put(len(before), Clue(guess, reply))
        else:
            assistant.take(text, guess=self._guess)
            if assistant.board.clues == before:  # squares, or the line above them
                yield "Noted. After the squares, type each word in turn."
                return
        yield from (
            lines.clue(self.setup.game, rules, c) for c in assistant.board.clues[len(before) :]
        )
        yield from self._advise()

    def _advise(self) -> Lines:
        assistant, board = self._assistant, self._assistant.board
        self._guess, self._corrections = "", []
        *_, news = None, *assistant.consult()(self._stop)
        if isinstance(news, Repairs):
            self._corrections = news.corrections[:_CORRECTIONS]
            yield f"Nothing fits. {news.diagnosis}"
            for number, correction in enumerate(self._corrections, 1):
                yield f"!fix {number} takes {news.describe(correction)}."
        elif news:
            yield from lines.standing([board])
            yield from lines.advice(news, [board])
        elif assistant.round:
            result = f"Solved in {counted(len(board.clues), 'guess')}" if board.solved else "Lost"
            yield f"{result}. !review reviews it, !log logs it, and !clear starts another."
        else:
            yield "Out of tries. Type the answer, to review this game or log it."

    def _list(self, text: str) -> Lines:
        return lines.candidates([self._assistant.board], every=text.lower() == "all")

    def _undo(self, text: str) -> Lines:
        rows = len(self._assistant.board.clues)
        if text or not self._guess:
            self._assistant.put(lines.number(text or str(rows), rows, "row") - 1)
        return self.begin()

    def _fix(self, text: str) -> Lines:
        number = lines.number(text or "1", len(self._corrections), "correction")
        self._assistant.correct(self._corrections[number - 1])
        return self.begin()

    def _clear(self, _: str) -> Lines:
        self._assistant.clear()
        return self._advise()

    def _review(self, _: str) -> Lines:
        return lines.review(self._assistant.review(), self._stop)

    def _log(self, _: str) -> Lines:
        self._assistant.log()
        yield "Logged in your statistics, under “played elsewhere”."
