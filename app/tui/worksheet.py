"""Editing the assistant's board: a row's guess first and then, without a pause, its feedback."""

from app.session.coach.assistant import Assistant
from app.session.coach.clues import ClueRow
from app.session.coach.shares import looks_like_share
from app.tui.draft import Draft
from core import BadReply, Mark, Reply
from core.games.rules import SOLVED

_SOLVED_KEY = "w"  # one key stands for a win, in a game whose replies have a word for it


class Worksheet:
    """The editing state of the assistant, in which a player enters a game played elsewhere.

    One row is edited at a time. The player types its guess, and then the feedback (the reply) that
    each unsolved board gave. The finished row is then stored in the assistant.
    """

    def __init__(self, assistant: Assistant) -> None:
        """Start editing the first empty row of the assistant's board."""
        self.assistant = assistant
        self._rules = assistant.rules
        # Every reply in a game has the same length, so score any guess to find it.
        any_guess = self._rules.lexicon.guesses[0]
        reply_length = len(self._rules.score(any_guess, any_guess))
        self._all_misses: Reply = (0,) * reply_length
        self._feedback_length = len(self._format_feedback(self._all_misses))
        """How many keys it takes to type a reply."""

        self.row = 0
        """The index of the row being edited."""
        self.draft = Draft(self._rules)
        self.feedback = ""
        """The characters of feedback that have been typed so far for the current board."""
        self.entered_replies: dict[int, Reply] = {}
        """The replies that have already been entered for this row, by board index."""
        self.select_new_row()

    @property
    def board(self) -> int:
        """The index of the board that typed feedback is for: the first that still needs some."""
        for board in self.assistant.open_boards(self.row):
            if board not in self.entered_replies:
                return board
        return 0  # no board needs any, as when all are solved

    @property
    def is_editing_stored_row(self) -> bool:
        """Whether the row being edited was stored earlier, as opposed to being a new row."""
        return self.row < len(self.assistant.rows)

    @property
    def is_at_end(self) -> bool:
        """Whether the game is finished, and no earlier row is being edited."""
        return self.assistant.finished and not self.is_editing_stored_row

    @property
    def is_typing_feedback(self) -> bool:
        """Whether the row's guess is complete, so that keys now type its feedback."""
        return len(self.draft.guess) == self._rules.length and not self.is_at_end

    @property
    def reply(self) -> Reply | None:
        """The feedback to show for the current row and board, or None if there is none yet.

        Feedback that is being typed comes first. Otherwise, once the guess is complete, it is the
        reply already stored for the row, or one that was pasted as coloured squares without a word.
        """
        if self.feedback:
            return self._parse_feedback(self.feedback)
        if not self.is_typing_feedback:  # the guess is incomplete, or the game is over
            return None
        replies: tuple[Reply | None, ...] | None
        if self.is_editing_stored_row:
            replies = self.assistant.rows[self.row].replies
        else:
            replies = self.assistant.pasted_replies  # pasted ahead of their guess, or None
        return replies[self.board] if replies else None

    @property
    def pasted_replies(self) -> dict[int, Reply]:
        """The replies that were pasted for this row, by board index, once its guess is complete.

        There are none if the player has begun to type others, or if an unsolved board lacks one.
        """
        pasted = self.assistant.pasted_replies
        has_typed_feedback = bool(self.feedback or self.entered_replies)
        is_new_guess = self.is_typing_feedback and not self.is_editing_stored_row
        if not pasted or has_typed_feedback or not is_new_guess:
            return {}
        replies = {}
        for board in self.assistant.open_boards(self.row):
            reply = pasted[board]
            if reply is None:
                return {}
            replies[board] = reply
        return replies

    def select(self, row: int) -> None:
        """Start editing the row with this index, and discard anything that was being typed.

        The index is clamped to the stored rows and the one new row after them.
        """
        clue_rows = self.assistant.rows
        self.row = max(0, min(row, len(clue_rows)))
        if self.is_editing_stored_row:
            self.draft.replace(clue_rows[self.row].guess)
        else:
            self.draft.clear()
        self.feedback = ""
        self.entered_replies = {}

    def select_new_row(self) -> None:
        """Start editing a new row, after the last stored one."""
        self.select(len(self.assistant.rows))

    def paste(self, text: str) -> None:
        """Handle pasted text, which may be a single word, feedback, or whole rows with feedback.

        A word is typed into the row, as is any text but a share once the game has ended. Anything
        else is parsed and stored by the assistant, starting at the current row.
        """
        is_word = not self.is_typing_feedback and text.strip().isalnum()
        may_be_answer = self.is_at_end and not looks_like_share(text)
        if is_word or may_be_answer:
            self.draft.paste(text)
            return
        # If the row already has its guess, the text may be just the feedback on it.
        guess = self.draft.guess if self.is_typing_feedback else ""
        self.assistant.enter_clues(text, self.row, guess)
        self.select_new_row()

    def type_feedback(self, character: str) -> None:
        """Append a character to the typed feedback, unless that is already complete.

        A character that isn't valid feedback raises `BadReply`, and changes nothing.
        """
        if len(self.feedback) < self._feedback_length:
            longer = self.feedback + character
            self._parse_feedback(longer)  # only to raise if it is invalid
            self.feedback = longer

    def cycle_feedback(self, row: int, place: int) -> None:
        """Change a row's feedback to its next value, after a click on the tile at `place`.

        In a game like Wordle, that tile takes its next colour. In a game whose feedback is a count,
        the whole row takes the next possible reply. A change to a stored row of a single board is
        saved at once.
        """
        if row != self.row:
            self.select(row)
        # A Wordle reply has a mark for each letter. A reply of counts has only one or two numbers.
        reply_length = len(self._all_misses)
        has_mark_for_each_place = reply_length == self._rules.length
        if has_mark_for_each_place:
            reply = self._reply_with_next_mark(place)
        else:
            reply = self._next_possible_reply()
        self.feedback = self._format_feedback(reply)
        if self.is_editing_stored_row and len(self.assistant.boards) == 1:
            self.enter()

    def _reply_with_next_mark(self, place: int) -> Reply:
        """Return the row's reply with the tile at `place` cycled to its next colour."""
        marks = list(self.reply or self._all_misses)
        marks[place] = (marks[place] + 1) % len(Mark)
        return tuple(marks)

    def _next_possible_reply(self) -> Reply:
        """Return the reply after the current one among all possible replies, wrapping around."""
        replies = self._rules.replies
        reply = self.reply
        if reply not in replies:
            return replies[0]
        return replies[(replies.index(reply) + 1) % len(replies)]

    def erase(self) -> None:
        """Undo the latest input, as Backspace does.

        That is a character of feedback if there is one, or else the previous board's reply, or else
        a letter of the guess. If the row is empty, it is removed.
        """
        if self.feedback:
            self.feedback = self.feedback[:-1]
        elif self.entered_replies:
            self.entered_replies.popitem()
        elif self.draft.guess:
            self.draft.erase()
        else:
            self.remove_row()

    def remove_row(self) -> None:
        """Remove the current row from the assistant, and start editing a new row."""
        self.assistant.delete_row(self.row)
        self.select_new_row()

    def enter(self) -> None:
        """Accept the current board's feedback, and store the row once every board has had its own.

        Pasted feedback is accepted for all the boards at once. If the game has ended, the typed
        word is taken as the answer to a lost board instead. An incomplete guess or incomplete
        feedback raises `GameError`.
        """
        guess = self._rules.read(self.draft.guess)
        if self.is_at_end:
            self.assistant.reveal(guess)
            return

        if self.pasted_replies:
            self.entered_replies = self.pasted_replies
            self._store_row(guess)
            return

        reply = self.reply
        is_half_typed = 0 < len(self.feedback) < self._feedback_length
        if reply is None or is_half_typed:  # None if nothing was typed, stored or pasted
            raise BadReply("The feedback isn't complete")
        self.entered_replies[self.board] = reply
        self.feedback = ""
        if len(self.entered_replies) >= len(self.assistant.open_boards(self.row)):
            self._store_row(guess)

    def _store_row(self, guess: str) -> None:
        """Give the assistant this row's guess and replies, and go on to a new row."""
        board_count = len(self.assistant.boards)
        replies = tuple(self.entered_replies.get(board) for board in range(board_count))
        self.assistant.replace_row(self.row, ClueRow(guess, replies))
        self.select_new_row()

    def _parse_feedback(self, keys: str) -> Reply:
        """Parse typed feedback into a reply, padding any characters not yet typed with "0"."""
        return self._rules.parse_reply(keys.ljust(self._feedback_length, "0"))

    def _format_feedback(self, reply: Reply) -> str:
        """Return the characters that a player would type to enter this reply.

        Mastermind's "1,2" is typed as "12", and Jotto's "solved" as "w".
        """
        written = self._rules.format_reply(reply)
        if written == SOLVED:
            return _SOLVED_KEY
        return written.replace(",", "")
