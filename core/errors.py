"""What can go wrong. Every message is written to be shown to a player as it is."""


class GameError(ValueError):
    """Input that the games cannot accept."""


class BadSetup(GameError):
    """Options that don't make a game."""


class BadReply(GameError):
    """Feedback that cannot be read."""


class Refusal(GameError):
    """A guess that isn't played, and costs no turn."""


class WrongLength(Refusal):
    """Too few or too many letters or pegs."""


class WrongSymbol(Refusal):
    """A character that the game doesn't allow there."""


class Repeat(Refusal):
    """A letter or colour used twice, in a game without repeats."""


class NotAWord(Refusal):
    """A guess that isn't in the word list."""


class IgnoresClue(Refusal):
    """A guess that hard or strict mode forbids."""


class RoundOver(Refusal):
    """A guess after the round has been won or lost."""
