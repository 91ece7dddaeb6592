"""Where rounds come from: resumed, drawn at random, the daily, or chosen by a person."""

import os
from dataclasses import replace
from datetime import date
from functools import lru_cache
from random import SystemRandom

from app.session.play.computer_opponent import LUCK_DIGITS
from app.session.play.moves import NextGame
from app.session.play.seat import Seat
from app.session.play.sitting import UNCHOSEN, chooses_later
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
from core.history.daily import DAILY_BOARDS, daily_boards
from core.history.match import has_next_game, in_match, matches

_ID_BYTES = 12  # enough that the rounds of different machines don't share an id


def new_id() -> str:
    """Return a random id for a new round."""
    return os.urandom(_ID_BYTES).hex()


class Dealer:
    """Creates or resumes rounds for one player, and returns a `Seat` through which to play each.

    To "deal" a round is to create it and return its seat. A method that can't provide the round
    raises a `GameError` that says why.
    """

    def __init__(self, player: Player) -> None:
        self._player = player

    # Rounds that were begun earlier

    def unfinished(self, game: Game) -> list[Record]:
        """Return the game's unfinished rounds that can be resumed, the last played first."""
        todays_number = daily_number(self._player.today)
        language = self.series(game).language

        def can_resume(record: Record) -> bool:
            if record.setup.game is not game or record.setup.language not in languages():
                return False
            if record.daily is None:
                return True
            # A daily of another day or language is resumed only if the player asks for that one.
            return record.daily == todays_number and record.setup.language == language

        latest_first = reversed(self._player.history.unfinished())
        return [record for record in latest_first if can_resume(record)]

    def resume(self, game: Game, setup: Setup | None = None) -> Seat:
        """Return a seat at the game's latest unfinished round or match, or else at a new round.

        If `setup` is given, only a round or a match with that set-up is resumed.
        """
        for record in self.unfinished(game):
            if setup is None or record.setup == setup:
                return self._seat_at(record)
        for last_game in self._paused_matches(game):
            if setup is None or last_game.setup == setup:
                finished_seat = self._seat_at(last_game)
                return self.again(finished_seat)  # this starts the match's next game
        return self.draw(setup or self._player.settings.setup(game))

    def in_progress(self, game: Game) -> bool:
        """Whether `resume` would continue a round or a match, and not start a new one.

        The daily puzzle on one board doesn't count, because the menu shows its state separately.
        """
        unfinished = self.unfinished(game)
        if not unfinished:
            return bool(self._paused_matches(game))
        latest = unfinished[0]
        is_one_board_daily = latest.daily is not None and latest.setup.boards == 1
        return not is_one_board_daily

    def _paused_matches(self, game: Game) -> list[Record]:
        """Return the last finished game of each match that awaits its next, the newest first."""
        # Only a game that can be played in matches has the option "games", a match's length.
        is_played_in_matches = "games" in OPTIONS[game]
        if not is_played_in_matches:
            return []
        latest_first = reversed(self._player.history.in_matches())
        last_games = [match.games[-1] for match in matches(latest_first)]
        return [last for last in last_games if last.setup.game is game and _awaits_next_game(last)]

    # Random secrets

    def draw(self, setup: Setup) -> Seat:
        """Return a seat at a round with randomly drawn secrets.

        A friend or the expert chooses the secret later, so it is then left unchosen. If an
        unfinished round has the same set-up and secrets, it is resumed and not duplicated.
        """
        secrets: tuple[str, ...] = (UNCHOSEN,)
        if not chooses_later(setup):
            secrets = setup.draw(self._player.library.rules(setup), self._player.rng)
        return self._seat_at(self._unfinished_or_new(setup, secrets, Source.RANDOM))

    def again(self, seat: Seat) -> Seat:
        """Return a seat for playing again after this seat's round.

        If a match has another game to play, the same seat moves on to it. Otherwise a new round is
        drawn.
        """
        if seat.view.over and seat.view.has_next_game:
            seat.submit(NextGame())
            return seat
        return self.draw(seat.next_setup)

    def for_room(self, setup: Setup, names: list[str]) -> list[Record]:
        """Return the starting record of a live multiplayer game for each of the named players.

        Without an opponent in the set-up, the game is a race, and all get the same secrets.
        Otherwise it is a duel or a match between two players. Each then gets the record from their
        own side, with the secrets still to be chosen.
        """
        if not setup.opponent:
            # The player's own generator isn't used, since they could predict it from past draws.
            secrets = setup.draw(self._player.library.rules(setup), SystemRandom())
            race = self._new_record(setup, secrets, Source.RANDOM)
            return [race for _name in names]
        record = self._new_record(setup, (UNCHOSEN,), Source.RANDOM)
        # The second player guesses first in a match, and the first player does in a duel.
        second_player_guesses_first = setup.is_match
        second_player = Rival(UNCHOSEN, opens=second_player_guesses_first)
        record = replace(record, rival=second_player)
        first_name, second_name = names
        first_players_record = record.against(second_name)
        second_players_record = record.mirrored().against(first_name)
        return [first_players_record, second_players_record]

    # Secrets that a person chose

    def chosen(self, setup: Setup, *typed: str, listed: bool = False) -> Seat:
        """Return a seat at a round against secrets that somebody typed, one for each board.

        In a game with the common words, every dictionary word is normally made a candidate. Pass
        `listed` if the word list was asked for explicitly, to keep to that list.
        """
        challenge = self._read_secrets(setup, typed)
        # A typed secret may be a rare word. The number of candidates would reveal whether it is,
        # unless every dictionary word counts as one.
        any_word = not listed and _uses_common_words(setup)
        record = self._unfinished_or_new(
            challenge.setup, challenge.secrets, Source.CHOSEN, any_word=any_word
        )
        # A typed secret would be lost on leaving, so the round is stored before any guess.
        # A duel is stored later, once both sides have their secrets.
        if not setup.opponent:
            record = self._player.save(record)
        seat = self._seat_at(record)
        # Playing again uses the set-up as it was given, before any widening for a rare secret.
        seat.next_setup = setup
        return seat

    def read_masked_secret(self, setup: Setup, typed: str) -> Challenge:
        """Validate a secret that was typed in a masked field, and return it as a `Challenge`.

        An invalid secret raises a `GameError` whose message doesn't quote it, since the guesser may
        be watching. A set-up with the common words is changed to allow all words.
        """
        if _uses_common_words(setup):
            setup = setup.changed(words=Words.ALL)
        try:
            return self._read_secrets(setup, (typed,))
        except Repeat:
            raise GameError("That can't be the secret: it has a repeat") from None
        except NotAWord:
            raise GameError("That can't be the secret: it isn't in the list") from None

    def from_friend(self, setup: Setup, typed: str) -> Seat:
        """Return a seat at a round against a secret that a friend typed in a masked field."""
        challenge = self.read_masked_secret(setup, typed)
        seat = self.chosen(challenge.setup, *challenge.secrets)
        # The challenge may have a wider word list. Playing again goes back to the original one.
        seat.next_setup = setup
        return seat

    def challenge(self, code: str, game: Game | None = None) -> Seat:
        """Return a seat at the round that a challenge code encodes.

        A code that was played before reopens the same round, so that it counts only once in the
        statistics. If `game` is given, a code for any other game raises `GameError`.
        """
        challenge = Challenge.from_code(code)
        setup = challenge.setup
        if game is not None and setup.game != game:
            raise GameError(f"That is a {setup.game.title()} challenge")
        record = Record(
            id=challenge.id,
            setup=setup,
            secrets=challenge.secrets,
            started=self._player.clock(),
            # The adversary has no secret, so nobody can have chosen it.
            source=Source.RANDOM if setup.adversary else Source.CHOSEN,
        )
        record.check()
        self._player.library.check(setup)
        # If the code was played before, `save` keeps that earlier round and returns it.
        stored_record = self._player.save(record)
        return self._seat_at(stored_record)

    def _read_secrets(self, setup: Setup, typed: tuple[str, ...]) -> Challenge:
        """Validate the typed secrets, and return them with their set-up as a `Challenge`.

        If the set-up uses the common words and a secret isn't among them, the returned set-up uses
        all words instead. Raise `GameError` if the secrets can't be played.
        """
        if setup.adversary:
            raise GameError("The adversary has no secret to choose")
        if len(typed) != setup.boards:
            raise GameError(f"Give one secret for each board: {setup.boards}, with commas between")
        rules = self._player.library.rules(setup)
        secrets = tuple(rules.listed(text) for text in typed)
        if all(secret in rules.lexicon.secrets for secret in secrets):
            return Challenge(setup, secrets)
        # Some secret is a legal guess, but isn't in the list of answers.
        if _uses_common_words(setup):
            return Challenge(setup.changed(words=Words.ALL), secrets)
        raise NotAWord("That word is a guess here, but not one of the answers")

    # Dailies

    def series(self, game: Game, boards: int = 1) -> Series:
        """Return the game's series of dailies on this many boards, in the player's language."""
        return Series(game, boards, self._player.settings.standard(game).language)

    def every_series(self) -> list[Series]:
        """Return each series of dailies that there is in the player's language."""
        return [self.series(game, boards) for game in Game for boards in daily_boards(game)]

    def daily(self, game: Game, setup: Setup | None = None, day: date | None = None) -> Seat:
        """Return a seat at a day's daily puzzle, reopening the stored round if it was begun.

        `day` defaults to today. Without a `setup`, the puzzle is on one board, in the mode that the
        player chose last. Raise `GameError` if there is no daily for that set-up or that day.
        """
        if setup is None:
            setup = self._usual_setup_for(self.series(game))
        series = Series.of(setup)
        setup.require_fitting(secret="daily")  # raises if it has an option that dailies lack
        if setup.boards not in DAILY_BOARDS:
            raise GameError("There are dailies for one, four and eight boards")
        number = self._released_daily_number(day or self._player.today)

        stored = self._player.history.get(series.id(number))
        if stored:
            return self._seat_at(stored)
        record = Record(
            id=series.id(number),
            setup=setup,
            secrets=daily_secrets(series, number),
            started=self._player.clock(),
            source=Source.DAILY,
            daily=number,
        )
        return self._seat_at(record)

    def daily_of(self, series: Series, day: date | None = None) -> Seat:
        """Return a seat at the daily puzzle of a series for a day, which by default is today."""
        return self.daily(series.game, self._usual_setup_for(series), day)

    def _usual_setup_for(self, series: Series) -> Setup:
        """Return the set-up in which this player plays a series of daily puzzles.

        A puzzle on one board is played in the mode (such as hard mode) that they chose last.
        """
        if series.boards != 1:
            return series.setup
        last_mode = self._player.settings.setup(series.game).mode
        return series.setup.changed(mode=last_mode)

    def _released_daily_number(self, day: date) -> int:
        """Return the number of a day's puzzle, or raise `GameError` if there is none to play."""
        number = daily_number(day)
        if number < 1:
            raise GameError("The dailies began on 1 January 2025: check this machine's clock")
        if number > daily_number(self._player.today):
            raise GameError("That day's puzzle isn't out yet")
        return number

    # Practice

    def practice(self, record: Record, guess_count: int) -> Seat:
        """Return a seat at a practice copy of a finished round, rewound to an earlier turn.

        The copy keeps the first `guess_count` guesses, and has no opponent.
        """
        require_over(record)
        solo_setup = record.setup.solo
        kept_count = guess_count
        if solo_setup.tries:  # the game has a limit on tries
            # A duel may have run past the solo game's limit, and one try must be left to play.
            kept_count = min(guess_count, solo_setup.tries - 1)
        now = self._player.clock()
        whole_round = record.replay(self._player.rules_of(record))
        rewound_round = replace(whole_round, tries=solo_setup.tries).rewound(kept_count)
        unplayed = Record(
            id=new_id(),
            setup=solo_setup,
            secrets=record.secrets,
            started=now,
            source=Source.PRACTICE,
            # If any dictionary word could have been the secret, that stays so in the copy.
            any_word=takes_any_word(record),
        )
        with_kept_guesses = unplayed.advanced(rewound_round, now)
        return self._seat_at(with_kept_guesses)

    # Records and seats

    def _unfinished_or_new(
        self, setup: Setup, secrets: tuple[str, ...], source: Source, *, any_word: bool = False
    ) -> Record:
        """Return the unfinished round with this set-up, secrets and source, or else a new record.

        Running the same command twice therefore resumes the round, and doesn't duplicate it.
        """
        for record in self.unfinished(setup.game):
            if record.setup == setup and record.secrets == secrets and record.source == source:
                return record
        return self._new_record(setup, secrets, source, any_word=any_word)

    def _new_record(
        self, setup: Setup, secrets: tuple[str, ...], source: Source, *, any_word: bool = False
    ) -> Record:
        """Return the record of a round, a duel or a match's first game, before any move.

        With `any_word`, every dictionary word is a candidate, whatever the set-up's word list.
        """
        id = new_id()
        if setup.opponent:  # a player's seed then makes the computer's moves repeatable too
            luck = self._player.opponents_rng.randbytes(LUCK_DIGITS // 2).hex()
            id = luck + id[LUCK_DIGITS:]
        record = Record(
            id=id,
            setup=setup,
            secrets=secrets,
            started=self._player.clock(),
            source=source,
            any_word=any_word,
        )
        if setup.is_match:
            return in_match(record, Place(match=record.id, number=1))
        if setup.is_duel:
            rival = Rival(UNCHOSEN, opens=self._rival_opens_next_duel(setup.game))
            return replace(record, rival=rival)
        return record

    def _rival_opens_next_duel(self, game: Game) -> bool:
        """Whether the opponent guesses first in the next duel of this game.

        The player goes first in their first duel, and after that the two sides alternate.
        """
        last_duel = self._player.history.latest_duel(game)
        last_rival = last_duel.rival if last_duel else None
        if last_rival is None:  # this is the first duel
            return False
        return not last_rival.opens

    def _seat_at(self, record: Record) -> Seat:
        return Seat.at(self._player, record)


@lru_cache(maxsize=32)  # choosing the secrets is slow, because it hashes every possible one
def daily_secrets(series: Series, number: int) -> tuple[str, ...]:
    """Return the secrets of the series' puzzle with this number, one for each board."""
    setup = series.setup
    if setup.has_words:
        return series.secrets(number, daily_words(setup.language))
    possible_codes = setup.rules().lexicon.drawable()  # Mastermind has no word list
    return series.secrets(number, possible_codes)


def _uses_common_words(setup: Setup) -> bool:
    """Whether this is a solo word game whose secret comes from the built-in common words."""
    if not setup.has_words or setup.own_words or setup.opponent:
        return False
    return setup.words is Words.COMMON


def _awaits_next_game(last_game: Record) -> bool:
    """Whether this game of a match is over, and the match can be resumed at its next game.

    A match against a friend never can, because it is played only in a live room on a server.
    """
    against_friend = last_game.setup.opponent is Opponent.FRIEND
    return last_game.over and has_next_game(last_game) and not against_friend
