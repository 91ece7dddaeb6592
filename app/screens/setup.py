"""The set-up form, where every variant of a game is chosen."""

from contextlib import suppress
from os.path import expanduser
from pathlib import Path
from typing import Any

from app.screens.forms import FormDialog
from app.screens.options import PRESETS, field
from app.screens.page import key
from app.widgets.form import Field
from core import OPTIONS, Game, GameError, Setup, Words

_ORDER = (
    *("opponent", "secret", "preset", "pegs", "colors", "length", "boards", "mode", "difficulty"),
    *("repeats", "anagram_wins", "tries", "words", "answers", "guesses"),
)
_FILES = ("answers", "guesses")


class SetupForm(FormDialog):
    BINDINGS = [key("enter", "start", "Start")]

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.heading = f"New {setup.game.title()} round"
        self.load(setup)

    def load(self, setup: Setup) -> None:
        self.game, self._own, self._own_length = setup.game, setup.own_words, setup.length
        self._values: dict[str, Any] = setup.to_dict() | dict.fromkeys(_FILES, "")
        self._values |= {
            "secret": "adversary" if setup.adversary else "random",
            "opponent": setup.opponent or "solo",
            "words": "own"
            if self._own
            else "scrabble"
            if setup.words is Words.SCRABBLE
            else "common",
            # Left alone, the tries follow the other choices.
            "tries": None if setup == setup.changed(tries=None) else setup.tries,
        }

    def idle(self) -> set[str]:
        """The options that the other choices leave without a meaning."""
        values, idle = (
            self._values,
            set(_ORDER) - {"secret", "preset", *_FILES, *OPTIONS[self.game]},
        )
        duel = values["opponent"] != "solo"
        for applies, names in (
            (self.game is not Game.MASTERMIND, ["preset"]),
            (values["words"] != "own", _FILES),
            (values["words"] == "own", ["difficulty"]),
            (duel, ["secret", "tries"]),
            (
                not duel and values["secret"] == "daily",
                set(_ORDER) - {"opponent", "secret", "mode"},
            ),
            (not duel and values["secret"] == "friend", ["difficulty", "boards"]),
            (values["secret"] == "adversary", ["difficulty", "boards", "tries"]),
        ):
            idle.update(names if applies else ())
        return idle | ({"mode"} if "boards" not in idle and values["boards"] > 1 else set())

    def setup(self) -> Setup:
        """Without the player's own words, which are only read at the start. Raises `BadSetup`."""
        idle = self.idle()
        chosen = {name: self._values[name] for name in OPTIONS[self.game] if name not in idle}
        if "adversary" in chosen:
            chosen["adversary"] = self._values["secret"] == "adversary" and "secret" not in idle
        return Setup(self.game, **{k: v for k, v in chosen.items() if v not in ("solo", "own")})

    def fields(self) -> list[Field]:
        values, idle = dict(self._values), self.idle()
        try:
            values["tries"] = self.setup().tries
        except GameError:
            values["tries"] = values["tries"] or Setup(self.game).tries
        shape = [values.get(name) for name in ("pegs", "colors", "repeats", "tries")]
        values["preset"] = next((n for n in PRESETS if [*PRESETS[n].values()] == shape), "custom")
        return [field(name, self.game, values, self._own) for name in _ORDER if name not in idle]

    def choose(self, name: str, value: Any) -> None:
        self._values |= (
            PRESETS.get(value, {}) | {"tries": None} if name == "preset" else {name: value}
        )
        if self._values["opponent"] != "solo" and self._values["words"] == "scrabble":
            self._values["words"] = "common"
        try:
            self.setup()
            self.form.problem = ""
        except GameError as error:
            self.form.problem = str(error)

    async def action_start(self) -> None:
        try:
            setup = self._with_own_words(self.setup())
            self.games.dealer.library.check(setup)
            await self.start(setup)
        except GameError as error:
            self.form.problem = str(error)
            self.form.redraw()

    def _with_own_words(self, setup: Setup) -> Setup:
        from app.own_words import OwnWords

        if "answers" in self.idle():
            return setup
        typed = [self._values[name].strip().strip("'\"") for name in _FILES]
        if not any(typed):
            if not self._own:
                raise GameError("Type or paste the path of a file of answers")
            return setup.changed(own_words=self._own, length=self._own_length)
        answers, guesses = (Path(expanduser(path)) if path else None for path in typed)  # noqa: PTH111 (Path's raises)
        try:
            own, summaries = OwnWords.read(answers, guesses, setup.length)
        except GameError:  # most lists have only one length, and the player needn't say which
            own, summaries = OwnWords.read(answers, guesses, None)
        setup = setup.changed(own_words=own.key, length=own.length)
        self.games.dealer.library.add(setup, own, ". ".join(summaries))
        return setup

    async def start(self, setup: Setup) -> None:
        """Raises `GameError`."""
        games, source = self.games, None if setup.opponent else self._values["secret"]
        if source == "daily":
            with suppress(GameError):  # the mode is for later dailies too, if the rest allows it
                games.settings.remember(games.settings.setup(self.game).changed(mode=setup.mode))
            await games.open_daily(setup)
        elif source == "friend":
            from app.screens.prompts import SecretPrompt

            # Any word, whichever the friend then types: the list in use would give it away.
            if (
                setup.words is Words.COMMON
                and "words" in OPTIONS[self.game]
                and not setup.own_words
            ):
                setup = setup.changed(words=Words.ALL)
            await self.app.switch_screen(SecretPrompt(setup))
        else:
            play = games.dealer.draw(setup)
            games.settings.remember(setup)
            await games.open(play)
