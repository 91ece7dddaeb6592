"""Reply codes, with which a player sends their finished game of a puzzle to a friend.

The friend can then compare it with their own. "Reply" here means the answer to a challenge, and not
the feedback to a guess.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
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

REPLY_CODE_LABEL = "Reply code:"

_SALT = "reply"
_VERSION = 0
_MOST_VERSIONS = 4  # that a code has room for; changing it would change every code
_YES_OR_NO = 2  # the number of choices in a flag
# Names and guesses are in Punycode, which spells any alphabet in these symbols.
_NAME_SYMBOLS = f"{ascii_letters}{digits} -.'_"
_GUESS_SYMBOLS = f"{ascii_lowercase}{digits}-"

_LABEL_IN_TEXT = re.compile(REPLY_CODE_LABEL.replace(" ", r"\s"), re.IGNORECASE)
# The end of a line and the start of the next, with any border of a window or quoting of a chat.
_LINE_BREAK = re.compile(r"[ │>]{0,99}[\r\n]+[ │>]{0,99}")
_MOST_LINES = 24  # over which a wrapped code is joined up again
# Four groups and a digit, which no hyphenated word has.
_UNMISTAKABLE_CODE = re.compile(r"(?=.*\d)(?:\w+\W){3}\w")


class ReplyCode(NamedTuple):
    """A finished game in the form that is sent to a friend: the player, puzzle and guesses."""

    name: str
    challenge: Challenge
    guesses: tuple[str, ...]
    daily: int | None = None
    """The puzzle's number, if it is a daily."""
    helped: bool = False

    @classmethod
    def of(cls, record: Record, name: str) -> Self | None:
        """Return a player's round as a reply code, or None if a friend can't play its puzzle."""
        setup = record.setup
        # A friend would lack the opponent or the word list, and the adversary has no fixed secret.
        if setup.opponent or setup.own_words or setup.adversary:
            return None
        # A game logged from elsewhere, or a retry of an earlier round, can't be compared fairly.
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
        """The record id of this puzzle, which is the same for everybody who plays it."""
        if self.daily:
            return Series.of(self.challenge.setup).id(self.daily)
        return self.challenge.id

    @property
    def casefolded_name(self) -> str:
        """The player's name in a case-insensitive form, which identifies them between codes."""
        return self.name.casefold()

    @property
    def code(self) -> str:
        """This game encoded as text to send.

        The guesses, the name, the daily's number, two flags and the format version are appended in
        turn to the challenge's integer, which is then enciphered. `from_number` unpacks them.
        """
        # The challenge has the secret already, so a flag can stand for the winning guess.
        last_guess = self.guesses[-1:]  # as a tuple, like the secrets; it is empty if there is none
        ends_with_secret = last_guess == self.challenge.secrets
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
        """Unpack the integer that the `code` property enciphers, or raise `GameError`.

        The fields come off in the reverse of the order in which they were appended, and what
        remains is the challenge.
        """
        number, version = divmod(number, _MOST_VERSIONS)
        if version != _VERSION:
            raise BadCode("That code is from a newer wordgames-tui: upgrade to read it")
        number, helped = divmod(number, _YES_OR_NO)
        number, ends_with_secret = divmod(number, _YES_OR_NO)
        number, daily_digits = pop_text(number, digits)
        number, name = pop_text(number, _NAME_SYMBOLS)
        number, letters = pop_text(number, _GUESS_SYMBOLS)
        challenge = Challenge.from_number(number)
        try:
            name = from_punycode(name)
            guesses = _split_guesses(from_punycode(letters), challenge)
        except ValueError:
            raise BadCode("That code has no game in it") from None
        if ends_with_secret:  # to shorten the code, the winning guess was left out of its letters
            guesses += challenge.secrets
        daily_number = int(daily_digits) if daily_digits else 0
        return cls(
            name=tidy_name(name),
            challenge=challenge,
            guesses=guesses,
            daily=daily_number or None,
            helped=bool(helped),
        )

    def record(self, rules: Rules, when: datetime) -> Record:
        """Replay the friend's guesses, and return their game as a finished record dated `when`.

        A game that stops before it is decided counts as given up. Guesses needn't be in this
        release's word list. Raise `GameError` if the game is impossible.
        """
        setup, secrets = self.challenge
        round = Round.against(rules, *secrets, tries=setup.tries)
        for guess in self.guesses:
            round = round.scored(rules.read(guess))  # unlike `play`, this accepts unlisted words
        unplayed = Record(
            id=self.puzzle,
            setup=setup,
            secrets=secrets,
            started=when,
            source=Source.DAILY if self.daily else Source.CHOSEN,
            daily=self.daily,
        )
        if not round.over:
            round = round.give_up()
        record = unplayed.advanced(round, when)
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
    """Whether a text has the label "Reply code:", or what looks like a shared game or puzzle."""
    text = visible(text)
    return bool(CODE_IN_TEXT.search(text) or _LABEL_IN_TEXT.search(text))


def find_reply_codes(text: str) -> list[ReplyCode]:
    """Return each distinct friend's game that is pasted in a text as a reply code.

    Raise `BadCode` if any code is damaged, so that a friend's game is never skipped unnoticed.
    """
    text = visible(text).strip()
    packed_games: list[int] = []
    # Each part but the first follows the label "Reply code:", and so must have a code in it.
    for index, part in enumerate(_LABEL_IN_TEXT.split(text)):
        intact = _intact_codes(part)
        follows_label = index > 0
        if follows_label and not intact:
            raise BadCode("A reply code there is damaged or cut short: copy it again")
        if _has_damaged_code(part, intact):
            raise BadCode(DAMAGED)
        packed_games += intact.values()
    # A lone string in the shape of a code was surely meant as one, even without a label.
    is_only_a_code = CODE_IN_TEXT.fullmatch(text) is not None
    if is_only_a_code and not packed_games and not is_challenge_code(text):
        raise BadCode(DAMAGED)
    return [ReplyCode.from_number(number) for number in dict.fromkeys(packed_games)]


def _intact_codes(text: str) -> dict[str, int]:
    """Find the undamaged codes of friends' games in a text, and map each to the integer it holds.

    A code at the start of the text may be wrapped over several lines. To find it, the first two
    lines are joined and searched, then the first three, and so on.
    """
    codes: list[str] = CODE_IN_TEXT.findall(text)
    lines = _LINE_BREAK.split(text.strip(), maxsplit=_MOST_LINES)
    first_lines_joined = ""
    for line in lines[:_MOST_LINES]:
        first_lines_joined += line
        codes += CODE_IN_TEXT.findall(first_lines_joined)
    numbers = {}
    for code in dict.fromkeys(codes):
        with suppress(BadCode):  # it is damaged, incomplete or another kind of code
            numbers[code] = decipher(code, _SALT)
    return numbers


def _has_damaged_code(text: str, intact: Collection[str]) -> bool:
    """Whether a text has something that is clearly meant as a code, but can't be decoded.

    A valid code is either a friend's game or a challenge. `intact` has the text's valid codes of
    friends' games.
    """
    apparent_codes = filter(_UNMISTAKABLE_CODE.match, CODE_IN_TEXT.findall(text))
    suspects = [
        code for code in apparent_codes if code not in intact and not is_challenge_code(code)
    ]
    if not suspects:
        return False

    # A suspect is harmless if it is just one line of a valid code that was wrapped over several.
    unwrapped = _LINE_BREAK.sub("", text)
    challenges = filter(is_challenge_code, CODE_IN_TEXT.findall(unwrapped))
    text_of_valid_codes = " ".join([*intact, *challenges])
    all_are_fragments = all(suspect in text_of_valid_codes for suspect in suspects)
    return not all_are_fragments
