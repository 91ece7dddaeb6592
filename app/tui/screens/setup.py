"""The set-up form, where every variant of a game is chosen, and how it puts each option."""

from typing import Any

from app.session.play.options import FILES, ORDER, PRESETS, Options
from app.text import languages
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.screens.prompts import SecretPrompt
from app.tui.widgets.form import Field, Form
from core import Difficulty, Mode, Opponent, Setup

_LABELS = {"colors": "Colours", "length": "Letters"}
_NAMES = {"breaker": "I break the code", "maker": "I make the code"}
# What each choice means, or what they all do.
_ABOUT: dict[str, dict[Any, str] | str] = {
    "role": {
        "breaker": "The computer hides a code, and you find it.",
        "maker": "You hide a code, and watch the computer reason its way there.",
        "match": "The board game: make a code and break one, in turn. Fewest guesses in all wins.",
    },
    "games": "In each, both sides make a code. An unbroken one costs a guess more than the tries.",
    "last_reply": "A house rule: if the opener finds the word, the other has one guess to draw.",
    "secret": {
        "random": "A new secret, drawn at random.",
        "daily": "Today's puzzle, the same for everybody. It isn't the New York Times's word.",
        "friend": "A friend types the secret, masked, for you to guess.",
        "adversary": "No fixed secret: it dodges each guess, and concedes only when it must.",
    },
    "opponent": {
        "solo": "No rival: find the word in twenty tries.",
        Opponent.NOVICE: "Guesses whatever everyday word comes to mind.",
        Opponent.CASUAL: "Likes common words, and thinks a little about which.",
        Opponent.STRONG: "Picks common words that tell it a lot.",
        Opponent.EXPERT: "Uses any word that tells it most, and may hide a rarer one.",
        Opponent.SLEUTH: "Reasons as people do, a letter or two at a time, and says what it knows.",
        Opponent.FRIEND: "Two people at one keyboard, their secrets masked.",
    },
    "codebreaker": {
        Opponent.NOVICE: "Checks a guess against two rows, and forgets the rest.",
        Opponent.CASUAL: "Checks a guess against three rows.",
        Opponent.STRONG: "Never plays a code that the hints rule out.",
        Opponent.EXPERT: "Plays as the solver does.",
    },
    "mode": {
        Mode.NORMAL: "Any word may be guessed.",
        Mode.HARD: "Exact letters stay in place, and revealed letters must be used again.",
        Mode.STRICT: "Every guess must fit every clue so far.",
    },
    "difficulty": {
        Difficulty.RANDOM: "Any word on the list.",
        Difficulty.EASY: "The commonest third of the list.",
        Difficulty.MEDIUM: "The middle third of the list.",
        Difficulty.HARD: "The rarest third of the list.",
    },
    "words": {
        "common": "The secret is a word that people know.",
        "scrabble": "The secret is any Scrabble word, however obscure.",
        "all": "The secret is any word in the dictionary.",
        "own": "Your own list, from a file: for a class, a theme or another language.",
    },
    "preset": {
        name: "{pegs} pegs of {colors} colours, in {tries} tries.".format_map(preset)
        for name, preset in PRESETS.items()
    },
    "language": languages.ABOUT,
    "length": "How long the words are.",
    "boards": "Each guess goes to every unsolved board. Four and eight have dailies too.",
    "pegs": "How long the code is.",
    "colors": "How many colours a peg may be.",
    "repeats": "Whether a secret or a guess may use anything twice.",
    "anagram_wins": "A house rule: the right letters win, in any order.",
    "tries": "How many guesses you get.",
    "answers": "The path of a file of possible secrets.",
    "guesses": "The path of a file of words to accept. Left empty, the built-in ones are.",
}


def option_fields(options: Options) -> list[Field]:
    blank = {
        "answers": options.list_before,
        "guesses": "as before" if options.list_before else "built-in",
    }
    fields = []
    for name in options.open:
        value, label = options[name], _LABELS.get(name, name.replace("_", " ").capitalize())
        about = _ABOUT["codebreaker" if name == "opponent" and "games" in options.open else name]
        text = about.get(value, "Your own choice.") if isinstance(about, dict) else about
        names = languages.language_names() if name == "language" else _NAMES
        fields.append(
            Field(name, label, options.choices(name), value, text, blank.get(name, ""), names)
        )
    return fields


class SetupForm(FormDialog):
    BINDINGS = [key("enter", "start", "Start")]

    def __init__(self, setup: Setup) -> None:
        super().__init__("-options")
        self.heading = f"New {setup.game.title()} round"
        self._options = options = Options(self.player, setup)
        self.form = Form(lambda: option_fields(options), options.choose, ORDER, FILES)

    async def action_start(self) -> None:
        if self._options.needs_secret:
            await self.app.switch_screen(SecretPrompt(self._options.setup()))
        elif self._options.makes_code:
            await self.host.make_code(self._options.setup())
        else:
            await self.host.play(self._options.deal(), self._options.news)
