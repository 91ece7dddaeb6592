"""Editing the assistant's board: a row's guess first and then, without a pause, its feedback."""

from app.session.coach.assistant import Assistant
from app.session.coach.clues import ClueRow
from app.tui.draft import Draft
from core import BadReply, Mark, Reply
from core.games.rules import SOLVED

_SOLVED_KEY = "w"  # one key stands for a win, in a game whose replies have a word for it


class Worksheet:
    """The row of the assistant's board that is being edited, with what has been typed for it."""

    def __init__(self, assistant: Assistant) -> None:
        self.assistant = assistant
        self._rules = assistant.rules
        any_guess = self._rules.lexicon.guesses[0]
        reply_length = len(self._rules.score(any_guess, any_guess))
        self._all_misses: Reply = (0,) * reply_length
        self._feedback_length = len(self._keys_for(self._all_misses))
        """How many keys it takes to type a reply."""

        self.row = 0
        self.draft = Draft(self._rules)
        self.feedback = ""
        """The keys of feedback that have been typed for the board being scored."""
        self.entered: dict[int, Reply] = {}
        """This row's replies on the boards before the one being scored, by their numbers."""
        self.select_new_row()

    @property
    def board(self) -> int:
        """The number of the board whose feedback is being typed."""
        for board in self.assistant.open_boards(self.row):
            if board not in self.entered:
                return board
        return 0

    @property
    def revisiting(self) -> bool:
        """Whether the row being edited already has a clue."""
        return self.row < len(self.assistant.rows)

    @property
    def at_end(self) -> bool:
        """Whether the game is finished, with none of its rows being edited."""
        return self.assistant.finished and not self.revisiting

    @property
    def scoring(self) -> bool:
        """Whether the row's guess is complete, so that keys now type its feedback."""
        return len(self.draft.guess) == self._rules.length and not self.at_end

    @property
    def reply(self) -> Reply | None:
        """The feedback typed so far, or else the reply that the row had or a paste gave it."""
        if self.feedback:
            return self._parse_feedback(self.feedback)
        if not self.scoring:
            return None
        replies = self.assistant.next_replies
        if self.revisiting:
            replies = self.assistant.rows[self.row].replies
        return replies[self.board] if replies else None

    def select(self, row: int) -> None:
        """Begin to edit the nearest row that has a clue or is the first without one."""
        clue_rows = self.assistant.rows
        self.row = max(0, min(row, len(clue_rows)))
        if self.revisiting:
            self.draft.replace(clue_rows[self.row].guess)
        else:
            self.draft.clear()
        self.feedback = ""
        self.entered = {}

    def select_new_row(self) -> None:
        """Begin to edit the row after the last clue."""
        self.select(len(self.assistant.rows))

    def paste(self, text: str) -> None:
        """Put a pasted word in the row, and read any other paste as clues or feedback."""
        is_word = not self.scoring and text.strip().isalnum()
        if is_word or self.at_end:
            self.draft.paste(text)
            return
        guess = self.draft.guess if self.scoring else ""
        self.assistant.take(text, self.row, guess)
        self.select_new_row()

    def type_feedback(self, character: str) -> None:
        """Add a key to the feedback, unless it is complete. A wrong key raises `BadReply`."""
        if len(self.feedback) < self._feedback_length:
            longer = self.feedback + character
            self._parse_feedback(longer)
            self.feedback = longer

    def cycle_feedback(self, row: int, place: int) -> None:
        """Step a clicked tile to its next colour or, if tiles have none, its row's reply."""
        if row != self.row:
            self.select(row)
        has_mark_for_each_place = len(self._all_misses) == self._rules.length
        if has_mark_for_each_place:
            reply = self._reply_with_next_mark(place)
        else:
            reply = self._next_possible_reply()
        self.feedback = self._keys_for(reply)
        if self.revisiting and len(self.assistant.boards) == 1:
            self.enter()

    def _reply_with_next_mark(self, place: int) -> Reply:
        """Return the row's reply with the mark in one place stepped on to the next."""
        marks = list(self.reply or self._all_misses)
        marks[place] = (marks[place] + 1) % len(Mark)
        return tuple(marks)

    def _next_possible_reply(self) -> Reply:
        """Return the reply that follows the row's own among all that the game has."""
        replies = self._rules.replies
        reply = self.reply
        if reply not in replies:
            return replies[0]
        return replies[(replies.index(reply) + 1) % len(replies)]

    def erase(self) -> None:
        """Take back a key of feedback, or else a board's reply, a letter or the whole row."""
        if self.feedback:
            self.feedback = self.feedback[:-1]
        elif self.entered:
            self.entered.popitem()
        elif self.draft.guess:
            self.draft.erase()
        else:
            self.remove_row()

    def remove_row(self) -> None:
        self.assistant.put(self.row)
        self.select_new_row()

    def enter(self) -> None:
        """Accept the feedback for one board or, after the last row, the answer.

        It raises `GameError` if the guess or the feedback isn't complete.
        """
        guess = self._rules.read(self.draft.guess)
        if self.at_end:
            self.assistant.reveal(guess)
            return

        reply = self.reply
        is_half_typed = 0 < len(self.feedback) < self._feedback_length
        if reply is None or is_half_typed:
            raise BadReply("The feedback isn't complete")
        self.entered[self.board] = reply
        self.feedback = ""
        if len(self.entered) >= len(self.assistant.open_boards(self.row)):
            self._store_row(guess)

    def _store_row(self, guess: str) -> None:
        """Give the assistant this row's guess and replies, and go on to a new row."""
        board_count = len(self.assistant.boards)
        replies = tuple(self.entered.get(board) for board in range(board_count))
        self.assistant.put(self.row, ClueRow(guess, replies))
        self.select_new_row()

    def _parse_feedback(self, keys: str) -> Reply:
        """Return the reply that some keys spell, with zeros for those not yet typed."""
        return self._rules.parse_reply(keys.ljust(self._feedback_length, "0"))

    def _keys_for(self, reply: Reply) -> str:
        """Return the keys that a player would type for a reply."""
        written = self._rules.format_reply(reply)
        if written == SOLVED:
            return _SOLVED_KEY
        return written.replace(",", "")
