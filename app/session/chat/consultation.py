"""The assistant, for a member: it names a guess each turn, and takes the feedback on it."""

from typing import Self

from app.session.accounts.member import Member
from app.session.accounts.quotas import until_stopped
from app.session.coach.assistant import Assistant
from core import Advice, GameError, Setup
from core.coach.corrections import Repairs


class Consultation:
    """A member has one for each set-up, which is stored as it changes."""

    def __init__(self, member: Member, setup: Setup, guess: str = "") -> None:
        self._member, self.assistant = member, Assistant(member.player, setup)
        self.assistant.awaited = guess

    @property
    def name(self) -> str:
        """What finds it again."""
        return self.assistant.setup.key

    @classmethod
    def opened(cls, member: Member, setup: Setup, clues: str | None) -> Self:
        """Without clues, it goes on with an unfinished game."""
        consultation = cls(member, setup)
        if clues:
            with member.quotas.solver.spending():
                consultation._start_from(clues)
        elif consultation.assistant.finished:
            consultation.clear()
        return consultation

    @classmethod
    def resumed(cls, member: Member, name: str) -> Self:
        if not (kept := member.recall(f"{name} consultation")):
            raise GameError("That game is no longer in your history")
        setup, guess = kept
        return cls(member, Setup.from_dict(setup), guess)

    def take(self, text: str) -> None:
        """Feedback, a guess of their own, or whole clues. Raises `GameError`."""
        with self._member.quotas.solver.spending():  # checking clues may sift a million codes
            self._take(text)

    def _take(self, text: str) -> None:
        assistant = self.assistant
        if assistant.finished:
            raise GameError("This game is finished")
        if assistant.stuck:
            raise GameError("Nothing fits the clues so far: undo the one that is wrong")
        if not assistant.tell(text) and not text.isalnum():
            raise GameError("Give each guess with its feedback, as GUESS=FEEDBACK")
        self._await(assistant.awaited)

    def _start_from(self, clues: str) -> None:
        """GUESS=FEEDBACK, with spaces between. The old rows stay unless all can be read."""
        before = self.assistant.rows
        self.clear()
        try:
            self._take("\n".join(clues.split()) if "=" in clues else clues)
        except GameError:
            self.assistant.put(0, *before)
            raise

    def undo(self) -> None:
        if not self.assistant.rows:
            raise GameError("There is nothing to undo")
        self.assistant.put(len(self.assistant.rows) - 1)
        self._await("")

    def clear(self) -> None:
        self.assistant.clear()
        self._await("")

    def advise(self) -> Advice | Repairs | None:
        """None, once the game is finished. Raises `TooBusy`."""
        assistant = self.assistant
        if assistant.solved:
            return None
        with self._member.quotas.solver.spending() as stop:
            if assistant.stuck:
                return until_stopped(assistant.repairs, stop)[0]
            if assistant.finished:
                return None
            advice = until_stopped(assistant.situation.advice, stop)[-1]
        self._await(advice.suggestions[0].guess)
        return advice

    def _await(self, guess: str) -> None:
        self.assistant.awaited, setup = guess, self.assistant.setup
        self._member.remember(f"{self.name} consultation", [setup.to_dict(), guess])
