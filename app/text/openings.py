"""Sentences about a player's opening book, which is what their second guesses cost."""

from app.text.habits import describe_change
from app.text.rounds import game_name
from core import capital
from core.history.openings import LATEST_GAMES_OF_A_LINE, OpeningBook, OpeningLine, SecondGuess
from core.phrases import counted

NO_BOOK_YET = "Your second guesses will show here as your rounds are analysed."

_LEAST_GUESSES_ROUNDED = 10  # a smaller yearly cost is given with a decimal


def book_title(book: OpeningBook) -> str:
    """Return a heading such as "Your opening book: Wordle, hard mode"."""
    return f"Your opening book: {game_name(book.setup)}"


def book_cost_text(book: OpeningBook) -> str:
    """Return a sentence on what all of the player's second guesses cost in a year."""
    guesses = yearly_figure(book.yearly_cost)
    return f"At a game a day, your second guesses cost you {guesses} guesses a year."


def yearly_figure(guesses: float) -> str:
    """Format a number of guesses a year, no more exactly than it deserves."""
    if guesses >= _LEAST_GUESSES_ROUNDED:
        return f"{guesses:.0f}"
    return f"{guesses:.1f}" if round(guesses, 1) else f"{guesses:.2f}"


def progress_text(book: OpeningBook) -> str:
    """Return a sentence on whether real games have improved, or "" if none can be compared."""
    progress = book.progress
    if progress is None:
        return ""
    games = counted(progress.games_since, "game")
    before = f"{progress.before:.2f} before"
    change = describe_change(progress.trend)
    began = progress.drilled_since
    if began is None:
        return f"Each cost {progress.since:.2f} in the latest {games}, {before} ({change})."

    drilled = f"Drilled since {began.day} {began:%B %Y}"
    if not progress.games_since:
        return f"{drilled}, with no game in these lines yet."
    since = f"{progress.since:.2f} in the {games} since"
    return f"{drilled}: these lines cost {before}, and {since} ({change})."


def opener_advice(book: OpeningBook) -> str:
    """Return advice for a player whose openers give them few lines, or "" for any other."""
    if book.keeps_to_an_opener:
        return "" if book.lines else "A reply gets a line here once you have had it twice."
    openers = book.latest_openers
    games = counted(openers.total(), "game")
    opener = capital(book.best_opener)
    return (
        f"Your latest {games} had {len(openers)} openers, so a line seldom comes again. "
        f"Keep to one, such as your {opener}, and a dozen lines cover half of your games."
    )


def line_text(line: OpeningLine) -> str:
    """Return a line of the book as sentences, for a front end that has no table."""
    heading = f"{capital(line.opener)} {line.feedback}, in {counted(line.games, 'game')}"
    usual = capital(line.usual.word)
    if not line.is_worth_learning:
        return f"{heading}: you play {usual}, which is fine."

    yearly = f"{yearly_figure(line.yearly_cost)} guesses a year"
    best = capital(line.best)
    if line.usual.word == line.best:
        return f"{heading}: you mostly play the best, {best}. Your other words cost {yearly}."
    if line.usual.games == 1:
        return f"{heading}: you last played {usual}. {best} would save {yearly}."
    return f"{heading}: you play {usual}. {best} would save {yearly}."


def reckoning_text(line: OpeningLine) -> str:
    """Return the sum behind a line's yearly cost."""
    times = round(line.times_a_year)
    how_often = f"about {times} times a year" if times > 1 else "once a year or so"
    return f"It comes up {how_often}, and you lose {line.mean_cost:.2f} guesses each time."


def second_guess_text(line: OpeningLine, guess: SecondGuess) -> str:
    """Return what one of a line's words costs: "STORY loses 0.08 (6 of the last 10)"."""
    games_counted = min(line.games, LATEST_GAMES_OF_A_LINE)
    cost = f"{guess.cost:.2f}" if round(guess.cost, 2) else "nothing"
    return f"{capital(guess.word)} loses {cost} ({guess.games} of the last {games_counted})"
