"""Reply codes: somebody's finished game of a puzzle, for a friend to set beside their own."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from string import ascii_letters, ascii_lowercase, digits
from typing import NamedTuple, Self

from core.games.challenge import Challenge, is_challenge_code
from core.games.cipher import (
    CODE_IN_TEXT,
    DAMAGED,
    BadCode,
    append_choice,
    append_text,
    decipher,
    encipher,
    from_punycode,
    pop_text,
    to_punycode,
)
from core.games.rules import Rules
from core.history.daily import Series
from core.history.record import Record
from core.history.rivalry import tidy_name
from core.history.variant import Source
from core.round import Round
from core.words.letters import visible

LABEL = "Reply code:"

_SALT = "reply"
_VERSION = 0
_MOST_VERSIONS = 4  # that a code has room for; changing it would change every code
_YES_OR_NO = 2  # the number of choices in a flag
# Names and guesses are in Punycode, which spells any alphabet in these symbols.
_NAME_SYMBOLS = f"{ascii_letters}{digits} -.'_"
_GUESS_SYMBOLS = f"{ascii_lowercase}{digits}-"

_LABEL_IN_TEXT = re.compile(LABEL.replace(" ", r"\s"), re.IGNORECASE)
# The end of a line and the start of the next, with any border of a window or quoting of a chat.
_LINE_BREAK = re.compile(r"[ │>]{0,99}[\r\n]+[ │>]{0,99}")
_MOST_LINES = 24  # over which a wrapped code is joined up again
# Four groups and a digit, which no hyphenated word has.
_UNMISTAKABLE_CODE = re.compile(r"(?=.*\d)(?:\w+\W){3}\w")


class ReplyCode(NamedTuple):
    """What a reply code holds: who played which puzzle, and their guesses."""

    name: str
    challenge: Challenge
    guesses: tuple[str, ...]
    daily: int | None = None
    """The puzzle's number, if it is a daily."""
    helped: bool = False

    @classmethod
    def of(cls, record: Record, name: str) -> Self | None:
        """Return the reply for a player's round, or None if nobody else can play that round."""
        setup = record.setup
        if setup.opponent or setup.own_words or setup.adversary:
            return None
        if record.source in (Source.OUTSIDE, Source.PRACTICE):
            return None
        return cls(
            name=name,
            challenge=Challenge(setup, record.secrets),
            guesses=record.guesses,
            daily=record.daily,
            helped=bool(record.help),
        )

    @property
    def puzzle(self) -> str:
        """The id that its record has for whoever plays it."""
        if self.daily:
            return Series.of(self.challenge.setup).id(self.daily)
        return self.challenge.id

    @property
    def friend(self) -> str:
        """The name by which its player is known, in whatever letter case they typed it."""
        return self.name.casefold()

    @property
    def code(self) -> str:
        """The code to send: the challenge's number, with this game packed onto it."""
        # The challenge has the secret already, so a winning guess needn't be spelled again.
        ends_with_secret = self.guesses[-1:] == self.challenge.secrets
        guesses = self.guesses[:-1] if ends_with_secret else self.guesses
        letters = "".join(guesses).lower()
        daily = str(self.daily) if self.daily else ""

        number = append_text(self.challenge.number, to_punycode(letters), _GUESS_SYMBOLS)
        number = append_text(number, to_punycode(self.name), _NAME_SYMBOLS)
        number = append_text(number, daily, digits)
        number = append_choice(number, ends_with_secret, _YES_OR_NO)
        number = append_choice(number, self.helped, _YES_OR_NO)
        number = append_choice(number, _VERSION, _MOST_VERSIONS)
        return encipher(number, _SALT)

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Read a reply code, or raise `GameError`."""
        return cls.from_number(decipher(code, _SALT))

    @classmethod
    def from_number(cls, number: int) -> Self:
        """Unpack the number in a reply code, or raise `GameError`."""
        number, version = divmod(number, _MOST_VERSIONS)
        if version != _VERSION:
            raise BadCode("That code is from a newer wordgames-tui: upgrade to read it")
        number, helped = divmod(number, _YES_OR_NO)
        number, ends_with_secret = divmod(number, _YES_OR_NO)
        number, daily = pop_text(number, digits)
        number, name = pop_text(number, _NAME_SYMBOLS)
        number, letters = pop_text(number, _GUESS_SYMBOLS)
        challenge = Challenge.from_number(number)
        try:
            name = from_punycode(name)
            guesses = _split_guesses(from_punycode(letters), challenge)
        except ValueError:
            raise BadCode("That code has no game in it") from None
        if ends_with_secret:
            guesses += challenge.secrets
        daily_number = int(daily) if daily else 0
        return cls(
            name=tidy_name(name),
            challenge=challenge,
            guesses=guesses,
            daily=daily_number or None,
            helped=bool(helped),
        )

    def record(self, rules: Rules, when: datetime) -> Record:
        """Return the friend's game as a finished record, or raise `GameError` if it is impossible.

        A guess needn't be in this release's word list.
        """
        setup, secrets = self.challenge
        round = Round.against(rules, *secrets, tries=setup.tries)
        for guess in self.guesses:
            round = round.scored(rules.read(guess))
        unplayed = Record(
            id=self.puzzle,
            setup=setup,
            secrets=secrets,
            started=when,
            source=Source.DAILY if self.daily else Source.CHOSEN,
            daily=self.daily,
        )
        record = unplayed.advanced(round.give_up(), when)
        if self.helped:
            record = record.helped("some")  # the code doesn't say which kind
        record.check()
        return record


def _split_guesses(letters: str, challenge: Challenge) -> tuple[str, ...]:
    """Cut a code's letters into guesses as long as the secret, in the letter case of the game."""
    if not challenge.setup.has_words:
        letters = letters.upper()
    length = len(challenge.secrets[0])
    return tuple(letters[start : start + length] for start in range(0, len(letters), length))


def mentions_code(text: str) -> bool:
    """Whether a text has a friend's code of either kind, or what is left of one."""
    text = visible(text)
    return bool(CODE_IN_TEXT.search(text) or _LABEL_IN_TEXT.search(text))


def find_reply_codes(text: str) -> list[ReplyCode]:
    """Return each reply code in a text, even if a narrow window has wrapped it.

    Raise `BadCode` if the text has a damaged code, so that no game is passed over unnoticed.
    """
    text = visible(text).strip()
    numbers: list[int] = []
    for index, part in enumerate(_LABEL_IN_TEXT.split(text)):
        intact = _intact_codes(part)
        follows_label = index > 0
        if follows_label and not intact:
            raise BadCode("A reply code there is damaged or cut short: copy it again")
        if _has_damaged_code(part, intact):
            raise BadCode(DAMAGED)
        numbers += intact.values()
    if CODE_IN_TEXT.fullmatch(text) and not numbers and not is_challenge_code(text):
        raise BadCode(DAMAGED)
    return [ReplyCode.from_number(number) for number in dict.fromkeys(numbers)]


def _intact_codes(text: str) -> dict[str, int]:
    """Return each intact reply code with its number. One at the start may be wrapped."""
    codes: list[str] = CODE_IN_TEXT.findall(text)
    lines = _LINE_BREAK.split(text.strip(), maxsplit=_MOST_LINES)
    for first_lines_joined in accumulate(lines[:_MOST_LINES]):
        codes += CODE_IN_TEXT.findall(first_lines_joined)
    numbers = {}
    for code in dict.fromkeys(codes):
        with suppress(BadCode):
            numbers[code] = decipher(code, _SALT)
    return numbers


def _has_damaged_code(text: str, intact: Collection[str]) -> bool:
    """Whether something is plainly a code, but neither intact nor a line of a wrapped one."""
    plainly_codes = filter(_UNMISTAKABLE_CODE.match, CODE_IN_TEXT.findall(text))
    unread = [code for code in plainly_codes if code not in intact and not is_challenge_code(code)]
    if not unread:
        return False
    unwrapped = _LINE_BREAK.sub("", text)
    challenges = filter(is_challenge_code, CODE_IN_TEXT.findall(unwrapped))
    whole_codes = " ".join([*intact, *challenges])
    return any(code not in whole_codes for code in unread)
