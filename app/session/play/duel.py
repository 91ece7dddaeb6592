"""A duel in progress: the choice of secrets, and then each side's turns."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from app.session.play.sitting import Play
from app.session.work import Stop, never
from core import Board, Duel, NotAWord, Notes, Opponent, Record, Refusal, Repeat, Rival, Round

if TYPE_CHECKING:
    from core.solver import Move


class DuelPlay(Play):
    """A secret still to be chosen is empty, and the duel isn't stored until there is none."""

    remark = ""
    """What the computer said of its last guess."""
    lingering = False
    """Whether the side that has just played still has the screen, until `pass_turn`."""
    _pondered: "tuple[Board, Move] | None" = None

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
    def duel(self) -> Duel:
        # Until there is a secret, an empty sheet can do without the whole dictionary.
        theirs = self.player.rival_rules(self.record) if self.rival.secret else self.rules
        return self.record.replay_duel(self.rules, theirs)

    # Whose turn it is

    @property
    def choosing(self) -> int | None:
        """Which side has yet to choose its secret."""
        return 0 if not self.rival.secret else 1 if not self.record.secrets[0] else None

    @property
    def under_way(self) -> bool:
        return self.choosing is None and super().under_way

    def require_under_way(self) -> None:
        if self.choosing is not None:
            raise Refusal("That works once the guessing has begun")
        super().require_under_way()

    @property
    def computer_to_play(self) -> bool:
        return self.under_way and self.duel.rival_to_play and not self.between_friends

    @property
    def friend_to_play(self) -> bool:
        """Whether it is Player 2 who has the keyboard."""
        return self.under_way and self.between_friends and self.duel.rival_to_play != self.lingering

    def pass_turn(self) -> None:
        self.lingering = False

    @property
    def guessing(self) -> Round:
        return self.duel.rival if self.friend_to_play else self.round

    @property
    def turn(self) -> object:
        return self.friend_to_play, self.situation

    @property
    def notes(self) -> Notes:
        return self.rival.notes if self.friend_to_play else self.record.notes

    def _with_notes(self, record: Record, change: Callable[[Notes], Notes]) -> Record:
        if self.friend_to_play and record.rival:
            return replace(record, rival=record.rival._replace(notes=change(record.rival.notes)))
        return super()._with_notes(record, change)

    # Moves

    def choose(self, text: str | None = None) -> None:
        """Takes the next secret, or draws one. Raises a `Refusal`."""
        record = self.record
        try:
            if text is None:
                known = record.setup.changed(opponent=Opponent.CASUAL)
                [text] = known.draw(self.player.library.rules(known), self.player.rng)
            secret = self.player.rival_rules(record).accept(text)
        except (NotAWord, Repeat) as refusal:
            if not self.between_friends:
                raise
            raise type(refusal)("That word can't be the secret") from None  # the friend may look
        if self.choosing == 0:
            self.record = replace(record, rival=self.rival._replace(secret=secret))
        else:
            self.record = replace(record, secrets=(secret,))
        if self.under_way:
            self._change(lambda latest: latest)

    def guess(self, text: str, *, careful: bool = False) -> Round:
        """By the person whose turn it is. If they typed ahead, the computer moves first."""
        self.let_computer_play()
        self.require_under_way()
        if self.lingering:
            raise Refusal("The turn hasn't been passed yet")
        guessed = super().guess(text, careful=careful)
        self.lingering = self.between_friends and self.under_way and not guessed.won
        if guessed.won:
            self.let_computer_play()  # its last reply
        return guessed

    def _after(self, text: str) -> Duel:
        return self.duel.play(text)

    def give_up(self) -> None:
        """For whoever has the keyboard."""
        self.require_under_way()
        duel, resigned = self.duel, self.guessing.give_up()
        ended = (
            replace(duel, rival=resigned) if self.friend_to_play else replace(duel, player=resigned)
        )
        self.lingering = False
        self._advance(ended)

    def ponder(self, stop: Stop) -> Iterator["Move"]:
        """Works out the computer's move ahead of time. A resumed duel gets the same one."""
        from core.solver import opponent_move  # not before the first frame

        record, pondered = self.record, self._pondered
        duel = record.replay_duel(self.rules, self.player.rival_rules(record))
        if not duel.rival_to_play:  # a quick player has had it move before this thread began
            return
        [board] = duel.rival.boards
        if not pondered or pondered[0] != board:
            level, rng = (
                Opponent(record.setup.opponent or ""),
                Random(f"{record.secrets} {record.guesses or board.guesses}"),
            )
            self._pondered = pondered = board, opponent_move(board, level, rng)
        yield pondered[1]

    def let_computer_play(self) -> None:
        """For as long as it is its turn."""
        while self.computer_to_play:
            self.computer_guesses()

    def computer_guesses(self) -> None:
        """Once, if it is its turn."""
        if self.computer_to_play:
            [move] = self.ponder(never)
            self._advance(self.duel.play(move.guess))
            self.remark = move.remark
