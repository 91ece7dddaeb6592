"""The set-up form, where every variant of a game is chosen, and the wording of each option."""

from collections.abc import Mapping
from typing import Any

from app.session.play.options import FIELD_ORDER, FILE_FIELDS, PRESETS, Options
from app.text import languages
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.screens.prompts import SecretPrompt
from app.tui.widgets.form import Field, Form
from core import Difficulty, Mode, Opponent, Setup
from core.games.bulls_and_cows import digit_range

# The text to show for the options and the choices whose internal names won't do.
_LABELS = {"digits": "Made of", "colors": "Colours", "length": "Letters"}
_LABELS_IN_DIGITS = _LABELS | {"pegs": "Length", "colors": "Digits"}
_CHOICE_NAMES: dict[str, Mapping[Any, str]] = {
    "role": {"breaker": "I break the code", "maker": "I make the code"},
    "preset": {"bulls-and-cows": "Bulls and Cows"},
    "digits": {False: "colours", True: "digits"},
}


def _describe_preset(preset: Mapping[str, Any]) -> str:
    if preset["digits"]:
        different = "" if preset["repeats"] else "different "
        code = f"{preset['pegs']} {different}digits from {digit_range(preset['colors'])}"
    else:
        code = f"{preset['pegs']} pegs of {preset['colors']} colours"
    return f"{code}, in {preset['tries']} tries."


# What an option means, whichever its value.
_ABOUT_OPTION = {
    "games": "In each, both sides make a code. An unbroken one costs a guess more than the tries.",
    "last_reply": "A house rule: if the opener finds the word, the other has one guess to draw.",
    "language": languages.ABOUT,
    "length": "How long the words are.",
    "boards": "Each guess goes to every unsolved board. Four and eight have dailies too.",
    "pegs": "How long the code is.",
    "digits": "Whether the code is coloured pegs, or digits that score bulls and cows.",
    "colors": "How many colours a peg may be.",
    "repeats": "Whether a secret or a guess may use anything twice.",
    "anagram_wins": "A house rule: the right letters win, in any order.",
    "tries": "How many guesses you get.",
    "answers": "The path of a file of possible secrets.",
    "guesses": "The path of a file of words to accept. Left empty, the built-in ones are.",
}
# For the other options, what each of their choices means.
_ABOUT_CHOICES: dict[str, Mapping[str, str]] = {
    "role": {
        "breaker": "The computer hides a code, and you find it.",
        "maker": "You hide a code, and watch the computer reason its way there.",
        "match": "The board game: make a code and break one, in turn. Fewest guesses in all wins.",
    },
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
        Opponent.EXPERT: "Plays to win, and hides a word that is hard to find.",
        Opponent.SLEUTH: "Reasons as people do, a letter or two at a time, and says what it knows.",
        Opponent.FRIEND: "Two people at one keyboard, their secrets masked.",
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
    "preset": {name: _describe_preset(preset) for name, preset in PRESETS.items()},
}
# In a match, the same opponents break codes rather than guess words.
_ABOUT_CODEBREAKERS: Mapping[str, str] = {
    Opponent.NOVICE: "Checks a guess against two rows, and forgets the rest.",
    Opponent.CASUAL: "Checks a guess against three rows.",
    Opponent.STRONG: "Never plays a code that the hints rule out.",
    Opponent.EXPERT: "Plays to win the match, and has no weak spot.",
}


def option_fields(options: Options) -> list[Field]:
    """Return a form field for each option that applies, given the values of the others."""
    return [_option_field(options, name) for name in options.applicable_fields]


def _option_field(options: Options, name: str) -> Field:
    """Return the form's field for one option, with its choices and its present value."""
    return Field(
        name,
        label=option_label(name, in_digits=options.in_digits),
        choices=options.choices(name),
        value=options[name],
        about=_about(options, name),
        blank=_placeholder(options, name),
        names=choice_names(name),
    )


def option_label(name: str, *, in_digits: bool) -> str:
    """Return the label of an option's field. A code in digits has no pegs or colours."""
    labels = _LABELS_IN_DIGITS if in_digits else _LABELS
    return labels.get(name, name.replace("_", " ").capitalize())


def choice_names(name: str) -> Mapping[Any, str]:
    """Return the text to show for those of an option's choices whose internal names won't do."""
    if name == "language":
        return languages.language_names()
    return _CHOICE_NAMES.get(name, {})


def _about(options: Options, name: str) -> str:
    """Return the help sentence for an option: a general one, or one about its current value."""
    if name == "colors" and options.in_digits:
        return f"How many digits there are to choose from: {digit_range(options[name])}."
    if name in _ABOUT_OPTION:
        return _ABOUT_OPTION[name]
    is_match = "games" in options.applicable_fields  # only a match has a number of games
    help_by_value = _ABOUT_CHOICES[name]
    if name == "opponent" and is_match:  # in a match, opponents break codes and don't guess words
        help_by_value = _ABOUT_CODEBREAKERS
    current_value = options[name]
    return help_by_value.get(current_value, "Your own choice.")


def _placeholder(options: Options, name: str) -> str:
    """Return the text to show in an option's field while it is empty.

    Only the fields for the files of answers and guesses have any. If the form was opened with one
    of the player's own word lists, the text says that this list stays in use.
    """
    own_list_name = options.initial_list_name  # "" if the form opened with the built-in words
    if name == "answers":
        return own_list_name
    if name == "guesses":
        return "as before" if own_list_name else "built-in"
    return ""


class SetupForm(FormDialog):
    """A form of a game's options, from which a new round is started."""

    BINDINGS = [key("enter", "start", "Start")]

    def __init__(self, setup: Setup) -> None:
        """Make a form whose options start at the values in `setup`."""
        super().__init__("-options")  # the CSS class of a wide form
        self.heading = f"New {setup.game.title()} round"
        self._options = Options(self.player, setup)
        # Only the paths of word list files are typed. The other options are chosen from lists.
        self.form = Form(self._fields, self._options.choose, names=FIELD_ORDER, typed=FILE_FIELDS)

    def _fields(self) -> list[Field]:
        return option_fields(self._options)

    async def action_start(self) -> None:
        """Leave the form for whatever its options call for.

        If a friend is to choose the secret, they are asked for it. If the player makes the code,
        the page opens on which the computer guesses it. Otherwise the round starts.
        """
        options = self._options
        if options.needs_secret:
            await self.app.switch_screen(SecretPrompt(options.setup()))
        elif options.makes_code:
            await self.navigator.challenge_computer(options.setup())
        else:
            seat = options.deal()
            await self.navigator.play(seat, options.files_summary)
