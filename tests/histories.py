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

_OPENERS = {
    Game.WORDLE: ["slate"] * 4 + ["crane"] * 3 + ["audio", "audio", "stare", "house"],
    Game.MASTERMIND: ["RROY"] * 3 + ["RROO", "RROO", "ROYG"],
    Game.JOTTO: ["least"] * 3 + ["world", "world", "crane"],
}


def someone(history=None, now=NOON, **options):
    """A player, by default on the test's own history."""
    options.setdefault("permissions", Permissions(files=True, clipboard=True))
    return Player(history or History(), clock=now if callable(now) else lambda: now, **options)


class PeekingSeat(Seat):
    """With a method for each move and a look at the secrets, which a test needs."""

    @property
    def record(self):
        return self._sitting.record(0)

    def _move(self, move):
        return self.due.submit(move)

    def guess(self, text):
        return self._move(Guess(text))

    def choose(self, secret=None):
        return self._move(Choose(secret))

    def mark(self, *letters_and_side):
        return self._move(MarkLetters(*letters_and_side))

    def give_up(self):
        return self._move(GiveUp())


class PeekingDealer(Dealer):
    def _seat_at(self, record):
        return PeekingSeat.at(self._player, record)


def dealer(*arguments, **options):
    return PeekingDealer(someone(*arguments, **options))


def played(setup, secret, guesses, *, when=NOON, give_up=False, **fields):
    """The record of a round in which these guesses were made."""
    secrets = secret.split(",")
    rules = Library().rules(setup, *secrets)
    round = Round.against(rules, *secrets, tries=setup.tries, adversary=setup.adversary)
    for guess in guesses:
        round = round.play(guess)
    fields.setdefault("id", f"{secret}-{when.isoformat()}")
    record = Record(setup=setup, secrets=round.secrets, started=when, **fields)
    return record.advanced(round.give_up() if give_up else round, when)


def played_daily(when, *, won=True, late_by=0, setup=None):
    setup, number = setup or Setup("wordle"), daily_number(when)
    return played(
        setup,
        "crane",
        ["crane"] * won,
        when=when + timedelta(days=late_by),
        give_up=not won,
        id=Series(setup.game).id(number),
        source=Source.DAILY,
        daily=number,
    )


def read_export(data):
    """Its contents, which must have no fault."""
    [finding, *_encoding] = read_file(data, NOON.date())
    assert finding.what.faults == []
    return finding.what.contents


def exported(records):
    """These records, after a trip through an export."""
    return read_export(exchange.to_json(Contents(records)).encode()).records


def made_up(count, now=NOON, seed=0):
    """`count` finished rounds up to `now`, oldest first, with a daily on most days."""
    rng = Random(seed)
    setups = [Setup("wordle")] * 3 + [Setup("mastermind")] * 2 + [Setup("jotto")] * 2
    setups.append(Setup("wordle", mode="hard"))
    games = [_casual_round(rng.choice(setups), rng) for _ in range(min(count, 400))]
    step = min(timedelta(hours=3), timedelta(days=400) / max(count, 1))
    records, taken = [], set()
    for index in range(count):
        when = (now - step * (count - 1 - index)).replace(microsecond=0)
        record = games[index] if count == len(games) else rng.choice(games)
        record = replace(record, id=f"made-up-{index}", started=when, ended=when)
        number = daily_number(when)
        if not record.setup.traits and (id := Series(record.setup.game).id(number)) not in taken:
            taken.add(id)
            record = replace(record, id=id, source=Source.DAILY, daily=number)
        records.append(record)
    return records


def _casual_round(setup, rng):
    """A player who opens from habit, and then guesses words that still fit."""
    rules = Library().rules(setup)
    [secret] = setup.draw(rules, rng)
    round = Round.against(rules, secret, tries=setup.tries).play(rng.choice(_OPENERS[setup.game]))
    while not round.over:
        round = round.play(rng.choice(round.boards[0].candidates))
    help = ("list",) if rng.random() < 0.1 else ()
    return Record("", setup, (secret,), NOON, help=help).advanced(round, NOON)
