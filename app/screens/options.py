"""How each option of a set-up is put to the player."""

from typing import Any

from app.widgets.form import Field
from core import MAX_TRIES, OPTIONS, Difficulty, Game, Mode, Opponent, Strategy

PRESETS: dict[str, dict[str, Any]] = {
    "mini": {"pegs": 3, "colors": 6, "repeats": True, "tries": 8},
    "standard": {"pegs": 4, "colors": 6, "repeats": True, "tries": 8},
    "super": {"pegs": 5, "colors": 8, "repeats": True, "tries": 12},
    "giant": {"pegs": 6, "colors": 10, "repeats": True, "tries": 16},
}
STRATEGIES = {
    Strategy.SEARCH: "Looks ahead for the fewest guesses. The strongest.",
    Strategy.ENTROPY: "Takes the guess that tells the most.",
    Strategy.SPREAD: "Splits the candidates as evenly as it can.",
    Strategy.LETTERS: "Plays the commonest letters, as many people do.",
    Strategy.MINIMAX: "Makes the worst case as small as it can.",
    Strategy.PARTS: "Takes the guess with the most different replies.",
}
_LABELS = {"colors": "Colours", "anagram_wins": "Anagram wins", "length": "Letters"}
# What each choice means, or what they all do.
_ABOUT: dict[str, dict[Any, str] | str] = {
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
        "own": "Your own list, from a file: for a class, a theme or another language.",
    },
    "preset": {
        name: "{pegs} pegs of {colors} colours, in {tries} tries.".format_map(preset)
        for name, preset in PRESETS.items()
    },
    "length": "How long the words are.",
    "boards": "Each guess goes to every unsolved board.",
    "pegs": "How long the code is.",
    "colors": "How many colours a peg may be.",
    "repeats": "Whether a secret or a guess may use anything twice.",
    "anagram_wins": "A house rule: the right letters win, in any order.",
    "tries": "How many guesses you get.",
    "answers": "The path of a file of possible secrets.",
    "guesses": "The path of a file of words to accept. Left empty, the built-in ones are.",
}


def field(name: str, game: Game, values: dict[str, Any], own_words: str) -> Field:
    about, value = _ABOUT[name], values[name]
    choices = list(about if isinstance(about, dict) else OPTIONS[game].get(name, ()))
    if name == "tries":
        choices = list(range(1, MAX_TRIES + 1))
    elif name == "secret" and "adversary" not in OPTIONS[game]:
        choices.remove("adversary")
    elif name == "words" and values["opponent"] != "solo":
        choices.remove("scrabble")
    choices += [value] * bool(choices and value not in choices)
    text = about.get(value, "Your own choice.") if isinstance(about, dict) else about
    blank = {
        "answers": own_words.rpartition("@")[0],
        "guesses": "as before" if own_words else "built-in",
    }
    return Field(name, _LABELS.get(name, name.title()), choices, value, text, blank.get(name, ""))
