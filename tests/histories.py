"""Made-up but valid histories, for tests, benchmarks and screenshots."""

from dataclasses import replace
from datetime import datetime, timedelta, timezone
from pathlib import Path
from random import Random

from app.importing.readers.files import read_file
from app.session.play.dealer import Dealer
from app.session.play.moves import Choose, GiveUp, Guess, MarkLetters
from app.session.play.seat import Seat
from app.session.player import Permissions, Player
from app.storage import exchange
from app.storage.history import History
from app.storage.merging import Contents
from app.words.library import Library
from core import Game, Record, Round, Series, Setup, Source, daily_number

FIXTURES = Path(__file__).with_name("fixtures")
NOON = datetime(2026, 3, 24, 12, tzinfo=timezone(timedelta(hours=1)))

_LONGEST_HISTORY = timedelta(days=400)
_MOST_GAMES = 400  # a longer history repeats them, since playing each one takes time

# In these lists, what comes more often is chosen more often.
_SETUPS = [
    *[Setup("wordle")] * 3,
    *[Setup("mastermind")] * 2,
    *[Setup("jotto")] * 2,
    Setup("wordle", mode="hard"),
]
_OPENERS = {
    Game.WORDLE: ["slate"] * 4 + ["crane"] * 3 + ["audio", "audio", "stare", "house"],
    Game.MASTERMIND: ["RROY"] * 3 + ["RROO", "RROO", "ROYG"],
    Game.JOTTO: ["least"] * 3 + ["world", "world", "crane"],
}


def someone(history=None, now=NOON, **options):
    """Return a player, by default on the test's own history. `now` is a time or a clock."""
    options.setdefault("permissions", Permissions(files=True, clipboard=True))
    clock = now if callable(now) else lambda: now
    return Player(history or History(), clock=clock, **options)


class PeekingSeat(Seat):
    """A seat that shows its round's secrets, and has a method for each move."""

    @property
    def record(self):
        return self._sitting.record(0)

    def _move(self, move):
        return self.seat_to_move.submit(move)

    def guess(self, text):
        return self._move(Guess(text))

    def choose(self, secret=None):
        return self._move(Choose(secret))

    def mark(self, *letters_and_side):
        return self._move(MarkLetters(*letters_and_side))

    def give_up(self):
        return self._move(GiveUp())


class PeekingDealer(Dealer):
    """A dealer whose seats show their secrets."""

    def _seat_at(self, record):
        return PeekingSeat.at(self._player, record)


def dealer(*arguments, **options):
    """Return a `PeekingDealer` for the player that `someone` makes of these arguments."""
    return PeekingDealer(someone(*arguments, **options))


def played(setup, secret, guesses, *, when=NOON, give_up=False, **fields):
    """Return the record of a round with these guesses. Commas part several boards' secrets."""
    secrets = secret.split(",")
    rules = Library().rules(setup, *secrets)
    round = Round.against(rules, *secrets, tries=setup.tries, adversary=setup.adversary)
    for guess in guesses:
        round = round.play(guess)
    if give_up:
        round = round.give_up()
    fields.setdefault("id", f"{secret}-{when.isoformat()}")
    record = Record(setup=setup, secrets=round.secrets, started=when, **fields)
    return record.advanced(round, when)


def contested(setup, secret, guesses, own_secret, rivals_guesses, *, opens=False, **fields):
    """Return the record of a duel or a game of a match. `opens` says whether the rival opened."""
    library = Library()
    own_round = Round.against(library.rules(setup, secret), secret, tries=setup.tries)
    for guess in guesses.split():
        own_round = own_round.play(guess)
    rivals_rules = library.rules(setup, own_secret, any_word=True)
    rivals_round = Round.against(rivals_rules, own_secret, tries=setup.tries)
    for guess in rivals_guesses.split():
        rivals_round = rivals_round.play(guess)
    duel = setup.pair(own_round, rivals_round, rival_opens=opens)
    if not duel.over:
        duel = replace(duel, player=own_round.give_up())
    fields.setdefault("id", f"{secret}-against-{own_secret}")
    return Record(setup=setup, secrets=(secret,), started=NOON, **fields).advanced(duel, NOON)


def played_daily(when, *, won=True, late_by=0, setup=None):
    """Return a day's daily, won at once or given up, and played `late_by` days after it."""
    setup = setup or Setup("wordle")
    number = daily_number(when)
    return played(
        setup,
        "crane",
        ["crane"] if won else [],
        when=when + timedelta(days=late_by),
        give_up=not won,
        id=Series(setup.game).id(number),
        source=Source.DAILY,
        daily=number,
    )


def read_export(data):
    """Return an export's contents. It must have no fault."""
    [finding, *_encoding] = read_file(data, NOON.date())
    assert finding.content.faults == []
    return finding.content.contents


def exported(records):
    """Return these records as they are read back from an export."""
    return read_export(exchange.to_json(Contents(records)).encode()).records


def made_up(count, now=NOON, seed=0):
    """Return `count` finished rounds up to `now`, oldest first, with a daily on most days."""
    rng = Random(seed)
    games = [_casual_round(rng.choice(_SETUPS), rng) for _ in range(min(count, _MOST_GAMES))]
    interval = min(timedelta(hours=3), _LONGEST_HISTORY / max(count, 1))
    records = []
    daily_ids = set()
    for index in range(count):
        later_rounds = count - 1 - index
        when = (now - interval * later_rounds).replace(microsecond=0)
        game = games[index] if count == len(games) else rng.choice(games)
        record = replace(game, id=f"made-up-{index}", started=when, ended=when)

        # Each day's first standard round of a game becomes its daily.
        number = daily_number(when)
        daily_id = Series(record.setup.game).id(number)
        if not record.setup.traits and daily_id not in daily_ids:
            daily_ids.add(daily_id)
            record = replace(record, id=daily_id, source=Source.DAILY, daily=number)
        records.append(record)
    return records


def _casual_round(setup, rng):
    """Return a round by a player who opens from habit, and then guesses words that still fit."""
    rules = Library().rules(setup)
    [secret] = setup.draw(rules, rng)
    opener = rng.choice(_OPENERS[setup.game])
    round = Round.against(rules, secret, tries=setup.tries).play(opener)
    while not round.over:
        round = round.play(rng.choice(round.boards[0].candidates))
    help = ("list",) if rng.random() < 0.1 else ()
    return Record("", setup, (secret,), NOON, help=help).advanced(round, NOON)
