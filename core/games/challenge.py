"""Challenge codes: a set-up and a secret in a few characters, unreadable at a glance.

A code is one number, which packs a version, a game, each option as its place among the game's
choices, and a text. So any change to `OPTIONS` needs a new version, with the old choices kept to
read old codes.

The secret is spelled out rather than indexed, so a code outlives changes to the word lists.
"""

from collections.abc import Mapping
from string import ascii_lowercase, digits
from typing import NamedTuple, Self

from core.errors import GameError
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
from core.games.setup import OPTIONS, Choices, Game, Setup
from core.words.letters import visible

_SALT = "check"
# A code has room for this many versions and games. Changing either would change every code.
_MOST_VERSIONS = 4
_MOST_GAMES = 8


class _Version(NamedTuple):
    """What the codes of one version can hold."""

    options: Mapping[Game, Choices]
    symbols: str
    """The symbols in which its text is written."""
    has_language: bool
    """Whether its text is a language, a space and the secrets in Punycode, or only the secrets."""


def _choices_without(game: Game, *left_out: str) -> Choices:
    return {name: choices for name, choices in OPTIONS[game].items() if name not in left_out}


_FIRST_VERSION = _Version(
    options={
        Game.WORDLE: OPTIONS[Game.WORDLE] | {"boards": (1, 2, 4)},
        Game.MASTERMIND: _choices_without(Game.MASTERMIND, "opponent", "games"),
        Game.JOTTO: _choices_without(Game.JOTTO, "last_reply"),
    },
    symbols=ascii_lowercase,
    has_language=False,
)
_LATEST_VERSION = _Version(OPTIONS, symbols=f"{ascii_lowercase}{digits}- ", has_language=True)
_VERSIONS = (_FIRST_VERSION, _LATEST_VERSION)


class Challenge(NamedTuple):
    """A puzzle that can be sent to a friend: a set-up, and a secret for each board."""

    setup: Setup
    secrets: tuple[str, ...]

    @property
    def code(self) -> str:
        """The code to send. Asking for it raises `GameError` if the words are the player's own."""
        return encipher(self.number, _SALT)

    @property
    def number(self) -> int:
        """The whole challenge, packed into one number."""
        setup = self.setup
        if setup.own_words:
            raise GameError("A code can't carry a list of your own words")
        version = _FIRST_VERSION if _fits_first_version(setup) else _LATEST_VERSION
        text = "".join(self.secrets).lower()
        if version.has_language:
            text = to_punycode(f"{setup.language} {text}")
        number = append_text(0, text, version.symbols)
        for name, choices in reversed(version.options[setup.game].items()):
            number = append_choice(number, choices.index(getattr(setup, name)), len(choices))
        number = append_choice(number, list(Game).index(setup.game), _MOST_GAMES)
        return append_choice(number, _VERSIONS.index(version), _MOST_VERSIONS)

    @property
    def id(self) -> str:
        """The id of its record, which is the same everywhere so that a challenge counts once."""
        return f"challenge-{self.code}"

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Read a code, which may stand in a longer text. Raise `BadCode` if it can't be read."""
        return cls.from_number(decipher(find_code(code), _SALT))

    @classmethod
    def from_number(cls, number: int) -> Self:
        """Unpack the challenge that has this `number`. Raise `BadCode` if there is none."""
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

        _, text = pop_text(number, version.symbols)
        if version.has_language:
            try:
                options["language"], text = from_punycode(text).split(" ")
            except ValueError:
                raise BadCode("That code has no secret in it") from None
        setup = Setup.from_dict(options)
        return cls(setup, _split_secrets(text, setup))


def _split_secrets(text: str, setup: Setup) -> tuple[str, ...]:
    """Cut a code's text into a secret for each board, in the letter case of the game."""
    if not setup.has_words:
        text = text.upper()
    length = len(text) // setup.boards
    return tuple(text[board * length : (board + 1) * length] for board in range(setup.boards))


def _fits_first_version(setup: Setup) -> bool:
    """Whether the first version can hold a set-up.

    If it can it must, since a challenge counts once by its code.
    """
    if setup.game not in _FIRST_VERSION.options:
        return False
    held = {}
    for name, choices in _FIRST_VERSION.options[setup.game].items():
        value = getattr(setup, name)
        if value in choices:
            held[name] = value
    return Setup(setup.game, **held) == setup


def is_challenge_code(code: str) -> bool:
    """Whether a text is a challenge code, and its checksum is right."""
    try:
        decipher(code, _SALT)
    except BadCode:
        return False
    return True


def find_code(text: str) -> str:
    """Return the first challenge code in a text, or else the likeliest attempt at one."""
    text = visible(text)
    look_like_codes: list[str] = CODE_IN_TEXT.findall(text)
    words = text.split()
    for code in [*look_like_codes, text, *words]:
        if is_challenge_code(code):
            return code
    if look_like_codes and len(words) > 1:
        return max(look_like_codes, key=len)
    return text
