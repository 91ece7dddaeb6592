"""Challenge codes: a set-up and a secret in a few characters, unreadable at a glance.

A code is one integer, which packs a format version, the game, the index of each option's value
among its choices, and the secret as text. So any change to `OPTIONS` needs a new version, with the
old choices kept to read old codes.

The secret is stored as letters and not as an index, so a code outlives changes to the word lists.
"""

from collections.abc import Mapping
from string import ascii_lowercase, digits
from typing import NamedTuple, Self

from core.errors import GameError
from core.games.catalog import OPTIONS, Choices, Game
from core.games.cipher import (
    CODE_IN_TEXT,
    BadCode,
    append_choice,
    append_text,
    decipher,
    encipher,
    from_punycode,
    pop_text,
    to_punycode,
)
from core.games.setup import Setup
from core.words.letters import visible

_SALT = "check"
# A code has room for this many versions and games. Changing either would change every code.
_MOST_VERSIONS = 4
_MOST_GAMES = 8


class _Version(NamedTuple):
    """One version of the code format: the options and the text that it can encode."""

    options: Mapping[Game, Choices]
    symbols: str
    """The symbols in which its text is written."""
    has_language: bool
    """Whether its text is a language, a space and the secrets in Punycode, or only the secrets."""


def _choices_without(game: Game, *left_out: str) -> Choices:
    """Return a game's options and their allowed values, except the options named."""
    return {name: choices for name, choices in OPTIONS[game].items() if name not in left_out}


_FIRST_VERSION = _Version(
    options={
        Game.WORDLE: OPTIONS[Game.WORDLE] | {"boards": (1, 2, 4)},
        Game.MASTERMIND: _choices_without(Game.MASTERMIND, "opponent", "games", "digits"),
        Game.JOTTO: _choices_without(Game.JOTTO, "last_reply"),
    },
    symbols=ascii_lowercase,
    has_language=False,
)
_LATEST_VERSION = _Version(OPTIONS, symbols=f"{ascii_lowercase}{digits}- ", has_language=True)
_SECOND_VERSION = _LATEST_VERSION._replace(
    options=OPTIONS | {Game.MASTERMIND: _choices_without(Game.MASTERMIND, "digits")}
)
_VERSIONS = (_FIRST_VERSION, _SECOND_VERSION, _LATEST_VERSION)


class Challenge(NamedTuple):
    """A puzzle that can be sent to a friend: a set-up, and a secret for each board."""

    setup: Setup
    secrets: tuple[str, ...]

    @property
    def code(self) -> str:
        """The code to send to a friend.

        Raise `GameError` if the set-up uses the player's own word list, which a code can't carry.
        """
        return encipher(self.number, _SALT)

    @property
    def number(self) -> int:
        """The challenge packed into one integer, which `from_number` unpacks.

        The secrets, each option, the game and the format version are appended in turn, like digits
        in different bases. The options go in reverse so that they are unpacked in order.
        """
        setup = self.setup
        if setup.own_words:
            raise GameError("A code can't carry a list of your own words")
        version = _version_for(setup)
        text = "".join(self.secrets).lower()
        if version.has_language:  # Punycode writes the letters of any language in ASCII
            text = to_punycode(f"{setup.language} {text}")

        number = append_text(0, text, version.symbols)
        for name, choices in reversed(version.options[setup.game].items()):
            value = getattr(setup, name)
            number = append_choice(number, choices.index(value), len(choices))
        number = append_choice(number, list(Game).index(setup.game), _MOST_GAMES)
        return append_choice(number, _VERSIONS.index(version), _MOST_VERSIONS)

    @property
    def id(self) -> str:
        """The id under which a round of this challenge is stored.

        It depends only on the code, so the challenge counts once even if it is played on two
        machines.
        """
        return f"challenge-{self.code}"

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Decode a challenge code, which may be surrounded by other text, or raise `BadCode`."""
        return cls.from_number(decipher(find_code(code), _SALT))

    @classmethod
    def from_number(cls, number: int) -> Self:
        """Unpack the integer that the `number` property makes, or raise `BadCode`.

        Each `divmod` takes off the value that was packed last: the format version, the game, and
        then each option. What remains is the text of the secrets.
        """
        number, version_index = divmod(number, _MOST_VERSIONS)
        number, game_index = divmod(number, _MOST_GAMES)
        if version_index >= len(_VERSIONS) or game_index >= len(Game):
            raise BadCode("That code is from a newer wordgames-tui: upgrade to play it")
        version = _VERSIONS[version_index]
        game = list(Game)[game_index]

        options: dict[str, object] = {"game": game}
        for name, choices in version.options[game].items():
            number, index = divmod(number, len(choices))
            options[name] = choices[index]

        _, text = pop_text(number, version.symbols)  # the text was packed first, so nothing is left
        if version.has_language:  # the text is then the language, a space and the secrets
            try:
                options["language"], text = from_punycode(text).split(" ")
            except ValueError:  # it isn't Punycode, or doesn't have those two parts
                raise BadCode("That code has no secret in it") from None
        setup = Setup.from_dict(options)
        return cls(setup, _split_secrets(text, setup))


def _split_secrets(text: str, setup: Setup) -> tuple[str, ...]:
    """Cut a code's text into a secret for each board, in the letter case of the game."""
    if not setup.has_words:
        text = text.upper()
    length = len(text) // setup.boards
    return tuple(text[board * length : (board + 1) * length] for board in range(setup.boards))


def _version_for(setup: Setup) -> _Version:
    """Return the earliest version of the code format that can encode a set-up.

    A challenge is identified by its code, so a second code for the same puzzle would let it count
    twice.
    """
    if _fits_first_version(setup):
        return _FIRST_VERSION
    # The latest version differs from the second only in having the option of digits.
    return _LATEST_VERSION if setup.digits else _SECOND_VERSION


def _fits_first_version(setup: Setup) -> bool:
    """Whether the first version of the code format can encode all of a set-up's options."""
    if setup.game not in _FIRST_VERSION.options:
        return False
    encodable_options = {}
    for name, choices in _FIRST_VERSION.options[setup.game].items():
        value = getattr(setup, name)
        if value in choices:
            encodable_options[name] = value
    # The options that were left out take their defaults, so this is equal only if none was lost.
    return Setup(setup.game, **encodable_options) == setup


def is_challenge_code(code: str) -> bool:
    """Whether a text is a challenge code, and its checksum is right."""
    try:
        decipher(code, _SALT)
    except BadCode:
        return False
    return True


def find_code(text: str) -> str:
    """Return the first valid challenge code in a text.

    If there is none, return what was probably meant as one, so that the caller can report what is
    wrong with it.
    """
    text = visible(text)
    code_shaped_parts: list[str] = CODE_IN_TEXT.findall(text)
    words = text.split()
    # A code normally has hyphens, and so is code-shaped. If it was typed with spaces instead, it
    # may be the whole text. If it was typed with no separators, it may be any one word.
    for code in [*code_shaped_parts, text, *words]:
        if is_challenge_code(code):
            return code

    is_code_in_a_message = bool(code_shaped_parts) and len(words) > 1
    if is_code_in_a_message:
        return max(code_shaped_parts, key=len)
    return text
