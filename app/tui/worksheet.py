"""Editing the assistant's board: a row's guess first and then, without a pause, its feedback."""

from app.session.coach.assistant import Assistant
from app.session.coach.clues import ClueRow
from app.tui.draft import Draft
from core import BadReply, Reply


class Worksheet:
    def __init__(self, assistant: Assistant) -> None:
        self.assistant, self._rules = assistant, assistant.rules
        self.draft = Draft(self._rules, lambda: None)
        self._zero = (0,) * len(self._rules.score(*[self._rules.lexicon.guesses[0]] * 2))
        self._digits = len(self._keys(self._zero))
        self.select()

    def select(self, row: int | None = None) -> None:
        """Any row that has a clue, or by default the one after them."""
        guesses = [turn.guess for turn in self.assistant.rows]
        self.row = len(guesses) if row is None else max(0, min(row, len(guesses)))
        self.draft.put(guesses[self.row] if self.revisiting else "")
        self.feedback = ""
        self.entered: dict[int, Reply] = {}
        """This row's feedback on the boards before the one being scored."""

    @property
    def board(self) -> int:
        """The one being scored."""
        waiting = (n for n in self.assistant.open_boards(self.row) if n not in self.entered)
        return next(waiting, 0)

    @property
    def revisiting(self) -> bool:
        return self.row < len(self.assistant.rows)

    @property
    def at_end(self) -> bool:
        """Whether the game is finished, with no row under edit."""
        return self.assistant.finished and not self.revisiting

    @property
    def scoring(self) -> bool:
        return len(self.draft.guess) == self._rules.length and not self.at_end

    @property
    def reply(self) -> Reply | None:
        """The feedback so far, or else what the row had or was given by a paste."""
        if self.feedback:
            return self._parse(self.feedback)
        if not self.scoring:
            return None
        assistant = self.assistant
        replies = assistant.rows[self.row].replies if self.revisiting else assistant.next_replies
        return replies[self.board] if replies else None

    def paste(self, text: str) -> None:
        """A word goes into the row, and anything else is clues or feedback. Raises `GameError`."""
        if self.at_end or (not self.scoring and text.strip().isalnum()):
            self.draft.paste(text)
        else:
            self.assistant.take(text, self.row, self.draft.guess if self.scoring else "")
            self.select()

    def mark(self, character: str) -> None:
        """One more key of feedback. Raises `BadReply`."""
        if len(self.feedback) < self._digits:
            self._parse(self.feedback + character)
            self.feedback += character

    def cycle(self, row: int, place: int) -> None:
        """A click: the next colour where each tile has its own, and otherwise the next reply."""
        if row != self.row:
            self.select(row)
        reply = self.reply
        if len(self._zero) == self._rules.length:
            reply = tuple((m + (n == place)) % 3 for n, m in enumerate(reply or self._zero))
        else:
            replies = self._rules.replies
            reply = replies[(replies.index(reply) + 1) % len(replies) if reply in replies else 0]
        self.feedback = self._keys(reply)
        if self.revisiting and len(self.assistant.boards) == 1:
            self.enter()

    def erase(self) -> None:
        if self.feedback:
            self.feedback = self.feedback[:-1]
        elif self.entered:
            self.entered.popitem()
        elif self.draft.guess:
            self.draft.erase()
        else:
            self.remove()

    def remove(self) -> None:
        self.assistant.put(self.row)
        self.select()

    def enter(self) -> None:
        """Raises `GameError` if the row isn't complete."""
        guess, reply = self._rules.read(self.draft.guess), self.reply
        if self.at_end:
            self.assistant.reveal(guess)
        elif reply is None or 0 < len(self.feedback) < self._digits:
            raise BadReply("The feedback isn't complete")
        else:
            self.entered[self.board], self.feedback = reply, ""
            if len(self.entered) >= len(self.assistant.open_boards(self.row)):
                replies = map(self.entered.get, range(len(self.assistant.boards)))
                self.assistant.put(self.row, ClueRow(guess, tuple(replies)))
                self.select()

    def _parse(self, keys: str) -> Reply:
        return self._rules.parse_reply(keys.ljust(self._digits, "0"))

    def _keys(self, reply: Reply) -> str:
        """What to type for a reply."""
        return self._rules.format_reply(reply).replace(",", "").replace("solved", "w")
