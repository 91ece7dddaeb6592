"""Where rounds come from: resumed, drawn at random, the daily, or chosen by a person."""

import os
from dataclasses import replace
from datetime import date
from random import SystemRandom

from app.session.play.moves import NextGame
from app.session.play.seat import Seat
from app.session.player import Player, require_over, takes_any_word
from assets import daily_words, languages
from core import (
    OPTIONS,
    Challenge,
    Game,
    GameError,
    NotAWord,
    Opponent,
    Place,
    Record,
    Repeat,
    Rival,
    Series,
    Setup,
    Source,
    Words,
    daily_number,
)
from core.history.daily import DAILY_BOARDS
from core.history.match import in_match, leads_on, matches


def new_id() -> str:
    return os.urandom(12).hex()


class Dealer:
    """Each way of dealing raises `GameError` for a round that can't be had."""

    def __init__(self, player: Player) -> None:
        self._player = player

    def unfinished(self, game: Game) -> list[Record]:
        """To resume, the last played first. Another day's daily, or language's, waits its turn."""
        today = daily_number(self._player.today), self.series(game).language
        return [
            record
            for record in reversed(self._player.history.unfinished())
            if record.setup.game is game
            and (record.daily is None or (record.daily, record.setup.language) == today)
            and record.setup.language in languages()
        ]

    def resume(self, game: Game, setup: Setup | None = None) -> Seat:
        """The game's unfinished round, of this set-up if one is given, or else a new one."""
        for record in self.unfinished(game):
            if setup in (None, record.setup):
                return self._open(record)
        for last in self._between_games(game):
            if setup in (None, last.setup):
                return self.again(self._open(last))
        return self.draw(setup or self._player.settings.setup(game))

    def draw(self, setup: Setup) -> Seat:
        secrets: tuple[str, ...] = ("",)
        if setup.opponent is not Opponent.FRIEND:
            secrets = setup.draw(self._player.library.rules(setup), self._player.rng)
        return self._open(self._waiting(setup, secrets, Source.RANDOM))

    def for_room(self, setup: Setup, names: list[str]) -> list[Record]:
        """A record for each: of one secret to race for, or of two sides of a duel or a match."""
        player = self._player
        if not setup.opponent:
            # Not by the player's own generator, whose other draws they see.
            secrets = setup.draw(player.library.rules(setup), SystemRandom())
            return [self._fresh(setup, secrets, Source.RANDOM)] * len(names)
        record = self._fresh(setup, ("",), Source.RANDOM)
        record = replace(record, rival=Rival("", opens=setup.is_match))
        return [record.against(names[1]), record.mirrored().against(names[0])]

    def again(self, seat: Seat) -> Seat:
        if not (seat.view.over and seat.view.leads_on):
            return self.draw(seat.sequel)
        seat.submit(NextGame())
        return seat

    def in_progress(self, game: Game) -> bool:
        """Whether `resume` would go on with anything but the game's main daily."""
        if waiting := self.unfinished(game):
            return waiting[0].daily is None or waiting[0].setup.boards > 1
        return bool(self._between_games(game))

    def _between_games(self, game: Game) -> list[Record]:
        """The latest game of each match that waits for its next, the last played first."""
        games = self._player.history.in_matches() if "games" in OPTIONS[game] else []
        latest = (match.games[-1] for match in matches(reversed(games)))
        return [
            last
            for last in latest
            if last.setup.game is game
            and last.over
            and leads_on(last)
            and not _needs_a_guest(last.setup)
        ]

    def chosen(self, setup: Setup, *typed: str, listed: bool = False) -> Seat:
        """A round against secrets that somebody typed.

        Unless they `listed` which words are in play, any word is, whichever was typed: a count
        of the candidates would otherwise tell the guesser that the word is rare.
        """
        widened, secrets = self._admit(setup, typed)
        any_word = not listed and _from_common_words(setup)
        record = self._waiting(widened, secrets, Source.CHOSEN, any_word=any_word)
        # Stored at once, since the secret can't be drawn again. A duel waits for its other one.
        seat = self._open(record if setup.opponent else self._player.save(record))
        seat.sequel = setup
        return seat

    def hidden(self, setup: Setup, typed: str) -> Challenge:
        """A friend's secret, typed masked, to play here or to send. A refusal doesn't show it."""
        setup = setup.changed(words=Words.ALL) if _from_common_words(setup) else setup
        try:
            return self._admit(setup, (typed,))
        except (NotAWord, Repeat) as refusal:
            why = "it has a repeat" if isinstance(refusal, Repeat) else "it isn't in the list"
            raise GameError(f"That can't be the secret: {why}") from None

    def from_friend(self, setup: Setup, typed: str) -> Seat:
        widened, secrets = self.hidden(setup, typed)
        seat = self.chosen(widened, *secrets)
        seat.sequel = setup
        return seat

    def challenge(self, code: str, game: Game | None = None) -> Seat:
        """A code that was played before opens that round, to count once."""
        setup, secrets = challenge = Challenge.from_code(code)
        if game not in (None, setup.game):
            raise GameError(f"That is a {setup.game.title()} challenge")
        source = Source.RANDOM if setup.adversary else Source.CHOSEN
        record = Record(challenge.id, setup, secrets, self._player.clock(), source)
        record.check()
        self._player.library.check(setup)
        return self._open(self._player.save(record))

    def series(self, game: Game, boards: int = 1) -> Series:
        """The dailies that the player would expect: those in their language."""
        return Series(game, boards, self._player.settings.standard(game).language)

    def every_series(self) -> list[Series]:
        offered = ((game, n) for game in Game for n in OPTIONS[game].get("boards", (1,)))
        return [self.series(game, boards) for game, boards in offered if boards in DAILY_BOARDS]

    def daily(self, game: Game, setup: Setup | None = None, day: date | None = None) -> Seat:
        """Today's puzzle or a past one, by default in the mode last chosen."""
        player = self._player
        if setup is None:
            return self.daily_of(self.series(game), day)
        series = Series.of(setup)
        setup.require_fitting("daily")
        if setup.boards not in DAILY_BOARDS:
            raise GameError("There are dailies for one, four and eight boards")
        number = daily_number(day or player.today)
        if number < 1:
            raise GameError("The dailies began on 1 January 2025: check this machine's clock")
        if number > daily_number(player.today):
            raise GameError("That day's puzzle isn't out yet")
        if stored := player.history.get(id := series.id(number)):
            return self._open(stored)
        secrets = daily_secrets(series, number)
        return self._open(Record(id, setup, secrets, player.clock(), Source.DAILY, number))

    def daily_of(self, series: Series, day: date | None = None) -> Seat:
        """One board is played in the mode last chosen."""
        last = self._player.settings.setup(series.game)
        setup = series.setup.changed(mode=last.mode) if series.boards == 1 else series.setup
        return self.daily(series.game, setup, day)

    def practice(self, record: Record, guesses: int) -> Seat:
        """A finished round as it stood after this many guesses. A duel becomes a solo."""
        require_over(record)
        setup, now = record.setup.solo, self._player.clock()
        round = replace(record.replay(self._player.rules_of(record)), tries=setup.tries)
        guesses = min(guesses, (setup.tries or guesses + 1) - 1)
        any_word = takes_any_word(record)
        fresh = Record(new_id(), setup, record.secrets, now, Source.PRACTICE, any_word=any_word)
        return self._open(fresh.advanced(round.rewound(guesses), now))

    def _admit(self, setup: Setup, typed: tuple[str, ...]) -> Challenge:
        """The secrets, in a set-up that has them."""
        if setup.adversary:
            raise GameError("The adversary has no secret to choose")
        if len(typed) != setup.boards:
            raise GameError(f"Give one secret for each board: {setup.boards}, with commas between")
        rules = self._player.library.rules(setup)
        secrets = tuple(map(rules.listed, typed))
        if all(secret in rules.lexicon.secrets for secret in secrets):
            return Challenge(setup, secrets)
        if not _from_common_words(setup):
            raise NotAWord("That word is a guess here, but not one of the answers")
        return Challenge(setup.changed(words=Words.ALL), secrets)

    def _waiting(
        self, setup: Setup, secrets: tuple[str, ...], source: Source, *, any_word: bool = False
    ) -> Record:
        """A new round, unless a repeated command left one unfinished with this very secret."""
        for record in self.unfinished(setup.game):
            if (record.setup, record.secrets, record.source) == (setup, secrets, source):
                return record
        return self._fresh(setup, secrets, source, any_word=any_word)

    def _fresh(
        self, setup: Setup, secrets: tuple[str, ...], source: Source, *, any_word: bool = False
    ) -> Record:
        record = Record(new_id(), setup, secrets, self._player.clock(), source, any_word=any_word)
        if setup.is_match:
            return in_match(record, Place(record.id, 1))
        if setup.is_duel:  # who opens alternates, and the player begins
            last = self._player.history.latest_duel(setup.game)
            opens = bool(last and last.rival and not last.rival.opens)
            return replace(record, rival=Rival("", opens))
        return record

    def _open(self, record: Record) -> Seat:
        return Seat.at(self._player, record)


def daily_secrets(series: Series, number: int) -> tuple[str, ...]:
    setup = series.setup
    pool = daily_words(setup.language) if setup.has_words else setup.rules().lexicon.drawable()
    return series.secrets(number, pool)


def _from_common_words(setup: Setup) -> bool:
    return (
        setup.has_words and setup.words is Words.COMMON and not (setup.own_words or setup.opponent)
    )


def _needs_a_guest(setup: Setup) -> bool:
    return setup.is_match and setup.opponent is Opponent.FRIEND
