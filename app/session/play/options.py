"""The state of the set-up form: its fields, and the round that they describe."""

from contextlib import suppress
from enum import StrEnum
from typing import Any

from app.session.play.dealer import Dealer
from app.session.play.seat import Seat
from app.session.player import Player
from app.words.loading import load_lists
from assets import languages
from core import MAX_TRIES, OPTIONS, GameError, Opponent, Setup, Words
from core.games.bulls_and_cows import BULLS_AND_COWS
from core.games.conditions import objection
from core.games.duel import LEVELS
from core.history.daily import DAILY_BOARDS

PRESETS: dict[str, dict[str, Any]] = {
    "mini": {"pegs": 3, "colors": 6, "digits": False, "repeats": True, "tries": 8},
    "standard": {"pegs": 4, "colors": 6, "digits": False, "repeats": True, "tries": 8},
    "super": {"pegs": 5, "colors": 8, "digits": False, "repeats": True, "tries": 12},
    "giant": {"pegs": 6, "colors": 10, "digits": False, "repeats": True, "tries": 16},
    "bulls-and-cows": {**BULLS_AND_COWS, "tries": 12},
}
"""The named kinds of code, each with the options that it sets."""

FILE_FIELDS = ("answers", "guesses")
"""The fields that take the path of a file of the player's own words."""

FIELD_ORDER = (
    "role",
    "opponent",
    "games",
    "secret",
    "language",
    "preset",
    "digits",
    "pegs",
    "colors",
    "length",
    "boards",
    "mode",
    "difficulty",
    "repeats",
    "anagram_wins",
    "last_reply",
    "tries",
    "words",
    *FILE_FIELDS,
)
"""Every field of the form, from the top."""

# Values that the form's fields can have, but that aren't values of any `Setup` option.
_NO_OPPONENT = "solo"
_OWN_WORDS = "own"
_NO_PRESET = "custom"


class MatchRole(StrEnum):
    """What the player does in a game that has matches: break a code, make one, or both by turns."""

    BREAKER = "breaker"
    MAKER = "maker"
    MATCH = "match"


class SecretFrom(StrEnum):
    """Where the secret of a solo round comes from."""

    RANDOM = "random"
    DAILY = "daily"
    FRIEND = "friend"
    ADVERSARY = "adversary"
    ELSEWHERE = "elsewhere"
    """The game is played elsewhere, and only coached here."""


def for_coach(setup: Setup) -> Setup:
    """Return a set-up adapted for coaching a game that is played outside this program.

    The options that concern how the secret is chosen, such as an opponent, are removed. The choice
    of word list is one of those, so it goes back to its default, the common words.
    """
    # `making_room` resets every option that conflicts with its arguments.
    if setup.has_words:
        return setup.making_room(SecretFrom.ELSEWHERE, words=Words.COMMON)
    return setup.making_room(SecretFrom.ELSEWHERE)


class Options:
    """The state of a set-up form: which fields apply, their choices and their values.

    Whether a field applies depends on the values of the others. One that doesn't apply keeps its
    value, in case it applies again. Most fields are options of a `Setup`, but role, secret and
    preset each stand for several options.

    With `coach`, the form is for a game that is played outside this program.
    """

    def __init__(self, player: Player, setup: Setup, *, coach: bool = False) -> None:
        """Make a set-up form whose fields start with the values of `setup`.

        With `coach`, the form is for a game that is played outside this program.
        """
        self._player = player
        self._for_coach = coach
        self.files_summary = ""
        """A summary of the words that were read from the player's files."""
        self._values: dict[str, Any] = dict.fromkeys(FILE_FIELDS, "")
        """Each field's value, by its name. The paths of the word files start empty."""
        self.switch_to(setup)

    def switch_to(self, setup: Setup) -> None:
        """Set the form's fields from a set-up, which may be of a different game."""
        if self._for_coach:
            setup = for_coach(setup)
        self._initial_setup = setup
        self.game = setup.game
        with_default_tries = setup.changed(tries=None)  # None asks for the default
        has_usual_tries = setup == with_default_tries
        self._values |= setup.to_dict()
        self._values |= {
            "language": setup.language,
            "secret": SecretFrom.ADVERSARY if setup.adversary else SecretFrom.RANDOM,
            "opponent": setup.opponent or _NO_OPPONENT,
            "role": MatchRole.MATCH if setup.is_match else MatchRole.BREAKER,
            "words": _OWN_WORDS if setup.own_words else setup.words,
            # While this is None, the number of tries follows the other fields.
            "tries": None if has_usual_tries else setup.tries,
        }

    # Which fields apply

    @property
    def applicable_fields(self) -> list[str]:
        """The names of the fields that apply, given the values of the others, in display order."""
        options = self._as_options()
        return [field for field in FIELD_ORDER if self._applies(field, options)]

    def _applies(self, field: str, options: dict[str, Any]) -> bool:
        """Whether a field of the form applies, given the options that are currently chosen."""
        # In a game that has matches, the player picks a role: code breaker, code maker or both.
        has_roles = self._has_matches and not self._for_coach
        role = self._values["role"] if has_roles else None
        match field:
            case "role":
                return has_roles
            case "opponent" if has_roles:  # a lone breaker or maker has no opponent to choose
                return role == MatchRole.MATCH
            case "opponent":
                return "opponent" in options and not self._for_coach
            case "secret":
                has_opponent = bool(options.get("opponent"))
                player_sets_secret = role == MatchRole.MAKER
                return not (self._for_coach or has_opponent or player_sets_secret)
            case "preset":  # a preset is a named kind of code, so it goes with the pegs
                return _is_allowed("pegs", options)
            case "words":  # this field is where the player may choose a word list of their own
                return _is_allowed("own_words", options)
            case _ if field in FILE_FIELDS:
                return _is_allowed("own_words", options) and self._values["words"] == _OWN_WORDS
            case _:
                return _is_allowed(field, options)

    @property
    def _has_matches(self) -> bool:
        return "games" in OPTIONS[self.game]

    @property
    def _opponent(self) -> Opponent | None:
        """The chosen opponent, or None for a solo round."""
        opponent = self._values["opponent"]
        return None if opponent == _NO_OPPONENT else Opponent(opponent)

    @property
    def _secret_from(self) -> SecretFrom | None:
        """Where the secret comes from, or None if an opponent or the player will choose it."""
        if self._for_coach:  # the coach advises on a game that is played outside this program
            return SecretFrom.ELSEWHERE
        if self._opponent:
            return None
        if self._has_matches and self._values["role"] != MatchRole.BREAKER:
            return None
        return SecretFrom(self._values["secret"])

    def _as_options(self) -> dict[str, Any]:
        """Return the form's values as set-up options, to ask which of them rule others out.

        The options may conflict with each other, so they needn't make a valid `Setup`.
        """
        offered = OPTIONS[self.game]
        options = {name: self._values[name] for name in ("game", "language", *offered)}
        options["secret"] = self._secret_from or ""  # "" if an opponent or the player chooses it
        options["adversary"] = self._secret_from is SecretFrom.ADVERSARY
        options["own_words"] = ""  # no custom word list, unless one proves to be allowed below
        if "opponent" in offered:
            options["opponent"] = self._opponent

        # A field that is ruled out keeps its value, but that value mustn't rule out other fields.
        if "boards" in offered and not _is_allowed("boards", options):
            options["boards"] = 1
        wants_own_words = self._values["words"] == _OWN_WORDS
        if wants_own_words and _is_allowed("own_words", options):
            options["own_words"] = _OWN_WORDS
        return options

    # The fields' choices and values

    def choices(self, name: str) -> list[Any]:
        """Return the values that a field offers, including its current value.

        The list is empty for a field that takes the path of a file.
        """
        choices = self._usual_choices(name)
        current = self[name]
        if choices and current not in choices:
            choices.append(current)
        return choices

    def _usual_choices(self, field: str) -> list[Any]:
        """Return the values that a field normally offers, which may omit its current value."""
        match field:
            case "secret":
                return self._secret_choices()
            case "role":
                return list(MatchRole)
            case "opponent" if self._has_matches:  # a match is against the computer, at some level
                return list(LEVELS)
            case "opponent":
                return [_NO_OPPONENT, *Opponent]
            case "boards" if self._wants_secret_from(SecretFrom.DAILY):
                return list(DAILY_BOARDS)
            case "language":
                return list(languages())
            case "preset":
                return list(PRESETS)
            case "tries":
                return list(range(1, MAX_TRIES + 1))
            case "words":
                return self._word_list_choices()
            case _:
                return list(OPTIONS[self.game].get(field, ()))

    def _secret_choices(self) -> list[SecretFrom]:
        """Return where the secret may come from. Only some games offer an adversary."""
        choices = [SecretFrom.RANDOM, SecretFrom.DAILY, SecretFrom.FRIEND]
        if "adversary" in OPTIONS[self.game]:
            choices.append(SecretFrom.ADVERSARY)
        return choices

    def _word_list_choices(self) -> list[str]:
        """Return the lists of words that the secret may come from."""
        choices: list[str] = [Words.COMMON]
        # The player's own list is ignored here, since choosing another list would replace it.
        with_built_in_words = self._as_options() | {"own_words": ""}
        is_ruled_out = bool(objection("words", with_built_in_words))  # by the other options
        is_list_fixed = self._for_coach or is_ruled_out
        if not is_list_fixed:
            choices.append(Words.SCRABBLE)
        if self._player.permissions.files:
            choices.append(_OWN_WORDS)
        return choices

    def __getitem__(self, name: str) -> Any:
        """Return the value that a field shows."""
        if name == "tries":
            return self._tries()
        if name == "preset":
            return self._matching_preset()
        return self._values[name]

    @property
    def in_digits(self) -> bool:
        """Whether the form's code is made of digits. A field that doesn't apply has no say."""
        return "digits" in self.applicable_fields and bool(self._values["digits"])

    def _tries(self) -> int | None:
        """Return the number of tries: the one chosen, or else the default for the other fields."""
        try:
            return self._built_in_setup().tries
        except GameError:  # the fields don't form a valid set-up at the moment
            chosen: int | None = self._values["tries"]
            games_default = Setup(self.game).tries
            return games_default if chosen is None else chosen

    def _matching_preset(self) -> str:
        """Return the name of the preset that matches the fields, or `_NO_PRESET` if none does."""
        for name, preset in PRESETS.items():
            if all(self[field] == value for field, value in preset.items()):
                return name
        return _NO_PRESET

    def choose(self, name: str, value: Any) -> None:
        """Set a field's value, and update the fields that depend on it.

        If the fields no longer form a valid set-up, this raises `BadSetup`, but keeps the value.
        """
        if name == "preset":
            self._values |= PRESETS.get(value, {})
            self._values["tries"] = None  # which means the default for the new size of code
        else:
            self._values[name] = value

        if name == "role":  # only a match has an opponent
            self._values["opponent"] = Opponent.CASUAL if value == MatchRole.MATCH else _NO_OPPONENT
        # Dailies exist only for some numbers of boards.
        is_daily = self._wants_secret_from(SecretFrom.DAILY)
        if is_daily and self._values.get("boards") not in DAILY_BOARDS:
            self._values["boards"] = 1
        # Of the built-in word lists, only the common one is played against an opponent.
        if self._opponent and self._values["words"] != _OWN_WORDS:
            self._values["words"] = Words.COMMON
        self._built_in_setup()  # called only to validate the fields

    # The set-up that the fields make

    @property
    def initial_list_name(self) -> str:
        """The name of the player's own word list that the form was opened with, or "" if none.

        That list stays in use unless the player enters the path of another file.
        """
        # A set-up refers to such a list as "name@digest".
        name, _at, _digest = self._initial_setup.own_words.rpartition("@")
        return name

    def setup(self) -> Setup:
        """Return the set-up that the fields describe, reading any word files that they name.

        If the player wants their own words but names no file, the list that the form was opened
        with is kept. Raise `GameError` if the set-up is invalid, or if a file can't be used.
        """
        setup = self._built_in_setup()
        wants_own_words = "answers" in self.applicable_fields  # only a custom list has that field
        if not wants_own_words:
            return setup
        answers_path = self._values["answers"].strip()
        guesses_path = self._values["guesses"].strip()
        if answers_path or guesses_path:
            return self._with_words_from_files(setup, answers_path, guesses_path)
        return self._with_earlier_own_words(setup)

    def _built_in_setup(self) -> Setup:
        """Return the set-up that the applicable fields describe, ignoring any custom word list."""
        applicable_fields = self.applicable_fields
        options = {}
        for name in (*OPTIONS[self.game], "language"):
            if name not in applicable_fields:
                continue
            # These two values exist only in the form. `Setup` gets its default in their place.
            if self._values[name] not in (_NO_OPPONENT, _OWN_WORDS):
                options[name] = self._values[name]
        if self._wants_secret_from(SecretFrom.ADVERSARY):
            options["adversary"] = True
        return Setup(self.game, **options)

    def _with_words_from_files(self, setup: Setup, answers: str, guesses: str) -> Setup:
        """Load word lists from the paths `answers` and `guesses`, and return a set-up using them.

        A summary of what was loaded is left in `self.files_summary`.
        """
        library = self._player.library
        try:
            # First take only the words that have exactly the form's length.
            setup, summaries = load_lists(library, setup, answers, guesses, exact=True)
        except GameError:
            # The files may have no such words, so let them decide the length.
            setup, summaries = load_lists(library, setup, answers, guesses, exact=False)
        self.files_summary = ". ".join(summaries)
        return setup

    def _with_earlier_own_words(self, setup: Setup) -> Setup:
        """Return the set-up, changed to use the player's own word list from before.

        This is for a player who has chosen their own words, but named no file. It takes the list
        that the form was opened with. Raise `GameError` if there was none, or if it doesn't suit
        the set-up.
        """
        earlier = self._initial_setup
        if not earlier.own_words:
            raise GameError("Type or paste the path of a file of answers")
        setup = setup.changed(own_words=earlier.own_words, length=earlier.length)
        self._player.library.check(setup)
        return setup

    # The round that the fields ask for

    def _wants_secret_from(self, source: SecretFrom) -> bool:
        """Whether the form's "secret" field applies, and is set to this source."""
        return self._values["secret"] == source and "secret" in self.applicable_fields

    @property
    def makes_code(self) -> bool:
        """Whether the player has chosen to make a code for the computer to break.

        Such a round is played through `ComputerGuesser`, and isn't started by `deal`.
        """
        role_applies = "role" in self.applicable_fields  # if not, it still keeps its old value
        return role_applies and self._values["role"] == MatchRole.MAKER

    @property
    def needs_secret(self) -> bool:
        """Whether a friend is to type a secret. If so, use `Dealer.from_friend` and not `deal`."""
        return self._wants_secret_from(SecretFrom.FRIEND)

    def deal(self) -> Seat:
        """Start the round that the form describes, and return the player's seat at it.

        The choices are saved as the defaults for next time. Invalid ones raise `GameError`.
        """
        setup = self.setup()
        dealer = Dealer(self._player)
        if self._wants_secret_from(SecretFrom.DAILY):
            self._remember_daily_choices(setup)
            return dealer.daily(self.game, setup)
        seat = dealer.draw(setup)
        self._player.settings.remember(setup)
        return seat

    def _remember_daily_choices(self, setup: Setup) -> None:
        """Save a daily's mode as the game's default, and its language if the player changed that.

        The game's other defaults stay as they were.
        """
        settings = self._player.settings
        with suppress(GameError):  # the mode isn't saved if the other defaults rule it out
            defaults = settings.setup(self.game)
            settings.remember(defaults.changed(mode=setup.mode))
        if setup.language != self._initial_setup.language:
            settings.remember_language(setup)


def _is_allowed(option: str, options: dict[str, Any]) -> bool:
    """Whether the game has this option, and the other options leave it free to choose."""
    return option in options and not objection(option, options)
