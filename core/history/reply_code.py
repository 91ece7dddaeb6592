"""Reply codes: somebody's finished game of a puzzle, for a friend to set beside their own."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import accumulate, chain
from string import ascii_letters, ascii_lowercase, digits
from typing import NamedTuple, Self

from core.games.challenge import Challenge, is_challenge_code
from core.games.cipher import (
    DAMAGED,
    GROUPS,
    BadCode,
    deciphered,
    enciphered,
    with_text,
    without_text,
)
from core.games.rules import Rules
from core.history.daily import Series
from core.history.record import Record, Source
from core.history.rivalry import tidy_name
from core.round import Round
from core.words.letters import visible

LABEL = "Reply code:"
_SALT, _VERSIONS = "reply", 4
# Names and guesses are in Punycode, which spells any alphabet in these symbols.
_NAME, _GUESSES = f"{ascii_letters}{digits} -.'_", f"{ascii_lowercase}{digits}-"
_LABEL, _MOST_LINES = re.compile(LABEL.replace(" ", r"\s"), re.IGNORECASE), 24
_WRAPPED = re.compile(r"[ │>]{0,99}[\r\n]+[ │>]{0,99}")
_UNMISTAKABLE = re.compile(r"(?=.*\d)(?:\w+\W){3}\w")
"""Four groups and a digit, which no hyphenated word has."""


class ReplyCode(NamedTuple):
    name: str
    challenge: Challenge
    guesses: tuple[str, ...]
    daily: int | None = None
    helped: bool = False

    @classmethod
    def of(cls, record: Record, name: str) -> Self | None:
        """None, unless others can play that very round."""
        setup = record.setup
        alone = setup.opponent or setup.own_words or setup.adversary
        if alone or record.source in (Source.OUTSIDE, Source.PRACTICE):
            return None
        challenge = Challenge(setup, record.secrets)
        return cls(name, challenge, record.guesses, record.daily, bool(record.help))

    @property
    def puzzle(self) -> str:
        """The id that its record has for whoever plays it."""
        return Series.of(self.challenge.setup).id(self.daily) if self.daily else self.challenge.id

    @property
    def friend(self) -> str:
        """The name by which its player is known, in whatever letter case they typed it."""
        return self.name.casefold()

    @property
    def code(self) -> str:
        found = self.guesses[-1:] == self.challenge.secrets  # so the last needn't be spelled
        guesses = "".join(self.guesses[:-1] if found else self.guesses).lower()
        number = with_text(self.challenge.number, _punycode(guesses), _GUESSES)
        number = with_text(number, _punycode(self.name), _NAME)
        number = with_text(number, str(self.daily or ""), digits)
        return enciphered(((number * 2 + found) * 2 + self.helped) * _VERSIONS, _SALT)

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Raises `GameError`."""
        return cls._from_number(deciphered(code, _SALT))

    @classmethod
    def _from_number(cls, number: int) -> Self:
        number, version = divmod(number, _VERSIONS)
        if version:
            raise BadCode("That code is from a newer wordgames-tui: upgrade to read it")
        number, helped = divmod(number, 2)
        number, found = divmod(number, 2)
        number, daily = without_text(number, digits)
        number, name = without_text(number, _NAME)
        number, letters = without_text(number, _GUESSES)
        setup, secrets = challenge = Challenge.from_number(number)
        try:
            name, letters = (text.encode().decode("punycode") for text in (name, letters))
            letters, size = letters if setup.has_words else letters.upper(), len(secrets[0])
            guesses = tuple(letters[n : n + size] for n in range(0, len(letters), size))
        except ValueError:
            raise BadCode("That code has no game in it") from None
        guesses += secrets * found
        return cls(tidy_name(name), challenge, guesses, int(daily or 0) or None, bool(helped))

    def record(self, rules: Rules, when: datetime) -> Record:
        """Their game. A guess needn't be in this release's word list. Raises `GameError`."""
        setup, secrets = self.challenge
        round = Round.against(rules, *secrets, tries=setup.tries)
        for guess in map(rules.read, self.guesses):
            round = round.scored(guess)
        source = Source.DAILY if self.daily else Source.CHOSEN
        record = Record(self.puzzle, setup, secrets, when, source, self.daily)
        record = replace(record.advanced(round.give_up(), when), help=("some",) * self.helped)
        record.check()
        return record


def mentions_code(text: str) -> bool:
    """Whether a text has a friend's code of either kind, or what is left of one."""
    text = visible(text)
    return bool(GROUPS.search(text) or _LABEL.search(text))


def find_reply_codes(text: str) -> list[ReplyCode]:
    """Return each one in a text, even if a narrow window has wrapped it.

    Raises `BadCode` if the text has a damaged code, so that no game is passed over unnoticed.
    """
    text = visible(text).strip()
    numbers: list[int] = []
    for place, part in enumerate(_LABEL.split(text)):
        sound = _sound_codes(part)
        follows_label = place > 0
        if follows_label and not sound:
            raise BadCode("A reply code there is damaged or cut short: copy it again")
        if _has_damaged_code(part, sound):
            raise BadCode(DAMAGED)
        numbers += sound.values()
    if GROUPS.fullmatch(text) and not numbers and not is_challenge_code(text):
        raise BadCode(DAMAGED)
    return [ReplyCode._from_number(number) for number in dict.fromkeys(numbers)]


def _sound_codes(text: str) -> dict[str, int]:
    """Return the number of each reply code. One at the start may run over several lines."""
    lines = _WRAPPED.split(text.strip(), _MOST_LINES)
    joined = accumulate(lines[:_MOST_LINES])
    numbers = {}
    for code in dict.fromkeys(chain.from_iterable(map(GROUPS.findall, [text, *joined]))):
        with suppress(BadCode):
            numbers[code] = deciphered(code, _SALT)
    return numbers


def _has_damaged_code(text: str, sound: Collection[str]) -> bool:
    """Whether something is plainly a code, but neither a sound one nor a line of a wrapped one."""
    unread = [
        code
        for code in GROUPS.findall(text)
        if _UNMISTAKABLE.match(code) and code not in sound and not is_challenge_code(code)
    ]
    if not unread:
        return False
    challenges = filter(is_challenge_code, GROUPS.findall(_WRAPPED.sub("", text)))
    whole_codes = " ".join([*sound, *challenges])
    return any(code not in whole_codes for code in unread)


def _punycode(text: str) -> str:
    return text.encode("punycode").decode()
