"""A round in progress, in step with the history."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from app.session.play.warnings import clue_warning, trap_warning
from app.session.player import Player
from app.session.work import Situation, Work
from core import (
    Duel,
    Mark,
    Notes,
    Record,
    Refusal,
    Round,
    RoundOver,
    Source,
    Wordle,
    Words,
    WrongSymbol,
)
from core.board import with_notes
from core.history.match import leads_on

_SIDES = {"in": Mark.EXACT, "out": Mark.MISS, "clear": None}


class MovedOn(Refusal):
    """Another copy of the program played this round first."""


class Doubt(Refusal):
    """A repeated guess, or the clue warning. The same guess again is played."""


class Play:
    """Each change is committed before it shows in `round`, so what a player sees is saved."""

    def __init__(self, player: Player, record: Record) -> None:
        self.player, self.record, self.rules = player, record, player.rules_of(record)
        setup = record.setup
        widened = record.source is not Source.RANDOM and setup.words is Words.ALL
        self.sequel = setup.changed(words=Words.COMMON) if widened else setup
        """The set-up of the next round. It isn't on any word just because a friend's was."""
        self.listing = False
        """Whether the candidates are listed at each turn."""
        self._count_asked = False
        self._doubted: tuple[object, str] | None = None
        self.list_candidates(setup.words is Words.SCRABBLE and not record.over)

    @property
    def round(self) -> Round:
        """The player's own."""
        return self.record.replay(self.rules)

    @property
    def guessing(self) -> Round:
        """The round in which the person at the keyboard guesses."""
        return self.round

    @property
    def situation(self) -> Situation:
        round = self.guessing
        return Situation(round.boards, round.tries_left, self.player.settings["vocabulary"])

    @property
    def turn(self) -> object:
        """Equal for as long as the same person is to make the same guess."""
        return self.situation

    @property
    def under_way(self) -> bool:
        return not self.record.over

    @property
    def kept(self) -> bool:
        """Whether it is stored, to be resumed."""
        history = self.player.history
        return self.under_way and history.get(self.record.id) is not None and not history.problem

    @property
    def leads_on(self) -> bool:
        """Whether a next game follows from it, and not just a new round."""
        return leads_on(self.record)

    def require_under_way(self) -> None:
        if self.record.over:
            raise RoundOver("This round is over")

    # Moves. Each raises a `Refusal` that says why not.

    def guess(self, text: str, *, careful: bool = False) -> Round:
        """Returns the round of whoever guessed. If `careful`, a repeat is refused once."""
        played = self._after(text)
        guess, situation = self.rules.normalize(text), self.situation
        if self._doubted != (self.turn, guess):
            self._doubted, earlier = (self.turn, guess), self.guessing.guesses
            if careful and guess in earlier:
                raise Doubt(f"You played that in row {earlier.index(guess) + 1}")
            if self.player.settings["clue-warning"] and (warning := clue_warning(situation, guess)):
                self.use_help("warning")
                raise Doubt(warning)
        guessed = self.guessing.play(text) if isinstance(played, Duel) else played
        self._advance(played)
        return guessed

    def give_up(self) -> None:
        self.require_under_way()
        self._advance(self.round.give_up())

    def _after(self, text: str) -> Round | Duel:
        return self.round.play(text)

    # The scratch alphabet

    @property
    def has_notes(self) -> bool:
        """Where a reply names no letter or colour, the player keeps track of them."""
        return not isinstance(self.rules, Wordle)

    @property
    def has_aids(self) -> bool:
        return not self.rules.positional

    @property
    def notes(self) -> Notes:
        return self.record.notes

    @property
    def marks(self) -> Mapping[str, Mark]:
        """What is known of each symbol."""
        return with_notes(self.guessing.boards, self.notes)

    def mark(self, letters: str, side: str | None = None) -> None:
        """Puts them `in`, `out` or `clear`, or else steps each through those three."""
        self.require_under_way()
        if not self.has_notes:
            raise Refusal(f"{self.record.setup.game.title()} has no letters to mark")
        letters = self.rules.normalize("".join(letters.split()))
        for letter in letters:
            if letter not in self.rules.alphabet:
                raise WrongSymbol(self.rules.unknown(letter))

        def marked(notes: Notes) -> Notes:
            for letter in letters:
                notes = notes.cycled(letter)
                while side and notes.marks().get(letter) is not _SIDES[side]:
                    notes = notes.cycled(letter)
            return notes

        self._change(
            lambda r: replace(self._with_notes(r, marked), markings=r.markings + len(letters))
        )

    def _with_notes(self, record: Record, change: Callable[[Notes], Notes]) -> Record:
        return replace(record, notes=change(record.notes))

    # Help

    def use_help(self, kind: str) -> None:
        """Marks the round as assisted."""
        self.require_under_way()
        if kind not in self.record.help:
            self._change(lambda record: record.helped(kind))

    @property
    def count(self) -> str:
        """Where the number of candidates shows: by the `rows`, in a `panel`, or `off`."""
        record, chosen = self.record, self.player.settings["count"]
        if self._count_asked or "count" in record.help:
            return "rows" if chosen == "off" or record.over else str(chosen)
        if record.over:  # the result has the panel
            return "off" if chosen == "off" else "rows"
        return str(chosen) if record.daily is None else "off"

    def ask_count(self) -> None:
        """In a daily, which friends compare, it counts as help."""
        self.require_under_way()
        self._count_asked = True
        if self.record.daily is not None:
            self.use_help("count")

    def see_candidates(self) -> None:
        self.require_under_way()
        if self.guessing.guesses:  # before any clue, the list gives nothing away
            self.use_help("list")

    def list_candidates(self, listing: bool) -> None:
        self.listing = listing
        if listing and self.under_way:
            self.see_candidates()

    def trap_warning(self) -> Work[str] | None:
        """To be asked for after each guess."""
        wanted = self.player.settings["trap-warning"] and self.under_way
        if warning := trap_warning(self.situation) if wanted else None:
            self.use_help("warning")
        return warning

    # Saving

    def _advance(self, played: Round | Duel) -> None:
        self._change(lambda latest: latest.advanced(played, self.player.clock()))
        if self.record.over:
            self.player.count_in_session(self.record)
        self.list_candidates(self.listing)

    def _change(self, change: Callable[[Record], Record]) -> None:
        """Raises `MovedOn`, and changes nothing, if the round isn't as the player saw it."""
        seen, moved_on = _moves(self.record), False

        def unless_moved_on(latest: Record) -> Record:
            nonlocal moved_on
            moved_on = _moves(latest) != seen
            return latest if moved_on else change(latest)

        self.record = self.player.save(self.record, unless_moved_on)
        if moved_on:
            self.rules = self.player.rules_of(self.record)  # a daily may be in another mode there
            raise MovedOn("This round moved on in another window; here it is now")


def _moves(record: Record) -> object:
    return record.setup, record.guesses, record.rival and record.rival.guesses, record.over
