"""The wording that differs from one game to another, in one table."""

from collections.abc import Callable
from typing import NamedTuple

from app.text.emoji import EmojiLook, monospaced, squares
from core import COLORS, Clue, Game, Mark, Rules
from core.games.bulls_and_cows import DigitMastermind, digit_range

_KEY_PEGS = "·○●"  # in the order of the marks: a miss, the wrong place, the right place
_PEG_EMOJI = dict(zip(COLORS, "🔴🟠🟡🟢🔵🟣⚪💠🌸🟤", strict=True))
_KEYCAP = "\ufe0f\u20e3"  # after a digit, it makes that digit's emoji


class GameWording(NamedTuple):
    """How one game's rules and replies are put into words."""

    rules: str
    """The rules. `{length}` stands for a secret's length, and `{symbols}` for `list_symbols`."""
    how_to_type_feedback: str
    """An explanation of how to type in the reply to a guess that was played elsewhere."""
    describe_reply: Callable[[Rules, Clue], str]
    """The function that puts a reply into words. The clue's guess is already in capitals."""
    symbol_noun: str
    """What a review calls one symbol of the game's alphabet."""
    emoji: EmojiLook
    """How the bot draws and explains the game."""
    list_symbols: Callable[[Rules], str] = lambda rules: ""
    """The function that says which symbols there are, in a game whose rules need to."""
    example_guesses: str = ""
    """The guesses of a sample English game, to show how to type in a game for review."""
    daily_greeting: str = ""
    """A note shown at the start of today's puzzle, if it could be mistaken for another site's."""


def _describe_wordle_reply(rules: Rules, clue: Clue) -> str:
    """Return a reply as digits, and then letter by letter: "02. A miss, T exact"."""
    digits = "".join(str(mark) for mark in clue.reply)
    letters = [
        f"{letter} {Mark(mark).name.lower()}"
        for letter, mark in zip(clue.guess, clue.reply, strict=True)
    ]
    return f"{digits}. {', '.join(letters)}"


def _wordle_row(rules: Rules, clue: Clue) -> str:
    """Return a Wordle guess for a chat message: its coloured squares, and then the word."""
    return f"{squares(rules, clue)} {monospaced(rules, clue.guess)}"


def _wordle_legend(rules: Rules) -> str:
    return "🟩 right place · 🟨 elsewhere · ⬛ not in it"


def _describe_mastermind_reply(rules: Rules, clue: Clue) -> str:
    """Return a reply as numbers and in words: "1,2. 1 in the right place, 2 in the wrong place"."""
    exact, misplaced = clue.reply
    return f"{exact},{misplaced}. {exact} in the right place, {misplaced} in the wrong place"


def _mastermind_row(rules: Rules, clue: Clue) -> str:
    """Return a Mastermind guess for a chat message: its colours, its letters and its key pegs."""
    pegs = "".join(_PEG_EMOJI[peg] for peg in clue.guess)
    key_pegs = "".join(_KEY_PEGS[mark] for mark in rules.squares(clue.reply))
    return f"{pegs} {monospaced(rules, clue.guess)} `{key_pegs}`"


def _mastermind_legend(rules: Rules) -> str:
    palette = " ".join(_PEG_EMOJI[peg] + peg for peg in rules.alphabet)
    return f"Type {rules.length} of {palette}\n● right place · ○ right colour, wrong place"


def _list_colours(rules: Rules) -> str:
    return ", ".join(f"{peg} {rules.name(peg)}" for peg in rules.alphabet)


def _list_digits(rules: Rules) -> str:
    """Return which digits a code may have: "0 to 9, all different"."""
    assert isinstance(rules, DigitMastermind)
    repeats = "which may repeat" if rules.repeats else "all different"
    return f"{digit_range(rules.colors)}, {repeats}"


def _digits_row(rules: Rules, clue: Clue) -> str:
    """Return a guess in digits for a chat message, with its bulls and cows."""
    bulls, cows = clue.reply
    return f"{monospaced(rules, clue.guess)} 🐂 {bulls} 🐄 {cows}"


def _digits_legend(rules: Rules) -> str:
    return (
        f"Type {rules.length} digits from {_list_digits(rules)}\n"
        "🐂 bulls: right place · 🐄 cows: right digit, wrong place"
    )


def _describe_jotto_reply(rules: Rules, clue: Clue) -> str:
    in_common, solved = clue.reply
    return "solved" if solved else f"{in_common} in common"


def _jotto_row(rules: Rules, clue: Clue) -> str:
    """Return a Jotto guess for a chat message: its count of letters in common, and the word."""
    letters_in_common, solved = clue.reply
    reply = "✅" if solved else f"{letters_in_common}{_KEYCAP}"
    return f"{reply} {monospaced(rules, clue.guess)}"


def _jotto_legend(rules: Rules) -> str:
    return f"Guess a {rules.length}-letter word. The number is the letters in common."


WORDINGS = {
    Game.WORDLE: GameWording(
        rules=(
            "Guess the {length}-letter word. Each letter of a guess is exact (in the right place), "
            "misplaced (elsewhere in the word) or a miss."
        ),
        how_to_type_feedback="G for exact, Y for misplaced and B for a miss",
        describe_reply=_describe_wordle_reply,
        symbol_noun="letter",
        emoji=EmojiLook(
            row=_wordle_row,
            legend=_wordle_legend,
            feedback_help="G for 🟩, Y for 🟨 and B for ⬛",
            blank="⬜",
        ),
        example_guesses="adieu story clunk plumb",
        daily_greeting="Today's puzzle (not the New York Times's)",
    ),
    Game.MASTERMIND: GameWording(
        rules=(
            "Break a code of {length} pegs. Type each as its letter: {symbols}. You are told how "
            "many are in the right place, and how many more are the right colour in the wrong one."
        ),
        how_to_type_feedback="two numbers, for the right place and the wrong place",
        describe_reply=_describe_mastermind_reply,
        symbol_noun="colour",
        emoji=EmojiLook(
            row=_mastermind_row,
            legend=_mastermind_legend,
            feedback_help="right place, wrong place: such as 1,2",
        ),
        list_symbols=_list_colours,
    ),
    Game.JOTTO: GameWording(
        rules=(
            "Guess the {length}-letter word. You are told how many letters your guess has in "
            "common with it, wherever they stand."
        ),
        how_to_type_feedback="the number of letters in common, or W if it won",
        describe_reply=_describe_jotto_reply,
        symbol_noun="letter",
        emoji=EmojiLook(
            row=_jotto_row,
            legend=_jotto_legend,
            feedback_help="the letters in common, or W if it won",
        ),
    ),
}

_DIGITS_WORDING = GameWording(
    rules=(
        "Break a code of {length} digits from {symbols}. You get a bull for each digit in the "
        "right place, and a cow for each other digit that is in the code."
    ),
    how_to_type_feedback="two numbers, for the bulls and the cows",
    describe_reply=lambda rules, clue: rules.name_reply(clue.reply),
    symbol_noun="digit",
    emoji=EmojiLook(
        row=_digits_row, legend=_digits_legend, feedback_help="bulls, cows: such as 1,2"
    ),
    list_symbols=_list_digits,
)


def wording_for(game: Game, rules: Rules) -> GameWording:
    """Return the wording of a game under these rules. Mastermind in digits has its own."""
    if isinstance(rules, DigitMastermind):
        return _DIGITS_WORDING
    return WORDINGS[game]
