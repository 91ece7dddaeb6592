"""Turn-by-turn advice for a Discord user on a game that they are playing elsewhere."""

from typing import Self

from app.session.accounts.quotas import results_until_stopped
from app.session.chat.member import Member
from app.session.coach.assistant import Assistant
from core import Advice, GameError, Setup
from core.coach.corrections import Repairs

_NO_GUESS = ""
"""The value of the awaited guess while no guess awaits its feedback."""


class Consultation:
    """A session in which the bot suggests guesses, and a member reports the feedback on each.

    The game itself is played elsewhere. A member has one consultation for each set-up, which is
    stored whenever it changes. Each guess with its feedback is called a row.
    """

    def __init__(self, member: Member, setup: Setup, awaited_guess: str = "") -> None:
        """Open a chat member's assistant, which advises on a game that they play elsewhere.

        `awaited_guess` is the guess that their next feedback will apply to, if there is one.
        """
        self._account = member.account
        self.assistant = Assistant(member.player, setup)
        self.assistant.guess_awaiting_feedback = awaited_guess

    @property
    def name(self) -> str:
        """The key that identifies this consultation to `resume`, which is its set-up's key."""
        return self.assistant.setup.key

    @classmethod
    def start(cls, member: Member, setup: Setup, clues: str | None) -> Self:
        """Open a member's consultation for a set-up.

        `clues`, such as `crane=bybbg moist=bbgbb`, replace any stored rows. Without them, an
        unfinished game is continued, and a finished one is cleared.
        """
        consultation = cls(member, setup)
        if clues:
            with member.account.quotas.solver.spending():
                consultation._replace_rows(clues)
        elif consultation.assistant.finished:
            consultation.clear()
        return consultation

    @classmethod
    def resume(cls, member: Member, name: str) -> Self:
        """Return the member's stored consultation of this name, or raise `GameError`."""
        stored = member.account.stored_value(_storage_key(name))
        if not stored:
            raise GameError("That game is no longer in your history")
        options, awaited_guess = stored
        return cls(member, Setup.from_dict(options), awaited_guess)

    def tell(self, text: str) -> None:
        """Apply what the member typed, charging their solver quota, or raise `GameError`.

        The text may be the feedback on the suggested guess, another guess that they played instead,
        or complete clues such as `crane=bybbg`.
        """
        with self._account.quotas.solver.spending():  # checking clues may sift a million codes
            self._tell_assistant(text)

    def _tell_assistant(self, text: str) -> None:
        """Pass a typed guess, feedback or clues to the assistant, and store its pending guess.

        This raises `GameError` if the game is finished, if its clues contradict each other, or if
        the text can't be understood.
        """
        assistant = self.assistant
        if assistant.finished:
            raise GameError("This game is finished")
        if assistant.stuck_board:
            raise GameError("Nothing fits the clues so far: undo the one that is wrong")
        added_rows = assistant.tell(text)
        # A guess without feedback rightly adds no row, since its feedback is to come next.
        is_lone_guess = text.isalnum()  # one word, with no `=` or spaces
        if not added_rows and not is_lone_guess:
            raise GameError("Give each guess with its feedback, as GUESS=FEEDBACK")
        self._await_feedback_on(assistant.guess_awaiting_feedback)

    def _replace_rows(self, clues: str) -> None:
        """Replace the game so far with typed clues, such as `crane=bybbg moist=bbgbb`.

        If any clue can't be read, the old rows are restored and the `GameError` is raised again.
        """
        old_rows = self.assistant.rows
        self.clear()
        is_lone_guess = "=" not in clues
        if not is_lone_guess:
            clues = "\n".join(clues.split())  # the assistant takes one clue on each line
        try:
            self._tell_assistant(clues)
        except GameError:
            # The board is empty, so writing the old rows at index 0 restores it.
            self.assistant.replace_row(0, *old_rows)
            raise

    def undo(self) -> None:
        """Remove the last guess and its feedback, or raise `GameError` if there is none."""
        if not self.assistant.rows:
            raise GameError("There is nothing to undo")
        last_row = len(self.assistant.rows) - 1
        self.assistant.delete_row(last_row)
        self._await_feedback_on(_NO_GUESS)

    def clear(self) -> None:
        """Remove every guess and its feedback, to start a new game."""
        self.assistant.clear()
        self._await_feedback_on(_NO_GUESS)

    def advise(self) -> Advice | Repairs | None:
        """Run the solver, and return what the member should do next.

        The result is normally `Advice`, whose best guess is stored as the one that awaits feedback.
        It is `Repairs`, the likely mistakes in the clues, if no secret fits them, and None if the
        game is over. This raises `TooBusy` if the member's solver quota is used up.
        """
        assistant = self.assistant
        if assistant.solved:
            return None
        with self._account.quotas.solver.spending() as stop:
            # This comes before the test for a lost game, since a wrong clue may be why it was lost.
            if assistant.stuck_board:
                return results_until_stopped(assistant.repairs, stop)[0]  # it yields only once
            if assistant.finished:
                return None
            # The solver yields better and better advice, so the last is the best.
            advice = results_until_stopped(assistant.situation.advice, stop)[-1]
        self._await_feedback_on(advice.suggestions[0].guess)
        return advice

    def _await_feedback_on(self, guess: str) -> None:
        """Set and store the guess that the next feedback will apply to. "" means no guess."""
        self.assistant.guess_awaiting_feedback = guess
        # These two are what `resume` reads back. The assistant stores the rows itself.
        options = self.assistant.setup.to_dict()
        self._account.store_value(_storage_key(self.name), [options, guess])


def _storage_key(name: str) -> str:
    """Return the key under which a member's history keeps the consultation of this name."""
    return f"{name} consultation"
