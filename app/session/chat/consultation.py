"""The assistant, for a member: it names a guess each turn, and takes the feedback on it."""

from typing import Self

from app.session.accounts.quotas import results_until_stopped
from app.session.chat.member import Member
from app.session.coach.assistant import Assistant
from core import Advice, GameError, Setup
from core.coach.corrections import Repairs


class Consultation:
    """Advice on a game that a member plays elsewhere.

    A member has one for each set-up, and it is stored as it changes.
    """

    def __init__(self, member: Member, setup: Setup, awaited_guess: str = "") -> None:
        self._account = member.account
        self.assistant = Assistant(member.player, setup)
        self.assistant.awaited = awaited_guess

    @property
    def name(self) -> str:
        """The name by which `resume` finds it again."""
        return self.assistant.setup.key

    @classmethod
    def start(cls, member: Member, setup: Setup, clues: str | None) -> Self:
        """Start from these clues. Without any, go on with an unfinished game or start a new one."""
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
        stored = member.account.recall(_storage_key(name))
        if not stored:
            raise GameError("That game is no longer in your history")
        options, awaited_guess = stored
        return cls(member, Setup.from_dict(options), awaited_guess)

    def tell(self, text: str) -> None:
        """Take feedback, a guess of the member's own, or whole clues. It raises `GameError`."""
        with self._account.quotas.solver.spending():  # checking clues may sift a million codes
            self._tell_assistant(text)

    def _tell_assistant(self, text: str) -> None:
        """Pass typed text on to the assistant, or raise a `GameError` that says why it can't be."""
        assistant = self.assistant
        if assistant.finished:
            raise GameError("This game is finished")
        if assistant.stuck:
            raise GameError("Nothing fits the clues so far: undo the one that is wrong")
        added_a_row = assistant.tell(text)
        if not added_a_row and not text.isalnum():
            raise GameError("Give each guess with its feedback, as GUESS=FEEDBACK")
        self._await_feedback_on(assistant.awaited)

    def _replace_rows(self, clues: str) -> None:
        """Start again from clues such as `crane=bybbg moist=bbgbb`.

        The old rows stay unless all the clues can be read.
        """
        old_rows = self.assistant.rows
        self.clear()
        if "=" in clues:
            clues = "\n".join(clues.split())  # the assistant takes one clue on each line
        try:
            self._tell_assistant(clues)
        except GameError:
            self.assistant.put(0, *old_rows)
            raise

    def undo(self) -> None:
        """Take back the last row."""
        if not self.assistant.rows:
            raise GameError("There is nothing to undo")
        last_row = len(self.assistant.rows) - 1
        self.assistant.put(last_row)
        self._await_feedback_on("")

    def clear(self) -> None:
        """Take back every row."""
        self.assistant.clear()
        self._await_feedback_on("")

    def advise(self) -> Advice | Repairs | None:
        """Return what to guess next, or repairs if nothing fits, or None if the game is finished.

        It raises `TooBusy` beyond the member's quota.
        """
        assistant = self.assistant
        if assistant.solved:
            return None
        with self._account.quotas.solver.spending() as stop:
            if assistant.stuck:
                return results_until_stopped(assistant.repairs, stop)[0]
            if assistant.finished:
                return None
            advice = results_until_stopped(assistant.situation.advice, stop)[-1]
        self._await_feedback_on(advice.suggestions[0].guess)
        return advice

    def _await_feedback_on(self, guess: str) -> None:
        """Store which guess the next feedback is for. An empty one means that none is awaited."""
        self.assistant.awaited = guess
        options = self.assistant.setup.to_dict()
        self._account.remember(_storage_key(self.name), [options, guess])


def _storage_key(name: str) -> str:
    """Return the key under which a member's history keeps the consultation of this name."""
    return f"{name} consultation"
