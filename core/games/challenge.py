"""Challenge codes: a set-up and a secret in a few characters, unreadable at a glance.

The secret is spelled out rather than indexed, so a code outlives changes to the word lists.
"""

from string import ascii_lowercase
from typing import Any, NamedTuple, Self

from core.errors import GameError
from core.games.cipher import GROUPS, BadCode, deciphered, enciphered, with_text, without_text
from core.games.setup import OPTIONS, Game, Setup
from core.words.letters import visible

_SALT = "check"
# A code holds a version, a game, each option as its place among the game's choices, and a text.
# So any change to `OPTIONS` needs a new version, with the old choices kept to read old codes.
_VERSIONS, _GAMES = 4, 8
_FIRST_OPTIONS = {
    Game.WORDLE: OPTIONS[Game.WORDLE] | {"boards": (1, 2, 4)},
    Game.MASTERMIND: {
        name: OPTIONS[Game.MASTERMIND][name]
        for name in ("pegs", "colors", "repeats", "adversary", "tries")
    },
    Game.JOTTO: {
        name: choices for name, choices in OPTIONS[Game.JOTTO].items() if name != "last_reply"
    },
}
# Each version's options, and the symbols of its text. The first's is the secrets. The second's
# is a language, a space and the secrets, in Punycode, which spells any alphabet in these symbols.
_LAYOUTS = (_FIRST_OPTIONS, ascii_lowercase), (OPTIONS, f"{ascii_lowercase}0123456789- ")


class Challenge(NamedTuple):
    setup: Setup
    secrets: tuple[str, ...]

    @property
    def code(self) -> str:
        """Raises `GameError` for a game on the player's own words."""
        return enciphered(self.number, _SALT)

    @property
    def number(self) -> int:
        if self.setup.own_words:
            raise GameError("A code can't carry a list of your own words")
        setup, text = self.setup, "".join(self.secrets).lower()
        version = 0 if _fits_first_version(setup) else 1
        if version:
            text = f"{setup.language} {text}".encode("punycode").decode()
        options, symbols = _LAYOUTS[version]
        number = with_text(0, text, symbols)
        for name, choices in reversed(options[setup.game].items()):
            number = number * len(choices) + choices.index(getattr(setup, name))
        return (number * _GAMES + list(Game).index(setup.game)) * _VERSIONS + version

    @property
    def id(self) -> str:
        """Of its record. It is the same everywhere, so a challenge counts once."""
        return f"challenge-{self.code}"

    @classmethod
    def from_code(cls, code: str) -> Self:
        """The code may stand in a longer text, such as a share text. Raises `BadCode`."""
        return cls.from_number(deciphered(find_code(code), _SALT))

    @classmethod
    def from_number(cls, number: int) -> Self:
        number, version = divmod(number, _VERSIONS)
        number, game = divmod(number, _GAMES)
        if version >= len(_LAYOUTS) or game >= len(Game):
            raise BadCode("That code is from a newer wordgames-tui: upgrade to play it")
        offered, symbols = _LAYOUTS[version]
        options: dict[str, Any] = {"game": list(Game)[game]}
        for name, choices in offered[options["game"]].items():
            number, index = divmod(number, len(choices))
            options[name] = choices[index]
        _, letters = without_text(number, symbols)
        if version:
            try:
                options["language"], letters = letters.encode().decode("punycode").split(" ")
            except ValueError:
                raise BadCode("That code has no secret in it") from None
        setup = Setup.from_dict(options)
        letters = letters if setup.has_words else letters.upper()
        size = len(letters) // setup.boards
        return cls(setup, tuple(letters[n * size : (n + 1) * size] for n in range(setup.boards)))


def _fits_first_version(setup: Setup) -> bool:
    """A game that had a code keeps it, since a challenge counts once by its code."""
    options = _FIRST_OPTIONS.get(setup.game, {})
    kept = {name: value for name in options if (value := getattr(setup, name)) in options[name]}
    return bool(options) and Setup(setup.game, **kept) == setup


def is_challenge_code(code: str) -> bool:
    try:
        deciphered(code, _SALT)
    except BadCode:
        return False
    return True


def find_code(text: str) -> str:
    """The first thing in a text that is a code; or else the likeliest attempt at one."""
    text = visible(text)
    grouped = GROUPS.findall(text)
    for code in [*grouped, text, *text.split()]:
        if is_challenge_code(code):
            return code
    return max(grouped, key=len, default=text) if text.split()[1:] else text
