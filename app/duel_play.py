"""A duel in progress: the choice of secrets, and then each side's turns."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from app.play import Play
from core import Duel, NotAWord, Notes, Opponent, Record, Refusal, Repeat, Rival, Rules

if TYPE_CHECKING:
    from core.solver import Move


class DuelPlay(Play):
    """A secret still to be chosen is empty, and the duel isn't stored until there is none."""

    @property
    def rival(self) -> Rival:
        return self.record.rival or Rival("")

    @property
    def between_friends(self) -> bool:
        return self.record.setup.opponent is Opponent.FRIEND

    @property
    def names(self) -> tuple[str, str]:
        """The player's and the rival's."""
        rival = str(self.record.setup.opponent).title()
        return ("Player 1", "Player 2") if self.between_friends else ("You", rival)

    @property
    def choosing(self) -> int | None:
        """Which side has yet to choose its secret."""
        return 0 if not self.rival.secret else 1 if not self.record.secrets[0] else None

    @property
    def rival_rules(self) -> Rules:
        return self._library.rival_rules(self.record)

    @property
    def duel(self) -> Duel:
        # Until there is a secret, an empty sheet can do without the whole dictionary.
        return self.record.replay_duel(
            self.rules, self.rival_rules if self.rival.secret else self.rules
        )

    @property
    def computer_to_play(self) -> bool:
        return self.choosing is None and self.duel.rival_to_play and not self.between_friends

    @property
    def friend_to_play(self) -> bool:
        return self.choosing is None and self.duel.rival_to_play and self.between_friends

    @property
    def notes(self) -> Notes:
        return self.rival.notes if self.friend_to_play else self.record.notes

    def cycle_note(self, letter: str) -> None:
        if not self.friend_to_play:
            return super().cycle_note(letter)
        notes = self.notes.cycled(letter)
        return self._change(lambda r: replace(r, rival=r.rival and r.rival._replace(notes=notes)))

    def choose(self, text: str | None = None) -> None:
        """Takes the next secret, or draws one. Raises a `Refusal`."""
        record = self.record
        try:
            if text is None:
                known = record.setup.changed(opponent=Opponent.CASUAL)
                [text] = known.draw(self._library.rules(known), Random())
            secret = self.rival_rules.accept(text)
        except (NotAWord, Repeat) as refusal:
            if not self.between_friends:
                raise
            raise type(refusal)("That word can't be the secret") from None  # the friend may look
        if self.choosing == 0:
            self.record = replace(record, rival=self.rival._replace(secret=secret))
        else:
            self.record = replace(record, secrets=(secret,))
        self._change(lambda latest: latest)

    def guess(self, text: str) -> None:
        """By whichever side's turn it is."""
        self._advance(self.duel.play(text))

    def give_up(self) -> None:
        if self.friend_to_play:
            raise Refusal("Only Player 1 can give up, since the history is theirs")
        self._advance(replace(self.duel, player=self.round.give_up()))

    def thinking(self) -> Callable[[], "Move"]:
        """The computer's next move, as work for any thread. A resumed duel gets the same one."""
        board, level = self.duel.rival.boards[0], Opponent(self.record.setup.opponent or "")
        rng = Random(f"{self.record.secrets} {self.record.guesses}")

        def think() -> "Move":
            from core.solver import opponent_move

            return opponent_move(board, level, rng)

        return think

    def _change(self, change: Callable[[Record], Record]) -> None:
        if self.choosing is None:
            super()._change(change)
