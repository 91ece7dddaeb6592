"""A set-up in the making: which options go together, and the round that they ask for."""

from contextlib import suppress
from typing import Any

from app.session.play.dealer import Dealer
from app.session.play.seat import Seat
from app.session.player import Player
from app.words.loading import load_lists
from assets import languages
from core import MAX_TRIES, OPTIONS, GameError, Opponent, Setup, Words
from core.games.conditions import objection
from core.games.duel import LEVELS
from core.history.daily import DAILY_BOARDS

PRESETS: dict[str, dict[str, Any]] = {
    "mini": {"pegs": 3, "colors": 6, "repeats": True, "tries": 8},
    "standard": {"pegs": 4, "colors": 6, "repeats": True, "tries": 8},
    "super": {"pegs": 5, "colors": 8, "repeats": True, "tries": 12},
    "giant": {"pegs": 6, "colors": 10, "repeats": True, "tries": 16},
}
FILES = ("answers", "guesses")
ORDER = (
    *("role", "opponent", "games", "secret", "language", "preset", "pegs", "colors", "length"),
    *("boards", "mode", "difficulty", "repeats", "anagram_wins", "last_reply", "tries", "words"),
    *FILES,
)


def for_coach(setup: Setup) -> Setup:
    """Less the options that say how a secret is dealt, since the coach's come from elsewhere."""
    return setup.making_room("elsewhere", **{"words": Words.COMMON} if setup.has_words else {})


class Options:
    """An option keeps its value while others leave it without a meaning."""

    def __init__(self, player: Player, setup: Setup, *, coach: bool = False) -> None:
        self._player, self._coach = player, coach
        self.news = ""
        """What was taken from the player's files."""
        self._values: dict[str, Any] = dict.fromkeys(FILES, "")
        self.switch_to(setup)

    def switch_to(self, setup: Setup) -> None:
        self._before = setup = for_coach(setup) if self._coach else setup
        self.game = setup.game
        self._values |= setup.to_dict()
        self._values |= {
            "language": setup.language,
            "secret": "adversary" if setup.adversary else "random",
            "opponent": setup.opponent or "solo",
            "role": "match" if setup.is_match else "breaker",
            "words": "own" if setup.own_words else setup.words,
            # Left alone, the tries follow the other choices.
            "tries": None if setup == setup.changed(tries=None) else setup.tries,
        }

    @property
    def open(self) -> list[str]:
        """The options that have a meaning, given the others."""
        offered, chosen, role = OPTIONS[self.game], self._chosen, self._values["role"]

        def allowed(option: str) -> bool:
            return option in chosen and not objection(option, chosen)

        # The form's own fields, each of which stands for some of a set-up's options.
        roles = "games" in offered and not self._coach
        own = {
            "role": roles,
            "opponent": (role == "match" if roles else "opponent" in offered and not self._coach),
            "secret": not (self._coach or chosen.get("opponent") or (roles and role == "maker")),
            "preset": allowed("pegs"),
            "words": allowed("own_words"),
            **dict.fromkeys(FILES, allowed("own_words") and self._values["words"] == "own"),
        }
        return [name for name in ORDER if own.get(name, allowed(name))]

    @property
    def _chosen(self) -> dict[str, Any]:
        """The form's values, as options."""
        values, offered = self._values, OPTIONS[self.game]
        chosen = {name: values[name] for name in ("game", "language", *offered)}
        opponent = None if values["opponent"] == "solo" else values["opponent"]
        dealt = not opponent and ("games" not in offered or values["role"] == "breaker")
        secret = "elsewhere" if self._coach else values["secret"] if dealt else ""
        chosen |= {"secret": secret, "adversary": secret == "adversary", "own_words": ""}
        chosen |= {"opponent": opponent} if "opponent" in offered else {}
        if "boards" in offered and objection("boards", chosen):
            chosen["boards"] = 1
        if values["words"] == "own" and not objection("own_words", chosen):
            chosen["own_words"] = "own"
        return chosen

    def choices(self, name: str) -> list[Any]:
        """The values that a field may have. One for a file's path has none."""
        offered = OPTIONS[self.game]
        chosen = {**self._chosen, "own_words": ""}
        scrabble = [] if self._coach or objection("words", chosen) else ["scrabble"]
        special: dict[str, list[Any]] = {
            "secret": ["random", "daily", "friend", *{"adversary"}.intersection(offered)],
            "role": ["breaker", "maker", "match"],
            "opponent": list(LEVELS) if "games" in offered else ["solo", *Opponent],
            "boards": list(DAILY_BOARDS if self._daily else offered.get("boards", ())),
            "language": list(languages()),
            "preset": list(PRESETS),
            "tries": list(range(1, MAX_TRIES + 1)),
            "words": ["common", *scrabble, *(["own"] if self._player.permissions.files else [])],
        }
        choices, value = special.get(name, list(offered.get(name, ()))), self[name]
        return [*choices, value] if choices and value not in choices else choices

    def __getitem__(self, name: str) -> Any:
        if name == "tries":
            with suppress(GameError):
                return self._setup().tries
            return self._values["tries"] or Setup(self.game).tries
        if name == "preset":
            shape = {option: self[option] for option in PRESETS["standard"]}
            return next((preset for preset in PRESETS if PRESETS[preset] == shape), "custom")
        return self._values[name]

    def choose(self, name: str, value: Any) -> None:
        """Raises `BadSetup` if the options no longer make a game, but keeps the choice."""
        preset = PRESETS.get(value, {}) | {"tries": None}
        self._values |= preset if name == "preset" else {name: value}
        if name == "role":
            self._values["opponent"] = Opponent.CASUAL if value == "match" else "solo"
        if self._daily and self._values.get("boards") not in DAILY_BOARDS:
            self._values["boards"] = 1
        if self._values["opponent"] != "solo" and self._values["words"] != "own":
            self._values["words"] = "common"
        self._setup()

    @property
    def list_before(self) -> str:
        """The name of the player's own list, which stays in use unless files are named."""
        return self._before.own_words.rpartition("@")[0]

    def setup(self) -> Setup:
        """With the player's own words, which are read now. Raises `GameError`."""
        setup, library = self._setup(), self._player.library
        if "answers" not in self.open:
            return setup
        answers, guesses = (self._values[name].strip() for name in FILES)
        if not answers and not guesses:
            if not self._before.own_words:
                raise GameError("Type or paste the path of a file of answers")
            setup = setup.changed(own_words=self._before.own_words, length=self._before.length)
            library.check(setup)
            return setup
        try:
            setup, summaries = load_lists(library, setup, answers, guesses, exact=True)
        except GameError:  # most lists have only one length, and the player needn't say which
            setup, summaries = load_lists(library, setup, answers, guesses, exact=False)
        self.news = ". ".join(summaries)
        return setup

    @property
    def _daily(self) -> bool:
        return "secret" in self.open and self._values["secret"] == "daily"

    @property
    def makes_code(self) -> bool:
        """Whether the player has a code for the `Computer`, in place of `deal`."""
        return "role" in self.open and self._values["role"] == "maker"

    @property
    def needs_secret(self) -> bool:
        """Whether a friend is to type one, for `Dealer.from_friend`, in place of `deal`."""
        return "secret" in self.open and self._values["secret"] == "friend"

    def deal(self) -> Seat:
        """Remembers the options for the next time. Raises `GameError`."""
        setup, settings, dealer = self.setup(), self._player.settings, Dealer(self._player)
        if self._daily:
            with suppress(GameError):  # the mode is for later dailies too, if the rest allows it
                settings.remember(settings.setup(self.game).changed(mode=setup.mode))
            if setup.language != self._before.language:
                settings.remember_language(setup)
            return dealer.daily(self.game, setup)
        seat = dealer.draw(setup)
        settings.remember(setup)
        return seat

    def _setup(self) -> Setup:
        open = self.open
        chosen = {
            name: self._values[name] for name in (*OPTIONS[self.game], "language") if name in open
        }
        if "secret" in open and self._values["secret"] == "adversary":
            chosen["adversary"] = True
        return Setup(self.game, **{k: v for k, v in chosen.items() if v not in ("solo", "own")})
